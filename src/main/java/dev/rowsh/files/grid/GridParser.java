package dev.rowsh.files.grid;

import dev.rowsh.files.FileOptions;
import dev.rowsh.files.FooterOption;
import dev.rowsh.files.GivenTypes;
import dev.rowsh.files.HeaderOption;
import dev.rowsh.files.SourceFile;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.BackgroundProducer;
import dev.rowsh.runtime.Progress;
import dev.rowsh.runtime.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a grid once: one thread parses, while the caller's surveys the cells and keeps them. */
final class GridParser {
  /**
   * All that decides what a parse gives, but for the file's content.
   *
   * @param saved the columns that a saved script lists, for each shape of file that it read
   */
  record Request(
      SourceFile file,
      GridFormat format,
      HeaderOption header,
      List<Set<String>> saved,
      FooterOption footer,
      List<String> nulls,
      @Nullable Locale locale) {
    static Request of(SourceFile file, GridFormat format, FileOptions options) {
      List<Set<String>> saved =
          Stream.concat(Stream.of(options.types()), options.types().shapes().stream())
              .filter(GivenTypes::complete)
              .map(types -> Set.copyOf(types.specs().keySet()))
              .toList();
      return new Request(
          file,
          format,
          options.header(),
          saved,
          options.footer(),
          options.nulls(),
          options.step().locale());
    }
  }

  private final Request request;
  private final Layout layout;
  private final Progress.Task task;
  private RawStore store = new RawStore();
  private final TreeMap<Integer, ColumnSurvey> surveys = new TreeMap<>();

  private final Totals totals;
  private @Nullable TableEnd end;
  private @Nullable LaterHeaders later;

  private GridParser(Request request, Layout layout, Progress.Task task) {
    this.request = request;
    this.layout = layout;
    this.task = task;
    totals =
        new Totals(
            request.footer().totals(),
            layout.label(),
            store,
            request.file().workspace().cancellation());
  }

