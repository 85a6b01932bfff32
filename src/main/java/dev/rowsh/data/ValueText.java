package dev.rowsh.data;

import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The one exact text of each value, which an exact conversion reads back to the same value. */
public final class ValueText {
  private ValueText() {}

  public static @Nullable String of(Vector vector, int row) {
    Object value = vector.get(row);
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    return value instanceof byte[] bytes
        ? HexFormat.of().withUpperCase().formatHex(bytes)
        : Objects.toString(value, null);
  }
}
