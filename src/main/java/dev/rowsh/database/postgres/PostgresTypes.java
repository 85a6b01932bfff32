package dev.rowsh.database.postgres;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TypeKind;
import dev.rowsh.database.spi.JdbcValues;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How PostgreSQL's types and SSIS's stand for each other. Those that SSIS lacks travel as their
 * text.
 */
final class PostgresTypes {
  private static final int MICROSECONDS = 6;
  private static final Pattern PARAMETERS = Pattern.compile("\\((\\d+)(?:,(-?\\d+))?\\)");

  private PostgresTypes() {}

  static String declare(DataType type) {
    return switch (type.kind()) {
      case BOOL -> "boolean";
      case I1, UI1, I2 -> "smallint";
      case UI2, I4 -> "integer";
      case UI4, I8 -> "bigint";
      case UI8 -> "numeric(20,0)";
      case R4 -> "real";
      case R8 -> "double precision";
      case CY, DECIMAL, NUMERIC -> "numeric(" + type.precision() + "," + type.scale() + ")";
      case STR, WSTR, TEXT, NTEXT -> "text";
      case BYTES, IMAGE -> "bytea";
      case GUID -> "uuid";
      case DBDATE -> "date";
      case DBTIME, DBTIME2 -> "time";
      case DATE, DBTIMESTAMP, DBTIMESTAMP2, FILETIME -> "timestamp";
      case DBTIMESTAMPOFFSET -> "timestamptz";
    };
  }

  /** The type of a name as {@code format_type} or the driver gives it. */
  static DataType parse(String sqlType) {
    Matcher parameters = PARAMETERS.matcher(sqlType);
    int size = parameters.find() ? Integer.parseInt(parameters.group(1)) : -1;
    int scale = size < 0 || parameters.group(2) == null ? 0 : Integer.parseInt(parameters.group(2));
    int fraction = size < 0 ? MICROSECONDS : size;
    return switch (parameters.replaceAll("")) {
      case "boolean", "bool" -> DataType.BOOL;
      case "smallint", "int2", "smallserial" -> DataType.of(TypeKind.I2);
      case "integer", "int4", "serial" -> DataType.I4;
      case "bigint", "int8", "bigserial" -> DataType.I8;
      case "real", "float4" -> DataType.of(TypeKind.R4);
      case "double precision", "float8" -> DataType.R8;
      case "numeric" -> JdbcValues.decimalOrText(size, scale);
      case "character varying", "character", "varchar", "bpchar" ->
          size < 1 ? DataType.NTEXT : DataType.wstr(size);
      case "bytea" -> DataType.IMAGE;
      case "uuid" -> DataType.GUID;
      case "date" -> DataType.DBDATE;
      case "time", "time without time zone" -> DataType.temporal(TypeKind.DBTIME2, fraction);
      case "timestamp", "timestamp without time zone" ->
          DataType.temporal(TypeKind.DBTIMESTAMP2, fraction);
      case "timestamptz", "timestamp with time zone" ->
          DataType.temporal(TypeKind.DBTIMESTAMPOFFSET, fraction);
      default -> DataType.NTEXT;
    };
  }

  /** The type of a result's column, with the parameters that the driver tells. */
  static String of(ResultSetMetaData result, int column) throws SQLException {
    String name = result.getColumnTypeName(column);
    return name
        + switch (name) {
          case "numeric" -> "(" + result.getPrecision(column) + "," + result.getScale(column) + ")";
          case "varchar", "bpchar" -> "(" + result.getPrecision(column) + ")";
          case "time", "timestamp", "timestamptz" -> "(" + result.getScale(column) + ")";
          default -> "";
        };
  }

  /** The decimals that a column read as text would round its values to, or -1. */
  static int roundingScale(String sqlType) {
    Matcher parameters = PARAMETERS.matcher(sqlType);
    return sqlType.equals("money")
        ? 2
        : sqlType.matches("numeric\\(\\d+,\\d+\\)") && parameters.find()
            ? Integer.parseInt(parameters.group(2))
            : -1;
  }
}
