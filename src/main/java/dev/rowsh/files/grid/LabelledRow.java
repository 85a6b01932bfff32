package dev.rowsh.files.grid;

import dev.rowsh.data.TextVector;
import dev.rowsh.data.infer.TextSurvey;
import dev.rowsh.message.Excerpt;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A row with a total's label, or a gap in place of a label, and at least one number or formula.
 *
 * @param column where its label is, or is missing
 * @param amounts its {@link Amounts}, without keys such as the year in {@code 2024,Total,90}
 * @param cells how many of its cells are filled
 * @param leads whether the label is the first of them
 * @param onlyNumbers whether nothing but numbers follows the label
 * @param uncalculated whether it has a formula that was saved without its value
 * @param misfit whether its line has too many or too few fields
 */
record LabelledRow(
    long line,
    int column,
    String text,
    TotalLabel label,
    double[] amounts,
    int cells,
    boolean leads,
    boolean onlyNumbers,
    boolean uncalculated,
    boolean misfit) {

  /** Further right than so many columns of text, only a row without a first cell has a label. */
  private static final int LABEL_COLUMNS = 3;

  private static final Set<String> NULLS = Set.of("NULL", "\\N");

  /** SAP's {@code **} and {@code * 1000}, but not {@code *.example.com}. */
  private static final Pattern STARS = Pattern.compile("\\*++([ \\d].*)?");

  /**
   * Those of a batch, by their index in it.
   *
   * @param quick whether to look past a row's first cell only if that is empty or repeats the one
   *     above, as in {@code North,Total}
   * @param unlabelled whether to look for rows whose label is missing too
   * @param gap the column in which sums have lacked a label so far, or -1
   */
  static Map<Integer, LabelledRow> find(
      RawBatch batch, boolean quick, boolean unlabelled, int gap) {
    Map<Integer, LabelledRow> found = new HashMap<>();
    int[] rows = new int[batch.size()];
    Arrays.setAll(rows, row -> row);
    int columns = 0;
    for (RawBatch.Layer layer : batch.layers()) {
      if (layer.kind() == CellKind.TEXT) {
        if (columns == LABEL_COLUMNS || (quick && columns == 1)) {
          rows = keyless(batch.layers().get(0), rows, columns < LABEL_COLUMNS);
        }
        find(batch, rows, (TextVector) layer.values(), layer.column(), found);
        columns++;
      }
    }
    if (unlabelled) {
      batch.layers().stream()
          .filter(layer -> layer.kind() == CellKind.TEXT)
          .limit(LABEL_COLUMNS)
          .forEach(layer -> findUnlabelled(batch, layer, found));
      // A batch of nothing but sums, such as the last row alone, has no labels to show the gap.
      if (gap >= 0
          && batch.layers().stream()
              .allMatch(layer -> layer.column() != gap || isEmpty(layer, batch))) {
        for (int row = 0; row < batch.size() && 2 * gap < Amounts.sized(batch).length; row++) {
          addIfOnlyNumbers(batch, row, gap, "", found);
        }
      }
    }
    found
        .values()
        .removeIf(row -> !row.uncalculated && Arrays.stream(row.amounts).allMatch(Double::isNaN));
    return found;
  }

  private static void findUnlabelled(
      RawBatch batch, RawBatch.Layer layer, Map<Integer, LabelledRow> found) {
    TextVector texts = (TextVector) layer.values();
    boolean ofLabels =
        IntStream.range(0, batch.size())
            .filter(row -> isFilled(layer, row))
            .limit(2)
            .anyMatch(row -> TextSurvey.isWord(texts.getString(row)));
    for (int row = 0; row < batch.size(); row++) {
      boolean filled = isFilled(layer, row);
      char first = filled ? texts.chars()[texts.start(row)] : ' ';
      boolean absent = !filled || ((first == 'N' || first == '\\') && isNull(texts, row));
      boolean starred = first == '*' && STARS.matcher(texts.getString(row)).matches();
      if ((starred || (ofLabels && absent)) && !found.containsKey(row)) {
        String text = filled ? texts.getString(row).strip() : "";
        addIfOnlyNumbers(batch, row, layer.column(), text, found);
      }
    }
  }

  private static void addIfOnlyNumbers(
      RawBatch batch, int row, int column, String text, Map<Integer, LabelledRow> found) {
    LabelledRow candidate = of(batch, row, column, text, TotalLabel.MISSING);
    if (candidate.onlyNumbers && !candidate.misfit && !candidate.uncalculated) {
      found.putIfAbsent(row, candidate);
    }
  }

  private static boolean isEmpty(RawBatch.Layer layer, RawBatch batch) {
    return IntStream.range(0, batch.size()).noneMatch(row -> isFilled(layer, row));
  }

  private static boolean isNull(TextVector texts, int row) {
    return texts.end(row) - texts.start(row) <= 4 && NULLS.contains(texts.getString(row));
  }

  private static void find(
      RawBatch batch, int[] rows, TextVector texts, int column, Map<Integer, LabelledRow> found) {
    for (int row : rows) {
      TotalLabel label =
          texts.isNull(row) ? null : TotalLabel.of(texts.chars(), texts.start(row), texts.end(row));
      if (label != null && !found.containsKey(row)) {
        found.put(row, of(batch, row, column, texts.getString(row).strip(), label));
      }
    }
  }

  private static LabelledRow of(
      RawBatch batch, int row, int column, String text, TotalLabel label) {
    double[] amounts = Amounts.sized(batch);
    Amounts.read(batch, row, amounts);
    int before = 0;
    int after = 0;
    int numbers = 0;
    boolean uncalculated = false;
    for (RawBatch.Layer layer : batch.layers()) {
      if (isFilled(layer, row) && layer.column() < column) {
        before++;
      } else if (isFilled(layer, row)
          && layer.column() > column
          && !(layer.values() instanceof TextVector texts && isNull(texts, row))) {
        boolean formula = layer.kind() == CellKind.UNCALCULATED;
        after++;
        numbers += formula || Amounts.isNumber(amounts, layer.column()) ? 1 : 0;
        uncalculated |= formula;
      }
    }
    Arrays.fill(
        amounts,
        numbers > 0 || label == TotalLabel.MISSING ? 0 : 2 * column,
        2 * column + 2,
        Double.NaN);
    return new LabelledRow(
        batch.lines()[row],
        column,
        text,
        label,
        amounts,
        before + 1 + after,
        before == 0,
        numbers == after,
        uncalculated,
        batch.misfits().containsKey(row));
  }

  private static int[] keyless(RawBatch.Layer first, int[] rows, boolean orRepeated) {
    int count = 0;
    for (int row : rows) {
      if (!isFilled(first, row) || (orRepeated && mayRepeat(first, row))) {
        rows[count++] = row;
      }
    }
    return Arrays.copyOf(rows, count);
  }

  // Numbered rows differ in their last character, so no more is compared.
  private static boolean mayRepeat(RawBatch.Layer first, int row) {
    return row == 0
        || !(first.values() instanceof TextVector texts)
        || !isFilled(first, row - 1)
        || texts.chars()[texts.end(row) - 1] == texts.chars()[texts.end(row - 1) - 1];
  }

  static boolean isFilled(RawBatch.Layer layer, int row) {
    return !layer.values().isNull(row)
        && !(layer.values() instanceof TextVector texts && TextSurvey.isBlank(texts, row));
  }

  Sums.Check against(Sums sums) {
    return sums.check(amounts, misfit);
  }

  /** What its label is counted under. Missing labels all count as one. */
  String name() {
    return label == TotalLabel.MISSING ? "" : text;
  }

  String shown() {
    return "row " + line + " (" + (text.isEmpty() ? "no label" : Excerpt.quoted(text)) + ")";
  }
}
