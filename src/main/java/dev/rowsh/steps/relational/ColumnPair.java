package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BytesVector;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Origin;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Schema;
import dev.rowsh.data.SourceText;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.data.convert.ConversionOptions;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.data.infer.TextSurvey;
import dev.rowsh.flow.Findings;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A column of an old flow and its partner in a newer one. Their types may differ, as when one
 * {@code n/a} has kept a column of dates as text; text is then read as the other's type.
 */
final class ColumnPair {
  private static final Locale DAY_FIRST = Locale.UK;
  private static final Locale MONTH_FIRST = Locale.US;

  /** One flow's column; an index of -1 stands for one that the flow lacks, and is all NULL. */
  record Side(int index, Column column) {
    static Side of(Schema schema, int index) {
      return new Side(index, schema.column(index));
    }

    Side absent() {
      return new Side(-1, column);
    }

    Vector in(Batch batch) {
      return index < 0 ? Vector.allocate(column.type(), batch.size()) : batch.column(index);
    }
  }

  /**
   * Values as keys that are equal where the values are.
   *
   * @param swapped for text such as {@code 03/04/2024}, which {@code keys} has as text, its two
   *     readings
   */
  private record Reading(BytesVector keys, Map<Integer, List<byte[]>> swapped) {}

  private final Side old;
  private final Side newer;
  private final DataType type;
  private final Keys keys;
  private final StepOptions options;

  ColumnPair(Side old, Side newer, Matching matching, StepOptions options) {
    this.old = old;
    this.newer = newer;
    this.options = options;
    DataType a = old.column().type();
    DataType b = newer.column().type();
    if (a.isText() || b.isText()) {
      type = a.isText() ? b : a;
    } else {
      type = a.family() == b.family() || (isNumeric(a) && isNumeric(b)) ? a : DataType.NTEXT;
    }
    boolean anyNumber = isNumeric(a) && isNumeric(b) && !a.equals(b);
    keys = new Keys(List.of(new Keys.Part(0, false, anyNumber)), matching, null);
  }

  // SQLite and many exports keep true as 1.
  private static boolean isNumeric(DataType type) {
    return type.isNumber() || type.kind() == TypeKind.BOOL;
  }

  Side old() {
    return old;
  }

  Side newer() {
    return newer;
  }

  /** Whether one side is text that is read as the other's type. */
  boolean readsText() {
    return old.column().type().isText() != newer.column().type().isText();
  }

  /** One side's values as part of a key. */
  BytesVector encode(Side side, Batch batch) {
    Reading reading = read(side.in(batch));
    for (int row : reading.swapped().keySet()) {
      throw ambiguous(side, batch, row);
    }
    return reading.keys();
  }

  /** Which of these rows differ, if they are among the {@code paired}. */
  BitSet differences(Batch before, Batch after, BitSet paired, SpellingNote note) {
    Vector first = old.in(before);
    Vector second = newer.in(after);
    Reading one = read(first);
    Reading other = read(second);
    boolean oldIsText = first.type().isText();
    TextVector typedTexts = readsText() ? SourceText.of(oldIsText ? second : first) : null;
    BitSet differing = new BitSet();
    for (int row = paired.nextSetBit(0); row >= 0; row = paired.nextSetBit(row + 1)) {
      byte[] a = one.keys().getBytes(row);
      byte[] b = other.keys().getBytes(row);
      boolean same = Arrays.equals(a, b);
      if (typedTexts != null && !first.isNull(row) && !second.isNull(row)) {
        TextVector texts = (TextVector) (oldIsText ? first : second);
        if (texts.isSame(row, typedTexts)) {
          continue;
        }
        for (byte[] reading : (oldIsText ? one : other).swapped().getOrDefault(row, List.of())) {
          if (Arrays.equals(reading, oldIsText ? b : a)) {
            throw oldIsText ? ambiguous(old, before, row) : ambiguous(newer, after, row);
          }
        }
        same = same && !(type.isNumber() && TextSurvey.staysText(texts, row, options.locale()));
      } else if (same && type.isNumber() && !note.isGiven() && areSpeltApart(first, second, row)) {
        note.compare(newer.column(), SourceText.at(first, row), SourceText.at(second, row));
      }
      if (!same) {
        differing.set(row);
      }
    }
    return differing;
  }

