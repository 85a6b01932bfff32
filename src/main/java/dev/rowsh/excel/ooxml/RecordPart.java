package dev.rowsh.excel.ooxml;

import dev.rowsh.excel.book.Area;
import dev.rowsh.message.RowshException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A cursor over the records of an .xlsb part, and over the fields of the current one. */
final class RecordPart implements AutoCloseable {
  private static final int LAST_ROW = 1_048_575;

  private final PartStream input;
  private ByteBuffer fields = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);
  private char[] chars = new char[128];
  private int type;

  RecordPart(PartStream input) {
    this.input = input;
  }

  PartStream input() {
    return input;
  }

  boolean next() throws IOException {
    input.startItem();
    int first = input.read();
    if (first < 0) {
      return false;
    }
    type = variableInteger(first, 2);
    int length = variableInteger(input.read(), 4);
    if (length > PartStream.LONGEST_ITEM) {
      throw input.refused("has a record longer than the limit of 8 MB");
    }
    if (length > fields.capacity()) {
      fields = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    }
    if (input.readNBytes(fields.array(), 0, length) < length) {
      throw cutShort();
    }
    fields.clear().limit(length);
    return true;
  }

  int type() {
    return type;
  }

  int int8() {
    return require(1).get() & 0xFF;
  }

  int int16() {
    return require(2).getShort() & 0xFFFF;
  }

  int int32() {
    return require(4).getInt();
  }

  double float64() {
    return require(8).getDouble();
  }

  void skip(int bytes) {
    require(bytes).position(fields.position() + bytes);
  }

  /** Reads a string into {@link #chars}, and gives its length; a missing string is empty. */
  int readChars() {
    int length = Math.max(0, int32());
    require(2L * length);
    chars = length > chars.length ? new char[length] : chars;
    for (int i = 0; i < length; i++) {
      chars[i] = fields.getChar();
    }
    return length;
  }

  char[] chars() {
    return chars;
  }

  String string() {
    int length = readChars();
    return new String(chars, 0, length);
  }

  /** Reads the first and last row, and then the first and last column, of four bytes each. */
  Area area() {
    return area(int32(), int32(), int32(), int32());
  }

  Area area(int top, int bottom, int left, int right) {
    if (top < 0
        || bottom < top
        || bottom > LAST_ROW
        || left < 0
        || right < left
        || right > Area.LAST_COLUMN) {
      throw input.damaged("a range lies outside the sheet", null);
    }
    return Area.ofIndexes(top, bottom, left, right, LAST_ROW, Area.LAST_COLUMN);
  }

  @Override
  public void close() {
    input.close();
  }

  // Seven bits in each byte, lowest first; the eighth says that another byte follows.
  private int variableInteger(int firstByte, int mostBytes) {
    int value = 0;
    int next = firstByte;
    for (int i = 0; next >= 0; next = input.read()) {
      value |= (next & 0x7F) << (7 * i);
      if ((next & 0x80) == 0 || ++i == mostBytes) {
        return value;
      }
    }
    throw cutShort();
  }

  private ByteBuffer require(long bytes) {
    if (fields.remaining() < bytes) {
      throw cutShort();
    }
    return fields;
  }

  private RowshException cutShort() {
    return input.damaged("a record is cut short", null);
  }
}
