package dev.rowsh.database.sqlite;

import java.util.Locale;

/** What SQLite turns a column's values into, which it tells from letters in the declared type. */
enum Affinity {
  INTEGER,
  TEXT,
  /** Nothing is converted. */
  BLOB,
  REAL,
  NUMERIC;

  static Affinity of(String sqlType) {
    String type = sqlType.toUpperCase(Locale.ROOT);
    if (type.contains("INT")) {
      return INTEGER;
    }
    if (type.contains("CHAR") || type.contains("CLOB") || type.contains("TEXT")) {
      return TEXT;
    }
    if (type.contains("BLOB") || type.isEmpty()) {
      return BLOB;
    }
    return type.contains("REAL") || type.contains("FLOA") || type.contains("DOUB") ? REAL : NUMERIC;
  }
}
