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

/** A compact byte form of a batch, for keeping it while the process lives. It is no file format. */
public final class BatchCodec extends CodecBuffer {
  /** The JVM uses vector instructions only in calls that it sees often, so text goes in slices. */
  private static final int SLICE = 512;

  private static final int LARGEST_SCRATCH = 4 << 20;
  private static final ThreadLocal<ByteBuffer> SCRATCH =
      ThreadLocal.withInitial(() -> ByteBuffer.allocate(1 << 12));

  private static final TypeKind[] KINDS = TypeKind.values();

  private final List<char[]> textBuffers = new ArrayList<>();
  private final BitSet latin1Buffers = new BitSet();

  /** Where each row's latest text ended. In a file's rows, its next one starts there. */
  private final int[] rowEnds;

  private BatchCodec(ByteBuffer buffer, int rows) {
    super(buffer);
    rowEnds = new int[rows];
  }

  /** The bytes, which last only until this thread encodes another batch. */
  public static ByteBuffer encode(Batch batch) {
    BatchCodec codec =
        new BatchCodec(SCRATCH.get().clear().order(ByteOrder.nativeOrder()), batch.size());
    codec.putInt(batch.size());
    codec.putPositions(batch.positions());
    codec.putInt(batch.columns().size());
    TextBuffers uses = new TextBuffers(batch.columns());
    batch.columns().forEach(column -> codec.putVector(column, uses));
    codec.putInt(batch.failed().size());
    batch.failed().forEach(new FailedRowCodec(codec)::put);
    if (codec.buffer.capacity() <= LARGEST_SCRATCH) {
      SCRATCH.set(codec.buffer);
    }
    return codec.buffer.flip();
  }

  public static Batch decode(ByteBuffer bytes) {
    ByteBuffer buffer = bytes.duplicate().order(ByteOrder.nativeOrder());
    BatchCodec codec = new BatchCodec(buffer, buffer.getInt());
    long[] positions = codec.getPositions();
    List<Vector> columns = codec.getList(() -> codec.getVector(positions.length));
    return new Batch(columns, positions, codec.getList(new FailedRowCodec(codec)::get));
  }

  // Only the first, if the others follow it one by one.
  private void putPositions(long[] positions) {
    int run = 0;
    while (run < positions.length && positions[run] == positions[0] + run) {
      run++;
    }
    if (putFlag(run > 0 && run == positions.length)) {
      room(8).putLong(positions[0]);
    } else {
      putLongs(positions);
    }
  }

  private long[] getPositions() {
    long[] positions = new long[rowEnds.length];
    if (getFlag()) {
      countFrom(buffer.getLong(), positions);
    } else {
      getLongs(positions);
    }
    return positions;
  }

  private static void countFrom(long first, long[] positions) {
    for (int row = 0; row < positions.length; row++) {
      positions[row] = first + row;
    }
  }

  // Nothing but a flag, if no row is NULL.
  private void putPresent(boolean[] present) {
    int size = present.length;
    byte[] bytes = room(1 + size).array();
    int at = buffer.position() + 1;
    boolean all = true;
    for (int row = 0; row < size; row++) {
      all &= present[row];
      bytes[at + row] = (byte) (present[row] ? 1 : 0);
    }
    skip(putFlag(all) ? 0 : size);
  }

  private boolean[] getPresent() {
    boolean[] present = new boolean[rowEnds.length];
    if (getFlag()) {
      Arrays.fill(present, true);
      return present;
    }
    byte[] bytes = buffer.array();
    int at = skip(present.length);
    for (int row = 0; row < present.length; row++) {
      present[row] = bytes[at + row] != 0;
    }
    return present;
  }

  private void putVector(Vector vector, TextBuffers uses) {
    DataType type = vector.type();
    int size = vector.size();
    room(20)
        .putInt(type.kind().ordinal())
        .putInt(type.length())
        .putInt(type.precision())
        .putInt(type.scale())
        .putInt(type.codePage());
    putPresent(vector.present);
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
      putFlag(vector.plainSource == vector.spellings);
    }
  }

  private Vector getVector(int size) {
    TypeKind kind = KINDS[buffer.getInt()];
    DataType type =
        new DataType(kind, buffer.getInt(), buffer.getInt(), buffer.getInt(), buffer.getInt());
    boolean[] present = getPresent();
    Vector vector = type.isText() ? getTexts(type, present) : Vector.allocate(type, size);
    System.arraycopy(present, 0, vector.present, 0, size);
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
      vector.plainSource = getFlag() ? vector.spellings : null;
    }
    return vector;
  }

  // Which buffer, and its characters the first time; then the values' lengths or ends, and
  // their starts unless each follows its row's latest text.
  private void putTexts(TextVector texts, TextBuffers uses) {
    int known = textBuffers.indexOf(texts.chars());
    putInt(known);
    if (known < 0) {
      textBuffers.add(texts.chars());
      putChars(texts.chars(), uses.end(texts));
    }
    int size = texts.size();
    byte[] bytes = room(2 + 8 * size).array();
    int at = buffer.position() + 1;
    int seenBits = 0;
    int gaps = 0;
    for (int row = 0; row < size; row++) {
      if (texts.present[row]) {
        seenBits |= texts.length(row);
        bytes[at + row] = (byte) texts.length(row);
        gaps |= texts.starts[row] - rowEnds[row];
        rowEnds[row] = texts.ends[row];
      }
    }
    if (!putFlag(seenBits <= 0xFF)) {
      buffer.asIntBuffer().put(texts.ends);
    }
    skip(seenBits <= 0xFF ? size : 4 * size);
    if (!putFlag(gaps == 0)) {
      buffer.asIntBuffer().put(texts.starts);
      skip(4 * size);
    }
  }

  private TextVector getTexts(DataType type, boolean[] present) {
    int size = present.length;
    int known = buffer.getInt();
    int index = known < 0 ? getChars() : known;
    TextVector texts = TextVector.over(type, size, textBuffers.get(index));
    texts.isLatin1 = latin1Buffers.get(index);
    boolean areShort = getFlag();
    if (!areShort) {
      buffer.asIntBuffer().get(texts.ends);
    }
    int at = skip(areShort ? size : 4 * size);
    if (getFlag()) {
      System.arraycopy(rowEnds, 0, texts.starts, 0, size);
    } else {
      buffer.asIntBuffer().get(texts.starts);
      skip(4 * size);
    }
    byte[] bytes = buffer.array();
    for (int row = 0; row < size; row++) {
      if (!present[row]) {
        texts.starts[row] = 0;
        texts.ends[row] = 0;
      } else {
        rowEnds[row] = areShort ? texts.starts[row] + (bytes[at + row] & 0xFF) : texts.ends[row];
        texts.ends[row] = rowEnds[row];
      }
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
}
