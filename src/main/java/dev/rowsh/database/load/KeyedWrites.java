package dev.rowsh.database.load;

import dev.rowsh.data.Batch;
import dev.rowsh.data.DataType;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.Vector;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.session.DatabaseSession;
import dev.rowsh.database.spi.BoundSql;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.database.spi.Triggers;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.store.BatchStore;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The statements of a load by key. All the staged rows are merged at once; only if the database
 * refuses that are the changed rows sent again in chunks, to find those at fault.
 */
final class KeyedWrites {
  /** From this many rows on, a copy of the table may pay for itself. */
  private static final int MANY_ROWS = 20_000;

  private final LoadRequest load;
  private final DatabaseHandle handle;
  private final LoadPlan plan;
  private final RowConverter converter;
  private final ConstraintCheck check;
  private final BatchStore rows;
  private final TableChanges changes;
  private final @Nullable MissingRows missing;

  /** Stands in for a table that a dry run has not created. */
  private final @Nullable Staging standIn;

  private final Staging chunk;
  private final BitSet changed = new BitSet();
  private final BitSet followed = new BitSet();
  private boolean started;
  private long staged;

  KeyedWrites(
      LoadRequest load,
      LoadPlan plan,
      RowConverter converter,
      ConstraintCheck check,
      BatchStore rows,
      @Nullable FailedKeys failed,
      Triggers triggers) {
    this.load = load;
    this.plan = plan;
    this.converter = converter;
    this.check = check;
    this.rows = rows;
    handle = load.handle();
    boolean isThere = !plan.isNew() && handle.dryRun().created(plan.table().name()) == null;
    standIn = isThere || load.writes() ? null : new Staging(handle, plan.table().columns(), false);
    TableName target = standIn == null ? plan.table().name() : standIn.name();
    Versioning history =
        plan.mode() == LoadOptions.Mode.SCD2 ? new Versioning(handle, plan, target, isThere) : null;
    changes =
        history == null
            ? new RowChanges(handle, plan, target)
            : new VersionChanges(handle, plan, target, history, triggers);
    missing =
        failed == null || !isThere ? null : new MissingRows(load, plan, rows, failed, history);
    List<TableColumn> columns = new ArrayList<>(plan.columns());
    columns.add(handle.dialect().newColumn(TableChanges.FOLLOWED, DataType.I8, false));
    chunk = Staging.numbered(handle, columns, plan.options().bulk());
  }

  /** Compares the staged rows with the table, and reports those that cannot be loaded. */
  void compare(Refusals refusals) {
    handle.run(this::create);
    if (rows.rows() >= MANY_ROWS && standIn == null) {
      handle.run(changes::preferCopy);
    }
    List<ConstraintQueries.Query> tests =
        handle.call(jdbc -> changes.judge(jdbc, check.staging(), false));
    boolean knowsRows = load.writes() || !handle.dryRun().isTouched(plan.table().name());
    check.run(knowsRows ? tests : List.of(), true);
    staged = handle.countRows(check.staging());
    for (int i = 0; staged < rows.rows() && i < rows.batches(); i++) {
      check.passed(rows.batch(i), refusals);
    }
    handle.run(jdbc -> changes.find(jdbc, check.staging()));
    handle.run(jdbc -> read(jdbc, changes.numbers(), row -> changed.set(row.getInt(1))));
    if (missing != null && knowsRows) {
      if (changes.count() + missing.count() > 0) {
        missing.requireLatest();
      }
      missing.check();
    }
  }

  private void create(JdbcRunner jdbc) throws SQLException {
    if (standIn != null) {
      standIn.createEmpty(jdbc);
    }
    changes.create(jdbc);
    if (missing != null) {
      missing.find(jdbc);
    }
  }

  TracedWrites.Counts expected() {
    return changes.expected(staged);
  }

  long missing() {
    return missing == null ? 0 : missing.count();
  }

  /** Runs before the first row is written, and again if the transaction is lost. */
  void start(JdbcRunner jdbc) throws SQLException {
    if (started) {
      create(jdbc);
    }
    started = true;
    chunk.create(jdbc);
    if (missing != null && !missing.goesLast()) {
      missing.apply(jdbc);
    }
  }

