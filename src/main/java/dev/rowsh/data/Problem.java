package dev.rowsh.data;

import dev.rowsh.message.Diagnosis.Category;
import dev.rowsh.message.RowshException;
import org.jspecify.annotations.Nullable;

/**
 * What is wrong with one value.
 *
 * @param code SSIS's error number, where it has one
 * @param message a clause without the column or place, such as {@code cannot convert 'x' to DT_I4}
 * @param value the text of the value at fault, if it is known
 */
public record Problem(
    Kind kind,
    @Nullable Integer code,
    String message,
    @Nullable String value,
    @Nullable String fix) {

  /** The sorts of problem. A truncation leaves a shortened value; the others leave NULL. */
  public enum Kind {
    INVALID(false),
    OVERFLOW(false),
    INEXACT(false),
    MISSING(false),
    TOO_LONG(true),
    CODE_PAGE(true),
    FRACTION_CUT(true);

    private final boolean truncation;

    Kind(boolean truncation) {
      this.truncation = truncation;
    }
  }

  /** An invalid value for which SSIS has no error number. */
  public static Problem invalid(String message, @Nullable String value, @Nullable String fix) {
    return new Problem(Kind.INVALID, null, message, value, fix);
  }

  public Problem withFix(String other) {
    return new Problem(kind, code, message, value, other);
  }

  public boolean isTruncation() {
    return kind.truncation;
  }

  public RowshException toException() {
    return new RowshException(
            isTruncation() ? RowshException.Kind.TRUNCATION : RowshException.Kind.RUNTIME,
            message,
            fix,
            null)
        .blame(Category.DATA);
  }
}
