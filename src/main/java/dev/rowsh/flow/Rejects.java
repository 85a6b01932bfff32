package dev.rowsh.flow;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.ChainedReader;
import dev.rowsh.data.DataType;
import dev.rowsh.data.FailedRow;
import dev.rowsh.data.Schema;
import dev.rowsh.data.SourceText;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Drafts;
import dev.rowsh.runtime.FileTurns;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.store.BatchStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the failed rows of one load, and writes them to its rejects destination. */
final class Rejects implements AutoCloseable {
  /** A database refuses rows late, so this many are put back in the flow's order at a time. */
  private static final int SORTED_TOGETHER = 8192;

  /** Or fewer, once their characters come to this. */
  private static final int SORTED_LENGTH = 4 * Batch.LENGTH;

  private record Placed(FailedRow row, long goodRowsBefore) {}

  private final Flow flow;
  private final LoadOptions options;
  private final @Nullable Destination destination;
  private final Workspace workspace;
  private final List<Placed> pending = new ArrayList<>();
  private final BatchStore store = new BatchStore();

  /**
   * The columns that are written as text, since a failed row's spelling would be lost otherwise.
   */
  private final Set<String> spelt = new HashSet<>();

  private List<SharedRejects.Share> earlier = List.of();
  private long pendingLength;

  /** The file or sheet that holds the rejects; null for a table or a stream. */
  private @Nullable Resource file;

  private boolean joinsOtherRun;
  private boolean shared;
  private @Nullable FailedRow first;
  private long count;
  private boolean saveTried;

  Rejects(Flow flow, LoadOptions options, Workspace workspace) {
    this.flow = flow;
    this.options = options;
    this.workspace = workspace;
    destination = options.rejects();
  }

  long count() {
    return count;
  }

  /** Refuses a place where the rejects would destroy the load's source or target. */
  void checkPlace(Destination main) {
    Resource place = destination == null ? null : destination.writes();
    if (destination == null || place == null) {
      return;
    }
    Resource mainPlace = main.writes();
    if (mainPlace != null && place.overlaps(mainPlace)) {
      throw new RowshException(
          "a load and its rejects cannot both go to " + main.label(),
          "give the rejects a place of their own");
    }
    boolean sharesWorkbook = mainPlace != null && mainPlace.container().equals(place.container());
    if (!place.isDatabase()
        && !namesSheet(destination.label(), place)
        && Files.exists(content(place))
        && (sharesWorkbook || !holdsRejects(destination))) {
      throw new RowshException(
          "cannot tell which sheet of " + destination.label() + " is for the rejects",
          "name it, as in {rejects: excel("
              + JsLiteral.quote(destination.label())
              + ", 'Rejects')}");
    }
    if (destination.appendsByDefault()) {
      return;
    }
    if (flow.reads().stream().anyMatch(place::overlaps)) {
      throw new RowshException(
          "the rejects would overwrite " + destination.label() + ", which the flow reads",
          "give the rejects a file of their own");
    }
    file = place;
  }

  private static boolean holdsRejects(Destination sheet) {
    try {
      return sheet instanceof Flow old
          && old.current().schema().names().containsAll(List.of("ErrorStep", "ErrorMessage"));
    } catch (RowshException unreadable) {
      return false;
    }
  }

  // The label is as the user wrote it, such as 'book.xlsx Rejects$'.
  private static boolean namesSheet(String label, Resource place) {
    return place.part() == null
        || label.matches("(?isu).* " + Pattern.quote(place.part()) + "\\$?");
  }

  /** Clears a rejects file of earlier runs' rows, so that not even a killed load leaves any. */
  void clearEarlierRun() {
    if (destination == null || file == null) {
      return;
    }
    if (Files.isRegularFile(content(file))) {
      earlier = sharing().in(file);
      write(destination);
    } else {
      sharing().keep(file, List.of());
    }
  }

  private Path content(Resource place) {
    return Drafts.of(workspace).current(Path.of(place.container()));
  }

  /** The open transaction on the rejects' file, whose rollback takes them back too. */
  private Drafts.@Nullable Draft draft() {
    return file == null ? null : Drafts.of(workspace).find(Path.of(file.container()));
  }

  private SharedRejects sharing() {
    return workspace.shared(SharedRejects.class, () -> new SharedRejects(workspace));
  }

  /** Leaves the rows of a committed load for later loads with the same rejects file to keep. */
  void share() {
    Resource place = file;
    if (destination == null || place == null || workspace.isDryRun()) {
      return;
    }
    if (joinsOtherRun) {
      workspace.note(
          destination.label()
              + " also keeps what another process wrote there during this run; delete it to start afresh");
      return;
    }
    if (!earlier.isEmpty()) {
      long rows = earlier.stream().mapToLong(share -> share.rows().failedRows()).sum();
      workspace.note(
          destination.label()
              + " also keeps "
              + Plural.count(rows, "row")
              + " rejected earlier in this session; delete it to start afresh");
    }
    if (count > 0) {
      sharing().keep(place, shares());
      shared = true;
      Drafts.Draft draft = draft();
      if (draft != null) {
        draft.undo().add(() -> sharing().keep(place, earlier));
      }
    }
  }

  /**
   * What to run if a transaction takes the load back, so that a second try does not find its rows
   * there already. The session keeps it, so it must not hold on to the flow.
   */
  Runnable withdrawal() {
    if (!shared) {
      return () -> {};
    }
    SharedRejects sharing = sharing();
    BatchStore rows = store;
    return () -> sharing.withdraw(rows);
  }