  static ParsedGrid parse(Request request) {
    SourceFile file = request.file();
    Workspace workspace = file.workspace();

    try (Progress.Task task = workspace.progress().start("reading " + file.label());
        Grid grid = request.format().open(file);
        BackgroundProducer<RowBlock> blocks =
            blocks(grid, file, request.header(), task::setFraction);
        var unused = workspace.cancellation().onCancel(blocks::close)) {
      GridParser parser = new GridParser(request, grid.layout(), task);
      try {
        Heading heading = parser.consume(blocks);
        return parser.finish(heading, grid);
      } catch (RuntimeException e) {
        parser.store.discard();
        throw e;
      }
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  static BackgroundProducer<RowBlock> blocks(
      Grid grid, SourceFile file, HeaderOption header, DoubleConsumer progress) {
    return new BackgroundProducer<>(
        "parse",
        out -> {
          try {
            // Finding the merged cells takes a pass of its own, which only joined rows need.
            Map<Long, BitSet> ends =
                header.rows().size() > 1 ? grid.mergeEnds(header.rows()) : Map.of();
            CellWriter cells =
                new CellWriter(
                    grid.layout().label(),
                    block -> {
                      block.mergeEnds = ends;
                      out.accept(block);
                    });
            grid.read(cells, progress);
            cells.flush();
          } catch (IOException e) {
            throw file.unreadable(e);
          }
        });
  }

  private Heading consume(BackgroundProducer<RowBlock> blocks) {
    HeadingSearch search = new HeadingSearch(layout, request.header(), request.saved(), false);
    Heading heading = null;
    for (RowBlock block = blocks.next(); block != null; block = blocks.next()) {
      heading = heading != null ? heading : search.next(block);
      if (heading != null) {
        end = end != null ? end : tableEnd(heading.fields());
        later = later != null ? later : new LaterHeaders(layout.label(), request.header(), heading);
        end.add(later.dataRows(block));
      }
    }
    request.file().workspace().cancellation().check();
    if (heading == null || end == null) {
      return search.end();
    }
    end.finish();
    return heading;
  }

  private TableEnd tableEnd(int fields) {
    Transposer transposer = new Transposer(layout, fields, request.nulls());
    return new TableEnd(
        request, layout.label(), fields, totals, (rows, ends) -> keep(rows, ends, transposer));
  }

  private void keep(DataRows rows, boolean ends, Transposer transposer) {
    // A block ends with its first very wide row, which must not widen all the rows above it.
    int most = Math.max(1, 2 * RawBatch.MOST_CELLS / Math.max(1, rows.block().width));
    for (int first = 0; first < rows.count(); first += most) {
      int next = Math.min(rows.count(), first + most);
      RawBatch data =
          totals.filter(
              transposer.transpose(rows.slice(first, next)), ends && next == rows.count());
      if (data.size() > 0) {
        keep(data);
      }
    }
  }

  private void keep(RawBatch batch) {
    // A line that does not fit may have its values in the wrong columns, so it has no say.
    int[] fitting =
        batch.misfits().isEmpty()
            ? null
            : IntStream.range(0, batch.size())
                .map(row -> batch.misfits().containsKey(row) ? -1 : row)
                .toArray();
    for (RawBatch.Layer layer : batch.layers()) {
      survey(layer.column())
          .add(
              layer.kind(),
              fitting == null ? layer.values() : layer.values().take(fitting, fitting.length));
    }
    store.append(batch);
    task.addRows(batch.size());
  }

  private ColumnSurvey survey(int column) {
    return surveys.computeIfAbsent(
        column, unused -> new ColumnSurvey(layout.untyped(), request.locale()));
  }

  // The subtotals have no say in the types, so the rest is surveyed again.
  private void keepOnlyItems(Outline outline) {
    RawStore all = store;
    store = new RawStore();
    surveys.clear();
    try {
      outline.passItems(this::keep);
    } finally {
      all.discard();
    }
  }

  private ParsedGrid finish(Heading heading, Grid grid) {
    List<String> totalsNotes = totals.notes();
    Outline outline = totals.finish();
    if (outline != null) {
      totalsNotes.add(layout.label() + ": skipped " + outline.shown());
      keepOnlyItems(outline);
    }
    // Outer columns with neither a name nor a value are margins, unless the user drew the bounds.
    TreeSet<Integer> used = new TreeSet<>(heading.titles().keySet());
    surveys.forEach(
        (column, survey) -> {
          if (survey.cells() > 0) {
            used.add(column);
          }
        });
    if (layout instanceof Layout.Cells cells && cells.width() > 0) {
      used.addAll(List.of(cells.firstColumn(), cells.firstColumn() + cells.width() - 1));
    } else if (heading.fields() > 0
        && (!request.header().present() || heading.titles().isEmpty())) {
      used.addAll(List.of(0, heading.fields() - 1));
    }
    List<Integer> columns =
        used.isEmpty()
            ? List.of()
            : IntStream.rangeClosed(used.first(), used.last()).boxed().toList();
    List<String> notes = new ArrayList<>(heading.notes());
    RowshException doubt = null;
    if (later != null) {
      notes.addAll(later.notes(request.footer().skip()));
      doubt = later.doubt(request.footer().skip());
    }
    if (columns.isEmpty()) {
      notes.add(layout.label() + " is empty");
    }
    notes.addAll(totalsNotes);
    if (end != null) {
      notes.addAll(end.notes());
      doubt = doubt != null ? doubt : end.doubt();
    }
    doubt = doubt != null ? doubt : totals.doubt();
    notes.addAll(grid.notes());
    return new ParsedGrid(
        request.file(),
        layout,
        heading.names(used.isEmpty() ? 0 : used.first(), columns),
        columns,
        columns.stream().map(this::survey).toList(),
        store,
        grid.rowsBelow(),
        notes,
        new HashSet<>(),
        doubt);
  }
}
