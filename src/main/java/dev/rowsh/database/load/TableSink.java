package dev.rowsh.database.load;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Column;
import dev.rowsh.data.FailedRow;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.session.Transaction;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.database.spi.Triggers;
import dev.rowsh.flow.Findings;
import dev.rowsh.flow.FittedColumns;
import dev.rowsh.flow.LoadCounts;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.flow.Sink;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.CancelledException;
import dev.rowsh.runtime.Progress;
import dev.rowsh.store.BatchStore;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One load into a table, or the check of one. Rows go straight to the database if they can; they
 * are kept until the flow has ended if they must be checked first, or come from that database.
 */
public final class TableSink implements Sink {
  private static final int MERGED_TOGETHER = 32_768;

  private final LoadRequest load;
  private final DatabaseHandle handle;
  private final LoadPlan plan;
  private final RowConverter converter;
  private final @Nullable Findings findings;
  private final LoadStrategy strategy;
  private final @Nullable BatchStore kept;
  private Consumer<FailedRow> refused = row -> {};
  private final Refusals refusals;
  private final @Nullable FailedKeys failedKeys;
  private final @Nullable ReturnedRows returned;
  private @Nullable KeyedWrites keyed;
  private @Nullable Transaction transaction;
  private @Nullable TableWrites statements;
  private @Nullable TracedWrites traced;
  private @Nullable Triggers triggers;
  private boolean created;

  private TableSink(LoadRequest load, LoadPlan plan, boolean nested) {
    this.load = load;
    this.plan = plan;
    handle = load.handle();
    findings = load.findings();
    converter =
        new RowConverter(
            plan, load.flow(), handle.dialect(), new NullDefaults(load, plan), findings);
    refusals = new Refusals(plan, handle.syntax(), converter, findings, row -> refused.accept(row));
    strategy = LoadStrategy.choose(load, plan, nested);
    kept = strategy.keepsRows() ? new BatchStore() : null;
    failedKeys =
        strategy.checksKey() && plan.options().missing() != null
            ? new FailedKeys(plan, load.flow(), converter)
            : null;
    returned =
        plan.options().isGiven(LoadOptions.RETURNING)
            ? new ReturnedRows(load, plan, converter, triggers())
            : null;
  }

  /** Plans a load or a check. */
  public static Sink open(LoadRequest load) {
    DatabaseHandle handle = load.handle();
    TableName name = load.name();
    if (load.options().isGiven(LoadOptions.FORMULAS)) {
      throw new RowshException("the option 'formulas' does not apply to a table", "leave it out");
    }
    LoadPlanner planner = new LoadPlanner(load);
    boolean nested = handle.session().inTransaction();
    TableInfo table = handle.describe(name);
    Transaction creating = null;
    if (table == null
        && load.options().mode() != LoadOptions.Mode.UPDATE
        && NewTables.check(load)
        && load.writes()
        && handle.dialect().locksLoads()) {
      // Wrong options are refused before a database file is made.
      planner.forNew();
      creating = begin(handle, name, false);
    }
    try {
      // Another load may have created the table since that first look, with or without a wait.
      TableInfo current = table == null ? handle.describe(name) : table;
      TableSink sink = new TableSink(load, planner.plan(current), nested);
      sink.transaction = creating;
      return sink;
    } catch (RuntimeException e) {
      if (creating != null) {
        creating.close();
      }
      throw e;
    }
  }

  /** Begins a transaction, once no other load depends on the table's rows. */
  private static Transaction begin(DatabaseHandle handle, TableName table, boolean empties) {
    Transaction transaction = handle.session().beginWriting();
    try {
      transaction.hold(
          handle.timeoutSeconds(),
          jdbc -> handle.dialect().lockForLoad(jdbc, table, empties, transaction.isOutermost()));
    } catch (CancelledException e) {
      throw e;
    } catch (RowshException e) {
      throw new RowshException(
          "while waiting to load " + JsLiteral.quote(table.toString()) + ": " + e.getMessage(),
          e.fix(),
          e);
    }
    return transaction;
  }

