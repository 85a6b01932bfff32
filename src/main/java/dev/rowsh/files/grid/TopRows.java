package dev.rowsh.files.grid;

import dev.rowsh.files.grid.GridRow.Cell;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The first rows of a block that are not empty, and where the titles among them end. */
final class TopRows {
  static final int MOST_TITLES = 39;
  private static final int ROWS_COMPARED = 20;

  /** More lines than this, directly above a table of words alone, are more likely part of it. */
  private static final int MOST_ADJOINING_TITLES = 3;

  private final List<GridRow> rows = new ArrayList<>();
  private final @Nullable TopRow[] compared;
  private final RowBlock block;
  private final String delimiter;

  /** How many cells the table's fuller rows have. */
  private final int width;

  /** The names below more titles than the limit, or null. */
  final @Nullable GridRow pastLimit;

  TopRows(RowBlock block, Layout layout) {
    for (int at = 0; at < block.rows && rows.size() <= MOST_TITLES + ROWS_COMPARED; at++) {
      GridRow row = GridRow.of(block, at);
      if (!row.cells().isEmpty()) {
        rows.add(row);
      }
    }
    this.block = block;
    compared = new TopRow[rows.size()];
    delimiter = layout instanceof Layout.Lines lines ? lines.delimiter() : "";
    width = rows.isEmpty() ? 0 : tableWidth();
    boolean allTitles =
        size() > MOST_TITLES
            && rows.stream().limit(candidates()).allMatch(row -> row.cells().size() == 1);
    pastLimit =
        IntStream.range(0, allTitles ? block.rows : 0)
            .filter(at -> block.filledCells(at).length > 1)
            .limit(1)
            .mapToObj(at -> TopRow.of(block, at, ROWS_COMPARED))
            .filter(row -> row.allWords && row.standsOut())
            .map(row -> row.row)
            .findFirst()
            .orElse(null);
  }

  private int tableWidth() {
    int[] widths = rows.stream().mapToInt(row -> row.cells().size()).sorted().toArray();
    int usual = widths[Math.max(0, size() - Math.max(2, size() / 4))];
    // Above few or sparse rows, only the header has every column.
    return IntStream.range(0, candidates())
        .takeWhile(at -> get(at).alike == 0)
        .filter(at -> get(at).allWords && !isProse(at))
        .filter(at -> at + 1 == size() ? get(at).apart : get(at).standsOut() && fitsLinesBelow(at))
        .map(at -> get(at).width)
        .reduce(usual, Math::max);
  }

  int size() {
    return rows.size();
  }

  /** How many of the rows may be the header. */
  int candidates() {
    return Math.min(size(), MOST_TITLES + 1);
  }

  TopRow get(int at) {
    if (compared[at] == null) {
      boolean apart = at > 0 && rows.get(at).number() > rows.get(at - 1).number() + 1;
      compared[at] = new TopRow(rows.get(at), apart, below(at));
    }
    return Objects.requireNonNull(compared[at]);
  }

  List<GridRow> below(int at) {
    return rows.subList(at + 1, Math.min(size(), at + 1 + ROWS_COMPARED));
  }

  boolean isOneColumn() {
    return width == 1;
  }

  /** The first row that is as wide as the table and no title; 0 if there is none. */
  int belowTitles() {
    if (isOneColumn()) {
      return IntStream.range(1, candidates())
          .takeWhile(at -> at == 1 || (get(at - 1).isPhrase() && get(0).isPhrase()))
          .filter(at -> get(at).apart && namesOnlyValues(at))
          .findFirst()
          .orElse(0);
    }
    int first = IntStream.range(0, candidates()).filter(this::isWide).findFirst().orElse(0);
    // A title with commas, or a caption and its value, can be as wide as the table.
    int next = first;
    while (next < candidates() - 1
        && (isTitleLike(next) || !isWide(next) || !fitsLinesBelow(next))) {
      next++;
    }
    TopRow row = get(next);
    boolean otherFields = row.row.fields() != rows.get(first).fields() && next + 1 < size();
    boolean names =
        row.allWords ? row.standsOut() || (otherFields && isTitleLike(first)) : row.hasPeriods();
    boolean dataAbove =
        IntStream.range(Math.max(1, first), next)
            .anyMatch(at -> get(at).alike > 0 && isWide(at) && !isTitleLike(at));
    return names && !isTitleLike(next) && !dataAbove ? next : first;
  }

