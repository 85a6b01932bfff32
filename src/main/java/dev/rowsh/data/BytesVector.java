package dev.rowsh.data;

import java.nio.ByteBuffer;
import java.util.UUID;

/** Binary values, and GUIDs as 16 bytes in the order that their text shows. */
public final class BytesVector extends Vector {
  private final byte[][] values;

  public BytesVector(DataType type, int size) {
    super(type, new boolean[size]);
    values = new byte[size][];
  }

  @Override
  public int length(int row) {
    return present[row] ? getBytes(row).length : 0;
  }

  /** The stored array itself, which the caller must not change. */
  public byte[] getBytes(int row) {
    return values[row];
  }

  public void setBytes(int row, byte[] value) {
    values[row] = value;
    present[row] = true;
  }

  @Override
  void copyValue(int row, Vector source, int sourceRow) {
    values[row] = ((BytesVector) source).values[sourceRow];
    present[row] = source.present[sourceRow];
  }

  @Override
  Object box(int row) {
    if (type().kind() != TypeKind.GUID) {
      return values[row];
    }
    ByteBuffer bytes = ByteBuffer.wrap(values[row]);
    return new UUID(bytes.getLong(), bytes.getLong());
  }

  @Override
  void unbox(int row, Object value) {
    setBytes(
        row,
        value instanceof UUID guid
            ? ByteBuffer.allocate(16)
                .putLong(guid.getMostSignificantBits())
                .putLong(guid.getLeastSignificantBits())
                .array()
            : (byte[]) value);
  }
}
