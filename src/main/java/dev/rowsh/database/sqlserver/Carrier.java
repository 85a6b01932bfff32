package dev.rowsh.database.sqlserver;

import dev.rowsh.data.DataType;
import dev.rowsh.data.DoubleVector;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import java.sql.Types;
import org.jspecify.annotations.Nullable;

/**
 * The type in which a column's values cross the wire. Each is one that the driver sends unchanged:
 * it would pass dates through the machine's zone and non-Unicode text through the wrong code page,
 * so dates and GUIDs go as ISO text and all text goes as Unicode, for the server to convert.
 *
 * @param size a length or a precision, as the driver takes it
 */
record Carrier(String sqlType, int jdbcType, int size, int scale) {
  /** Room for the longest date with an offset, or a GUID in braces. */
  private static final int TEXT_FORM = 40;

  static Carrier of(DataType type) {
    return switch (type.kind()) {
      case BOOL -> new Carrier("bit", Types.BIT, 0, 0);
      case UI1 -> new Carrier("tinyint", Types.TINYINT, 0, 0);
      case I1, I2 -> new Carrier("smallint", Types.SMALLINT, 0, 0);
      case UI2, I4 -> new Carrier("int", Types.INTEGER, 0, 0);
      case UI4, I8 -> new Carrier("bigint", Types.BIGINT, 0, 0);
      case UI8 -> decimal(20, 0);
      case R4 -> new Carrier("real", Types.REAL, 0, 0);
      case R8 -> new Carrier("float", Types.DOUBLE, 0, 0);
      case CY, DECIMAL, NUMERIC -> decimal(type.precision(), type.scale());
      case STR, WSTR, TEXT, NTEXT ->
          sized("nvarchar", Types.NVARCHAR, type.length(), DataType.MAX_WSTR_LENGTH);
      case BYTES, IMAGE ->
          sized("varbinary", Types.VARBINARY, type.length(), DataType.MAX_BYTE_LENGTH);
      case GUID,
          DATE,
          DBDATE,
          DBTIMESTAMP,
          DBTIMESTAMP2,
          DBTIMESTAMPOFFSET,
          FILETIME,
          DBTIME,
          DBTIME2 ->
          sized("varchar", Types.VARCHAR, TEXT_FORM, DataType.MAX_BYTE_LENGTH);
    };
  }

  private static Carrier decimal(int precision, int scale) {
    return new Carrier("decimal(" + precision + "," + scale + ")", Types.DECIMAL, precision, scale);
  }

  private static Carrier sized(String name, int jdbcType, int length, int most) {
    return length == 0 || length > most
        ? new Carrier(name + "(max)", jdbcType, Integer.MAX_VALUE, 0)
        : new Carrier(name + "(" + length + ")", jdbcType, length, 0);
  }

  /** The values in the form that is sent. */
  Vector prepare(Vector values) {
    return jdbcType == Types.VARCHAR ? ValueText.of(values) : values;
  }

  /** A value as exactly the class that the driver demands for this type. */
  @Nullable Object value(Vector prepared, int row) {
    if (prepared.isNull(row)) {
      return null;
    }
    return switch (jdbcType) {
      case Types.INTEGER -> (Object) (int) ((LongVector) prepared).getLong(row);
      case Types.REAL -> (Object) (float) ((DoubleVector) prepared).getDouble(row);
      default -> prepared.get(row);
    };
  }
}
