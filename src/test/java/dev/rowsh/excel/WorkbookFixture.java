package dev.rowsh.excel;

import dev.rowsh.files.FileOptions;
import dev.rowsh.files.HeaderOption;
import dev.rowsh.flow.Flow;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.testing.Flows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** A folder with one workbook, {@code a.xlsx}, and the notes from reading it. */
abstract class WorkbookFixture {
  @TempDir Path folder;
  final List<String> notes = new ArrayList<>();

  final Path file() {
    return folder.resolve("a.xlsx");
  }

  final Workbook book(WorkbookOptions options) {
    return new Workbook(
        Workspace.in(folder, notes::add),
        "a.xlsx",
        options,
        FileOptions.defaults("excel", HeaderOption.FIND));
  }

  final Flow table(String name) {
    return book(WorkbookOptions.DEFAULTS).table(name);
  }

  final List<String> lines(String name) {
    return Flows.lines(table(name));
  }
}
