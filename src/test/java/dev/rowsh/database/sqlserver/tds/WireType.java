package dev.rowsh.database.sqlserver.tds;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import org.apache.commons.lang3.ArrayUtils;

/** The type of a bulk column or a parameter as the client declared it, which decodes its values. */
record WireType(int id, int maxLength, int scale) {
  private static final int INTN = 0x26;
  private static final int DATE = 0x28;
  private static final int TIME = 0x29;
  private static final int DATETIME2 = 0x2A;
  private static final int DATETIMEOFFSET = 0x2B;
  private static final int BITN = 0x68;
  private static final int DECIMALN = 0x6A;
  private static final int FLOATN = 0x6D;
  private static final int VARBINARY = 0xA5;
  private static final int VARCHAR = 0xA7;
  private static final int NVARCHAR = 0xE7;
  private static final int UNLIMITED = 0xFFFF;

  static WireType read(ByteBuffer in) {
    int id = in.get() & 0xFF;
    return switch (id) {
      case INTN, BITN, FLOATN -> new WireType(id, in.get(), 0);
      case DATE -> new WireType(id, 3, 0);
      case TIME, DATETIME2, DATETIMEOFFSET -> new WireType(id, 10, in.get());
      case DECIMALN -> new WireType(id, in.get(), take(in, 2)[1]);
      case VARBINARY -> new WireType(id, in.getChar(), 0);
      case VARCHAR, NVARCHAR -> {
        WireType type = new WireType(id, in.getChar(), 0);
        take(in, 5); // the collation
        yield type;
      }
      default -> throw new IllegalArgumentException("TDS type " + Integer.toHexString(id));
    };
  }

  /** A Long, Boolean, Double, BigDecimal, String, date or time; binary as {@code 0x} and digits. */
  Object value(ByteBuffer in) {
    byte[] bytes = id >= VARBINARY ? longValue(in) : shortValue(in);
    if (bytes == null) {
      return null;
    }
    ByteBuffer value = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int size = bytes.length;
    return switch (id) {
      case INTN ->
          switch (size) {
            case 1 -> bytes[0] & 0xFFL;
            case 2 -> (long) value.getShort();
            case 4 -> (long) value.getInt();
            default -> value.getLong();
          };
      case BITN -> bytes[0] != 0;
      case FLOATN -> size == 4 ? (double) value.getFloat() : value.getDouble();
      case DECIMALN -> {
        BigDecimal magnitude = new BigDecimal(unsigned(bytes, 1, size), scale);
        yield bytes[0] == 0 ? magnitude.negate() : magnitude;
      }
      case DATE -> date(bytes, 0);
      case TIME -> time(bytes, size);
      case DATETIME2 -> date(bytes, size - 3).atTime(time(bytes, size - 3));
      case DATETIMEOFFSET ->
          OffsetDateTime.of(date(bytes, size - 5), time(bytes, size - 5), ZoneOffset.UTC)
              .withOffsetSameInstant(ZoneOffset.ofTotalSeconds(60 * value.getShort(size - 2)));
      case VARCHAR -> new String(bytes, Charset.forName("windows-1252"));
      case NVARCHAR -> new String(bytes, StandardCharsets.UTF_16LE);
      default -> "0x" + HexFormat.of().withUpperCase().formatHex(bytes);
    };
  }

  static byte[] take(ByteBuffer in, int count) {
    byte[] bytes = new byte[count];
    in.get(bytes);
    return bytes;
  }

  private static byte[] shortValue(ByteBuffer in) {
    int length = in.get();
    return length == 0 ? null : take(in, length);
  }

  private byte[] longValue(ByteBuffer in) {
    if (maxLength != UNLIMITED) {
      int length = in.getChar();
      if (length != UNLIMITED && length > maxLength) {
        throw new IllegalArgumentException("invalid column length from the bcp client");
      }
      return length == UNLIMITED ? null : take(in, length);
    }
    if (in.getLong() == -1) {
      return null;
    }
    Wire chunks = new Wire();
    for (int length = in.getInt(); length > 0; length = in.getInt()) {
      chunks.bytes(take(in, length));
    }
    return chunks.toArray();
  }

  private static LocalDate date(byte[] bytes, int at) {
    return LocalDate.of(1, 1, 1).plusDays(unsigned(bytes, at, at + 3).longValue());
  }

  private LocalTime time(byte[] bytes, int end) {
    return LocalTime.ofNanoOfDay(
        unsigned(bytes, 0, end).multiply(BigInteger.TEN.pow(9 - scale)).longValue());
  }

  private static BigInteger unsigned(byte[] bytes, int from, int to) {
    byte[] digits = Arrays.copyOfRange(bytes, from, to);
    ArrayUtils.reverse(digits);
    return new BigInteger(1, digits);
  }
}