  @Override
  public FittedColumns convert(Batch batch) {
    // The plan of a flow without columns can have those of a key.
    return batch.columns().isEmpty() ? Sink.super.convert(batch) : converter.values(batch);
  }

  @Override
  public void write(Batch batch, FittedColumns values, Consumer<FailedRow> refusedRows) {
    refused = refusedRows;
    if (load.flow().schema().size() == 0) {
      throw new RowshException("the rows have no columns to load into " + plan.label());
    }
    long firstNumber = converter.rows();
    Batch converted = converter.convert(batch, values, refusedRows);
    if (failedKeys != null) {
      failedKeys.addUnconverted(batch, values, converted, firstNumber);
    }
    if (kept != null) {
      kept.append(converted);
    } else {
      writing().add(converted);
    }
  }

  @Override
  public void failedEarlier(FailedRow row) {
    if (failedKeys != null) {
      failedKeys.addEarlier(row);
    }
  }

  private Transaction transaction() {
    if (transaction == null) {
      boolean onlyAdds = plan.mode() == LoadOptions.Mode.APPEND && triggers().equals(Triggers.NONE);
      transaction =
          !strategy.writes()
              ? handle.session().begin()
              : onlyAdds
                  ? handle.session().beginWriting()
                  : begin(handle, plan.table().name(), plan.empties());
    }
    return transaction;
  }

  private Triggers triggers() {
    if (triggers == null) {
      triggers =
          plan.isNew() || !strategy.writes()
              ? Triggers.NONE
              : handle.call(jdbc -> handle.dialect().catalog().triggers(jdbc, plan.table().name()));
    }
    return triggers;
  }

  private TracedWrites writing() {
    if (traced == null) {
      Transaction open = transaction();
      createIfNew();
      statements = new TableWrites(handle, plan, converter, triggers(), keyed, returned);
      int chunkRows = plan.key().isEmpty() ? handle.dialect().chunkRows() : MERGED_TOGETHER;
      traced = new TracedWrites(handle, open, statements, refusals, chunkRows);
      if (plan.table().refersToItself()) {
        traced.retryRefusals();
      }
    }
    return traced;
  }

  private void createIfNew() {
    if (plan.isNew() && !created) {
      Transaction open = transaction();
      handle.run(jdbc -> createTable(jdbc, open));
      created = true;
    }
  }

  /** It takes another connection if creating a table would commit the user's transaction. */
  private void createTable(JdbcRunner jdbc, Transaction open) throws SQLException {
    String create = plan.createTable(handle.sql());
    if (open.isOutermost() || !handle.dialect().commitsOnDdl()) {
      jdbc.execute(create);
      return;
    }
    try (Connection aside = handle.session().connector().open()) {
      new JdbcRunner(aside, jdbc.cancellation(), jdbc.timeoutSeconds()).execute(create);
    }
  }

  @Override
  public LoadCounts prepare(Consumer<FailedRow> refusedRows) {
    refused = refusedRows;
    ConstraintCheck check = checkConstraints();
    String activity = (strategy.writes() ? "writing " : "checking ") + plan.label();
    TracedWrites.Counts done;
    try (Progress.Task task = handle.workspace().progress().start(activity)) {
      done =
          check != null && kept != null && !plan.key().isEmpty()
              ? merge(check, kept)
              : append(check, task);
    }
    LoadTally tally = new LoadTally(plan, converter, check);
    long missing = keyed == null ? 0 : keyed.missing();
    LoadCounts counts;
    if (strategy.writes()) {
      TableWrites table = Objects.requireNonNull(statements);
      counts =
          tally.of(done, handle.call(jdbc -> table.finish(jdbc, done)), table.deleted(), missing);
    } else {
      boolean replaces =
          strategy.checksAll() && findings == null && plan.mode() == LoadOptions.Mode.REPLACE;
      counts = tally.predicted(done, replaces ? handle.countRows(plan.table().name()) : 0, missing);
    }
    if (returned != null && findings == null) {
      if (keyed != null && kept != null) {
        returned.lookUp(kept, keyed);
      }
      counts.withRows(returned.flow());
    }
    return counts;
  }

