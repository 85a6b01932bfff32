package dev.rowsh.expr.eval;

import dev.rowsh.data.Problem;
import org.jspecify.annotations.Nullable;

/** The ways that an operator or function fails, with SSIS's numbers for them. */
public enum Failure {
  DIVISION_BY_ZERO(0xC0049030),
  OPERATOR_OVERFLOW(0xC0049033),
  FUNCTION_OVERFLOW(0xC0049034),
  SUBSTRING_LENGTH(0xC0049040),
  SUBSTRING_START(0xC0049041),
  FUNCTION_FAILED(0xC0049067),
  RIGHT_LENGTH(0xC0049088),
  REPLICATE_COUNT(0xC0049089),
  FINDSTRING_OCCURRENCE(0xC00490D5);

  private final int code;

  Failure(int code) {
    this.code = code;
  }

  public Problem problem(String message, @Nullable String value, @Nullable String fix) {
    boolean overflow = this == OPERATOR_OVERFLOW || this == FUNCTION_OVERFLOW;
    return new Problem(
        overflow ? Problem.Kind.OVERFLOW : Problem.Kind.INVALID, code, message, value, fix);
  }
}
