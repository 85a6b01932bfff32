package dev.rowsh.data;

import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Writes numbers plainly, but with as many decimals as their {@link SourceText} has: {@code
 * 1,234.5} is {@code 1234.5} even in a column of two decimals.
 */
public final class OwnDecimals {
  /** All that the text of a whole number, a decimal, a date or a time is made of. */
  public static final String FIGURES = "0123456789+-.: ";

  private OwnDecimals() {}

  /**
   * As {@link ValueText#of(Vector)}, but for the decimals of numbers that have a spelling. The
   * result may be a view of the text that the values were read from.
   */
  public static TextVector of(Vector values) {
    TextVector texts = copyOrWrite(values);
    DataType type = values.type();
    if (type.isTemporal() || (type.isNumber() && type.family() != TypeKind.Family.FLOAT)) {
      texts.isFigures = true;
    }
    return texts;
  }

  private static TextVector copyOrWrite(Vector values) {
    TextVector source = values.plainSource;
    if (source == null || (values.spellings != source && concern(values.type()))) {
      return write(values);
    }
    assert isSame(source, write(values)) : "a vector was changed after it was read from text";
    return source.as(DataType.wstr(ValueText.longest(values.type())));
  }

  private static boolean isSame(TextVector left, TextVector right) {
    return IntStream.range(0, left.size())
        .allMatch(row -> Objects.equals(left.get(row), right.get(row)));
  }

  private static TextVector write(Vector values) {
    TextVector texts = ValueText.of(values);
    TextVector spellings = values.spellings();
    if (spellings == null || !concern(values.type())) {
      return texts;
    }
    for (int row = 0; row < values.size(); row++) {
      if (!values.isNull(row)
          && !spellings.isNull(row)
          && spellings.length(row) > 0
          && !spellings.isSame(row, texts)) {
        match(texts, row, spellings);
      }
    }
    return texts;
  }

  /** Whether values of this type can be written with more or fewer decimals. */
  public static boolean concern(DataType type) {
    return type.family() == TypeKind.Family.DECIMAL || type.family() == TypeKind.Family.FLOAT;
  }

  // Both texts are one number, so they differ only in their last zeros. Counting digits finds how
  // many without knowing which of the spelling's marks is the decimal one.
  private static void match(TextVector texts, int row, TextVector spellings) {
    char[] chars = texts.chars();
    int start = texts.start(row);
    int end = texts.end(row);
    int missing = digits(spellings, row) - digits(texts, row);
    if (missing == 0) {
      return;
    }
    int point = -1;
    for (int at = start; at < end; at++) {
      if (chars[at] > '9') {
        return; // An exponent, or no finite number.
      }
      point = chars[at] == '.' ? at : point;
    }
    if (missing > 0) {
      texts.setString(row, texts.getString(row) + (point < 0 ? "." : "") + "0".repeat(missing));
    } else if (point >= 0) {
      for (; missing < 0 && chars[end - 1] == '0'; missing++) {
        end--;
      }
      texts.setRange(row, start, end - 1 == point ? point : end);
    }
  }

  /** The digits from the first that is not 0 up to any exponent; of a zero, its decimals. */
  private static int digits(TextVector texts, int row) {
    char[] chars = texts.chars();
    int significant = 0;
    int decimals = 0;
    boolean afterMark = false;
    for (int at = texts.start(row); at < texts.end(row); at++) {
      char unit = chars[at];
      if (unit >= '0' && unit <= '9') {
        significant += significant > 0 || unit != '0' ? 1 : 0;
        decimals += afterMark ? 1 : 0;
      } else if (unit == '.' || unit == ',') {
        afterMark = true;
      } else if ((unit == 'e' || unit == 'E') && significant + decimals > 0) {
        break;
      }
    }
    return significant > 0 ? significant : decimals;
  }
}
