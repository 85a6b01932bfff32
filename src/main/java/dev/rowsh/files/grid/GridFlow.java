package dev.rowsh.files.grid;

import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.files.FileFlow;
import dev.rowsh.files.FileOptions;
import dev.rowsh.files.ParseCache;
import dev.rowsh.files.ParsedFile;
import dev.rowsh.files.PinnedOptions;
import dev.rowsh.files.SourceFile;
import dev.rowsh.runtime.Workspace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** A file flow of sheets or text files. */
public final class GridFlow extends FileFlow<ParsedGrid> {
  /** The option that stops a run once a sheet has outgrown its range. */
  public static final String ROWS_BELOW = "rowsBelow";

  public GridFlow(Workspace workspace, String path, GridFormat format, FileOptions options) {
    super(workspace, path, new GridSource(format, options));
  }

  /** How many rows, good or failed, and how many columns a table has. */
  public record Size(long rows, int columns) {}

  /** Measures a file's table without showing its notes, which wait until it is read. */
  public static Size measure(SourceFile file, GridFormat format, FileOptions options) {
    ParsedFile<ParsedGrid> table = ParseCache.get(file, new GridSource(format, options));
    return new Size(table.rows(), table.names().size());
  }

  /** Adds the delimiter and the like, where all the files agree on them. */
  @Override
  public PinnedOptions pinnedOptions() {
    List<Map<String, String>> all =
        surveyed().stream()
            .map(file -> file.content().layout())
            .map(
                layout ->
                    layout instanceof Layout.Lines lines ? lines.found() : Map.<String, String>of())
            .toList();
    PinnedOptions pins = super.pinnedOptions();
    for (Map.Entry<String, String> option : all.get(0).entrySet()) {
      if (all.stream().allMatch(found -> found.entrySet().contains(option))) {
        pins = pins.with(option.getKey(), option.getValue());
      }
    }
    OptionalInt below = rowsBelow();
    return below.isPresent() ? pins.with(ROWS_BELOW, String.valueOf(below.getAsInt())) : pins;
  }

  /** The most rows of data below its range in any of the files; see {@link Grid#rowsBelow}. */
  public OptionalInt rowsBelow() {
    List<OptionalInt> all = surveyed().stream().map(file -> file.content().rowsBelow()).toList();
    return all.contains(OptionalInt.empty())
        ? OptionalInt.empty()
        : all.stream().mapToInt(OptionalInt::getAsInt).max();
  }

  /** How each column is read, by its name and in order. */
  public Map<String, TypeSpec> specs() {
    Map<String, TypeSpec> specs = new LinkedHashMap<>();
    choices().forEach(choice -> specs.put(choice.name(), choice.inference().spec()));
    return specs;
  }

  /** Whether a column is text only because its numbers may have decimal commas. */
  public boolean mayHaveDecimalCommas() {
    return surveyed().stream()
        .flatMap(file -> file.content().surveys().stream())
        .anyMatch(survey -> survey.texts().mayHaveDecimalCommas());
  }
}
