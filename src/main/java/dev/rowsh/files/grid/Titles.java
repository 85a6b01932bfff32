package dev.rowsh.files.grid;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Tells the titles and preamble above a table from its header, or that the rows leave a doubt. */
final class Titles {
  private static final int MOST_TITLE_ROWS = 40;
  private static final int ROWS_COMPARED = 20;

  /** So many rows of one width below a row of names make a table, however wide a later row is. */
  private static final int ROWS_OF_A_TABLE = 10;

  /** More lines than this, directly above a table of words alone, are more likely part of it. */
  private static final int MOST_ADJOINING_TITLES = 3;

  private final RowBlock block;
  private final String delimiter;
  private final List<Row> rows = new ArrayList<>();

  /**
   * Indexes in the block.
   *
   * @param rival another row that may just as well be the header, or -1
   * @param second a row of names below the header, such as units, or -1
   */
  record Found(int header, int rival, int second) {}

  /**
   * A row that is not empty.
   *
   * @param width how many cells show something; a title merged across the table counts as one
   * @param words how many of them are no number or date
   * @param apart whether an empty row is above it
   */
  private record Row(int index, int firstColumn, int width, int words, int fields, boolean apart) {
    boolean isAllWords() {
      return words >= width;
    }
  }

  private Titles(RowBlock block, Layout layout) {
    this.block = block;
    delimiter = layout instanceof Layout.Lines lines ? lines.delimiter() : "";
    long lastNumber = 0;
    for (int row = 0; row < block.rows && rows.size() < MOST_TITLE_ROWS + ROWS_COMPARED; row++) {
      int[] cells = block.filledCells(row);
      if (cells.length > 0) {
        int fields = block.fields[row];
        int words = (int) IntStream.of(cells).filter(block::isWord).count();
        boolean merged =
            fields == 0
                && words > 1
                && IntStream.of(cells).mapToObj(block::text).distinct().count() == 1;
        boolean apart = block.numbers[row] > lastNumber + 1;
        rows.add(
            new Row(row, block.columns[cells[0]], merged ? 1 : cells.length, words, fields, apart));
        lastNumber = block.numbers[row];
      }
    }
  }

  /** Looks in a block that starts the table and has a row that is not empty. */
  static Found findHeader(RowBlock block, Layout layout) {
    Titles titles = new Titles(block, layout);
    int header = titles.belowSentences(titles.byWidth());
    int rival = titles.rival(header);
    boolean second = header + 1 < titles.rows.size() && titles.hasSecond(header);
    return new Found(
        titles.rows.get(header).index(),
        rival < 0 ? -1 : titles.rows.get(rival).index(),
        second ? titles.rows.get(header + 1).index() : -1);
  }

  private int byWidth() {
    int header = 0;
    int widest = rows.get(0).width();
    for (int next = 1; next < Math.min(rows.size(), MOST_TITLE_ROWS); next++) {
      if (hasData(header, next)) {
        break;
      }
      if (startsTable(next, widest)) {
        header = next;
      }
      widest = Math.max(widest, rows.get(next).width());
    }
    return header;
  }

  // A title with a comma, or a label and its value, can be as wide as the table below it.
  private int belowSentences(int header) {
    int next = header;
    while (next < rows.size() - 1 && isTitleLike(next)) {
      next++;
    }
    Row row = rows.get(next);
    boolean otherFields =
        row.fields() != rows.get(header).fields()
            && next + 1 < rows.size()
            && rows.get(next + 1).fields() == row.fields();
    boolean names = row.isAllWords() && !isTitleLike(next) && (otherFields || labels(next) > 0);
    return names && rows.get(header).width() > 1 ? next : header;
  }

  private int rival(int header) {
    int table = tableAbove(header);
    if (table >= 0) {
      return table;
    }
    if (mayBeTitleOfOneColumn(header)) {
      return header + 1;
    }
    boolean plain = rows.get(header).isAllWords() && labels(header) == 0;
    return header > 0 && plain && !followsPlainTitles(header) ? 0 : namesBelow(header);
  }

  // Above a table of words alone, only the way they are set out tells titles from a header and
  // rows.
  private boolean followsPlainTitles(int header) {
    List<Row> below = rows.subList(header + 1, rows.size());
    return IntStream.range(0, header).allMatch(this::isTitleLike)
        && (rows.get(header).apart()
            || (header <= MOST_ADJOINING_TITLES
                && IntStream.range(0, header).allMatch(this::isPhrase)
                && !delimiter.endsWith(" ")
                && !isSentence(header)
                && below.stream().filter(row -> row.width() == 1).count() * 4 <= below.size()));
  }

  // A fuller row of names right below, or one set apart from a preamble that is as wide as it.
  private int namesBelow(int header) {
    Row row = rows.get(header);
    for (int at = header + 1; at < Math.min(rows.size(), header + ROWS_OF_A_TABLE); at++) {
      Row other = rows.get(at);
      boolean rivals;
      if (at > header + 1) {
        rivals =
            other.apart()
                && other.width() >= row.width()
                && labels(at) > 0
                && !texts(at).equals(texts(header));
      } else if (isSentence(header)) {
        rivals = other.isAllWords() && !isSentence(at);
      } else {
        rivals =
            other.width() > row.width()
                && other.fields() == row.fields()
                && other.firstColumn() >= row.firstColumn()
                && labels(at) > 0;
      }
      if (rivals && row.width() > 1) {
        return at;
      }
      if (HeaderScore.of(block, other.index()).alike() > 0) {
        break;
      }
    }
    return -1;
  }

