package dev.rowsh.files.grid;

import dev.rowsh.data.Problem;
import dev.rowsh.message.Excerpt;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Plural;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fails the lines of text that have too many or too few fields, or a bad quote. */
final class Misfits {
  private static final Pattern COMMENT = Pattern.compile("#|//|%|--(?= )");

  private final Layout.Lines lines;
  private final int fields;
  private final @Nullable Problem headerFault;

  /** The columns to offer where the first rows have one field more than the header has names. */
  private final Set<String> withRowNames = new LinkedHashSet<>();

  /** {@code first} are the table's first rows, whose block also has its header. */
  Misfits(Layout.Lines lines, int fields, DataRows first) {
    this.lines = lines;
    this.fields = fields;
    RowBlock block = first.block();
    int header = first.rows()[0] - 1;
    headerFault = block.faults.get(header);
    long longer =
        Arrays.stream(first.rows(), 0, first.count())
            .filter(row -> block.fields[row] == fields + 1)
            .count();
    if (header >= 0 && block.fields[header] == fields && longer * 10 > first.count() * 9L) {
      withRowNames.add("F1");
      for (String name : GridRow.of(block, header).texts()) {
        String distinct = name;
        for (int copy = 2; !withRowNames.add(distinct); copy++) {
          distinct = name + "_" + copy;
        }
      }
    }
  }

  @Nullable Problem of(RowBlock block, int row) {
    int count = block.fields[row];
    Problem fault = block.faults.isEmpty() ? null : block.faults.get(row);
    if (fault != null || count == fields || (count < fields && lines.shortLines())) {
      return fault;
    }
    String line = text(block, row);
    return Problem.invalid(
        "the line has "
            + Plural.count(count, "field")
            + " instead of "
            + fields
            + ": "
            + Excerpt.quoted(line),
        line,
        fix(line, count));
  }

  private String fix(String line, int count) {
    if (headerFault != null) {
      return "mend the line above the first row, where " + headerFault.message();
    }
    Matcher comment = COMMENT.matcher(line);
    String skip =
        comment.lookingAt()
            ? "{comment: " + JsLiteral.quote(comment.group()) + "} skips such lines; otherwise "
            : "";
    if (count < fields) {
      return skip
          + (lines.delimiter().isEmpty() ? "check the widths" : "complete the line")
          + ", or pass {shortLines: 'null'} if missing last fields are NULL;"
          + " {skipFooter: N} leaves out the last N lines";
    } else if (lines.delimiter().isEmpty()) {
      return skip + "check the widths";
    } else if (line.contains("\\" + lines.delimiter()) || line.contains("\\" + lines.quote())) {
      return "if a backslash escapes the character after it in this file, pass {escape: '\\\\'}";
    }
    // A lone surrogate stands for no quote, as in a list with borders.
    String quotes =
        skip
            + (Character.isSurrogate(lines.quote()) ? "mend" : "put quotes around")
            + " a value that holds "
            + JsLiteral.quote(lines.delimiter());
    if (fields == 1) {
      return quotes
          + "; if the file has one column, name a delimiter that it lacks, such as {delimiter: ';'}";
    }
    return count == withRowNames.size()
        ? "the header has one name fewer than the rows have fields: if each row starts with its name, pass {columns: "
            + JsLiteral.array(withRowNames)
            + "}; otherwise name every field in columns"
        : quotes + ", or set the delimiter, header or columns option";
  }

  private String text(RowBlock block, int row) {
    String[] parts = new String[block.fields[row]];
    Arrays.fill(parts, "");
    String quote = String.valueOf(lines.quote());
    for (int cell = block.firstCells[row]; cell < block.firstCells[row + 1]; cell++) {
      parts[block.columns[cell]] =
          block.kind(cell) == CellKind.QUOTED
              ? quote + block.text(cell).replace(quote, quote + quote) + quote
              : block.text(cell);
    }
    return String.join(lines.delimiter(), parts);
  }
}
