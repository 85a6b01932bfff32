package dev.rowsh.data;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Exact decimals at the type's scale: an unscaled long where that fits, else a wide value. */
public final class DecimalVector extends Vector {
  final long[] unscaled;
  private @Nullable BigDecimal @Nullable [] wide;

  public DecimalVector(DataType type, int size) {
    super(type, new boolean[size]);
    unscaled = new long[size];
  }

  /** Whether only {@link #getDecimal} can give this row's value. */
  public boolean isWide(int row) {
    return wide != null && wide[row] != null;
  }

  public long getUnscaled(int row) {
    return unscaled[row];
  }

  public void setUnscaled(int row, long value) {
    unscaled[row] = value;
    present[row] = true;
    if (wide != null) {
      wide[row] = null;
    }
  }

  public BigDecimal getDecimal(int row) {
    BigDecimal value = wide == null ? null : wide[row];
    return value != null ? value : BigDecimal.valueOf(unscaled[row], type().scale());
  }

  /** Sets a value that needs no rounding at the type's scale. */
  public void setDecimal(int row, BigDecimal value) {
    BigDecimal scaled = value.setScale(type().scale(), RoundingMode.UNNECESSARY);
    BigInteger digits = scaled.unscaledValue();
    setUnscaled(row, digits.longValue());
    if (digits.bitLength() >= Long.SIZE) {
      if (wide == null) {
        wide = new BigDecimal[size()];
      }
      wide[row] = scaled;
    }
  }

  @Override
  void copyValue(int row, Vector source, int sourceRow) {
    DecimalVector from = (DecimalVector) source;
    if (from.isWide(sourceRow)) {
      setDecimal(row, from.getDecimal(sourceRow));
    } else {
      setUnscaled(row, from.unscaled[sourceRow]);
    }
    present[row] = source.present[sourceRow];
  }

  @Override
  Object box(int row) {
    return getDecimal(row);
  }

  @Override
  void unbox(int row, Object value) {
    setDecimal(row, (BigDecimal) value);
  }
}
