package dev.rowsh.store;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TypeKind;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How SSIS types and DuckDB's types stand for each other. */
public final class DuckTypes {
  /** DuckDB's usual times stop at microseconds. */
  public static final int MICROSECOND_SCALE = 6;

  public static final int TICK_SCALE = 7;

  private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+), ?(\\d+)\\)");
  private static final Pattern NESTED = Pattern.compile("(?s)(STRUCT|MAP|UNION)\\(.*|.*\\]");

  private DuckTypes() {}

  /**
   * The type that holds a column. An offset is held as its instant, to the microsecond, and a
   * seven-digit timestamp only within the years of {@link FineTimestamps}.
   */
  public static String sqlType(DataType type) {
    boolean fine = type.scale() > MICROSECOND_SCALE;
    return switch (type.kind()) {
      case BOOL -> "BOOLEAN";
      case I1 -> "TINYINT";
      case I2 -> "SMALLINT";
      case I4 -> "INTEGER";
      case I8 -> "BIGINT";
      case UI1 -> "UTINYINT";
      case UI2 -> "USMALLINT";
      case UI4 -> "UINTEGER";
      case UI8 -> "UBIGINT";
      case R4 -> "FLOAT";
      case R8 -> "DOUBLE";
      case CY, DECIMAL, NUMERIC -> "DECIMAL(" + type.precision() + "," + type.scale() + ")";
      case STR, WSTR, TEXT, NTEXT -> "VARCHAR";
      case BYTES, IMAGE -> "BLOB";
      case GUID -> "UUID";
      case DBDATE -> "DATE";
      case DATE, DBTIMESTAMP, DBTIMESTAMP2, FILETIME -> fine ? "TIMESTAMP_NS" : "TIMESTAMP";
      case DBTIMESTAMPOFFSET -> "TIMESTAMP WITH TIME ZONE";
      case DBTIME, DBTIME2 -> fine ? "TIME_NS" : "TIME";
    };
  }

  /** The type that a result's column is read as: text, where SSIS has nothing like it. */
  public static DataType dataType(String sqlType) {
    Matcher decimal = DECIMAL.matcher(sqlType);
    if (decimal.matches()) {
      return DataType.numeric(
          Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
    }
    return switch (sqlType) {
      case "BOOLEAN" -> DataType.BOOL;
      case "TINYINT" -> DataType.of(TypeKind.I1);
      case "SMALLINT" -> DataType.of(TypeKind.I2);
      case "INTEGER" -> DataType.I4;
      case "BIGINT" -> DataType.I8;
      case "UTINYINT" -> DataType.of(TypeKind.UI1);
      case "USMALLINT" -> DataType.of(TypeKind.UI2);
      case "UINTEGER" -> DataType.of(TypeKind.UI4);
      case "UBIGINT" -> DataType.of(TypeKind.UI8);
      case "HUGEINT", "UHUGEINT" -> DataType.numeric(DataType.MAX_PRECISION, 0);
      case "FLOAT" -> DataType.of(TypeKind.R4);
      case "DOUBLE" -> DataType.R8;
      case "BLOB" -> DataType.IMAGE;
      case "UUID" -> DataType.GUID;
      case "DATE" -> DataType.DBDATE;
      case "TIMESTAMP_S", "TIMESTAMP_MS" -> DataType.DBTIMESTAMP;
      case "TIMESTAMP" -> DataType.temporal(TypeKind.DBTIMESTAMP2, MICROSECOND_SCALE);
      case "TIMESTAMP_NS" -> DataType.temporal(TypeKind.DBTIMESTAMP2, TICK_SCALE);
      case "TIMESTAMP WITH TIME ZONE" ->
          DataType.temporal(TypeKind.DBTIMESTAMPOFFSET, MICROSECOND_SCALE);
      case "TIME" -> DataType.temporal(TypeKind.DBTIME2, MICROSECOND_SCALE);
      case "TIME_NS" -> DataType.temporal(TypeKind.DBTIME2, TICK_SCALE);
      default -> DataType.NTEXT;
    };
  }

  /** SQL for the text of a value that is read as text: JSON for a list, struct or map. */
  public static String text(String expression, String sqlType) {
    return (NESTED.matcher(sqlType).matches() ? "to_json(" + expression + ")" : expression)
        + "::VARCHAR";
  }
}
