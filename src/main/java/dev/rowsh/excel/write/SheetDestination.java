package dev.rowsh.excel.write;

import dev.rowsh.excel.Workbook;
import dev.rowsh.files.FileDestination;
import dev.rowsh.files.FileTransaction;
import dev.rowsh.files.SourceFile;
import dev.rowsh.flow.Destination;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.flow.Resource;
import dev.rowsh.flow.Sink;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Drafts;
import dev.rowsh.runtime.Journal;
import dev.rowsh.runtime.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One sheet of an {@code .xlsx} or {@code .xlsm} workbook as a destination. */
public final class SheetDestination implements Destination {
  private static final int LONGEST_NAME = 31;
  private static final Pattern RANGE =
      Pattern.compile("(?i).*[$!]\\$?[A-Z]{0,3}\\$?\\d*:.*|.*\\$[A-Z]{1,3}\\d+");
  private static final Pattern BAD_NAME =
      Pattern.compile("(?i)^$|[\\[\\]:*?/\\\\\\p{Cntrl}]|^'|'$|^history$");

  private final Workbook workbook;
  private final String path;
  private final @Nullable String table;
  private final ReportOptions report;

  /** {@code table} names a sheet; null is the only visible one. */
  public SheetDestination(Workbook workbook, @Nullable String table) {
    this(workbook, table, ReportOptions.NONE);
  }

  public SheetDestination(Workbook workbook, @Nullable String table, ReportOptions report) {
    this.report = report;
    this.workbook = workbook;
    this.table = table;
    path = workbook.path();
  }

  @Override
  public String label() {
    return table == null ? path : path + " " + table;
  }

  @Override
  public Sink begin(Flow flow, LoadOptions options) {
    return resolve().begin(flow, options);
  }

  @Override
  public @Nullable Resource writes() {
    return resolve().writes();
  }

  @Override
  public void reported(Journal.Entry load) {
    Workspace workspace = workbook.workspace();
    Drafts.Draft draft = Drafts.of(workspace).find(workspace.resolve(path));
    if (draft != null) {
      draft.loads().add(load);
    }
  }

  /** Commits all that the work loads into a workbook, or, if it throws, none of it. */
  public static <T> T transaction(Workbook workbook, Supplier<T> work) {
    Workspace workspace = workbook.workspace();
    SheetTarget anySheet =
        new SheetTarget(file(workbook), "", 0, workbook.fileOptions(), ReportOptions.NONE);
    Resource place = new FileDestination(workspace, workbook.path(), anySheet).writes();
    Path file = Path.of(Objects.requireNonNull(place).container());
    return new FileTransaction(workspace, file, workbook.path()).run(work);
  }

  /** The sheet that the name stands for in the workbook as it is now. */
  private Destination resolve() {
    WorkbookFile file = file(workbook);
    SheetTarget format = file.use((parts, book) -> format(file, book));
    return new FileDestination(workbook.workspace(), path, format);
  }

  private static WorkbookFile file(Workbook workbook) {
    String path = workbook.path();
    String name = path.toLowerCase(Locale.ROOT);
    if (!name.endsWith(".xlsx") && !name.endsWith(".xlsm")) {
      throw new RowshException(
          "cannot write " + path + ": only .xlsx and .xlsm workbooks can be written",
          "end the name in .xlsx");
    }
    if (workbook.workbookOptions().password() != null) {
      throw new RowshException(
          "cannot write " + path + " with a password: encrypted workbooks can only be read",
          "leave out the password, and encrypt the workbook in Excel");
    }
    return new WorkbookFile(SourceFile.of(workbook.workspace(), path));
  }

  private SheetTarget format(WorkbookFile file, BookEdits book) throws IOException {
    BookEdits.Sheet old = existingSheet(book);
    if (old != null && !old.hasCells()) {
      throw new RowshException(
          path + ": the sheet " + JsLiteral.quote(old.name()) + " is a chart or macro sheet",
          "write to another sheet");
    }
    String sheet = old != null ? old.name() : newName(book);
    return new SheetTarget(file, sheet, book.sheets().size(), workbook.fileOptions(), report);
  }

  private BookEdits.@Nullable Sheet existingSheet(BookEdits book) throws IOException {
    if (table == null) {
      List<BookEdits.Sheet> shown =
          book.sheets().stream().filter(sheet -> sheet.visible() && sheet.hasCells()).toList();
      if (shown.size() > 1) {
        throw new RowshException(
            "cannot tell which sheet of %s to write: it has %s"
                .formatted(path, Names.list(shown.stream().map(BookEdits.Sheet::name).toList())),
            "name one of them, or a new one, as in excel(%s, %s)"
                .formatted(JsLiteral.quote(path), JsLiteral.quote(unusedName(book))));
      }
      return shown.isEmpty() ? null : shown.get(0);
    }
    BookEdits.Sheet bare = book.find(withoutDollar(table));
    return bare != null ? bare : book.find(table);
  }

  private String newName(BookEdits book) throws IOException {
    if (table == null) {
      return unusedName(book);
    }
    if (RANGE.matcher(table).matches() || book.namesCells(table)) {
      throw new RowshException(
          "%s: %s is a range or an Excel table, but a load writes a whole sheet"
              .formatted(path, JsLiteral.quote(table)),
          "give the name of a sheet");
    }
    String name = withoutDollar(table);
    if (name.length() > LONGEST_NAME || BAD_NAME.matcher(name).find()) {
      throw new RowshException(
          "Excel does not allow a sheet named " + JsLiteral.quote(name),
          "use 1 to "
              + LONGEST_NAME
              + " characters, without [ ] : * ? / \\ or an apostrophe at either end, and not 'History'");
    }
    return name;
  }

  private static String unusedName(BookEdits book) throws IOException {
    int number = 1;
    while (book.find("Sheet" + number) != null) {
      number++;
    }
    return "Sheet" + number;
  }

  private static String withoutDollar(String table) {
    return table.endsWith("$") ? table.substring(0, table.length() - 1) : table;
  }
}
