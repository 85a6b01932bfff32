package dev.rowsh.data.convert;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.rowsh.data.DecimalVector;
import dev.rowsh.data.Digits;
import dev.rowsh.data.FloatText;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** A reusable holder for one exact number on its way between types: a scaled long where it fits. */
final class MutableDecimal {
  private long unscaled;
  private int scale;
  private @Nullable BigDecimal wide;

  /** Sets a value whose scale is from 0 to {@link Digits#LONG_DIGITS}, or else goes wide. */
  void set(long newUnscaled, int newScale) {
    unscaled = newUnscaled;
    scale = newScale;
    boolean narrow =
        newScale >= 0 && newScale <= Digits.LONG_DIGITS && newUnscaled != Long.MIN_VALUE;
    wide = narrow ? null : BigDecimal.valueOf(newUnscaled, newScale);
  }

  void set(BigDecimal value) {
    wide = value;
  }

  /** Takes a Boolean, integer or decimal. */
  void set(Vector input, int row) {
    if (input instanceof DecimalVector decimals) {
      if (decimals.isWide(row)) {
        set(decimals.getDecimal(row));
      } else {
        set(decimals.getUnscaled(row), input.type().scale());
      }
      return;
    }
    long value = ((LongVector) input).getLong(row);
    if (value < 0 && input.type().kind() == TypeKind.UI8) {
      set(new BigDecimal(Long.toUnsignedString(value)));
    } else {
      set(value, 0);
    }
  }

  /** Takes a finite float as its shortest digits or, if {@code shown}, those that Excel shows. */
  void set(double value, boolean single, boolean shown) {
    int places = single ? -1 : FloatText.places(value);
    if (places >= 0) {
      set(FloatText.unscaled(value, places), places);
    } else {
      set(shown && !single ? FloatText.shown(value) : FloatText.shortest(value, single));
    }
  }

  boolean isWide() {
    return wide != null;
  }

  long unscaled() {
    return unscaled;
  }

  int signum() {
    return wide != null ? wide.signum() : Long.signum(unscaled);
  }

  BigDecimal toDecimal() {
    return wide != null ? wide : BigDecimal.valueOf(unscaled, scale);
  }

  void negate() {
    if (wide != null) {
      wide = wide.negate();
    } else {
      unscaled = -unscaled;
    }
  }

  /** Whether the value has at most 15 digits, which a double always gives back. */
  boolean fitsDouble() {
    return wide == null && Math.abs(unscaled) < Digits.tenTo(15);
  }

  double toDouble() {
    return fitsDouble()
        ? unscaled / (double) Digits.tenTo(scale)
        : NumberInput.parseDouble(toDecimal().toString(), true);
  }

  /** Moves to a scale, rounding DOWN, HALF_UP or HALF_EVEN, and tells whether nothing was lost. */
  boolean rescale(int newScale, RoundingMode rounding) {
    if (wide == null && newScale <= Digits.LONG_DIGITS) {
      if (newScale == scale) {
        return true;
      }
      if (newScale < scale) {
        return dropDigits(newScale, rounding);
      }
      int added = newScale - scale;
      if (Math.abs(unscaled) < Digits.tenTo(Digits.LONG_DIGITS - added)) {
        set(unscaled * Digits.tenTo(added), newScale);
        return true;
      }
    }
    BigDecimal value = toDecimal();
    BigDecimal scaled = value.setScale(newScale, rounding);
    wide = scaled;
    return scaled.compareTo(value) == 0;
  }

  private boolean dropDigits(int newScale, RoundingMode rounding) {
    long unit = Digits.tenTo(scale - newScale);
    long kept = unscaled / unit;
    long twiceLost = 2 * Math.abs(unscaled - kept * unit);
    boolean tieGoesUp = rounding == RoundingMode.HALF_UP || (kept & 1) != 0;
    boolean up =
        rounding != RoundingMode.DOWN && (twiceLost > unit || (twiceLost == unit && tieGoesUp));
    set(up ? kept + Long.signum(unscaled) : kept, newScale);
    return twiceLost == 0;
  }
}
