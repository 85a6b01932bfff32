package dev.rowsh.files.grid;

import dev.rowsh.data.ValueText;
import dev.rowsh.data.infer.TextSurvey;
import dev.rowsh.message.Excerpt;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows that {@code skipFooter} leaves out. Each must show that it is not data. */
final class SkippedFooter {
  private static final int ROWS_COMPARED = 100;

  /** With fewer rows above it, a sum may be chance: 10, 20, 30. */
  private static final int ADDENDS_THAT_PROVE = 3;

  // How far a total may be from the sum, as a share of it. Reports often round each row.
  private static final double ROUNDING = 1e-3;
  private static final double EXACT = 1e-12;

  private static final Pattern CLOSING =
      Pattern.compile(
          "(?i)\\W*((trailer|trl|footer|eof)[\\s\\d]*|end( of .*)?|average|(row|record|line|control)? ?count"
              + "|(total |(number|no\\.?) of )?(rows|records))\\W*(: ?\\d+)?"
              + "|\\(?[\\d,]+ (rows?|records?)\\b.*|[-=_*\\s]{3,}");
  private static final Pattern TRAILER_TYPE = Pattern.compile("(?i)t|tr|tlr|f|z|9+");
  private static final Pattern MENTIONS_TOTAL = Pattern.compile("(?i)total\\b");
  private static final Pattern REMARK = Pattern.compile("^[*#©(†]|:( |$)");
  private static final Pattern NOT_DIGITS = Pattern.compile("[^\\d.,-]");

  private enum Sort {
    WORD,
    NUMBER,
    DATE
  }

  private record Cell(String text, Sort sort) {}

  /**
   * The cells of a row that have a value, by column.
   *
   * @param number its number as Excel counts
   * @param line its number in messages
   */
  private record Row(long number, long line, int fields, NavigableMap<Integer, Cell> cells) {
    String shown() {
      String text = String.join(", ", cells.values().stream().map(Cell::text).toList());
      return "row " + line + " (" + Excerpt.quoted(text) + ")";
    }
  }

  private final GridParser.Request request;
  private final String label;
  private final int fields;
  private final RawStore data;
  private final List<Row> above;
  private final List<Row> skipped;

  SkippedFooter(
      GridParser.Request request,
      String label,
      Heading heading,
      Collection<DataRows> lastKept,
      Collection<DataRows> skipped,
      RawStore data) {
    this.request = request;
    this.label = label;
    this.data = data;
    fields = heading.fields();
    above = lastRows(lastKept, ROWS_COMPARED);
    this.skipped = lastRows(skipped, request.footer().skip());
  }

  String note() {
    return label
        + ": skipped "
        + Plural.count(skipped.size(), "footer row")
        + (skipped.size() == 1 ? ", " : ", from ")
        + skipped.get(0).shown();
  }

  /** Why the file must not be read like this; null if every skipped row is a footer. */
  @Nullable RowshException doubt() {
    // An empty row sets a footer apart, unless the data has such gaps too.
    boolean gapless =
        !above.isEmpty()
            && above.get(above.size() - 1).number() - above.get(0).number() == above.size() - 1;
    for (int at = 0; at < skipped.size(); at++) {
      Row row = skipped.get(at);
      boolean apart =
          at > 0 || (gapless && row.number() > above.get(above.size() - 1).number() + 1);
      if (!isFooter(row, apart)) {
        return new RowshException(
            label
                + ": {skipFooter: "
                + request.footer().skip()
                + "} would leave out "
                + row.shown()
                + ", which looks like data",
            "if it is data, "
                + (request.footer().skip() == 1 ? "remove" : "lower")
                + " skipFooter for this file; if it is not, add {forceFooter: true}");
      }
    }
    return null;
  }

  private boolean isFooter(Row row, boolean apart) {
    if (row.cells().isEmpty() || isLabelled(row) || hasOtherFields(row)) {
      return true;
    }
    TreeSet<Integer> columns = new TreeSet<>(row.cells().keySet());
    above.forEach(other -> columns.addAll(other.cells().keySet()));
    int alike = 0;
    int unlike = 0;
    int missing = 0;
    for (int column : columns) {
      if (!row.cells().containsKey(column)) {
        missing += fits(row, column) ? 0 : 1;
      } else if (fits(row, column)) {
        alike++;
      } else {
        unlike++;
      }
    }
    Cell first = row.cells().firstEntry().getValue();
    boolean loneText = row.cells().size() == 1 && first.sort() == Sort.WORD;
    if (loneText && (missing > 1 || isRemark(first, row.cells().firstKey(), missing))) {
      return true;
    }
    // Real rows have gaps and an odd n/a too, but they start as the others do.
    boolean startsAlike = fits(row, columns.first());
    boolean totalOfSome = MENTIONS_TOTAL.matcher(first.text()).find();
    int signs = unlike + missing;
    if (startsAlike) {
      return unlike > alike
          || (signs > 0 && (totalOfSome || (apart && first.sort() == Sort.WORD)))
          || ((signs > 0 || first.sort() == Sort.WORD)
              && (totalOfSome ? addsUp(row, 1, ROUNDING) : addsUp(row, ADDENDS_THAT_PROVE, EXACT)));
    }
    return signs > alike
        || (unlike > 0 && missing > 0)
        || apart
        || totalOfSome
        || addsUp(row, 1, ROUNDING);
  }

