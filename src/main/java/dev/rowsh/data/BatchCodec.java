package dev.rowsh.data;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A compact byte form of a batch, for keeping it while the process lives. It is no file format. */
public final class BatchCodec {
  private static final TypeKind[] KINDS = TypeKind.values();
  private static final Problem.Kind[] PROBLEM_KINDS = Problem.Kind.values();

  private ByteBuffer buffer;

  private BatchCodec(ByteBuffer buffer) {
    this.buffer = buffer.order(ByteOrder.nativeOrder());
  }

  public static ByteBuffer encode(Batch batch) {
    BatchCodec codec =
        new BatchCodec(ByteBuffer.allocate(64 + batch.size() * (8 + 16 * batch.columns().size())));
    codec.putInt(batch.size());
    codec.putLongs(batch.positions());
    codec.putInt(batch.columns().size());
    batch.columns().forEach(codec::putVector);
    codec.putInt(batch.failed().size());
    batch.failed().forEach(codec::putFailedRow);
    return codec.buffer.flip();
  }

  public static Batch decode(ByteBuffer bytes) {
    BatchCodec codec = new BatchCodec(bytes);
    long[] positions = new long[bytes.getInt()];
    codec.getLongs(positions);
    List<Vector> columns = codec.getList(() -> codec.getVector(positions.length));
    return new Batch(columns, positions, codec.getList(codec::getFailedRow));
  }

  private void putVector(Vector vector) {
    DataType type = vector.type();
    int size = vector.size();
    room(20 + size)
        .putInt(type.kind().ordinal())
        .putInt(type.length())
        .putInt(type.precision())
        .putInt(type.scale())
        .putInt(type.codePage());
    byte[] bytes = buffer.array();
    int at = skip(size);
    for (int row = 0; row < size; row++) {
      bytes[at + row] = (byte) (vector.present[row] ? 1 : 0);
    }
    if (vector instanceof LongVector longs) {
      putLongs(longs.values);
    } else if (vector instanceof TextVector texts) {
      putTexts(texts);
    } else if (vector instanceof DoubleVector doubles) {
      room(8 * size).asDoubleBuffer().put(doubles.values);
      skip(8 * size);
    } else if (vector instanceof DecimalVector decimals) {
      putLongs(decimals.unscaled);
      for (int row = 0; row < size; row++) {
        if (decimals.present[row] && decimals.isWide(row)) {
          putInt(row);
          putBytes(decimals.getDecimal(row).unscaledValue().toByteArray());
        }
      }
      putInt(-1);
    } else if (vector instanceof OffsetVector moments) {
      putLongs(moments.localTicks);
      room(2 * size).asShortBuffer().put(moments.offsetMinutes);
      skip(2 * size);
    } else if (vector instanceof BytesVector binaries) {
      for (int row = 0; row < size; row++) {
        if (binaries.present[row]) {
          putBytes(binaries.getBytes(row));
        }
      }
    }
  }

  private Vector getVector(int size) {
    DataType type =
        new DataType(
            KINDS[buffer.getInt()],
            buffer.getInt(),
            buffer.getInt(),
            buffer.getInt(),
            buffer.getInt());
    int at = skip(size);
    Vector vector = type.isText() ? getTexts(type, size) : Vector.allocate(type, size);
    byte[] bytes = buffer.array();
    for (int row = 0; row < size; row++) {
      vector.present[row] = bytes[at + row] != 0;
    }
    if (vector instanceof LongVector longs) {
      getLongs(longs.values);
    } else if (vector instanceof DoubleVector doubles) {
      buffer.asDoubleBuffer().get(doubles.values);
      skip(8 * size);
    } else if (vector instanceof DecimalVector decimals) {
      getLongs(decimals.unscaled);
      for (int row = buffer.getInt(); row >= 0; row = buffer.getInt()) {
        decimals.setDecimal(row, new BigDecimal(new BigInteger(getBytes()), type.scale()));
      }
    } else if (vector instanceof OffsetVector moments) {
      getLongs(moments.localTicks);
      buffer.asShortBuffer().get(moments.offsetMinutes);
      skip(2 * size);
    } else if (vector instanceof BytesVector binaries) {
      for (int row = 0; row < size; row++) {
        if (binaries.present[row]) {
          binaries.setBytes(row, getBytes());
        }
      }
    }
    return vector;
  }

