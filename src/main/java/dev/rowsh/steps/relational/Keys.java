package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BytesVector;
import dev.rowsh.data.DataType;
import dev.rowsh.data.DecimalVector;
import dev.rowsh.data.DoubleVector;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.OffsetVector;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Spaces;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.message.JsLiteral;
import java.math.BigDecimal;
import java.text.Collator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns some columns of each row into one string of bytes that is equal where the values are, and
 * sorts as they do with NULL first. No key is the start of another.
 *
 * @param alphabet the language whose alphabetical order text follows; without one, character codes
 */
record Keys(List<Part> parts, Matching matching, @Nullable Locale alphabet) {
  /**
   * One column of a key.
   *
   * @param anyNumber whether it must equal numbers of another type; such a key has no order
   */
  record Part(int column, boolean descending, boolean anyNumber) {}

  private static final double LARGEST_WHOLE = 1e15;

  static Keys of(List<Integer> columns, Matching matching) {
    return new Keys(
        columns.stream().map(column -> new Part(column, false, false)).toList(), matching, null);
  }

  Keys with(Matching other) {
    return new Keys(parts, other, alphabet);
  }

  List<Integer> columns() {
    return parts.stream().map(Part::column).toList();
  }

  /** The indexes of the parts that are numbers. */
  List<Integer> numberParts(Schema schema) {
    return IntStream.range(0, parts.size())
        .filter(part -> schema.type(parts.get(part).column()).isNumber())
        .boxed()
        .toList();
  }

  /** Each row's key, in which NULL is a value like any other. */
  BytesVector encode(Batch batch) {
    Collator collator = alphabet == null ? null : collator(alphabet);
    BytesVector keys = new BytesVector(DataType.IMAGE, batch.size());
    ByteWriter out = new ByteWriter();
    for (int row = 0; row < batch.size(); row++) {
      for (Part part : parts) {
        Vector vector = batch.column(part.column());
        int start = out.size();
        out.put(vector.isNull(row) ? 0 : 1);
        if (!vector.isNull(row)) {
          put(out, part, vector, row, collator);
        }
        if (part.descending()) {
          out.invert(start);
        }
      }
      keys.setBytes(row, out.take());
    }
    return keys;
  }

  /** Each row's key, or NULL if any part of it is, as SQL compares. */
  BytesVector encodeUnlessNull(Batch batch) {
    BytesVector keys = encode(batch);
    for (Part part : parts) {
      Vector vector = batch.column(part.column());
      for (int row = 0; row < batch.size(); row++) {
        if (vector.isNull(row)) {
          keys.setNull(row);
        }
      }
    }
    return keys;
  }

  /** A row's key values, for a message. */
  String describe(Batch batch, int row) {
    StringJoiner shown =
        parts.size() == 1 ? new StringJoiner("") : new StringJoiner(", ", "(", ")");
    for (Part part : parts) {
      Vector vector = batch.column(part.column());
      String text = ValueText.of(vector, row);
      shown.add(text == null ? "NULL" : vector.type().isText() ? JsLiteral.quote(text) : text);
    }
    return shown.toString();
  }

  private Collator collator(Locale language) {
    Collator collator = Collator.getInstance(language);
    collator.setDecomposition(Collator.CANONICAL_DECOMPOSITION);
    collator.setStrength(matching.ignoreCase() ? Collator.SECONDARY : Collator.TERTIARY);
    return collator;
  }

  private void put(ByteWriter out, Part part, Vector vector, int row, @Nullable Collator collator) {
    if (vector instanceof TextVector texts) {
      putText(out, texts, row, collator);
    } else if (part.anyNumber()) {
      putAnyNumber(out, vector, row);
    } else if (vector instanceof LongVector longs) {
      long value = longs.getLong(row);
      out.putLong(vector.type().kind() == TypeKind.UI8 ? value ^ Long.MIN_VALUE : value);
    } else if (vector instanceof DoubleVector doubles) {
      // Adding zero makes -0.0 equal to 0.0.
      long bits = Double.doubleToLongBits(doubles.getDouble(row) + 0.0);
      out.putLong(bits < 0 ? bits ^ Long.MAX_VALUE : bits);
    } else if (vector instanceof DecimalVector decimals) {
      putDecimal(out, decimals, row);
    } else if (vector instanceof OffsetVector moments) {
      out.putLong(moments.getUtcTicks(row));
    } else {
      putBinary(out, ((BytesVector) vector).getBytes(row));
    }
  }

  private void putText(ByteWriter out, TextVector texts, int row, @Nullable Collator collator) {
    char[] chars = texts.chars();
    int start = texts.start(row);
    int end = texts.end(row);
    while (matching.trim() && start < end && Spaces.is(chars[start])) {
      start++;
    }
    while (matching.trim() && start < end && Spaces.is(chars[end - 1])) {
      end--;
    }
    if (collator == null) {
      out.putText(chars, start, end, matching.ignoreCase());
      return;
    }
    // Word by word: the collator skips spaces, and would put 'Newark' before 'New York'.
    for (String word : new String(chars, start, end - start).split(" ", -1)) {
      out.put(1);
      putBinary(out, collator.getCollationKey(word).toByteArray());
    }
    out.put(0);
  }

  private static void putDecimal(ByteWriter out, DecimalVector decimals, int row) {
    long low = decimals.getUnscaled(row);
    out.putLong(
        decimals.isWide(row)
            ? decimals.getDecimal(row).unscaledValue().shiftRight(Long.SIZE).longValue()
            : low >> (Long.SIZE - 1));
    out.putLong(low ^ Long.MIN_VALUE);
  }

  private static void putBinary(ByteWriter out, byte[] bytes) {
    for (byte value : bytes) {
      out.put(1);
      out.put(value);
    }
    out.put(0);
  }

  // A float counts as the decimal that it is shown as, so 19.99 from a cell finds DT_CY 19.9900.
  private static void putAnyNumber(ByteWriter out, Vector vector, int row) {
    if (vector instanceof LongVector longs
        && (longs.getLong(row) >= 0 || vector.type().kind() != TypeKind.UI8)) {
      putWhole(out, longs.getLong(row));
    } else if (vector instanceof DoubleVector doubles
        && doubles.getDouble(row) % 1 == 0
        && Math.abs(doubles.getDouble(row)) < LARGEST_WHOLE) {
      putWhole(out, (long) doubles.getDouble(row));
    } else {
      BigDecimal value =
          new BigDecimal(Objects.requireNonNull(ValueText.of(vector, row))).stripTrailingZeros();
      if (value.scale() <= 0 && value.toBigInteger().bitLength() < Long.SIZE) {
        putWhole(out, value.longValue());
      } else {
        out.put(1);
        out.putLong(value.scale());
        putBinary(out, value.unscaledValue().toByteArray());
      }
    }
  }

  private static void putWhole(ByteWriter out, long value) {
    out.put(0);
    out.putLong(value);
  }
}
