package dev.rowsh.database;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text that a load would fail or respell, but that has one meaning as a command's parameter. */
final class CommandTexts {
  private static final Pattern COMPACT_DATE =
      Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)(?:T(\\d\\d)(\\d\\d)(\\d\\d))?((?![\\d/-]).*)");
  private static final Pattern BOOLEAN = Pattern.compile("(?i)[tfyn]|yes|no|on|off");
  private static final Pattern FLOAT = Pattern.compile("(?i)[-+]?inf(inity)?|nan");
  private static final Pattern DATE = Pattern.compile("(?i)[-+]?infinity");
  private static final Pattern ZONED = Pattern.compile("\\d{4}-[-\\d]+[ T][\\d:.]+ \\w+/\\S+");
  private static final Pattern TIME = Pattern.compile("24:00(:00)?|\\d{6}");
  private static final Pattern GUID = Pattern.compile("\\p{XDigit}{32}");
  private static final Pattern ISO =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d[ T]?)?(\\d\\d:\\d\\d[\\d:.]*)?(Z| ?[-+]\\d\\d:\\d\\d)?");

  private static final Pattern DAY_OR_MONTH = Pattern.compile("\\s*(\\d\\d?[-/.]){2}\\d\\d");

  private CommandTexts() {}

  static boolean startsWithDayOrMonth(String text) {
    return DAY_OR_MONTH.matcher(text).lookingAt();
  }

  /** The texts with 20240131 as 2024-01-31, and 20240131T103000 as 2024-01-31 10:30:00. */
  static TextVector withIsoDates(TextVector texts) {
    TextVector iso = new TextVector(DataType.NTEXT, texts.size());
    for (int row = 0; row < texts.size(); row++) {
      if (!texts.isNull(row)) {
        String text = texts.getString(row);
        Matcher date = COMPACT_DATE.matcher(text.strip());
        iso.setString(
            row,
            date.matches()
                ? date.replaceFirst(date.group(4) == null ? "$1-$2-$3$7" : "$1-$2-$3 $4:$5:$6$7")
                : text);
      }
    }
    return iso;
  }

  /** Whether it is a spelling of the databases' own, such as {@code yes} or {@code infinity}. */
  static boolean isLiteral(String text, DataType type) {
    Pattern literals =
        switch (type.family()) {
          case BOOLEAN -> BOOLEAN;
          case FLOAT -> FLOAT;
          case DATE -> DATE;
          case TIME -> TIME;
          case GUID -> GUID;
          default -> null;
        };
    return (literals != null && literals.matcher(text.strip()).matches())
        || (type.kind() == TypeKind.DBTIMESTAMPOFFSET && ZONED.matcher(text).matches());
  }

  /** SQLite compares dates and GUIDs as text, so {@code WHERE At = ?} must find what was stored. */
  static boolean staysInSqlite(String text, DataType type) {
    return type.equals(DataType.GUID) || (type.isTemporal() && ISO.matcher(text).matches());
  }
}
