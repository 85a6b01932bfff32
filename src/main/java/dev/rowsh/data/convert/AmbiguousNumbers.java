package dev.rowsh.data.convert;

import dev.rowsh.data.DoubleVector;
import dev.rowsh.data.Spaces;
import dev.rowsh.data.TextVector;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The texts such as {@code 1.200} in a source whose point may mark thousands. A conversion looks
 * its values up here, so the doubt holds whatever steps cut, joined or copied the text on its way.
 */
public final class AmbiguousNumbers {
  /** What a file shows of the point in {@code 1.200}, from the least doubt of 1.2 to the most. */
  public enum Point {
    DECIMAL,
    UNKNOWN,
    THOUSANDS
  }

  /** Gives those of each file that some rows come from. It may read the files, so ask late. */
  @FunctionalInterface
  public interface Sources {
    Sources NONE = List::of;

    List<AmbiguousNumbers> ambiguousNumbers();

    /** The most doubt that any of these texts is in. */
    default Point pointIn(TextVector texts) {
      BitSet own = digits(texts);
      List<AmbiguousNumbers> files = own.isEmpty() ? List.of() : ambiguousNumbers();
      return files.stream().anyMatch(file -> file.thousands.intersects(own))
          ? Point.THOUSANDS
          : files.stream().anyMatch(file -> file.unknown.intersects(own))
              ? Point.UNKNOWN
              : Point.DECIMAL;
    }
  }

  // Each set holds numbers by their digits: 1200 for 1.200.
  private final BitSet unknown = new BitSet();
  private final BitSet thousands = new BitSet();
  private final BitSet cellsAmongText = new BitSet();
  private final BitSet otherCells = new BitSet();

  /** Adds a column, of which the rest of its file shows this. */
  public void add(Scan column, Point point) {
    if (column.showsGroups || point == Point.THOUSANDS) {
      thousands.or(column.texts);
    } else if (point == Point.UNKNOWN && !column.showsFraction) {
      unknown.or(column.texts);
    }
    (column.texts.isEmpty() ? otherCells : cellsAmongText).or(column.cells);
  }

  boolean doubts(int digits, Point least) {
    return thousands.get(digits) || (least == Point.UNKNOWN && unknown.get(digits));
  }

  /** Whether the text is that of a sheet's number cell, whose point is always a decimal one. */
  boolean isNumberCell(int digits) {
    return cellsAmongText.get(digits) || (otherCells.get(digits) && !doubts(digits, Point.UNKNOWN));
  }

  private static BitSet digits(TextVector texts) {
    BitSet all = new BitSet();
    for (int row = 0; row < texts.size(); row++) {
      int digits = digits(texts, row);
      if (digits > 0) {
        all.set(digits);
      }
    }
    return all;
  }

  /** 1200 for a value such as {@code -1.200}; 0 if no point in it may mark thousands. */
  static int digits(TextVector texts, int row) {
    if (texts.isNull(row)) {
      return 0;
    }
    char[] text = texts.chars();
    int start = Spaces.skip(text, texts.start(row), texts.end(row));
    int end = Spaces.skipBack(text, start, texts.end(row));
    boolean signed = start < end && "+-\u2212".indexOf(text[start]) >= 0;
    return digits(text, signed ? start + 1 : start, end);
  }

  private static int digits(char[] text, int start, int end) {
    int point = end - 4;
    if (point <= start || point > start + 3 || text[point] != '.' || text[start] == '0') {
      return 0;
    }
    int digits = 0;
    for (int at = start; at < end; at++) {
      if (isDigit(text[at])) {
        digits = digits * 10 + text[at] - '0';
      } else if (at != point) {
        return 0;
      }
    }
    return digits;
  }

  private static boolean isDigit(char letter) {
    return letter >= '0' && letter <= '9';
  }

  /** Finds such numbers in one column, also inside its values, as in {@code 1.200 kg}. */
  public static final class Scan {
    private static final Pattern GROUPS = Pattern.compile("[1-9]\\d{0,2}(\\.\\d{3})+,\\d\\d?");
    private static final Pattern FRACTION = Pattern.compile("\\d+\\.\\d+");

    private final BitSet texts = new BitSet();
    private final BitSet cells = new BitSet();

    /** Whether it has a number such as 1.200,50. */
    private boolean showsGroups;

    /** Whether it has a number such as 2.25. */
    private boolean showsFraction;

    public void add(TextVector values) {
      char[] text = values.chars();
      for (int row = 0; row < values.size(); row++) {
        int end = values.isNull(row) ? 0 : values.end(row);
        for (int at = end == 0 ? 0 : values.start(row); at < end; at++) {
          if (isDigit(text[at])) {
            at = addFigure(text, at, end);
          }
        }
      }
    }

    public void add(DoubleVector numbers) {
      for (int row = 0; row < numbers.size(); row++) {
        double size = numbers.isNull(row) ? 0 : Math.abs(numbers.getDouble(row));
        int digits = (int) Math.rint(size * 1000);
        if (size > 1 && size < 1000 && digits % 10 != 0 && digits / 1000.0 == size) {
          cells.set(digits);
        }
      }
    }

    /** Adds a run of digits with the points and commas between them, and gives its end. */
    private int addFigure(char[] text, int start, int limit) {
      int end = start;
      int part = start;
      boolean points = false;
      for (; end < limit; end++) {
        if (!isDigit(text[end])) {
          if ((text[end] != '.' && text[end] != ',')
              || end + 1 == limit
              || !isDigit(text[end + 1])) {
            break;
          } else if (text[end] == ',') {
            addPart(text, part, end);
            part = end + 1;
          } else {
            points = true;
          }
        }
      }
      if (points && !addPart(text, part, end)) {
        if (part > start) {
          showsGroups = showsGroups || matches(GROUPS, text, start, end);
        } else {
          showsFraction = showsFraction || matches(FRACTION, text, start, end);
        }
      }
      return end;
    }

    private boolean addPart(char[] text, int start, int end) {
      int digits = digits(text, start, end);
      if (digits > 0) {
        texts.set(digits);
      }
      return digits > 0;
    }

    private static boolean matches(Pattern pattern, char[] text, int start, int end) {
      return pattern.matcher(new String(text, start, end - start)).matches();
    }
  }
}