  private List<SharedRejects.Share> shares() {
    if (count == 0 && !earlier.isEmpty()) {
      return earlier;
    }
    List<Schema> schemas =
        Stream.concat(flow.failedSchemas().stream(), Stream.of(flow.schema()))
            .map(schema -> asText(schema, spelt::contains))
            .toList();
    return Stream.concat(earlier.stream(), Stream.of(new SharedRejects.Share(schemas, store)))
        .toList();
  }

  /** Takes a failed row, or fails the load if it has nowhere to go. */
  void add(FailedRow row, long goodRowsBefore) {
    if (destination == null) {
      throw RowFailures.stop(
          row,
          "nothing was loaded: see every problem with .check(destination), or set failed rows aside with {rejects: csv('rejects.csv')}");
    }
    if (count++ == 0) {
      first = row;
    }
    for (int i = 0; i < row.spellings().size() && !(destination instanceof KeptRejects); i++) {
      String spelling = row.spellings().get(i);
      if (spelling != null && !SourceText.isPlain(spelling.toCharArray(), 0, spelling.length())) {
        spelt.add(row.names().get(i));
      }
    }
    pending.add(new Placed(row, goodRowsBefore));
    pendingLength += row.length();
    if (pending.size() == SORTED_TOGETHER || pendingLength >= SORTED_LENGTH) {
      flush();
    }
    Long most = options.maxRejects();
    if (most != null && count > most) {
      throw tooMany("more than " + Plural.count(most, "row") + " failed (maxRejects)");
    }
  }

  void requireFewerThan(long read) {
    if (count > 0 && count == read && !(destination instanceof KeptRejects)) {
      throw tooMany("every row was rejected (" + Plural.count(count, "row") + ")");
    }
  }

  private RowshException tooMany(String what) {
    FailedRow example = Objects.requireNonNull(first);
    return RowshException.inData(
        what + ", so nothing was loaded\nthe first: " + example.describe(),
        example.problem().fix());
  }

  void save() {
    if (destination != null) {
      saveTried = true;
      write(destination);
    }
  }

  /**
   * Leaves the rows that failed so far in a rejects file; returns the load's failure, to be thrown.
   */
  RowshException saveAfter(RowshException failure) {
    if (destination == null
        || destination.appendsByDefault()
        || draft() != null
        || saveTried
        || count == 0
        || workspace.isDryRun()
        || workspace.cancellation().isCancelled()) {
      return failure;
    }
    String outcome;
    try {
      save();
      outcome =
          destination.label() + " holds the " + Plural.count(count, "row") + " that had failed";
    } catch (RowshException e) {
      outcome = e.getMessage();
    }
    return new RowshException(
        failure.kind(), failure.getMessage() + "\n" + outcome, failure.fix(), failure);
  }

  private void flush() {
    pending.sort(Comparator.comparingLong(Placed::goodRowsBefore));
    store.append(
        new Batch(
            List.of(),
            new long[0],
            pending.stream().map(placed -> placed.row().after(0)).toList()));
    pending.clear();
    pendingLength = 0;
  }

  private void write(Destination to) {
    flush();
    Path path = file == null || workspace.isDryRun() ? null : Path.of(file.container());
    if (path == null || (Files.exists(path) && !Files.isRegularFile(path))) {
      load(to, null);
      return;
    }
    try (FileTurns.Turn turn = FileTurns.of(workspace).take(path, to.label())) {
      // Another run's rejects are not at hand to write again, so the file can only be added to.
      joinsOtherRun = turn.isWrittenByOthers();
      if (!joinsOtherRun) {
        load(to, null);
      } else if (count > 0) {
        earlier = List.of();
        load(to, LoadOptions.Mode.APPEND);
      }
    } catch (IOException e) {
      throw new RowshException(
              "cannot keep the rejects in " + to.label() + ": " + e.getMessage(),
              "check the path and its permissions",
              e)
          .blame(to.category());
    }
  }

  private void load(Destination to, LoadOptions.@Nullable Mode mode) {
    boolean isTable = to.appendsByDefault() && to.writes() != null;
    Flow failed = new FailedRows(shares(), isTable);
    try {
      Load.runQuietly(
          Masked.causes(ErrorOutput.of(failed), workspace),
          to,
          LoadOptions.of(mode, LoadOptions.Formulas.ESCAPE),
          workspace);
    } catch (RowshException e) {
      RowshException failure = e.within("cannot keep the rejects in " + to.label());
      if (workspace.cancellation().isCancelled() || !(isTable || joinsOtherRun)) {
        throw failure;
      }
      throw new RowshException(
          failure.kind(),
          Objects.requireNonNull(failure.getMessage()),
          isTable
              ? "a rejects table needs the flow's columns as text, and those of errors(); rowsh creates one that is missing"
              : "another process has written that file during this run: give this load a rejects file of its own",
          e);
    }
  }

  private static Schema asText(Schema schema, Predicate<String> names) {
    return new Schema(
        schema.columns().stream()
            .map(column -> names.test(column.name()) ? column.withType(DataType.NTEXT) : column)
            .toList());
  }

  @Override
  public void close() {
    if (!shared) {
      store.close();
    }
  }

  /**
   * A flow with nothing but the failed rows of some loads.
   *
   * @param allText for a table, which must also hold the bad values of later runs
   */
  private record FailedRows(List<SharedRejects.Share> shares, boolean allText) implements Flow {
    @Override
    public Schema schema() {
      return Schema.of();
    }

    @Override
    public List<Schema> failedSchemas() {
      return shares.stream()
          .flatMap(share -> share.schemas().stream())
          .map(schema -> Rejects.asText(schema, name -> allText))
          .distinct()
          .toList();
    }

    @Override
    public BatchReader open(int batchRows) {
      return new ChainedReader<>(shares, share -> share.rows().read());
    }
  }
}
