package dev.rowsh.data.convert;

import dev.rowsh.data.BytesVector;
import dev.rowsh.data.DataType;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import dev.rowsh.message.Plural;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The conversions that involve bytes or GUIDs, other than to text. */
final class Binary implements Conversion {
  private static final Pattern GUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  /** Windows stores a GUID's first three groups with the low byte first. */
  private static final int[] GUID_ORDER = {3, 2, 1, 0, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15};

  private final Rules rules;
  private final DataType to;

  Binary(Rules rules) {
    this.rules = rules;
    to = rules.to();
  }

  @Override
  public Vector apply(Vector input, Problems problems) {
    Vector output = Vector.allocate(to, input.size());
    for (int row = 0; row < input.size(); row++) {
      Problem problem = input.isNull(row) ? null : convert(input, row, output);
      if (problem != null) {
        problems.add(row, problem);
      }
    }
    return output;
  }

  private @Nullable Problem convert(Vector input, int row, Vector output) {
    if (input instanceof TextVector texts) {
      return to.kind() == TypeKind.GUID
          ? readGuid(texts, row, output)
          : readHex(texts, row, output);
    }
    if (input instanceof LongVector integers) {
      byte[] bytes = lowFirst(new byte[Long.BYTES]).putLong(integers.getLong(row)).array();
      return store(input, row, Arrays.copyOf(bytes, Ranges.bits(input.type()) / Byte.SIZE), output);
    }
    byte[] bytes = ((BytesVector) input).getBytes(row);
    if (output instanceof LongVector integers) {
      if (bytes.length > Ranges.bits(to) / Byte.SIZE) {
        return rules.overflow(input, row, Ranges.describe(to));
      }
      long value = lowFirst(Arrays.copyOf(bytes, Long.BYTES)).getLong();
      integers.setLong(row, to.kind() == TypeKind.I4 ? (int) value : value);
      return null;
    }
    if (to.kind() != TypeKind.GUID && input.type().kind() != TypeKind.GUID) {
      return store(input, row, bytes, output);
    }
    if (bytes.length != GUID_ORDER.length) {
      return rules.invalid(input, row, "a GUID has 16 bytes", null);
    }
    byte[] reordered = new byte[bytes.length];
    for (int i = 0; i < bytes.length; i++) {
      reordered[i] = bytes[GUID_ORDER[i]];
    }
    return store(input, row, reordered, output);
  }

  private @Nullable Problem readGuid(TextVector input, int row, Vector output) {
    String text = input.getString(row).strip();
    boolean braces = text.startsWith("{") && text.endsWith("}");
    String bare = braces ? text.substring(1, text.length() - 1) : text;
    if (!GUID.matcher(bare).matches()) {
      return rules.unreadable(
          input, row, "a GUID, which has groups of 8, 4, 4, 4 and 12 hex digits", null);
    }
    if (rules.isCast() && !braces) {
      return rules.invalid(
          input,
          row,
          "a cast needs braces around a GUID",
          "add them: (DT_GUID)(\"{\" + x + \"}\"), or use convert");
    }
    output.set(row, UUID.fromString(bare));
    return null;
  }

  private @Nullable Problem readHex(TextVector input, int row, Vector output) {
    String text = input.getString(row).strip();
    String digits = text.startsWith("0x") || text.startsWith("0X") ? text.substring(2) : text;
    if (digits.length() % 2 != 0 || !digits.chars().allMatch(HexFormat::isHexDigit)) {
      return rules.unreadable(input, row, "pairs of hex digits", null);
    }
    return store(input, row, HexFormat.of().parseHex(digits), output);
  }

  private @Nullable Problem store(Vector input, int row, byte[] bytes, Vector output) {
    boolean fits = to.kind() != TypeKind.BYTES || bytes.length <= to.length();
    ((BytesVector) output).setBytes(row, fits ? bytes : Arrays.copyOf(bytes, to.length()));
    if (fits) {
      return null;
    }
    String why = "it has " + Plural.count(bytes.length, "byte");
    String fix = "use a length of at least " + bytes.length;
    return rules.truncated(Problem.Kind.TOO_LONG, input, row, why, fix);
  }

  private static ByteBuffer lowFirst(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
