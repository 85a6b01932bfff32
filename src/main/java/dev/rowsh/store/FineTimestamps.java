package dev.rowsh.store;

import dev.rowsh.data.DataType;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.OffsetVector;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Ticks;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import java.util.Map;
import java.util.TreeMap;

/**
 * Chooses the DuckDB type for a column of seven-digit timestamps. DuckDB has nanoseconds for the
 * years 1678 to 2261, and microseconds for all years.
 */
public final class FineTimestamps {
  private static final long REACH = Long.MAX_VALUE / 100 - Ticks.PER_DAY;

  private boolean far;
  private boolean seventhDigit;
  private boolean offset;

  /** Whether DuckDB may have no type that holds every value of this one. */
  public static boolean concern(DataType type) {
    return type.kind() == TypeKind.DBTIMESTAMPOFFSET
        || (type.kind() == TypeKind.DBTIMESTAMP2 && type.scale() > DuckTypes.MICROSECOND_SCALE);
  }

  /** A new one for each column that needs it, by the column's index. */
  public static Map<Integer, FineTimestamps> forColumns(Schema schema) {
    Map<Integer, FineTimestamps> columns = new TreeMap<>();
    for (int column = 0; column < schema.size(); column++) {
      if (concern(schema.type(column))) {
        columns.put(column, new FineTimestamps());
      }
    }
    return columns;
  }

  /** Takes note of some values of a type that this class has a {@link #concern} with. */
  public void observe(Vector values) {
    for (int row = 0; row < values.size(); row++) {
      if (values.isNull(row)) {
        continue;
      }
      long ticks;
      if (values instanceof OffsetVector moments) {
        ticks = moments.getUtcTicks(row);
        offset |= moments.getOffsetMinutes(row) != 0;
        far = true;
      } else {
        ticks = ((LongVector) values).getLong(row);
        far |= Math.abs(ticks - Ticks.EPOCH) > REACH;
      }
      seventhDigit |= ticks % 10 != 0;
    }
  }

  /** The type to give a {@link TableWriter} for the values seen: nanoseconds only if they help. */
  public DataType nearest(DataType type) {
    return far || !seventhDigit
        ? DataType.temporal(type.kind(), DuckTypes.MICROSECOND_SCALE)
        : type;
  }

  /** Whether even the {@link #nearest} type drops an offset or a digit. */
  public boolean losesSomething() {
    return offset || (far && seventhDigit);
  }
}