  // The ends of the values, then their characters: one byte each if all are Latin-1, else two.
  private void putTexts(TextVector texts) {
    int size = texts.size();
    int[] ends = new int[size];
    int total = 0;
    for (int row = 0; row < size; row++) {
      total += texts.present[row] ? texts.length(row) : 0;
      ends[row] = total;
    }
    room(4 * size + 1 + total).asIntBuffer().put(ends);
    skip(4 * size);
    boolean narrow = narrow(texts, buffer.array(), buffer.position() + 1);
    buffer.put((byte) (narrow ? 1 : 2));
    if (!narrow) {
      CharBuffer wide = room(2 * total).asCharBuffer();
      for (int row = 0; row < size; row++) {
        if (texts.present[row]) {
          wide.put(texts.chars(), texts.starts[row], texts.length(row));
        }
      }
    }
    skip(narrow ? total : 2 * total);
  }

  private static boolean narrow(TextVector texts, byte[] out, int start) {
    char[] chars = texts.chars();
    int at = start;
    int seenBits = 0;
    for (int row = 0; row < texts.size() && seenBits <= 0xFF; row++) {
      if (texts.present[row]) {
        for (int i = texts.starts[row], end = texts.ends[row]; i < end; i++) {
          seenBits |= chars[i];
          out[at++] = (byte) chars[i];
        }
      }
    }
    return seenBits <= 0xFF;
  }

  private TextVector getTexts(DataType type, int size) {
    int[] ends = new int[size];
    buffer.asIntBuffer().get(ends);
    skip(4 * size);
    char[] chars = new char[size == 0 ? 0 : ends[size - 1]];
    if (buffer.get() == 1) {
      byte[] bytes = buffer.array();
      int at = skip(chars.length);
      for (int i = 0; i < chars.length; i++) {
        chars[i] = (char) (bytes[at + i] & 0xFF);
      }
    } else {
      buffer.asCharBuffer().get(chars);
      skip(2 * chars.length);
    }
    TextVector texts = TextVector.over(type, size, chars);
    if (size > 0) {
      System.arraycopy(ends, 0, texts.ends, 0, size);
      System.arraycopy(ends, 0, texts.starts, 1, size - 1);
    }
    return texts;
  }

  private void putFailedRow(FailedRow row) {
    putInt(row.names().size());
    row.names().forEach(this::putText);
    putInt(row.values().size());
    row.values().forEach(this::putText);
    putText(row.step());
    putText(row.column());
    Problem problem = row.problem();
    putInt(problem.kind().ordinal());
    putText(Objects.toString(problem.code(), null));
    putText(problem.message());
    putText(problem.value());
    putText(problem.fix());
    putText(row.source());
    putInt(row.rowsBefore());
  }

  private FailedRow getFailedRow() {
    List<String> names = getList(this::getRequiredText);
    List<@Nullable String> values = new ArrayList<>();
    for (int left = buffer.getInt(); left > 0; left--) {
      values.add(getText());
    }
    String step = getRequiredText();
    String column = getText();
    Problem.Kind kind = PROBLEM_KINDS[buffer.getInt()];
    String code = getText();
    Problem problem =
        new Problem(
            kind,
            code == null ? null : Integer.valueOf(code),
            getRequiredText(),
            getText(),
            getText());
    return new FailedRow(names, values, step, column, problem, getText(), buffer.getInt());
  }

  // As UTF-16 units, since a charset would replace an unpaired surrogate.
  private void putText(@Nullable String text) {
    putInt(text == null ? -1 : text.length());
    if (text != null) {
      room(2 * text.length()).asCharBuffer().put(text);
      skip(2 * text.length());
    }
  }

  private @Nullable String getText() {
    int length = buffer.getInt();
    if (length < 0) {
      return null;
    }
    String text = buffer.asCharBuffer().limit(length).toString();
    skip(2 * length);
    return text;
  }

  private String getRequiredText() {
    return Objects.requireNonNull(getText());
  }

  private <T> List<T> getList(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    for (int left = buffer.getInt(); left > 0; left--) {
      items.add(item.get());
    }
    return items;
  }

  private void putInt(int value) {
    room(4).putInt(value);
  }

  private void putBytes(byte[] bytes) {
    room(4 + bytes.length).putInt(bytes.length).put(bytes);
  }

  private byte[] getBytes() {
    byte[] bytes = new byte[buffer.getInt()];
    buffer.get(bytes);
    return bytes;
  }

  private void putLongs(long[] values) {
    room(8 * values.length).asLongBuffer().put(values);
    skip(8 * values.length);
  }

  private void getLongs(long[] values) {
    buffer.asLongBuffer().get(values);
    skip(8 * values.length);
  }

  /** Moves past some bytes and returns where they start. */
  private int skip(int bytes) {
    int start = buffer.position();
    buffer.position(start + bytes);
    return start;
  }

  private ByteBuffer room(int bytes) {
    if (buffer.remaining() < bytes) {
      int capacity = Math.max(buffer.capacity() * 2, buffer.position() + bytes);
      buffer = ByteBuffer.allocate(capacity).order(buffer.order()).put(buffer.flip());
    }
    return buffer;
  }
}
