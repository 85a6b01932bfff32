package dev.rowsh.database.sqlite;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Dates;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.convert.CodePages;
import dev.rowsh.data.convert.Ranges;
import dev.rowsh.database.spi.JdbcValues;
import dev.rowsh.database.spi.TextLimits;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How SQLite's declared types, which are free text, stand for SSIS types. */
final class SqliteTypes {

  private static final Pattern DECLARED =
      Pattern.compile(
          "\\s*([a-z_0-9]+)(?:\\s*\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\))?.*",
          Pattern.DOTALL);

  private SqliteTypes() {}

  /** The declared type of a new column. */
  static String declare(DataType type) {
    return switch (type.family()) {
      case BOOLEAN -> "BOOLEAN";
      case INTEGER -> type.kind() == TypeKind.UI8 ? declare(DataType.numeric(20, 0)) : "INTEGER";
      case FLOAT -> "REAL";
      // BLOB in the name keeps SQLite from rounding the values that must be stored as text.
      case DECIMAL ->
          (type.precision() > JdbcValues.DOUBLE_DIGITS ? "DECIMAL_BLOB(" : "DECIMAL(")
              + type.precision()
              + ","
              + type.scale()
              + ")";
      case TEXT -> "TEXT";
      case BINARY -> "BLOB";
      case GUID -> "UUID";
      case TIME -> "TIME";
      case DATE ->
          type.kind() == TypeKind.DBDATE
              ? "DATE"
              : type.kind() == TypeKind.DBTIMESTAMPOFFSET ? "DATETIMEOFFSET" : "DATETIME";
    };
  }

  /**
   * The type that a load is held to. A varchar is as on a Western SQL Server, which the file may
   * stand in for.
   */
  static DataType ofColumn(String sqlType) {
    int length = TextLimits.declaredLength(sqlType);
    return length <= DataType.MAX_BYTE_LENGTH && sqlType.matches("(?is)(var)?char\\s*\\(.*")
        ? DataType.str(length, CodePages.WESTERN)
        : Objects.requireNonNullElse(parse(sqlType), DataType.NTEXT);
  }

  /** A condition on {@code @} that the usual values of this type meet, and none that it lacks. */
  static String plainValue(DataType type) {
    String number = "typeof(@) IN ('integer', 'real') AND ";
    return switch (type.family()) {
      case BOOLEAN -> "typeof(@) = 'integer' AND @ IN (0, 1)";
      case INTEGER ->
          "typeof(@) = 'integer' AND @ BETWEEN " + Ranges.min(type) + " AND " + Ranges.max(type);
      case FLOAT -> number + "@ BETWEEN -9e15 AND 9e15";
      case DECIMAL -> {
        String limit = "1e" + (Math.min(type.precision(), JdbcValues.DOUBLE_DIGITS) - type.scale());
        String unit = "1e" + type.scale();
        yield number + "@ > -%s AND @ < %<s AND round(@ * %s) / %<s = @".formatted(limit, unit);
      }
      case TEXT -> "typeof(@) = 'text' AND length(@) <= " + ValueText.longest(type);
      case BINARY ->
          "typeof(@) = 'blob'" + (type.length() > 0 ? " AND length(@) <= " + type.length() : "");
      case GUID ->
          "@ GLOB '" + "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx".replace("x", "[0-9A-Fa-f]") + "'";
      case TIME -> "time(@, '+0 days') = @";
      case DATE ->
          "@ NOT GLOB '0000*' AND "
              + (type.kind() == TypeKind.DBDATE
                  ? "date(@, '+0 days') = @"
                  : "datetime(@, '+0 days') = substr(@, 1, 19) AND length(@) <= "
                      + (20 + type.scale())
                      + " AND substr(@, 20) NOT GLOB '*[^.0-9]*'");
    };
  }

  /**
   * A condition that {@code @} is spelt as rowsh stores it, for a type that has other spellings.
   */
  static @Nullable String ownSpelling(DataType type) {
    String time = "??:??:??";
    return switch (type.kind()) {
      case GUID -> "@ = upper(@) AND length(@) = 36";
      case DBDATE -> "@ GLOB '????-??-??'";
      case DBTIME2 -> withFraction(time, "");
      case DBTIMESTAMP2 -> withFraction("????-??-?? " + time, "");
      case DBTIMESTAMPOFFSET -> withFraction("????-??-?? " + time, " [-+]??:??");
      default -> null;
    };
  }

  private static String withFraction(String before, String after) {
    return "@ GLOB '" + before + after + "' OR @ GLOB '" + before + ".*[1-9]" + after + "'";
  }

  /** The type that a declaration means, or null if it leaves that to the values. */
  static @Nullable DataType parse(String sqlType) {
    Matcher declared = DECLARED.matcher(sqlType.toLowerCase(Locale.ROOT));
    if (!declared.matches()) {
      return null;
    }
    int size = declared.group(2) == null ? -1 : Integer.parseInt(declared.group(2));
    int scale = declared.group(3) == null ? 0 : Integer.parseInt(declared.group(3));
    int fraction = size < 0 ? Dates.MAX_SCALE : Math.min(size, Dates.MAX_SCALE);
    return switch (declared.group(1)) {
      case "bit", "bool", "boolean" -> DataType.BOOL;
      case "tinyint" -> DataType.of(TypeKind.UI1);
      case "smallint" -> DataType.of(TypeKind.I2);
      case "int" -> DataType.I4;
      case "decimal", "numeric", "number", "decimal_blob" ->
          size < 1 || size > DataType.MAX_PRECISION || scale > size
              ? null
              : DataType.numeric(size, scale);
      case "money" -> DataType.CY;
      case "smallmoney" -> DataType.numeric(10, 4);
      case "date" -> DataType.DBDATE;
      case "time" -> DataType.temporal(TypeKind.DBTIME2, fraction);
      case "datetime", "datetime2", "smalldatetime", "timestamp" ->
          DataType.temporal(TypeKind.DBTIMESTAMP2, fraction);
      case "datetimeoffset", "timestamptz" ->
          DataType.temporal(TypeKind.DBTIMESTAMPOFFSET, fraction);
      case "uuid", "guid", "uniqueidentifier" -> DataType.GUID;
      case "blob", "binary", "varbinary", "image" ->
          size < 1 || size > DataType.MAX_BYTE_LENGTH ? DataType.IMAGE : DataType.bytes(size);
      default ->
          switch (Affinity.of(sqlType)) {
            case INTEGER -> sqlType.matches("(?is).*(point|interval).*") ? null : DataType.I8;
            case TEXT -> DataType.wstr(TextLimits.declaredLength(sqlType));
            case REAL -> DataType.R8;
            case BLOB, NUMERIC -> null;
          };
    };
  }
}
