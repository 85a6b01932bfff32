package dev.rowsh.files.grid;

import dev.rowsh.data.Names;
import dev.rowsh.data.RowshException;
import dev.rowsh.files.HeaderOption;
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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The top of a table.
 *
 * @param titles the header's text by column, without the blank ones
 * @param firstRow the index of the first row below the header, in the block that holds the header
 * @param fields how many fields each line of text must have; 0 in a sheet
 * @param quotesAll whether the header puts every field in quotes
 */
public record Heading(
    Map<Integer, String> titles, int firstRow, int fields, boolean quotesAll, List<String> notes) {

  private static final int LINES_COMPARED = 100;
  private static final Pattern OUTER_SPACES =
      Pattern.compile("^[\\h\\s]+|(?<![\\h\\s])[\\h\\s]++$");
  static final Heading NONE = new Heading(Map.of(), 0, 0, false, List.of());

  /** The heading in the first block that has one, or null if the table starts further down. */
  static @Nullable Heading find(RowBlock block, Layout layout, HeaderOption header) {
    if (!header.names().isEmpty()) {
      return named(block, layout, header);
    }
    Map<Integer, String> titles = new TreeMap<>();
    int firstColumn = layout instanceof Layout.Cells cells ? cells.firstColumn() : 0;
    layout.names().forEach(name -> titles.put(firstColumn + titles.size(), name));
    if (!header.present() || (layout instanceof Layout.Cells && !titles.isEmpty())) {
      return new Heading(titles, 0, fields(block, layout, -1), false, List.of());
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
    int row = placed ? first : Titles.findHeader(block);
    int[] cells = block.filledCells(row);
    if (titles.isEmpty()) {
      for (int cell : cells) {
        titles.put(block.columns[cell], OUTER_SPACES.matcher(block.text(cell)).replaceAll(""));
      }
    }
    List<String> notes = new ArrayList<>();
    if (row > first) {
      notes.add(skipped(block, layout, first, row));
    } else if (header.row() == 0 && looksLikeData(block, row)) {
      notes.add(
          layout.label()
              + ": the column names ("
              + Names.list(titles.values())
              + ") look like data; if there is no header row, pass {header: false}");
    }
    boolean quotesAll = IntStream.of(cells).allMatch(cell -> block.kind(cell) == CellKind.QUOTED);
    return new Heading(titles, row + 1, fields(block, layout, row), quotesAll, notes);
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
        List.of());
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

  private static String skipped(RowBlock block, Layout layout, int first, int header) {
    long count =
        IntStream.range(first, header).filter(row -> block.filledCells(row).length > 0).count();
    String title = block.text(block.filledCells(first)[0]).strip();
    return layout.label()
        + ": skipped "
        + Names.count(count, "title row")
        + " ("
        + Names.quote(title.length() > 40 ? title.substring(0, 40) + "..." : title)
        + ") above the header in row "
        + block.numbers[header]
        + "; {header: N} chooses another row";
  }

  // It has no words, or its numbers and words fall in the same columns as in the next row.
  private static boolean looksLikeData(RowBlock block, int row) {
    List<Boolean> words = IntStream.of(block.filledCells(row)).mapToObj(block::isWord).toList();
    return !words.contains(true)
        || (words.contains(false)
            && row + 1 < block.rows
            && words.equals(
                IntStream.of(block.filledCells(row + 1)).mapToObj(block::isWord).toList()));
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
