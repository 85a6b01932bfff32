package dev.rowsh.database.sqlite;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.syntax.SqlEditor;
import java.util.Set;
import java.util.regex.Pattern;

/** The functions and casts that SQLite names otherwise, or would answer otherwise. */
final class TsqlFunctions {
  static final Pattern NOW = Pattern.compile("GET(UTC)?DATE|SYS(UTC)?DATETIME");

  private TsqlFunctions() {}

  /** Rewrites the call whose name is at {@code start}. */
  static void rewrite(SqlEditor tokens, int start, Set<Integer> wholeAverages) {
    String name = tokens.keyword(start);
    int close = tokens.closing(start + 1);
    switch (name) {
      case "ISNULL" -> tokens.set(start, "IFNULL");
      case "COUNT_BIG" -> tokens.set(start, "COUNT");
      case "SCOPE_IDENTITY" -> tokens.set(start, "last_insert_rowid");
      case "LEFT" -> tokens.set(start, "leftstr");
      case "RIGHT" -> tokens.set(start, "rightstr");
      case "GETDATE", "SYSDATETIME" ->
          tokens.replace(start, close + 1, "(datetime('now', 'localtime'))");
      case "GETUTCDATE", "SYSUTCDATETIME" -> tokens.replace(start, close + 1, "(datetime('now'))");
      case "UPPER", "LOWER" -> {
        // What is stored in the file must work in other programs too.
        if (!tokens.is(0, "CREATE", "ALTER")) {
          tokens.set(start, "unicode_" + name);
        }
      }
      case "LEN" -> {
        tokens.set(start, "rtrim");
        tokens.wrap("length(", start, close, ")");
      }
      case "CAST" -> cast(tokens, start, tokens.find(start + 2, "AS"), close);
      default -> {
        if (wholeAverages.contains(start)) {
          tokens.wrap("CAST(", start, close, " AS INTEGER)");
        }
      }
    }
  }

  private static void checkNumber(SqlEditor tokens, int cast, int as) {
    tokens.wrap("", cast + 1, cast + 1, "checked_number(");
    tokens.wrap(") ", as, as, "");
  }

  private static void cast(SqlEditor tokens, int start, int as, int close) {
    String type = tokens.keyword(as + 1);
    if (!tokens.is(as, "AS") || type.matches("N?TEXT")) {
      return;
    }
    if (type.matches("(BIG|SMALL|TINY)?INT(EGER)?|FLOAT|REAL")) {
      checkNumber(tokens, start, as);
    } else if (type.matches("DEC(IMAL)?|NUMERIC|(SMALL)?MONEY")) {
      tokens.set(start, "round");
      String scale = type.endsWith("MONEY") ? "4" : as + 5 < close ? tokens.keyword(as + 5) : "0";
      tokens.replace(as, close, ", " + scale);
      checkNumber(tokens, start, as);
    } else if (type.matches("N?(VAR)?CHAR")) {
      if (!tokens.is(as + 3, "MAX")) {
        String length = as + 3 < close ? tokens.keyword(as + 3) : "30";
        tokens.wrap("substr(", start, close, ", 1, " + length + ")");
      }
    } else if (type.equals("BIT")) {
      tokens.set(start, "(lower");
      tokens.replace(as, close + 1, ") NOT IN ('0', '0.0', '', 'false'))");
    } else {
      throw new RowshException(
          "SQLite would make a number of CAST(... AS "
              + JsLiteral.visible(tokens.name(as + 1))
              + ")",
          "leave the cast out; for a date, write date(...), time(...) or datetime(...)");
    }
  }
}
