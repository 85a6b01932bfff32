package dev.rowsh.data.convert;

import dev.rowsh.data.DoubleVector;
import dev.rowsh.data.Spaces;
import dev.rowsh.data.TextVector;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The texts such as {@code 1.200} and {@code 1,200} in a source that may not write numbers as
 * English does. A conversion looks its values up here, so the doubt holds whatever steps cut,
 * joined or copied the text on its way.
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
      BitSet own = keys(texts);
      List<AmbiguousNumbers> files = own.isEmpty() ? List.of() : ambiguousNumbers();
      return files.stream().anyMatch(file -> file.thousands.intersects(own))
          ? Point.THOUSANDS
          : files.stream().anyMatch(file -> file.unknown.intersects(own))
              ? Point.UNKNOWN
              : Point.DECIMAL;
    }
  }

  /** A number's key is its digits, 1200 for 1.200, and so much more if its mark is a comma. */
  private static final int COMMA = 1_000_000;

  private final BitSet unknown = new BitSet();
  private final BitSet thousands = new BitSet();
  private final BitSet cellsAmongText = new BitSet();
  private final BitSet otherCells = new BitSet();

  /** Adds a column, of which the rest of its file shows this. */
  public void add(Scan column, Point point) {
    if (column.showsGroups || point == Point.THOUSANDS) {
      thousands.or(column.texts);
    } else if (point == Point.UNKNOWN && !column.showsEnglish) {
      unknown.or(column.texts);
    }
    (column.texts.isEmpty() ? otherCells : cellsAmongText).or(column.cells);
  }

  boolean doubts(int key) {
    return thousands.get(key) || unknown.get(key);
  }

  static boolean hasComma(int key) {
    return key > COMMA;
  }

  /** Whether the text is that of a sheet's number cell, whose point is always a decimal one. */
  boolean isNumberCell(int key) {
    return cellsAmongText.get(key) || (otherCells.get(key) && !doubts(key));
  }

  private static BitSet keys(TextVector texts) {
    BitSet all = new BitSet();
    for (int row = 0; row < texts.size(); row++) {
      int key = key(texts, row);
      if (key > 0) {
        all.set(key);
      }
    }
    return all;
  }

  /** The key of a value such as {@code -1.200} or {@code (1,200)}; 0 if it has one reading. */
  static int key(TextVector texts, int row) {
    if (texts.isNull(row)) {
      return 0;
    }
    char[] text = texts.chars();
    int start = texts.start(row);
    int end = texts.end(row);
    boolean isEnglishMoney = false;
    for (; start < end && isSign(text[start]); start++) {
      isEnglishMoney |= text[start] == '$' || text[start] == '£';
    }
    while (start < end && isSign(text[end - 1])) {
      end--;
    }
    int key = key(text, start, end);
    // $1,200 is twelve hundred. So is $1.200 in Chile, and that stays in doubt.
    return isEnglishMoney && hasComma(key) ? 0 : key;
  }

  private static boolean isSign(char c) {
    return !isDigit(c)
        && ("+-\u2212()%".indexOf(c) >= 0
            || Spaces.is(c)
            || Character.getType(c) == Character.CURRENCY_SYMBOL);
  }

  private static int key(char[] text, int start, int end) {
    int mark = end - 4;
    if (mark <= start
        || mark > start + 3
        || (text[mark] != '.' && text[mark] != ',')
        || text[start] == '0') {
      return 0;
    }
    int digits = 0;
    for (int at = start; at < end; at++) {
      if (isDigit(text[at])) {
        digits = digits * 10 + text[at] - '0';
      } else if (at != mark) {
        return 0;
      }
    }
    return text[mark] == ',' ? COMMA + digits : digits;
  }

  private static boolean isDigit(char letter) {
    return letter >= '0' && letter <= '9';
  }

  /** Finds such numbers in one column, also inside its values, as in {@code 1.200 kg}. */
  public static final class Scan {
    private static final Pattern GROUPS = Pattern.compile("[1-9]\\d{0,2}(\\.\\d{3})+,\\d\\d?");
    private static final Pattern ENGLISH =
        Pattern.compile("\\d+\\.\\d+|[1-9]\\d{0,2}(,\\d{3})+(\\.\\d+|,\\d{3})");

    private final BitSet texts = new BitSet();
    private final BitSet cells = new BitSet();

    /** Whether it has a number such as 1.200,50. */
    private boolean showsGroups;

    /** Whether it has a number such as 2.25, 1,200.50 or 1,200,000. */
    private boolean showsEnglish;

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
      if ((points || part > start) && !addPart(text, start, end)) {
        addPart(text, part, end);
        showsGroups = showsGroups || (points && part > start && matches(GROUPS, text, start, end));
        showsEnglish = showsEnglish || matches(ENGLISH, text, start, end);
      }
      return end;
    }

    private boolean addPart(char[] text, int start, int end) {
      int key = key(text, start, end);
      if (key > 0) {
        texts.set(key);
      }
      return key > 0;
    }

    private static boolean matches(Pattern pattern, char[] text, int start, int end) {
      return pattern.matcher(new String(text, start, end - start)).matches();
    }
  }
}
