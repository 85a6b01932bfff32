package dev.rowsh.files.grid;

import dev.rowsh.files.grid.GridRow.Cell;
import java.util.List;
import java.util.regex.Pattern;

/** Tells the remarks below a table from its last rows. */
final class Footnotes {
  static final int MOST = 100;
  static final int ROWS_COMPARED = 30;

  private static final Pattern CLOSING =
      Pattern.compile(
          "(?i)\\W*((trailer|trl|footer|eof)[\\s\\d]*|end( of .*)?|average|(row|record|line|control)? ?count"
              + "|(total |(number|no\\.?) of )?(rows|records))\\W*(: ?\\d+)?"
              + "|\\(?[\\d,]+ (rows?|records?)\\b.*|[-=_*\\s]{3,}");
  private static final Pattern SIGN_OFF =
      Pattern.compile("(?i)\\([\\d,]+ rows?( affected)?\\)|[-=*]+ ?end of .*|end of (report|file)");
  private static final Pattern MARK =
      Pattern.compile("^([*#©†‡¹²³]|(\\d{1,2}\\.|[(\\[]?\\w{1,2}[)\\]]) |\\().*\\p{L}{3}");
  private static final Pattern COLON = Pattern.compile("\\p{L}{2} ?:( |$)");
  private static final Pattern SOURCE =
      Pattern.compile("(?is)^(data )?(sources?|(foot)?notes?|quelle|fuente|fonte|bron) ?:.*");

  private static final Pattern HEADING = Pattern.compile("(?i)((foot)?notes|sources):?");

  private Footnotes() {}

  /** Where the footnotes start among a table's last rows; their size if there are none. */
  static int start(List<GridRow> rows, boolean oneColumn) {
    int texts = firstText(rows, oneColumn);
    List<GridRow> above = rows.subList(Math.max(0, texts - ROWS_COMPARED), texts);
    for (int at = texts; at < rows.size(); at++) {
      GridRow row = rows.get(at);
      boolean apart = at > 0 && row.number() > rows.get(at - 1).number() + 1;
      if (!row.cells().isEmpty()
          && (oneColumn
              ? endsOneColumn(row, above)
              : isFootnote(row, above, apart && at == texts))) {
        return at;
      }
    }
    return rows.size();
  }

  /** Where the last rows that hold nothing but one text start. */
  static int firstText(List<GridRow> rows, boolean oneColumn) {
    int first = rows.size();
    while (first > Math.max(0, rows.size() - MOST) && isText(rows.get(first - 1))) {
      first--;
    }
    // Numbered notes look like short records, so they count only below a heading such as Notes.
    for (int at = first - 1; at >= Math.max(0, rows.size() - MOST); at--) {
      GridRow row = rows.get(at);
      if (!isText(row) && !isNumbered(row)) {
        break;
      } else if (row.cells().size() == 1 && HEADING.matcher(row.first().text()).matches()) {
        first = at;
      }
    }
    // In a column of words, every row is one.
    return oneColumn && first == 0 ? Math.max(0, rows.size() - 1) : first;
  }

  /** Whether a row is a number or mark and a few words, as {@code 2,Excludes VAT.} is. */
  static boolean isNumbered(GridRow row) {
    return row.cells().size() == 2
        && row.first().text().matches("[(\\[]?(\\d{1,2}|[a-z*†‡])[.)\\]]?")
        && row.cells().lastEntry().getValue().isWord()
        && row.cells().lastEntry().getValue().words() > 1;
  }

  // One text, prose that was split at its commas, or a caption such as Source:,ledger.
  private static boolean isText(GridRow row) {
    if (row.cells().size() < 2) {
      return row.cells().isEmpty() || row.first().isWord();
    }
    boolean prose =
        row.first().words() > 1 && row.cells().values().stream().skip(1).allMatch(Cell::spaced);
    boolean caption =
        row.cells().size() == 2
            && row.first().text().endsWith(":")
            && row.cells().lastEntry().getValue().sort() != GridRow.Sort.NUMBER;
    return row.first().isWord() && (prose || caption);
  }

  private static boolean endsOneColumn(GridRow row, List<GridRow> above) {
    List<Cell> others = GridRow.column(above, row.cells().firstKey());
    boolean belowValues = !others.isEmpty() && others.stream().noneMatch(Cell::isWord);
    return SIGN_OFF.matcher(row.first().text()).matches()
        || (belowValues && SOURCE.matcher(row.first().text()).matches());
  }

  private static boolean isFootnote(GridRow row, List<GridRow> above, boolean apart) {
    Cell text = row.first();
    if (SIGN_OFF.matcher(text.text()).matches()) {
      return true;
    } else if (above.isEmpty()) {
      return false;
    }
    GridRow previous = above.get(above.size() - 1);
    List<Cell> others = GridRow.column(above, row.cells().firstKey());
    // Text further right may continue a cell, and a row that is spaced like the last is another.
    boolean atLeft =
        above.stream().allMatch(other -> other.cells().firstKey() >= row.cells().firstKey());
    boolean sameShape =
        row.cells().size() > 1
            && row.cells().size() == previous.cells().size()
            && previous.cells().values().stream().anyMatch(Cell::spaced);
    if (sameShape || !(atLeft || apart)) {
      return false;
    }
    boolean belowValues =
        atLeft && others.stream().filter(Cell::isWord).count() * 4 < others.size();
    TotalLabel total = TotalLabel.of(previous.first().text());
    boolean belowTotal = total == TotalLabel.BARE || total == TotalLabel.CERTAIN;
    // A short line right below one that ends in text may be the rest of that text.
    boolean continues =
        row.fields() < previous.fields()
            && previous.cells().lastKey() == previous.fields() - 1
            && previous.cells().lastEntry().getValue().isWord()
            && !apart
            && !belowTotal;
    if (continues && !isMarked(text, others) && !HEADING.matcher(text.text()).matches()) {
      return false;
    }
    boolean setOff = apart || belowValues || belowTotal || row.fields() != previous.fields();
    // Right below other names, a long one such as Alien: Covenant may be a record without values.
    return isNew(SOURCE, text, others)
        || (setOff && HEADING.matcher(text.text()).matches())
        || (isNew(MARK, text, others) && (setOff || text.words() > 1))
        || (setOff && isRemark(text, others, apart ? 0 : 2))
        || (belowValues && (apart || text.words() > 1));
  }

  /** Whether a text is marked, or longer than the others by more than so many words. */
  static boolean isRemark(Cell text, List<Cell> others, int slack) {
    return isMarked(text, others) || text.words() > mostWords(others) + slack;
  }

  /** Whether it has a mark or a colon, as {@code * provisional} has, and the others have none. */
  static boolean isMarked(Cell text, List<Cell> others) {
    return isNew(MARK, text, others) || isNew(COLON, text, others);
  }

  private static boolean isNew(Pattern sign, Cell text, List<Cell> others) {
    return sign.matcher(text.text()).find()
        && others.stream()
            .noneMatch(
                other -> sign.matcher(other.text()).find() && TotalLabel.of(other.text()) == null);
  }

  private static int mostWords(List<Cell> cells) {
    return cells.stream().mapToInt(Cell::words).max().orElse(1);
  }

  /** Whether a text labels a closing line, such as {@code Record count} or {@code END OF FILE}. */
  static boolean isClosing(String text) {
    return CLOSING.matcher(text).matches();
  }
}