  /** Whether a row above has this sort of value in the column, or is empty there too. */
  private boolean fits(Row row, int column) {
    Cell own = row.cells().get(column);
    if (own == null) {
      return above.stream().anyMatch(other -> !other.cells().containsKey(column));
    }
    List<Cell> others = column(column);
    return others.isEmpty() || others.stream().anyMatch(cell -> cell.sort() == own.sort());
  }

  private List<Cell> column(int column) {
    return above.stream().map(row -> row.cells().get(column)).filter(Objects::nonNull).toList();
  }

  private boolean isLabelled(Row row) {
    String text = row.cells().firstEntry().getValue().text();
    List<String> others = column(row.cells().firstKey()).stream().map(Cell::text).toList();
    // As in H, D, D, T: every row above has one record type, and this has a trailer's.
    boolean trailer =
        TRAILER_TYPE.matcher(text).matches()
            && !others.isEmpty()
            && others.stream()
                .allMatch(
                    other -> other.equals(others.get(0)) && other.matches("(?i)d.{0,5}|0?[1-6]"))
            && (others.size() > 1 || !Character.isDigit(text.charAt(0)));
    return trailer
        || Footers.PLAIN_LABEL.matcher(text).matches()
        || (CLOSING.matcher(text).matches() && !others.contains(text));
  }

  // A short line whose values suit their columns is a row that was cut off, unless it is as T,250.
  private boolean hasOtherFields(Row row) {
    Cell first = row.cells().firstEntry().getValue();
    boolean trailer =
        first.sort() == Sort.WORD
            && (TRAILER_TYPE.matcher(first.text()).matches()
                || row.cells().containsValue(new Cell(Long.toString(data.rows()), Sort.NUMBER)));
    boolean cutOff =
        !trailer
            && row.cells().size() > 1
            && row.cells().keySet().stream().allMatch(column -> fits(row, column));
    return fields > 0
        && row.fields() != fields
        && !cutOff
        && above.stream().noneMatch(other -> other.fields() == row.fields());
  }

  private boolean isRemark(Cell text, int column, int missing) {
    Predicate<Cell> marked = cell -> REMARK.matcher(cell.text()).find();
    List<Cell> others = column(column);
    int mostWords = others.stream().mapToInt(SkippedFooter::words).max().orElse(1);
    return (marked.test(text) && others.stream().noneMatch(marked))
        || ((missing > 0 || above.isEmpty()) && words(text) > mostWords + 1);
  }

  private static int words(Cell cell) {
    return cell.text().split(" +", -1).length;
  }

  /** Whether each number in the row is its column's sum, or else the count of the rows. */
  private boolean addsUp(Row row, int leastRows, double tolerance) {
    int sums = 0;
    for (Map.Entry<Integer, Cell> cell : row.cells().entrySet()) {
      String text = cell.getValue().text();
      if (cell.getValue().sort() == Sort.NUMBER) {
        if (isSum(text, cell.getKey(), '.', tolerance)
            || isSum(text, cell.getKey(), ',', tolerance)) {
          sums++;
        } else if (!text.equals(Long.toString(data.rows()))) {
          return false;
        }
      }
    }
    return sums > 0 && data.rows() >= leastRows;
  }

  private boolean isSum(String total, int column, char point, double tolerance) {
    double sum = 0;
    for (int batch = 0; batch < data.batches(); batch++) {
      request.file().workspace().cancellation().check();
      for (RawBatch.Layer layer : data.batch(batch).layers()) {
        for (int row = 0; layer.column() == column && row < layer.values().size(); row++) {
          String text = ValueText.of(layer.values(), row);
          sum += text == null ? 0 : amount(text, point);
        }
      }
    }
    return sum != 0 && Math.abs(sum - amount(total, point)) < 0.005 + Math.abs(sum) * tolerance;
  }

  private static double amount(String text, char point) {
    String digits = NOT_DIGITS.matcher(text.replace('(', '-')).replaceAll("");
    try {
      return Double.parseDouble(digits.replace(point == '.' ? "," : ".", "").replace(',', '.'));
    } catch (NumberFormatException e) {
      return 0;
    }
  }

  private List<Row> lastRows(Collection<DataRows> parts, int most) {
    List<Row> rows = new ArrayList<>();
    int unwanted = parts.stream().mapToInt(DataRows::count).sum() - most;
    for (DataRows part : parts) {
      IntStream.range(Math.max(0, unwanted), part.count())
          .forEach(at -> rows.add(row(part.block(), part.rows()[at])));
      unwanted -= part.count();
    }
    return rows;
  }

  private Row row(RowBlock block, int row) {
    NavigableMap<Integer, Cell> cells = new TreeMap<>();
    for (int cell : block.filledCells(row)) {
      String text = block.text(cell).strip();
      if (!request.nulls().contains(text)) {
        Sort sort =
            block.isWord(cell) ? Sort.WORD : TextSurvey.isDate(text) ? Sort.DATE : Sort.NUMBER;
        cells.put(block.columns[cell], new Cell(text, sort));
      }
    }
    return new Row(block.numbers[row], block.lines[row], block.fields[row], cells);
  }
}
