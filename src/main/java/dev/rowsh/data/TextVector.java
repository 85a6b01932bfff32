package dev.rowsh.data;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Text as ranges of one UTF-16 buffer, so that no cell needs a String, and taking rows, trimming or
 * cutting copies no characters.
 */
public final class TextVector extends Vector {
  private static final char[] NO_CHARS = {};
  private static final int SHORT = 8;

  final int[] starts;
  final int[] ends;
  private char[] chars;
  private int used;
  boolean isLatin1;
  boolean isFigures;
  private String @Nullable [] strings;

  public TextVector(DataType type, int size) {
    this(type, size, 0);
  }

  /** An all-NULL vector with room for {@code capacity} characters; it grows past that. */
  public TextVector(DataType type, int size, int capacity) {
    this(
        type,
        new boolean[size],
        new int[size],
        new int[size],
        capacity == 0 ? NO_CHARS : new char[capacity]);
    used = 0;
  }

  // The buffer counts as full, so appending moves to a copy and leaves its other users alone.
  private TextVector(DataType type, boolean[] present, int[] starts, int[] ends, char[] chars) {
    super(type, present);
    this.starts = starts;
    this.ends = ends;
    this.chars = chars;
    used = chars.length;
  }

  /** An all-NULL vector over an existing buffer, to be filled with {@link #setRange}. */
  public static TextVector over(DataType type, int size, char[] chars) {
    return new TextVector(type, new boolean[size], new int[size], new int[size], chars);
  }

  /** A view of the same values under a type that holds them all. */
  public TextVector as(DataType type) {
    TextVector view = new TextVector(type, present, starts, ends, chars);
    view.isLatin1 = isLatin1;
    return view;
  }

  /** Whether every character is known to be below U+0100, which spares a check of each. */
  public boolean isKnownLatin1() {
    return isLatin1;
  }

  /** Whether every character is known to be one of {@link OwnDecimals#FIGURES}. */
  public boolean isKnownFigures() {
    return isFigures;
  }

  /** The buffer itself. Appending or {@link #reserve} may replace it. */
  public char[] chars() {
    return chars;
  }

  public int start(int row) {
    return starts[row];
  }

  public int end(int row) {
    return ends[row];
  }

  @Override
  public int length(int row) {
    return ends[row] - starts[row];
  }

  public String getString(int row) {
    return strings != null ? strings[row] : new String(chars, starts[row], length(row));
  }

  /**
   * A view, not to be changed, that has made its Strings now to spare the thread that will need
   * them.
   */
  public TextVector withStrings() {
    TextVector view = as(type());
    view.strings = SharedStrings.of(this);
    return view;
  }

  /** Whether a row has the same characters here and in another vector. */
  public boolean isSame(int row, TextVector other) {
    return areEqual(chars, starts[row], ends[row], other.chars, other.starts[row], other.ends[row]);
  }

  /** As {@link Arrays#equals}, which is slower for a few characters. */
  public static boolean areEqual(
      char[] one, int start, int end, char[] other, int otherStart, int otherEnd) {
    if (end - start != otherEnd - otherStart) {
      return false;
    }
    if (end - start > SHORT) {
      return Arrays.equals(one, start, end, other, otherStart, otherEnd);
    }
    int at = start;
    while (at < end && one[at] == other[at - start + otherStart]) {
      at++;
    }
    return at == end;
  }

  /** Points a row at characters that are already in the buffer. */
  public void setRange(int row, int start, int end) {
    starts[row] = start;
    ends[row] = end;
    present[row] = true;
  }

  /**
   * Gives a row {@code length} new characters to write in {@link #chars}, and returns their start.
   */
  public int reserve(int row, int length) {
    isLatin1 = false;
    isFigures = false;
    int start = used;
    used = Math.addExact(start, length);
    if (used > chars.length) {
      chars = Arrays.copyOf(chars, Math.max(used, Math.max(chars.length * 2, size() * 4)));
    }
    setRange(row, start, used);
    return start;
  }

  public void setChars(int row, char[] source, int offset, int length) {
    int start = reserve(row, length);
    System.arraycopy(source, offset, chars, start, length);
  }

  public void setString(int row, String value) {
    int start = reserve(row, value.length());
    value.getChars(0, value.length(), chars, start);
  }

  @Override
  public void copyValue(int row, Vector source, int sourceRow) {
    TextVector from = (TextVector) source;
    if (from.present[sourceRow]) {
      setChars(row, from.chars, from.starts[sourceRow], from.length(sourceRow));
    } else {
      setNull(row);
    }
  }

  /** Whether a value is this word of small ASCII letters, but for its case and outer spaces. */
  public boolean isWord(int row, String word) {
    char[] text = chars();
    int start = Spaces.skip(text, start(row), end(row));
    if (Spaces.skipBack(text, start, end(row)) - start != word.length()) {
      return false;
    }
    for (int i = 0; i < word.length(); i++) {
      if ((text[start + i] | 0x20) != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** The same texts, but NULL in each row that has a value and passes the test. */
  public TextVector withNullWhere(IntPredicate test) {
    int[] rows = new int[size()];
    Arrays.setAll(rows, row -> isNull(row) || test.test(row) ? -1 : row);
    return take(rows, rows.length);
  }

  /** A view: the result shares this vector's buffer. */
  @Override
  public TextVector take(int[] rows, int count) {
    TextVector taken = over(type(), count, chars);
    taken.isLatin1 = isLatin1;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      if (row >= 0 && present[row]) {
        taken.setRange(i, starts[row], ends[row]);
      }
    }
    taken.spellings = spellings == null ? null : spellings.take(rows, count);
    return taken;
  }

  @Override
  Object box(int row) {
    return getString(row);
  }

  @Override
  void unbox(int row, Object value) {
    setString(row, (String) value);
  }
}
