package dev.rowsh.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Schema;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.ConversionOptions;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.excel.Workbook;
import dev.rowsh.excel.WorkbookOptions;
import dev.rowsh.excel.write.SheetDestination;
import dev.rowsh.files.grid.GridFlow;
import dev.rowsh.flow.Disposition;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.KeptFlow;
import dev.rowsh.flow.Load;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.flow.RowFailures;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.json.JsonDestination;
import dev.rowsh.json.JsonOptions;
import dev.rowsh.json.JsonSource;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.testing.Values;
import dev.rowsh.text.CsvDestination;
import dev.rowsh.text.LineMarks;
import dev.rowsh.text.TextOptions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.io.file.PathUtils;

/** Every type, written in every format, reads back as the same values. */
class RoundTripTest {

  /** A column of each type, side by side. */
  @Provide
  Arbitrary<List<List<?>>> columns() {
    return Arbitraries.integers().between(1, 5).flatMap(RoundTripTest::columnsOf);
  }

  private static Arbitrary<List<List<?>>> columnsOf(int rows) {
    List<Arbitrary<List<?>>> columns = new ArrayList<>();
    for (DataType type : Values.TYPES) {
      columns.add(Values.of(type).injectNull(0.1).list().ofSize(rows).map(values -> values));
    }
    return Combinators.combine(columns).as(all -> all);
  }

  @Property(tries = 40, shrinking = ShrinkingMode.OFF, seed = "11")
  void csv(@ForAll("columns") List<List<?>> columns) throws IOException {
    check(columns, text("a.csv", TextOptions.DEFAULTS, null));
  }

  @Property(tries = 20, shrinking = ShrinkingMode.OFF, seed = "12")
  void csvInAnotherDialect(@ForAll("columns") List<List<?>> columns) throws IOException {
    TextOptions dialect =
        new TextOptions("|", '\'', StandardCharsets.UTF_16BE, List.of(), List.of());
    check(columns, text("a.txt.gz", dialect, Locale.GERMANY));
  }

  @Property(tries = 40, shrinking = ShrinkingMode.OFF, seed = "13")
  void workbook(@ForAll("columns") List<List<?>> columns) throws IOException {
    check(
        columns,
        (workspace, types) -> {
          Workbook book =
              new Workbook(workspace, "a.xlsx", WorkbookOptions.DEFAULTS, options(types, null));
          return new FileTable(
              () -> book.table(null), () -> new SheetDestination(book, null), "a.xlsx");
        });
  }

  @Property(tries = 40, shrinking = ShrinkingMode.OFF, seed = "14")
  void json(@ForAll("columns") List<List<?>> columns, @ForAll boolean lines) throws IOException {
    JsonOptions json = new JsonOptions(null, lines);
    check(
        columns,
        (workspace, types) ->
            new FileTable(
                () ->
                    new FileFlow<>(workspace, "a.json", new JsonSource(json, options(types, null))),
                () -> JsonDestination.of(workspace, "a.json", json),
                "a.json"));
  }

  private interface Format {
    FileTable file(Workspace workspace, GivenTypes types);
  }

  private static Format text(String path, TextOptions dialect, Locale locale) {
    return (workspace, types) ->
        new FileTable(
            () -> new GridFlow(workspace, path, dialect, options(types, locale)),
            () ->
                CsvDestination.of(
                    workspace, path, dialect, options(types, locale), LineMarks.DEFAULTS),
            path);
  }

  private static FileOptions options(GivenTypes types, Locale locale) {
    StepOptions step = new StepOptions("file", Disposition.FAIL, Disposition.FAIL, locale);
    return new FileOptions(
        new HeaderOption(true, 1), FooterOption.NONE, List.of(), types, GlobOptions.NONE, step);
  }

  /** Writes the rows and appends them again, then reads them with their types and without. */
  private static void check(List<List<?>> values, Format format) throws IOException {
    Path folder = Files.createTempDirectory("round-trip");
    try (Workspace workspace = Workspace.in(folder, note -> {})) {
      Flow flow = flow(values, workspace);
      for (LoadOptions.Mode mode : List.of(LoadOptions.Mode.REPLACE, LoadOptions.Mode.APPEND)) {
        Load.run(
            flow,
            format.file(workspace, GivenTypes.NONE),
            LoadOptions.of(mode, LoadOptions.Formulas.KEEP),
            workspace);
      }
      Map<String, TypeSpec> specs = new HashMap<>();
      flow.schema()
          .columns()
          .forEach(
              column ->
                  specs.put(column.name(), new TypeSpec(column.type(), ConversionOptions.NONE)));
      Flow typed = format.file(workspace, new GivenTypes(false, Set.of(), specs));
      Flow inferred = format.file(workspace, GivenTypes.NONE);
      for (Column column : flow.schema().columns()) {
        List<String> twice = new ArrayList<>(read(flow, column));
        twice.addAll(read(flow, column));
        assertThat(read(typed, column)).as(column.name()).isEqualTo(twice);
        // Nothing in a CSV file says that 12 is text, or hexadecimal.
        if (!column.type().isText() && column.type().family() != TypeKind.Family.BINARY) {
          assertThat(read(inferred, column)).as("inferred " + column.name()).isEqualTo(twice);
        }
      }
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  private static Flow flow(List<List<?>> values, Workspace workspace) {
    // The id keeps a row of NULLs from being an empty row, which is no data.
    List<Column> columns = new ArrayList<>(List.of(new Column("id", DataType.I4)));
    Values.TYPES.forEach(type -> columns.add(new Column(type.toString(), type)));
    List<List<Object>> rows = new ArrayList<>();
    for (int row = 0; row < values.get(0).size(); row++) {
      rows.add(new ArrayList<>(List.of(row)));
      for (List<?> column : values) {
        rows.get(row).add(column.get(row));
      }
    }
    return KeptFlow.of(new Schema(columns), rows, workspace);
  }

  /** The exact text of a column's values, once they have the column's type. */
  private static List<String> read(Flow flow, Column column) {
    int index = flow.schema().indexOf(column.name());
    List<String> texts = new ArrayList<>();
    try (BatchReader reader = flow.open(Batch.ROWS)) {
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
        Problems problems = new Problems(batch.size());
        Vector found = RowFailures.requireNone(batch, "the test").column(index);
        Vector values = Conversions.exact(found.type(), column.type()).apply(found, problems);
        for (int row = 0; row < batch.size(); row++) {
          texts.add(
              problems.get(row) == null ? ValueText.of(values, row) : problems.get(row).message());
        }
      }
    }
    return texts;
  }
}