  private static boolean areSpeltApart(Vector first, Vector second, int row) {
    TextVector one = first.spellings();
    TextVector other = second.spellings();
    return one != null
        && other != null
        && !one.isNull(row)
        && !other.isNull(row)
        && !one.isSame(row, other);
  }

  private Reading read(Vector values) {
    if (type.isText()) {
      return new Reading(encode(values.type().isText() ? values : SourceText.of(values)), Map.of());
    }
    if (!(values instanceof TextVector texts)) {
      return new Reading(encode(values), Map.of());
    }
    Problems problems = new Problems(texts.size());
    BytesVector encoded = parse(texts, options.locale(), problems);
    Map<Integer, List<byte[]>> swapped = new TreeMap<>();
    if (problems.isEmpty()) {
      return new Reading(encoded, swapped);
    }
    List<List<byte[]>> readings = readEitherWay(texts, problems);
    BytesVector asText = encode(texts);
    for (int row = 0; row < texts.size(); row++) {
      if (readings.get(row).size() == 1) {
        encoded.setBytes(row, readings.get(row).get(0));
      } else if (problems.get(row) != null) {
        // A key starts with 0 for NULL and 1 for a value, so this text equals neither.
        asText.getBytes(row)[0] = 2;
        encoded.setBytes(row, asText.getBytes(row));
        if (!readings.get(row).isEmpty()) {
          swapped.put(row, readings.get(row));
        }
      }
    }
    return new Reading(encoded, swapped);
  }

  /** For each text that could not be read, the dates that it is with the day or the month first. */
  private List<List<byte[]>> readEitherWay(TextVector texts, Problems unread) {
    List<List<byte[]>> readings = new ArrayList<>(Collections.nCopies(texts.size(), List.of()));
    if (options.locale() != null || type.family() != TypeKind.Family.DATE) {
      return readings;
    }
    TextVector left = texts.withNullWhere(row -> unread.get(row) == null);
    for (Locale locale : List.of(DAY_FIRST, MONTH_FIRST)) {
      Problems problems = new Problems(texts.size());
      BytesVector dates = parse(left, locale, problems);
      for (int row = 0; row < texts.size(); row++) {
        if (!left.isNull(row) && problems.get(row) == null) {
          List<byte[]> earlier = readings.get(row);
          byte[] date = dates.getBytes(row);
          boolean agreed = earlier.isEmpty() || Arrays.equals(earlier.get(0), date);
          readings.set(row, agreed ? List.of(date) : List.of(earlier.get(0), date));
        }
      }
    }
    return readings;
  }

  // Blank text is NULL, as it would be in a file's column of this type.
  private BytesVector parse(TextVector texts, @Nullable Locale locale, Problems problems) {
    Conversion conversion =
        Conversions.exact(DataType.NTEXT, type, new ConversionOptions(null, locale, false));
    return encode(
        conversion.apply(texts.withNullWhere(row -> TextSurvey.isBlank(texts, row)), problems));
  }

  private BytesVector encode(Vector values) {
    return keys.encode(new Batch(List.of(values), new long[values.size()]));
  }

  private RowshException ambiguous(Side side, Batch batch, int row) {
    String message =
        "%s, column %s: the text %s is compared with a date, and the order of day and month is not known"
            .formatted(
                options.name(),
                JsLiteral.quote(side.column().name()),
                JsLiteral.quote(((TextVector) side.in(batch)).getString(row)));
    String source = Origin.describe(batch.positions()[row], side.column().sourceName());
    return RowshException.inData(
        Findings.example(source, message),
        "add {locale: 'en-GB'} for day first, or 'en-US' for month first");
  }
}
