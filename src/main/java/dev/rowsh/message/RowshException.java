package dev.rowsh.message;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A failure that the user can act on. It is shown as a message and a remedy, never as a trace. */
public class RowshException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What a script sees as the error's {@code kind}. */
  public enum Kind {
    COMPILE,
    RUNTIME,
    TRUNCATION
  }

  private final Kind kind;
  private final @Nullable String fix;
  private transient @Nullable Diagnosis diagnosis;

  public RowshException(String message) {
    this(message, null);
  }

  public RowshException(String message, @Nullable String fix) {
    this(message, fix, null);
  }

  public RowshException(String message, @Nullable String fix, @Nullable Throwable cause) {
    this(Kind.RUNTIME, message, fix, cause);
  }

  /** The message's first line says what is wrong; any further lines are shown indented below. */
  public RowshException(
      Kind kind, String message, @Nullable String fix, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
    this.fix = fix;
    if (cause instanceof RowshException first) {
      diagnosis = first.diagnosis;
    } else if (kind == Kind.COMPILE) {
      diagnosis = Diagnosis.of(Diagnosis.Category.SCRIPT);
    }
  }

  /** A mistake in a call's arguments, found before any row is read. */
  public static RowshException misuse(String message, @Nullable String fix) {
    return new RowshException(Kind.COMPILE, message, fix, null);
  }

  public Kind kind() {
    return kind;
  }

  public @Nullable String fix() {
    return fix;
  }

  /** A failure that the rows' values or columns are at fault for. */
  public static RowshException inData(String message, @Nullable String fix) {
    return new RowshException(message, fix).blame(Diagnosis.Category.DATA);
  }

  /** Says what is at fault, unless a place nearer to the cause has. */
  public RowshException blame(Diagnosis.Category category) {
    return diagnosis == null ? diagnosed(Diagnosis.of(category)) : this;
  }

  public RowshException diagnosed(Diagnosis known) {
    diagnosis = known;
    return this;
  }

  /** The script is at fault if nothing else was blamed. */
  public Diagnosis diagnosis() {
    return diagnosis != null ? diagnosis : Diagnosis.of(Diagnosis.Category.SCRIPT);
  }

  @Override
  public String getMessage() {
    return Objects.requireNonNull(super.getMessage());
  }

  /** The same failure, said to have happened in a step or a column. */
  public RowshException within(String place) {
    return new RowshException(kind, place + ": " + getMessage(), fix, this);
  }
}