  private TracedWrites.Counts append(@Nullable ConstraintCheck check, Progress.Task task) {
    long passed = 0;
    for (int i = 0; kept != null && i < kept.batches(); i++) {
      handle.workspace().cancellation().check();
      Batch batch = check == null ? kept.batch(i) : check.passed(kept.batch(i), refusals);
      passed += batch.size();
      if (strategy.writes()) {
        writing().add(batch);
      } else if (returned != null && findings == null) {
        returned.pretend(batch);
      }
      task.addRows(batch.size());
      task.setFraction((i + 1.0) / kept.batches());
    }
    return strategy.writes() ? writing().finish() : new TracedWrites.Counts(passed, 0, passed, 0);
  }

  private TracedWrites.Counts merge(ConstraintCheck check, BatchStore rows) {
    if (strategy.writes()) {
      createIfNew();
      if (plan.options().tableLock()) {
        handle.run(jdbc -> handle.dialect().lock(jdbc, plan.table().name()));
      }
    }
    keyed = new KeyedWrites(load, plan, converter, check, rows, failedKeys, triggers());
    keyed.compare(refusals);
    return strategy.writes()
        ? keyed.write(writing(), Objects.requireNonNull(statements).audit())
        : keyed.expected();
  }

  private @Nullable ConstraintCheck checkConstraints() {
    if (kept == null
        || !(strategy.checksKey() || strategy.checksAll() || strategy.checksDeferred())) {
      return null;
    }
    Transaction open = transaction();
    requireMatchableKey(kept);
    ConstraintCheck check =
        new ConstraintCheck(
            handle,
            plan,
            converter,
            !plan.key().isEmpty() || strategy.checksAll() || strategy.checksDeferred());
    try (TracedWrites staging =
        new TracedWrites(handle, open, check, refusals, handle.dialect().chunkRows())) {
      for (int i = 0; i < kept.batches(); i++) {
        staging.add(kept.batch(i));
      }
      staging.finish();
    }
    check.run(strategy.tests(check.queries()), !plan.key().isEmpty());
    return check;
  }

  private void requireMatchableKey(BatchStore rows) {
    TableName table = plan.table().name();
    if (plan.isNew() || handle.dryRun().created(table) != null) {
      return;
    }
    for (String key : plan.key().stream().filter(plan.names()::contains).toList()) {
      int index = plan.names().indexOf(key);
      Column source = plan.sourceOf(key);
      if (StoredSpellings.appliesTo(source.type())
          && converter.takesSpelling(source, plan.columns().get(index))) {
        StoredSpellings stored = new StoredSpellings(handle, table, key, source);
        for (int i = 0; i < rows.batches(); i++) {
          stored.requireMatchable(converter.unconverted(rows.batch(i), index));
        }
      }
    }
  }

  @Override
  public void commit() {
    if (strategy.writes()) {
      Objects.requireNonNull(traced).close();
      transaction().commit();
      created = false;
    } else {
      handle.dryRun().touch(plan.table().name().name());
      if (plan.isNew()) {
        handle.dryRun().create(plan.table());
      }
    }
  }

  @Override
  public void close() {
    if (traced != null) {
      traced.close();
    }
    if (created && handle.dialect().commitsOnDdl()) {
      handle.session().dropAfterwards(plan.table().name());
    }
    if (transaction != null) {
      if (!strategy.writes()) {
        transaction.endReading();
      }
      transaction.close();
    }
    if (kept != null) {
      kept.close();
    }
    if (failedKeys != null) {
      failedKeys.close();
    }
  }
}
