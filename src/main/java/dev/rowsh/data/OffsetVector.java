package dev.rowsh.data;

import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/**
 * {@code DT_DBTIMESTAMPOFFSET} values: the wall clock in {@link Ticks}, and its offset from UTC.
 */
public final class OffsetVector extends Vector {
  final long[] localTicks;
  final short[] offsetMinutes;

  public OffsetVector(DataType type, int size) {
    super(type, new boolean[size]);
    localTicks = new long[size];
    offsetMinutes = new short[size];
  }

  public long getLocalTicks(int row) {
    return localTicks[row];
  }

  public long getUtcTicks(int row) {
    return localTicks[row] - offsetMinutes[row] * Ticks.PER_MINUTE;
  }

  public int getOffsetMinutes(int row) {
    return offsetMinutes[row];
  }

  public void setLocal(int row, long ticks, int minutesFromUtc) {
    localTicks[row] = ticks;
    offsetMinutes[row] = (short) minutesFromUtc;
    present[row] = true;
  }

  @Override
  void copyValue(int row, Vector source, int sourceRow) {
    OffsetVector from = (OffsetVector) source;
    setLocal(row, from.localTicks[sourceRow], from.offsetMinutes[sourceRow]);
    present[row] = source.present[sourceRow];
  }

  @Override
  Object box(int row) {
    return Ticks.toDateTime(localTicks[row])
        .atOffset(ZoneOffset.ofTotalSeconds(offsetMinutes[row] * 60));
  }

  @Override
  void unbox(int row, Object value) {
    OffsetDateTime moment = (OffsetDateTime) value;
    setLocal(row, Ticks.of(moment.toLocalDateTime()), moment.getOffset().getTotalSeconds() / 60);
  }
}
