package dev.rowsh.files.grid;

import dev.rowsh.files.HeaderOption;
import dev.rowsh.message.Excerpt;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The top of a table.
 *
 * @param titles the header's text by column, without the blank ones
 * @param firstRow the index of the first row below the header, in the block that holds the header
 * @param fields how many fields each line of text must have; 0 in a sheet
 * @param quotesAll whether the header puts every field in quotes
 * @param doubt why the header may be another row, for which the table is measured but not read
 */
record Heading(
    Map<Integer, String> titles,
    int firstRow,
    int fields,
    boolean quotesAll,
    List<String> notes,
    @Nullable RowshException doubt) {

  private static final int LINES_COMPARED = 100;
  private static final Pattern OUTER_SPACES =
      Pattern.compile("^[\\h\\s\\uFEFF]+|(?<![\\h\\s])[\\h\\s]++$");
  private static final Pattern RULE = Pattern.compile("(?=.*(?:---|===))[-= ]++");

  static final Heading NONE = new Heading(Map.of(), 0, 0, false, List.of(), null);

  /** The heading in the first block that has one, or null if the table starts further down. */
  static @Nullable Heading find(RowBlock block, Layout layout, HeaderOption header) {
    if (!header.names().isEmpty()) {
      return named(block, layout, header);
    }
    Map<Integer, String> titles = new TreeMap<>();
    int firstColumn = layout instanceof Layout.Cells cells ? cells.firstColumn() : 0;
    layout.names().forEach(name -> titles.put(firstColumn + titles.size(), name));
    if (!header.present() || (layout instanceof Layout.Cells && !titles.isEmpty())) {
      return new Heading(titles, 0, fields(block, layout, -1), false, List.of(), null);
    }
    int first = 0;
    while (first < block.rows
        && (block.numbers[first] < header.row() || block.filledCells(first).length == 0)) {
      first++;
    }
    if (first == block.rows) {
      return null;
    }
    if (header.row() > 0 && block.numbers[first] != header.row()) {
      throw emptyHeader(
          layout, header, "the next row with anything in it is " + block.numbers[first]);
    }
    boolean placed =
        header.row() > 0 || (layout instanceof Layout.Cells cells && cells.startsAtHeader());
    Titles.Found found =
        placed ? new Titles.Found(first, -1, -1) : Titles.findHeader(block, layout);
    int row = found.header();
    HeaderScore.Verdict verdict =
        header.assumed() ? HeaderScore.verdict(block, row, row > first) : HeaderScore.Verdict.NAMES;
    if (verdict == HeaderScore.Verdict.DATA && row == first) {
      String note =
          layout.label()
              + ": "
              + describe(block, row)
              + " holds values, so it is read as data and the columns are F1, F2...;"
              + " {header: true} takes it for their names";
      return new Heading(titles, row, fields(block, layout, -1), false, List.of(note), null);
    }
    int[] cells = block.filledCells(row);
    if (titles.isEmpty()) {
      for (int cell : cells) {
        titles.put(block.columns[cell], title(block.text(cell)));
      }
    }
    boolean quotesAll = IntStream.of(cells).allMatch(cell -> block.kind(cell) == CellKind.QUOTED);
    RowshException doubt =
        verdict != HeaderScore.Verdict.NAMES
            ? namesOrData(block, layout, first, row)
            : found.rival() >= 0 ? twoHeaders(block, layout, found) : null;
    boolean underlined = header.row() == 0 && row + 1 < block.rows && isRule(block, row + 1);
    return new Heading(
        titles,
        row + (underlined ? 2 : 1),
        fields(block, layout, row),
        quotesAll,
        notes(block, layout, first, found, underlined),
        doubt);
  }

  // The dashes that sqlcmd and people put under a header. Shorter ones may stand for no value.
  private static boolean isRule(RowBlock block, int row) {
    String line = joined(block, row);
    return line.length() >= joined(block, row - 1).length() && RULE.matcher(line).matches();
  }

  private static String joined(RowBlock block, int row) {
    return IntStream.of(block.filledCells(row))
        .mapToObj(cell -> block.text(cell).strip())
        .collect(Collectors.joining());
  }

  /** Whether a row spells the names again, as where pages or files were joined. */
  boolean isRepeatedBy(RowBlock block, int row) {
    int last = block.firstCells[row + 1] - 1;
    if (titles.size() < 2 || last + 1 - block.firstCells[row] != titles.size()) {
      return false;
    }
    // Every row passes here, so one cell is compared in place before any becomes a string.
    String title = titles.get(block.columns[last]);
    return title != null
        && block.startsWith(last, title)
        && IntStream.rangeClosed(block.firstCells[row], last)
            .allMatch(cell -> title(block.text(cell)).equals(titles.get(block.columns[cell])));
  }

  private static String title(String text) {
    return OUTER_SPACES.matcher(text).replaceAll("");
  }

  /** The heading of a table whose names are given, so that a header row is only passed over. */
  private static @Nullable Heading named(RowBlock block, Layout layout, HeaderOption header) {
    int row = 0;
    while (row < block.rows
        && (header.row() > 0
            ? block.numbers[row] < header.row()
            : block.filledCells(row).length == 0)) {
      row++;
    }
    if (row == block.rows) {
      return null;
    }
    int firstColumn =
        !(layout instanceof Layout.Cells cells)
            ? 0
            : cells.width() > 0
                ? cells.firstColumn()
                : IntStream.range(row, block.rows)
                    .flatMap(each -> IntStream.of(block.filledCells(each)))
                    .map(cell -> block.columns[cell])
                    .min()
                    .orElse(0);
    Map<Integer, String> titles = new TreeMap<>();
    header.names().forEach(name -> titles.put(firstColumn + titles.size(), name));
    boolean isHeader =
        header.present()
            && (header.row() == 0 || block.numbers[row] == header.row())
            && !(layout instanceof Layout.Cells && !layout.names().isEmpty());
    return new Heading(
        titles,
        isHeader ? row + 1 : row,
        layout instanceof Layout.Lines ? titles.size() : 0,
        false,
        List.of(),
        null);
  }

  static RowshException emptyHeader(Layout layout, HeaderOption header, String fix) {
    return new RowshException(
        layout.label() + ": row " + header.row() + ", given as the header, is empty", fix);
  }

  /**
   * A distinct name for each of these columns. Those without a title are {@code F1}, {@code F2}...
   */
  List<String> names(int firstColumn, List<Integer> columns) {
    Set<String> reserved = new HashSet<>(titles.values());
    Set<String> taken = new HashSet<>();
    Map<String, Integer> copies = new HashMap<>();
    List<String> names = new ArrayList<>();
    for (int column : columns) {
      String title = titles.get(column);
      String base = title != null ? title : "F" + (column - firstColumn + 1);
      String name = base;
      while (taken.contains(name) || (!name.equals(title) && reserved.contains(name))) {
        name = base + "_" + (copies.merge(base, 1, Integer::sum) + 1);
      }
      taken.add(name);
      names.add(name);
    }
    return names;
  }

  private static List<String> notes(
      RowBlock block, Layout layout, int first, Titles.Found found, boolean underlined) {
    List<String> notes = new ArrayList<>();
    long skipped =
        IntStream.range(first, found.header())
            .filter(row -> block.filledCells(row).length > 0)
            .count();
    if (skipped > 0) {
      notes.add(
          layout.label()
              + ": skipped "
              + Plural.count(skipped, "title row")
              + " ("
              + excerpt(block.text(block.filledCells(first)[0]))
              + ") above the header in row "
              + block.numbers[found.header()]
              + "; {header: N} chooses another row");
    }
    if (underlined) {
      notes.add(
          layout.label()
              + ": skipped the line under the header, in row "
              + block.numbers[found.header() + 1]
              + "; "
              + choice(block, found.header())
              + " reads it as data");
    } else if (found.second() >= 0) {
      notes.add(
          layout.label()
              + ": "
              + describe(block, found.second())
              + " looks like a second header, and is read as data; "
              + choice(block, found.second())
              + " takes the names from it");
    }
    return notes;
  }

  private static RowshException namesOrData(RowBlock block, Layout layout, int first, int row) {
    return new RowshException(
        layout.label() + ": " + describe(block, row) + " may be the header or data",
        "pass "
            + choice(block, row)
            + " if it holds the names, "
            + (row > first
                ? choice(block, first) + " if " + describe(block, first) + " does, "
                : "")
            + "or {header: false} if no row does");
  }

  private static RowshException twoHeaders(RowBlock block, Layout layout, Titles.Found found) {
    int upper = Math.min(found.header(), found.rival());
    int lower = Math.max(found.header(), found.rival());
    return new RowshException(
        layout.label()
            + ": the header may be "
            + describe(block, upper)
            + " or "
            + describe(block, lower),
        "pass "
            + choice(block, upper)
            + ", or "
            + choice(block, lower)
            + " to skip the rows above that one"
            + (block.fields[upper] == 1
                ? "; if the file has one column, name a delimiter that it lacks, such as {delimiter: '\\t'}"
                : ""));
  }

  private static String choice(RowBlock block, int row) {
    return "{header: " + block.numbers[row] + "}";
  }

  private static String describe(RowBlock block, int row) {
    List<String> texts =
        IntStream.of(block.filledCells(row)).mapToObj(cell -> block.text(cell).strip()).toList();
    return "row " + block.numbers[row] + " (" + excerpt(String.join(", ", texts)) + ")";
  }

  private static String excerpt(String text) {
    return Excerpt.quoted(text.strip());
  }

  private static int fields(RowBlock block, Layout layout, int header) {
    if (!(layout instanceof Layout.Lines lines)) {
      return 0;
    }
    if (lines.fields() > 0) {
      return lines.fields();
    }
    Map<Integer, Integer> linesByFields = new LinkedHashMap<>();
    int used = header < 0 ? 0 : usedFields(block, header);
    for (int row = header + 1; row < Math.min(block.rows, header + LINES_COMPARED); row++) {
      if (usedFields(block, row) > 0) {
        linesByFields.merge(block.fields[row], 1, Integer::sum);
        used = Math.max(used, usedFields(block, row));
      }
    }
    int commonest =
        linesByFields.isEmpty()
            ? block.fields[Math.max(0, header)]
            : Collections.max(linesByFields.entrySet(), Map.Entry.comparingByValue()).getKey();
    // Some programs end every data line with a delimiter, or only the header.
    boolean onlyEmptyFieldsDiffer =
        header >= 0
            && linesByFields.size() == 1
            && used <= Math.min(commonest, block.fields[header]);
    return header < 0 || onlyEmptyFieldsDiffer ? commonest : block.fields[header];
  }

  private static int usedFields(RowBlock block, int row) {
    int[] cells = block.filledCells(row);
    return cells.length == 0 ? 0 : block.columns[cells[cells.length - 1]] + 1;
  }
}
