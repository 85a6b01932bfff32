package dev.rowsh.files.grid;

import dev.rowsh.data.Spaces;
import dev.rowsh.data.infer.TextSurvey;
import dev.rowsh.message.Excerpt;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A row copied out of its block, to judge whether it is a header, a total or a footnote.
 *
 * @param number its number as Excel counts
 * @param line its number in messages about data
 * @param fields how many fields its line has; 0 in a sheet
 * @param cells those that show something, by column
 */
record GridRow(long number, long line, int fields, NavigableMap<Integer, Cell> cells) {
  private static final Pattern BOOLEAN = Pattern.compile("(?i)true|false");
  private static final Pattern ABSENT =
      Pattern.compile(
          "(?i)[-–—.?*]{1,3}|#?n[./]?a\\.?|nan|nil|none|null|\\\\N|unknown|missing|pending|tb[acd]");

  // Mail and IP addresses, links, domains, GUIDs and hashes.
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?i)[\\w.+-]{1,64}@[\\w-]+\\.[\\w.-]+|([a-z]{2,8}://|www\\.)\\S+|[\\w.-]+\\.(com|org|net|edu|gov)"
              + "|\\d{1,3}(\\.\\d{1,3}){3}([:/]\\d+)?|\\{?[\\da-f]{0,8}([:-][\\da-f]{0,12}){4,7}}?"
              + "|(?=.*\\d)(?=.*[a-f])[\\da-f]{16,}");

  enum Sort {
    WORD,
    /** A word that stands for no value, such as {@code n/a}. */
    ABSENT,
    /** A cell such as {@code #REF!}, which may be a value of any sort. */
    FAULT,
    NUMBER,
    DATE,
    BOOLEAN,
    ADDRESS
  }

  /**
   * @param text without its outer spaces
   * @param spaced whether it starts with a space, as prose does after a comma
   */
  record Cell(String text, Sort sort, boolean spaced, boolean quoted) {
    boolean isWord() {
      return sort == Sort.WORD || sort == Sort.ABSENT;
    }

    int words() {
      return text.split("\\s+", -1).length;
    }
  }

  static GridRow of(RowBlock block, int row) {
    NavigableMap<Integer, Cell> cells = new TreeMap<>();
    for (int cell = block.firstCells[row]; cell < block.firstCells[row + 1]; cell++) {
      if (!block.isBlank(cell)) {
        String raw = block.text(cell);
        String text = trim(raw);
        boolean quoted = block.kind(cell) == CellKind.QUOTED;
        cells.put(
            block.columns[cell],
            new Cell(text, sort(block.kind(cell), text), raw.startsWith(" "), quoted));
      }
    }
    return new GridRow(block.numbers[row], block.lines[row], block.fields[row], cells);
  }

  /** A text without its outer spaces, or the byte order mark of a file that was joined on. */
  static String trim(String text) {
    char[] chars = text.toCharArray();
    int start = Spaces.skip(chars, text.startsWith("\uFEFF") ? 1 : 0, chars.length);
    return text.substring(start, Spaces.skipBack(chars, start, chars.length)).strip();
  }

  private static Sort sort(CellKind kind, String text) {
    if (kind == CellKind.NUMBER || kind == CellKind.CURRENCY) {
      return Sort.NUMBER;
    } else if (kind.isFault()) {
      return Sort.FAULT;
    } else if (ABSENT.matcher(text).matches()) {
      return Sort.ABSENT;
    } else if (BOOLEAN.matcher(text).matches()) {
      return Sort.BOOLEAN;
    } else if (!TextSurvey.isWord(text)) {
      return TextSurvey.isDate(text) ? Sort.DATE : Sort.NUMBER;
    }
    return ADDRESS.matcher(text).matches() && !text.startsWith("--") ? Sort.ADDRESS : Sort.WORD;
  }

  /** The cells that these rows have in one column. */
  static List<Cell> column(List<GridRow> rows, int column) {
    return rows.stream().map(row -> row.cells.get(column)).filter(Objects::nonNull).toList();
  }

  Cell first() {
    return cells.firstEntry().getValue();
  }

  List<String> texts() {
    return cells.values().stream().map(Cell::text).toList();
  }

  /** The row for a message, under its number as the header option counts. */
  String shown() {
    return "row " + number + " (" + Excerpt.quoted(String.join(", ", texts())) + ")";
  }

  /** The row for a message, under the number that a failed row would have. */
  String shownByLine() {
    return new GridRow(line, line, fields, cells).shown();
  }
}
