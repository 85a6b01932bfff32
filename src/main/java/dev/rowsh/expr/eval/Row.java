package dev.rowsh.expr.eval;

import dev.rowsh.data.BytesVector;
import dev.rowsh.data.DecimalVector;
import dev.rowsh.data.DoubleVector;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.OffsetVector;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over an operation's operands, numbered from 0, and its result. A result left unset is
 * NULL.
 */
public final class Row {
  /** How many characters an operation may write for one batch, beyond twice those that it reads. */
  private static final long MOST_NEW_TEXT = 32_000_000;

  private final Vector[] operands;
  private final Vector result;
  private final Frame frame;
  private long room = MOST_NEW_TEXT;
  int index;

  Row(Vector[] operands, Vector result, Frame frame) {
    this.operands = operands;
    this.result = result;
    this.frame = frame;
    for (Vector operand : operands) {
      room += operand instanceof TextVector text ? 2L * text.chars().length : 0;
    }
  }

  public boolean isNull(int operand) {
    return operands[operand].isNull(index);
  }

  public long integer(int operand) {
    return ((LongVector) operands[operand]).getLong(index);
  }

  /** An integer of any type as a count or position. A DT_UI8 past a long gives the largest. */
  public long count(int operand) {
    long value = integer(operand);
    boolean huge = value < 0 && operands[operand].type().kind() == TypeKind.UI8;
    return huge ? Long.MAX_VALUE : value;
  }

  public double real(int operand) {
    return ((DoubleVector) operands[operand]).getDouble(index);
  }

  /** Whether only {@link #decimal} can give the value. */
  public boolean isWide(int operand) {
    return ((DecimalVector) operands[operand]).isWide(index);
  }

  public long unscaled(int operand) {
    return ((DecimalVector) operands[operand]).getUnscaled(index);
  }

  public BigDecimal decimal(int operand) {
    return ((DecimalVector) operands[operand]).getDecimal(index);
  }

  /** A date or time; in UTC if it has an offset. */
  public long ticks(int operand) {
    return operands[operand] instanceof OffsetVector moments
        ? moments.getUtcTicks(index)
        : integer(operand);
  }

  public byte[] bytes(int operand) {
    return ((BytesVector) operands[operand]).getBytes(index);
  }

  /** The buffer that holds a text from {@link #start} to {@link #end}. */
  public char[] chars(int operand) {
    return ((TextVector) operands[operand]).chars();
  }

  public int start(int operand) {
    return ((TextVector) operands[operand]).start(index);
  }

  public int end(int operand) {
    return ((TextVector) operands[operand]).end(index);
  }

  public int length(int operand) {
    return ((TextVector) operands[operand]).length(index);
  }

  /** Any operand as text, for cold paths. */
  public String text(int operand) {
    return String.valueOf(ValueText.of(operands[operand], index));
  }

  public void setBoolean(boolean value) {
    setInteger(value ? 1 : 0);
  }

  public void setInteger(long value) {
    ((LongVector) result).setLong(index, value);
  }

  public void setReal(double value) {
    ((DoubleVector) result).setDouble(index, value);
  }

  public void setUnscaled(long value) {
    ((DecimalVector) result).setUnscaled(index, value);
  }

  /** Sets a boxed value, for cold paths. */
  public void set(Object value) {
    result.set(index, value);
  }

  /** Sets the result of {@link Operation#slicing} to a range of the first operand's buffer. */
  public void setSlice(int start, int end) {
    ((TextVector) result).setRange(index, start, end);
  }

  /** Gives the result this many characters to write in {@link #output}, and returns their start. */
  public int reserve(long length) {
    room -= length;
    if (room < 0) {
      throw new RowshException(
          "the expression makes more than %s of new text for one batch of rows"
              .formatted(Plural.count(MOST_NEW_TEXT, "character")),
          "make the values shorter");
    }
    return ((TextVector) result).reserve(index, (int) length);
  }

  /** The result's buffer, which {@link #reserve} may replace. */
  public char[] output() {
    return ((TextVector) result).chars();
  }

  /** Fails the row, with one operand as the value at fault. */
  public void fail(Failure failure, int operand, String message, @Nullable String fix) {
    frame.fail(index, failure.problem(message, text(operand), fix));
  }
}