  /** Writes the rows that passed. */
  TracedWrites.Counts write(TracedWrites traced, RowCountAudit audit) {
    // A refusal may take the temporary tables with it, so what tracing needs is read first.
    String order = changes.turns(check.staging());
    int[] turns = new int[order == null ? 0 : Math.toIntExact(converter.rows())];
    if (order != null) {
      handle.run(
          jdbc ->
              read(
                  jdbc,
                  order,
                  row -> {
                    turns[row.getInt(1)] = row.getInt(2);
                    followed.set(row.getInt(1), row.getInt(2) < row.getInt(3));
                  }));
    }
    DatabaseSession.Work<TracedWrites.Counts> all = jdbc -> changes.write(jdbc, staged, audit);
    Optional<TracedWrites.Counts> written =
        handle.call(jdbc -> Optional.ofNullable(traced.tryAtOnce(jdbc, changes.count(), all)));
    if (written.isPresent()) {
      return written.get();
    }
    long left = staged - (order == null ? changes.count() : staged);
    boolean compares = plan.mode() != LoadOptions.Mode.INSERT_MISSING;
    sendInTurns(
        order == null ? number -> changed.get(number) ? 1 : 0 : number -> turns[number], traced);
    return traced.finish().plus(new TracedWrites.Counts(left, left, 0, 0, compares ? left : 0, 0));
  }

  private interface RowAction {
    void accept(ResultSet row) throws SQLException;
  }

  private void read(JdbcRunner jdbc, String query, RowAction action) throws SQLException {
    try (Statement statement = jdbc.connection().createStatement()) {
      statement.setFetchSize(Batch.ROWS);
      jdbc.run(
          statement,
          () -> {
            ResultSet result = statement.executeQuery(query);
            while (result.next()) {
              action.accept(result);
            }
            return true;
          });
    }
    handle.dialect().confirmEnd(jdbc, new BoundSql(query, List.of()));
  }

  /** Sends each key's first row, then its second, and so on. A turn of 0 leaves a row out. */
  private void sendInTurns(IntUnaryOperator turns, TracedWrites traced) {
    Map<Integer, List<Integer>> pieces = new TreeMap<>();
    try (BatchStore store = new BatchStore()) {
      for (int i = 0; i < rows.batches(); i++) {
        Batch batch = rows.batch(i);
        LongVector numbers = converter.numbers(batch);
        IntStream.range(0, batch.size())
            .boxed()
            .collect(Collectors.groupingBy(row -> turns.applyAsInt((int) numbers.getLong(row))))
            .forEach(
                (turn, own) -> {
                  if (turn > 0) {
                    pieces.computeIfAbsent(turn, first -> new ArrayList<>()).add(store.batches());
                    store.append(
                        batch.take(own.stream().mapToInt(row -> row).toArray(), own.size()));
                  }
                });
      }
      for (List<Integer> turn : pieces.values()) {
        handle.workspace().cancellation().check();
        turn.forEach(piece -> traced.add(store.batch(piece)));
      }
    }
  }

  /** Merges one chunk of converted rows. */
  TracedWrites.Counts write(JdbcRunner jdbc, List<Batch> converted, RowCountAudit audit)
      throws SQLException {
    chunk.replace(jdbc, converted.stream().map(this::toStage).toList());
    changes.judge(jdbc, chunk.name(), true);
    changes.find(jdbc, chunk.name());
    return changes.write(jdbc, converted.stream().mapToInt(Batch::size).sum(), audit);
  }

  private Batch toStage(Batch converted) {
    LongVector numbers = converter.numbers(converted);
    LongVector flags = new LongVector(DataType.I8, converted.size());
    for (int row = 0; row < converted.size(); row++) {
      flags.setLong(row, followed.get((int) numbers.getLong(row)) ? 1 : 0);
    }
    List<Vector> columns = new ArrayList<>(converter.loaded(converted).columns());
    columns.addAll(List.of(flags, numbers));
    return converted.withColumns(columns);
  }

  /** Whether a row that has not failed counts as loaded, if the table has its key afterwards. */
  boolean loads(int number) {
    return plan.mode() == LoadOptions.Mode.INSERT_MISSING
        ? changed.get(number)
        : !check.isLeftOut(LoadTally.DUPLICATES, number)
            && !check.isLeftOut(LoadTally.SKIPPED, number);
  }

  /**
   * The query of each staged row's number, and these columns of its row in the table, as it is or
   * would be.
   */
  String stored(TableName keys, List<String> columns) {
    return load.writes() ? changes.stored(keys, columns) : changes.predicted(keys, columns);
  }

  /** Whether a row differs from the table. */
  boolean changes(int number) {
    return changed.get(number);
  }

  /** What is left to do after the last row. */
  void finish(JdbcRunner jdbc) throws SQLException {
    if (missing != null && missing.goesLast()) {
      missing.apply(jdbc);
    }
  }

  void stop() throws SQLException {
    chunk.closeWriter();
  }
}
