package dev.rowsh.verbs;

import dev.rowsh.excel.WorkbookOptions;
import dev.rowsh.files.grid.GridFlow;
import dev.rowsh.js.ArgumentKind;
import dev.rowsh.js.Call;
import dev.rowsh.js.Option;
import java.util.List;
import java.util.stream.Stream;

/** The options that only workbooks take. */
final class WorkbookArguments {
  private static final Option<Boolean> FILL_MERGED =
      Option.flag("fillMerged", "Repeats a merged cell's value in every cell that it covers.");
  private static final Option<Boolean> DISPLAYED =
      Option.flag("displayed", "Gives each cell as the text that Excel shows.");
  private static final Option<String> PASSWORD =
      Option.text("password", ArgumentKind.PASSWORD, "Opens an encrypted workbook.");

  private static final Option<Integer> ROWS_BELOW =
      Option.count(
          GridFlow.ROWS_BELOW,
          WorkbookOptions.MOST_ROWS_BELOW,
          "Stops if more rows than this have data below a range that has a last row.");

  // For a workbook that is really text: the options that its messages may ask for.
  private static final List<Option<?>> FOR_TEXT =
      TextArguments.OPTIONS.stream()
          .filter(option -> option.name().matches("encoding|delimiter|quote|escape|shortLines"))
          .toList();

  /** With those that sheets share with other files. */
  static final List<Option<?>> ALL =
      Stream.of(
              List.<Option<?>>of(FILL_MERGED, DISPLAYED, PASSWORD, ROWS_BELOW),
              FOR_TEXT,
              HeaderArguments.OPTIONS,
              FileArguments.OPTIONS,
              List.<Option<?>>of(FileArguments.SHEET_COLUMN, FileArguments.ROW_COLUMN))
          .flatMap(List::stream)
          .toList();

  private WorkbookArguments() {}

  static WorkbookOptions read(Call call, WorkbookOptions defaults) {
    return new WorkbookOptions(
        call.get(FILL_MERGED, defaults.fillMerged()),
        call.get(DISPLAYED, defaults.displayed()),
        call.has(PASSWORD) ? call.get(PASSWORD) : defaults.password(),
        call.has(ROWS_BELOW) ? call.get(ROWS_BELOW) : defaults.rowsBelow(),
        FOR_TEXT.stream().anyMatch(call::has) ? TextArguments.read(call) : defaults.text());
  }
}