  // Units, say, where a dash stands for none.
  private boolean hasSecond(int header) {
    return labels(header + 1) > 1
        || (rows.get(header).width() > 1
            && texts(header + 1).stream().allMatch(text -> text.strip().matches("-+")));
  }

  // Above a lone column of words, a title and an empty row look just like a name and a NULL.
  private boolean mayBeTitleOfOneColumn(int header) {
    return header + 1 < rows.size()
        && rows.get(header + 1).apart()
        && rows.get(header + 1).isAllWords()
        && isPhrase(header)
        && HeaderScore.of(block, rows.get(header + 1).index()).alike() == 0
        && (!HeaderScore.hasUsualName(block, rows.get(header).index())
            || HeaderScore.hasUsualName(block, rows.get(header + 1).index()))
        && rows.stream().allMatch(row -> row.width() == 1);
  }

  // Names, and right below them two rows as wide: a table of its own, which must not be dropped.
  private int tableAbove(int header) {
    for (int at = 0; at + 2 < header; at++) {
      Row names = rows.get(at);
      boolean rowsBelow =
          rows.subList(at + 1, at + 3).stream()
              .allMatch(
                  row ->
                      !row.apart()
                          && row.width() == names.width()
                          && (names.width() > 2 || !row.isAllWords()));
      if (names.isAllWords() && !isTitleLike(at) && rowsBelow) {
        return at;
      }
    }
    return -1;
  }

  private int labels(int at) {
    return rows.get(at).isAllWords() ? HeaderScore.of(block, rows.get(at).index()).labels() : 0;
  }

  private boolean isTitleLike(int at) {
    List<String> texts = texts(at);
    boolean labelled =
        texts.get(0).strip().endsWith(":") && !texts.get(texts.size() - 1).strip().endsWith(":");
    return rows.get(at).width() == 1 || labelled || isSentence(at);
  }

  // Prose that was split at its commas has a space after each.
  private boolean isSentence(int at) {
    return delimiter.equals(",")
        && rows.get(at).width() > 1
        && texts(at).stream().skip(1).allMatch(text -> text.startsWith(" "));
  }

  private boolean isPhrase(int at) {
    return texts(at).size() > 1 || texts(at).get(0).strip().contains(" ");
  }

  private List<String> texts(int at) {
    return IntStream.of(block.filledCells(rows.get(at).index())).mapToObj(block::text).toList();
  }

  // A preamble has a date or a number here and there, but not row after row of them.
  private boolean hasData(int header, int until) {
    Row names = rows.get(header);
    List<Row> between = rows.subList(header + 1, until);
    return between.stream().filter(row -> row.words() == 0).count() > 2
        || (names.width() > 1
            && names.isAllWords()
            && between.stream().filter(row -> row.width() == names.width()).count()
                >= ROWS_OF_A_TABLE);
  }

  private boolean startsTable(int at, int widestAbove) {
    Row row = rows.get(at);
    List<Row> below = rows.subList(at + 1, Math.min(rows.size(), at + 1 + ROWS_COMPARED));
    if (row.width() <= widestAbove) {
      // A title above a table of one column.
      return widestAbove == 1
          && row.apart()
          && (at == 1 || IntStream.range(0, at).allMatch(this::isPhrase))
          && row.isAllWords()
          && !below.isEmpty()
          && below.stream().allMatch(other -> other.words() == 0);
    }
    // A lone cell further right than the table's first column may be a header with blanks.
    boolean belowTitles = widestAbove == 1 && rows.get(0).firstColumn() <= row.firstColumn();
    boolean moreFields = row.fields() > rows.get(at - 1).fields();
    boolean muchWider = row.width() > 2 * widestAbove;
    boolean standsOut;
    if (row.isAllWords()) {
      boolean valuesBelow = !below.isEmpty() && below.stream().noneMatch(Row::isAllWords);
      standsOut =
          row.apart()
              || belowTitles
              || (moreFields && muchWider)
              || (valuesBelow && (moreFields || row.width() >= 2 * widestAbove));
    } else {
      // Years or months may be column names.
      standsOut =
          (belowTitles && HeaderScore.of(block, row.index()).standsOut())
              || (row.words() > 0
                  && (muchWider ? belowTitles || row.apart() : belowTitles && row.apart()));
    }
    long following =
        below.stream().filter(other -> follows(other, row, widestAbove, moreFields)).count();
    return standsOut && (below.isEmpty() ? row.apart() : following * 3 >= below.size());
  }

  // Whether a row is shaped as the header is, give or take a trailing delimiter, and not as a
  // title.
  private static boolean follows(
      Row row, Row header, int widestTitle, boolean headerHasMoreFields) {
    return row.width() > widestTitle
        ? Math.abs(row.fields() - header.fields()) <= 1
        : headerHasMoreFields && row.fields() == header.fields();
  }
}
