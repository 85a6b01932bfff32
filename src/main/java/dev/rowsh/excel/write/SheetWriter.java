package dev.rowsh.excel.write;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.data.infer.TextSurvey;
import dev.rowsh.files.EditedText;
import dev.rowsh.files.FileLoad;
import dev.rowsh.files.FormatWriter;
import dev.rowsh.message.Excerpt;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import dev.rowsh.store.BatchStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a load's rows, and makes the workbook once all are known: a sheet's XML starts with the
 * widths, and a column's last value can decide that it must be text.
 */
final class SheetWriter implements FormatWriter {
  private static final int LONGEST_TEXT = 32_767;

  private final SheetTarget format;
  private final FileLoad load;
  private final @Nullable List<Integer> oldColumns;
  private final SheetData data;
  private final Set<String> said = new HashSet<>();

  /** {@code oldColumns} are those with a header in the sheet appended to; null if not appending. */
  SheetWriter(SheetTarget format, FileLoad load, @Nullable List<Integer> oldColumns) {
    this.format = format;
    this.load = load;
    this.oldColumns = oldColumns;
    if (load.schema().names().stream().anyMatch(name -> name.length() > LONGEST_TEXT)) {
      throw new RowshException(
          "a column's name is longer than a cell can hold", "rename the column");
    }
    boolean header = format.options().header().present();
    if (format.report().table() && !header) {
      throw new RowshException(
          "table and sum need the header, which names an Excel table's columns",
          "leave out {header: false}");
    }
    List<SheetColumn> columns = format.report().columns(load.schema(), format.options().types());
    if (oldColumns != null && format.hasTotalsRow()) {
      columns.forEach(SheetColumn::keepTotal);
    }
    data =
        new SheetData(
            load.schema().names(),
            columns,
            new BatchStore(),
            header,
            format.report().table(),
            format.workspace().cancellation());
  }

  @Override
  public Conversion conversion(int column) {
    return data.columns().get(column).isText() ? SheetWriter::fitText : (input, problems) -> input;
  }

  private static Vector fitText(Vector input, Problems problems) {
    TextVector text = ValueText.of(input);
    EditedText edits = new EditedText(text);
    for (int row = 0; row < text.size(); row++) {
      if (!text.isNull(row) && text.length(row) > LONGEST_TEXT) {
        String value = text.getString(row);
        String message =
            "%s has %s, but a cell holds %s"
                .formatted(
                    Excerpt.quoted(value),
                    Plural.count(value.length(), "character"),
                    Plural.count(LONGEST_TEXT, "character"));
        String fix =
            "write a CSV or Parquet file, or shorten such text with {onTruncation: 'ignore'}";
        problems.add(row, new Problem(Problem.Kind.TOO_LONG, null, message, value, fix));
        int end = LONGEST_TEXT - (Character.isLowSurrogate(value.charAt(LONGEST_TEXT)) ? 1 : 0);
        edits.set(row, value.substring(0, end));
      }
    }
    return edits.result();
  }

  @Override
  public boolean isBlank(Vector values, int row) {
    return values.isNull(row)
        || (values instanceof TextVector texts && TextSurvey.isBlank(texts, row));
  }

  @Override
  public void write(List<Vector> columns, int rows) {
    for (int column = 0; column < columns.size(); column++) {
      data.columns().get(column).watch(columns.get(column));
    }
    data.store().append(new Batch(columns, new long[rows]));
    data.lastRow(data.header() ? 1 : 0);
  }

  @Override
  public void finish() {
    format.file().use(this::assemble).stream().filter(said::add).forEach(format.workspace()::note);
  }

  /** Writes the workbook, and gives what the user should know about it. */
  private List<String> assemble(PartEdits parts, BookEdits book)
      throws IOException, XMLStreamException {
    List<String> notes = new ArrayList<>();
    BookEdits.Sheet old = book.find(format.sheet());
    if (old == null) {
      String part = book.addSheet(format.sheet(), format.position());
      WholeSheet sheet = new WholeSheet(book, data);
      sheet.fitTable(parts, part, format.sheet());
      parts.put(part, sheet);
    } else {
      OtherSheets others = new OtherSheets(parts, book, old);
      Set<String> affected = others.dependencies().affectedBy(old.name());
      parts.put(old.link().part(), rewrite(parts, book, old, others, notes));
      for (BookEdits.Sheet sheet : book.sheets()) {
        if (!sheet.equals(old) && sheet.hasCells() && affected.contains(sheet.name())) {
          StaleContent.dropResults(parts, sheet);
          notes.add(staleNote(sheet));
        }
      }
      StaleContent.refreshPivots(
          parts, book, sheet -> sheet.equalsIgnoreCase(old.name()) || affected.contains(sheet));
      book.recalculateOnOpening();
    }
    parts.writeTo(load.output().stream());
    for (int column = 0; column < data.columns().size(); column++) {
      String reason = data.columns().get(column).reasonForText(book.dates());
      if (reason != null) {
        String name = JsLiteral.quote(data.names().get(column));
        notes.add(load.label() + ": column " + name + " is written as text, since " + reason);
      }
    }
    return notes;
  }

  private PartEdits.Content rewrite(
      PartEdits parts, BookEdits book, BookEdits.Sheet old, OtherSheets others, List<String> notes)
      throws IOException, XMLStreamException {
    if (oldColumns != null) {
      AppendedSheet appended = new AppendedSheet(parts, book, old.link().part(), data);
      if (appended.hasOldRows()) {
        appended.place(book, oldColumns, others.dependencies().readsCellsOf(old.name()));
        if (appended.hasStaleResults()) {
          notes.add(staleNote(old));
        }
        return appended;
      }
    }
    WholeSheet sheet = new WholeSheet(book, data);
    sheet.replace(old);
    sheet.fitTable(parts, old.link().part(), old.name());
    StaleContent.blankStrings(parts, book, others.strings());
    return sheet;
  }

  private String staleNote(BookEdits.Sheet sheet) {
    return load.label()
        + ": the formulas in "
        + JsLiteral.quote(sheet.name())
        + " depend on this sheet, so they have no values until the workbook is opened in Excel";
  }

  @Override
  public void close() {
    data.store().close();
  }
}
