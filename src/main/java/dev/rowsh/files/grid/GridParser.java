package dev.rowsh.files.grid;

import dev.rowsh.files.FileOptions;
import dev.rowsh.files.FooterOption;
import dev.rowsh.files.GivenTypes;
import dev.rowsh.files.HeaderOption;
import dev.rowsh.files.SourceFile;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.BackgroundProducer;
import dev.rowsh.runtime.Progress;
import dev.rowsh.runtime.Workspace;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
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
  private final RawStore store = new RawStore();
  private final TreeMap<Integer, ColumnSurvey> surveys = new TreeMap<>();

  // Rows wait here until enough follow them to be sure that they are no footer.
  private final Deque<DataRows> waiting = new ArrayDeque<>();
  private long waitingRows;

  // The last rows kept, to compare a footer with. The last block alone may have just one.
  private final Deque<DataRows> recent = new ArrayDeque<>();
  private @Nullable DataRows last;
  private @Nullable SkippedFooter footer;
  private @Nullable String subtotal;
  private long repeatedHeaders;
  private long firstRepeat;

  private GridParser(Request request, Layout layout, Progress.Task task) {
    this.request = request;
    this.layout = layout;
    this.task = task;
  }

  static ParsedGrid parse(Request request) {
    SourceFile file = request.file();
    Workspace workspace = file.workspace();

    try (Progress.Task task = workspace.progress().start("reading " + file.label());
        Grid grid = request.format().open(file);
        BackgroundProducer<RowBlock> blocks = blocks(grid, file, task::setFraction);
        var unused = workspace.cancellation().onCancel(blocks::close)) {
      GridParser parser = new GridParser(request, grid.layout(), task);
      try {
        Heading heading = parser.consume(blocks);
        return parser.finish(heading, grid.notes());
      } catch (RuntimeException e) {
        parser.store.discard();
        throw e;
      }
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  static BackgroundProducer<RowBlock> blocks(Grid grid, SourceFile file, DoubleConsumer progress) {
    return new BackgroundProducer<>(
        "parse",
        out -> {
          CellWriter cells = new CellWriter(grid.layout().label(), out);
          try {
            grid.read(cells, progress);
          } catch (IOException e) {
            throw file.unreadable(e);
          }
          cells.flush();
        });
  }

  private Heading consume(BackgroundProducer<RowBlock> blocks) {
    HeadingSearch search = new HeadingSearch(layout, request.header(), request.saved(), false);
    Heading heading = null;
    Transposer transposer = null;
    for (RowBlock block = blocks.next(); block != null; block = blocks.next()) {
      if (heading == null || transposer == null) {
        heading = search.next(block);
        if (heading == null) {
          continue;
        }
        transposer = new Transposer(layout, heading.fields(), request.nulls());
      }
      waiting.add(dataRows(block, heading));
      waitingRows += waiting.getLast().count();
      while (!waiting.isEmpty()
          && waitingRows - waiting.getFirst().count() >= request.footer().skip()) {
        waitingRows -= waiting.getFirst().count();
        keep(waiting.removeFirst(), transposer);
      }
    }
    request.file().workspace().cancellation().check();
    if (heading == null || transposer == null) {
      return search.end();
    }
    if (waitingRows > request.footer().skip()) {
      DataRows mixed = waiting.removeFirst();
      int kept = (int) (waitingRows - request.footer().skip());
      keep(mixed.slice(0, kept), transposer);
      waiting.addFirst(mixed.slice(kept, mixed.count()));
    }
    if (waitingRows > 0) {
      footer = new SkippedFooter(request, layout.label(), heading, recent, waiting, store);
    }
    return heading;
  }

  private DataRows dataRows(RowBlock block, Heading heading) {
    return DataRows.of(
        block,
        heading,
        row -> {
          boolean repeat = heading.isRepeatedBy(block, row);
          if (repeat && repeatedHeaders++ == 0) {
            firstRepeat = block.lines[row];
          }
          return repeat;
        });
  }

  private void keep(DataRows rows, Transposer transposer) {
    if (last == null) {
      subtotal = Footers.subtotalNote(rows, layout.label());
    }
    // A block ends with its first very wide row, which must not widen all the rows above it.
    int most = Math.max(1, 2 * RawBatch.MOST_CELLS / Math.max(1, rows.block().width));
    for (int first = 0; first < rows.count(); first += most) {
      keep(transposer.transpose(rows.slice(first, Math.min(rows.count(), first + most))));
      last = rows;
    }
    if (request.footer().skip() > 0 && rows.count() > 0) {
      recent.add(rows);
      if (recent.size() > 2) {
        recent.removeFirst();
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
        column, unused -> new ColumnSurvey(layout instanceof Layout.Lines, request.locale()));
  }

  private ParsedGrid finish(Heading heading, List<String> gridNotes) {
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
    Deque<String> notes = new ArrayDeque<>(heading.notes());
    if (repeatedHeaders > 0) {
      notes.add(
          layout.label()
              + ": skipped "
              + Plural.count(repeatedHeaders, "repeated header")
              + ", first in row "
              + firstRepeat
              + "; {header: N} reads every row below row N");
    }
    if (subtotal != null) {
      notes.add(subtotal);
    }
    if (columns.isEmpty()) {
      notes.add(layout.label() + " is empty");
    } else if (last != null && store.rows() > 1) {
      boolean keyed = store.rows() > 2 && survey(used.first()).cells() == store.rows() - 1;
      String unskipped =
          Footers.note(last, keyed ? used.first() : -1, layout.label(), request.footer().skip());
      if (unskipped != null) {
        notes.add(unskipped);
      }
    }
    RowshException doubt = heading.doubt();
    if (footer != null) {
      notes.add(footer.note());
      doubt = doubt != null || request.footer().force() ? doubt : footer.doubt();
    }
    notes.addAll(gridNotes);
    return new ParsedGrid(
        request.file(),
        layout,
        heading.names(used.isEmpty() ? 0 : used.first(), columns),
        columns,
        columns.stream().map(this::survey).toList(),
        store,
        notes,
        doubt);
  }
}
