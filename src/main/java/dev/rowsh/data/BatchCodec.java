package dev.rowsh.data;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A compact byte form of a batch, for keeping it while the process lives. It is no file format. */
public final class BatchCodec {
  /** The JVM uses vector instructions only in calls that it sees often, so text goes in slices. */
  private static final int SLICE = 512;

  private static final int LARGEST_SCRATCH = 4 << 20;
  private static final ThreadLocal<ByteBuffer> SCRATCH =
      ThreadLocal.withInitial(() -> ByteBuffer.allocate(1 << 12));

  private static final TypeKind[] KINDS = TypeKind.values();
  private static final Problem.Kind[] PROBLEM_KINDS = Problem.Kind.values();

  private final List<char[]> textBuffers = new ArrayList<>();
  private final BitSet latin1Buffers = new BitSet();
  private ByteBuffer buffer;

  private BatchCodec(ByteBuffer buffer) {
    this.buffer = buffer.order(ByteOrder.nativeOrder());
  }

  public static byte[] encode(Batch batch) {
    BatchCodec codec = new BatchCodec(SCRATCH.get().clear());
    codec.putInt(batch.size());
    codec.putLongs(batch.positions());
    codec.putInt(batch.columns().size());
    TextBuffers uses = new TextBuffers(batch.columns());
    batch.columns().forEach(column -> codec.putVector(column, uses));
    codec.putInt(batch.failed().size());
    batch.failed().forEach(codec::putFailedRow);
    if (codec.buffer.capacity() <= LARGEST_SCRATCH) {
      SCRATCH.set(codec.buffer);
    }
    return Arrays.copyOf(codec.buffer.array(), codec.buffer.position());
  }

  public static Batch decode(byte[] bytes) {
    BatchCodec codec = new BatchCodec(ByteBuffer.wrap(bytes));
    long[] positions = new long[codec.buffer.getInt()];
    codec.getLongs(positions);
    List<Vector> columns = codec.getList(() -> codec.getVector(positions.length));
    return new Batch(columns, positions, codec.getList(codec::getFailedRow));
  }

  private void putVector(Vector vector, TextBuffers uses) {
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
      putTexts(uses.compact(texts), uses);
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
    putInt(vector.spellings == null ? 0 : 1);
    if (vector.spellings != null) {
      putVector(vector.spellings, uses);
    }
  }

  private Vector getVector(int size) {
    TypeKind kind = KINDS[buffer.getInt()];
    DataType type =
        new DataType(kind, buffer.getInt(), buffer.getInt(), buffer.getInt(), buffer.getInt());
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
    if (buffer.getInt() == 1) {
      vector.spellings = (TextVector) getVector(size);
    }
    return vector;
  }

  // Which buffer, and its characters the first time; then the values' starts and lengths.
  private void putTexts(TextVector texts, TextBuffers uses) {
    int known = textBuffers.indexOf(texts.chars());
    putInt(known);
    if (known < 0) {
      textBuffers.add(texts.chars());
      putChars(texts.chars(), uses.end(texts));
    }
    int size = texts.size();
    room(8 * size + 1).asIntBuffer().put(texts.starts);
    byte[] bytes = buffer.array();
    int at = skip(4 * size) + 4 * size + 1;
    int seenBits = 0;
    for (int row = 0; row < size; row++) {
      seenBits |= texts.length(row);
      bytes[at + row] = (byte) texts.length(row);
    }
    boolean areShort = seenBits <= 0xFF;
    buffer.put((byte) (areShort ? 1 : 0));
    if (!areShort) {
      buffer.asIntBuffer().put(texts.ends);
    }
    skip(areShort ? size : 4 * size);
  }

  private TextVector getTexts(DataType type, int size) {
    int known = buffer.getInt();
    int index = known < 0 ? getChars() : known;
    TextVector texts = TextVector.over(type, size, textBuffers.get(index));
    texts.isLatin1 = latin1Buffers.get(index);
    buffer.asIntBuffer().get(texts.starts);
    skip(4 * size);
    if (buffer.get() == 1) {
      byte[] bytes = buffer.array();
      int at = skip(size);
      for (int row = 0; row < size; row++) {
        texts.ends[row] = texts.starts[row] + (bytes[at + row] & 0xFF);
      }
    } else {
      buffer.asIntBuffer().get(texts.ends);
      skip(4 * size);
    }
    return texts;
  }

  // One byte each if all are Latin-1, else two.
  private void putChars(char[] chars, int length) {
    putInt(length);
    int mark = room(1 + length).position();
    buffer.put((byte) 1);
    CharsetEncoder encoder = StandardCharsets.ISO_8859_1.newEncoder();
    CharBuffer text = CharBuffer.wrap(chars, 0, 0);
    boolean fits = true;
    while (fits && text.position() < length) {
      fits =
          !encoder
                  .encode(text.limit(Math.min(length, text.limit() + SLICE)), buffer, false)
                  .isError()
              && !text.hasRemaining();
    }
    if (!fits) {
      buffer.position(mark).put((byte) 2);
      room(2 * length).asCharBuffer().put(chars, 0, length);
      skip(2 * length);
    }
  }

  /** Reads a buffer of characters and returns its index. */
  private int getChars() {
    char[] chars = new char[buffer.getInt()];
    if (buffer.get() == 1) {
      latin1Buffers.set(textBuffers.size());
      CharsetDecoder decoder = StandardCharsets.ISO_8859_1.newDecoder();
      CharBuffer text = CharBuffer.wrap(chars, 0, 0);
      while (text.position() < chars.length) {
        decoder.decode(buffer, text.limit(Math.min(chars.length, text.limit() + SLICE)), false);
      }
    } else {
      buffer.asCharBuffer().get(chars);
      skip(2 * chars.length);
    }
    textBuffers.add(chars);
    return textBuffers.size() - 1;
  }

  private void putFailedRow(FailedRow row) {
    putInt(row.names().size());
    row.names().forEach(this::putText);
    putTextList(row.values());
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
    putTextList(row.spellings());
  }

  private void putTextList(List<@Nullable String> texts) {
    putInt(texts.size());
    texts.forEach(this::putText);
  }

  private FailedRow getFailedRow() {
    List<String> names = getList(this::getRequiredText);
    List<@Nullable String> values = getList(this::getText);
    String step = getRequiredText();
    String column = getText();
    Problem.Kind kind = PROBLEM_KINDS[buffer.getInt()];
    String code = getText();
    Integer number = code == null ? null : Integer.valueOf(code);
    Problem problem = new Problem(kind, number, getRequiredText(), getText(), getText());
    return new FailedRow(
        names, values, step, column, problem, getText(), buffer.getInt(), getList(this::getText));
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

  private <T extends @Nullable Object> List<T> getList(Supplier<T> item) {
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