  /** Whether it is a word above a column that holds no other. */
  boolean namesOnlyValues(int at) {
    return !get(at).labels.isEmpty() && below(at).stream().noneMatch(row -> row.first().isWord());
  }

  boolean isWide(int at) {
    return get(at).width * 2 > width;
  }

  /** Whether a third of the lines below have as many fields, but for a delimiter at their end. */
  boolean fitsLinesBelow(int at) {
    GridRow row = rows.get(at);
    long fitting =
        below(at).stream()
            .filter(
                other ->
                    other.fields() == row.fields()
                        || (Math.abs(other.fields() - row.fields()) == 1
                            && other.cells().lastKey().equals(row.cells().lastKey())))
            .count();
    return fitting * 3 >= below(at).size();
  }

  /** Whether it is prose that was split at its commas, with a space after each. */
  boolean isProse(int at) {
    TopRow row = get(at);
    return delimiter.equals(",") && row.width > 1 && row.cells().skip(1).allMatch(Cell::spaced);
  }

  boolean isTitleLike(int at) {
    return get(at).width == 1
        || get(at).isCaption()
        || isProse(at)
        || (get(at).hasRemark() && get(at).width < width);
  }

  /** Above a table of words alone, only the way that they are set out tells titles from rows. */
  boolean hasPlainTitles(int header) {
    List<GridRow> below = below(header);
    return IntStream.range(0, header).allMatch(this::isTitleLike)
        && (get(header).apart
            || (header <= MOST_ADJOINING_TITLES
                && IntStream.range(0, header).allMatch(at -> get(at).isPhrase())
                && !delimiter.endsWith(" ")
                && !isProse(header)
                && below.stream().filter(row -> row.cells().size() == 1).count() * 4
                    <= below.size()));
  }

  /**
   * Whether one of these of its words is also a value further down, other than in a repeat of the
   * row. Another column counts too, as in Ann,Bo above Bo,Cy, unless the row has a word that
   * columns are called: Role,Manager may well stand above Manager,Bo.
   */
  boolean recurs(int at, Predicate<String> among) {
    Map<Integer, String> byColumn = StackedHeader.join(List.of(rows.get(at)), Map.of());
    Set<String> own = Set.copyOf(rows.get(at).texts());
    boolean anyColumn = !get(at).hasColumnWord();
    return IntStream.range(0, block.rows)
        .filter(row -> block.numbers[row] > rows.get(at).number())
        .mapToObj(
            row ->
                IntStream.of(block.filledCells(row))
                    .filter(
                        cell ->
                            anyColumn
                                || block
                                    .text(cell)
                                    .strip()
                                    .equals(byColumn.get(block.columns[cell])))
                    .mapToObj(cell -> block.text(cell).strip())
                    .filter(own::contains)
                    .collect(Collectors.toSet()))
        .anyMatch(
            same ->
                (same.size() < own.size() || same.size() == 1) && same.stream().anyMatch(among));
  }

  boolean startsSortedColumn(int at) {
    List<String> firsts = rows.subList(at, size()).stream().map(row -> row.first().text()).toList();
    return firsts.equals(firsts.stream().sorted().toList());
  }

  /** The table's first column. */
  int keyColumn(int header) {
    return below(header).stream()
        .map(row -> row.cells().firstKey())
        .min(Comparator.naturalOrder())
        .orElse(get(header).firstColumn());
  }
}
