package dev.rowsh.files.grid;

import dev.rowsh.data.BatchReader;
import dev.rowsh.data.convert.AmbiguousNumbers;
import dev.rowsh.files.ColumnTypes;
import dev.rowsh.files.FileFlow;
import dev.rowsh.files.FileOptions;
import dev.rowsh.files.GlobOptions;
import dev.rowsh.files.ParsedFile;
import dev.rowsh.files.SourceFile;
import dev.rowsh.files.SourceFormat;
import dev.rowsh.message.Excerpt;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/** Reads sheets and text files: any format that gives a grid of cells. */
record GridSource(GridFormat format, FileOptions options) implements SourceFormat<ParsedGrid> {
  @Override
  public List<GridSource> parts(SourceFile file) {
    return format.parts(file).stream().map(part -> new GridSource(part, options)).toList();
  }

  @Override
  public GridParser.Request cacheKey(SourceFile file) {
    return GridParser.Request.of(file, format, options);
  }

  @Override
  public ParsedFile<ParsedGrid> parse(SourceFile file) {
    ParsedGrid grid = GridParser.parse(cacheKey(file));
    return new ParsedFile<>(
        file, grid.layout().label(), grid.resource(), grid.names(), grid.store().rows(), grid);
  }

  @Override
  public List<ParsedFile<ParsedGrid>> select(List<ParsedFile<ParsedGrid>> all) {
    List<ParsedFile<ParsedGrid>> filled =
        all.stream().filter(file -> !file.names().isEmpty()).toList();
    if (filled.isEmpty() && all.get(0).content().layout() instanceof Layout.Lines lines) {
      throw new RowshException(
          lines.label() + " is empty",
          all.get(0).file().isStandardInput()
              ? "it can be read only once, so keep its flow in a variable"
              : null);
    }
    all.forEach(file -> file.content().report());
    List<ParsedFile<ParsedGrid>> tables = new ArrayList<>(filled);
    for (ParsedFile<ParsedGrid> file : filled) {
      if (isOnlyATitle(file, filled)) {
        tables.remove(file);
        file.content()
            .noteOnce(
                file.label()
                    + " has only a title ("
                    + Excerpt.quoted(file.names().get(0))
                    + "), so it is left out");
      }
    }
    return tables.isEmpty() ? all : tables;
  }

  private static boolean isOnlyATitle(
      ParsedFile<ParsedGrid> file, List<ParsedFile<ParsedGrid>> all) {
    return file.names().size() == 1
        && file.content().store().rows() == 0
        && all.stream().anyMatch(other -> other.names().size() > 1)
        && all.stream()
            .noneMatch(
                other -> other.names().size() > 1 && other.names().containsAll(file.names()));
  }

  @Override
  public List<ColumnTypes.Choice> chooseTypes(
      List<ParsedFile<ParsedGrid>> files, List<String> names) {
    options.step().requireColumns(names);
    List<ParsedGrid> grids = files.stream().map(ParsedFile::content).toList();
    return ColumnTypes.choose(
        files.get(0).label(), names, GridEvidence.of(grids, names, options), options);
  }

  @Override
  public BatchReader read(ParsedFile<ParsedGrid> file, FileFlow<ParsedGrid> flow) {
    GridTyping typing = typing(file, flow);
    Iterator<RawBatch> batches = file.content().batches(flow.schema().size());
    return () -> batches.hasNext() ? typing.apply(batches.next()) : null;
  }

  @Override
  public Set<String> misfitColumns(ParsedFile<ParsedGrid> file, FileFlow<ParsedGrid> flow) {
    ParsedGrid grid = file.content();
    if (grid.store().misfits() > 0) {
      // In a line with too many or too few fields, any value may be in the wrong column.
      return Set.copyOf(flow.schema().names());
    }
    Set<String> misfits = new HashSet<>();
    if (canFail(file, flow)) {
      GridTyping typing = typing(file, flow);
      for (Iterator<RawBatch> batches = grid.batches(flow.schema().size()); batches.hasNext(); ) {
        file.file().workspace().cancellation().check();
        misfits.addAll(typing.misfitColumns(batches.next()));
      }
    }
    return misfits;
  }

  @Override
  public AmbiguousNumbers ambiguousNumbers(
      List<ParsedFile<ParsedGrid>> files, FileFlow<ParsedGrid> flow) {
    return GridNumbers.of(
        files.stream().map(ParsedFile::content).toList(), flow.choices(), options);
  }

  // Inferred types hold every value of the files that they were inferred from.
  private static boolean canFail(ParsedFile<ParsedGrid> file, FileFlow<ParsedGrid> flow) {
    return !flow.surveyed().contains(file)
        || flow.choices().stream().anyMatch(ColumnTypes.Choice::given)
        || file.content().surveys().stream().anyMatch(ColumnSurvey::hasFaults);
  }

  private GridTyping typing(ParsedFile<ParsedGrid> file, FileFlow<ParsedGrid> flow) {
    options.glob().requireColumns(file.label(), file.names(), flow.names());
    if (!flow.surveyed().contains(file)) {
      refuseNewCodes(file, flow);
    }
    return new GridTyping(file.content(), flow.schema(), flow.choices(), options);
  }

  /** Refuses a changed file that has codes such as 007 in a column inferred to hold numbers. */
  private static void refuseNewCodes(ParsedFile<ParsedGrid> changed, FileFlow<ParsedGrid> flow) {
    int[] places = GlobOptions.places(changed.names(), flow.names());
    for (int column = 0; column < places.length; column++) {
      ColumnTypes.Choice choice = flow.choices().get(column);
      if (places[column] >= 0 && !choice.given()) {
        try {
          changed
              .content()
              .surveys()
              .get(places[column])
              .texts()
              .refuseCodes(flow.schema().type(column));
        } catch (RowshException e) {
          throw e.within(changed.label() + ", column " + JsLiteral.quote(choice.name()));
        }
      }
    }
  }
}
