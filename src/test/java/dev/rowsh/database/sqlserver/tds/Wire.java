package dev.rowsh.database.sqlserver.tds;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Builds the little-endian payload of a TDS message. */
final class Wire {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  Wire number(long value, int width) {
    for (int i = 0; i < width; i++) {
      out.write((int) (value >> (8 * i)));
    }
    return this;
  }

  Wire bytes(byte[] bytes) {
    out.writeBytes(bytes);
    return this;
  }

  Wire hex(String digits) {
    return bytes(HexFormat.of().parseHex(digits.replace(" ", "")));
  }

  /** Text after its count of characters. */
  Wire text(String text, int countWidth) {
    return number(text.length(), countWidth).bytes(text.getBytes(StandardCharsets.UTF_16LE));
  }

  /** A token whose body follows its length. */
  Wire token(int id, Wire body) {
    return number(id, 1).number(body.out.size(), 2).bytes(body.toArray());
  }

  byte[] toArray() {
    return out.toByteArray();
  }
}
