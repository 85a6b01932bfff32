package dev.rowsh.database.load;

import dev.rowsh.data.Batch;
import dev.rowsh.data.FailedRow;
import dev.rowsh.data.Schema;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.session.Transaction;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.database.spi.Triggers;
import dev.rowsh.flow.ColumnMatch;
import dev.rowsh.flow.Findings;
import dev.rowsh.flow.FittedColumns;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.flow.Sink;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Progress;
import dev.rowsh.store.BatchStore;
import java.sql.Connection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One load into a table, or the check of one. Rows go straight to the database if they can; they
 * are kept until the flow has ended if they must be screened first, or come from that database.
 */
public final class TableSink implements Sink {
  private static final int MERGED_TOGETHER = 32_768;

  private final DatabaseHandle link;
  private final LoadPlan plan;
  private final RowConverter converter;
  private final @Nullable Findings findings;
  private final Route route;
  private final @Nullable BatchStore kept;
  private Consumer<FailedRow> refused = row -> {};
  private final Refusals refusals;
  private @Nullable Transaction transaction;
  private @Nullable TableWrites statements;
  private @Nullable TracedWrites traced;
  private @Nullable Triggers triggers;
  private boolean created;

  private TableSink(
      DatabaseHandle link, LoadPlan plan, Flow flow, @Nullable Findings findings, boolean nested) {
    this.link = link;
    this.plan = plan;
    this.findings = findings;
    converter = new RowConverter(plan, link.dialect(), findings);
    refusals =
        new Refusals(
            plan, link.dialect().syntax(), converter, findings, row -> refused.accept(row));
    route = Route.choose(link, plan, flow, findings != null, nested);
    kept = route.keepsRows() ? new BatchStore() : null;
  }

  /** Plans a load or, given {@code findings}, a check. */
  public static Sink open(
      DatabaseHandle link,
      TableName name,
      String label,
      Flow flow,
      LoadOptions options,
      @Nullable Findings findings) {
    if (options.given().contains("formulas")) {
      throw new RowshException("the option 'formulas' does not apply to a table", "leave it out");
    }
    Schema schema = flow.schema();
    boolean nested = link.session().inTransaction();
    TableInfo table = link.describe(name);
    Transaction creating = null;
    if (table == null
        && options.mode() != LoadOptions.Mode.UPDATE
        && NewTables.check(link, name, label, options, findings)
        && findings == null
        && !link.skipsWrites()
        && link.dialect().queuesLoads()) {
      // Wrong options are refused before a database file is made.
      LoadPlan.forNew(link.dialect(), name, label, schema, options);
      creating = begin(link, name, false);
    }
    try {
      // Another load may have created the table while this one waited.
      TableInfo current = creating == null ? table : link.describe(name);
      LoadPlan plan = plan(link, current, name, label, schema, options, findings);
      TableSink sink = new TableSink(link, plan, flow, findings, nested);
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
  private static Transaction begin(DatabaseHandle link, TableName table, boolean empties) {
    Transaction transaction = link.session().beginWriting();
    transaction.hold(
        link.timeoutSeconds(),
        commands -> link.dialect().queue(commands, table, empties, transaction.isOutermost()));
    return transaction;
  }

  private static LoadPlan plan(
      DatabaseHandle link,
      @Nullable TableInfo stored,
      TableName name,
      String label,
      Schema schema,
      LoadOptions options,
      @Nullable Findings findings) {
    TableInfo table = stored;
    boolean isStored = table != null;
    if (table != null
        && options.mode() == LoadOptions.Mode.REPLACE
        && !(link.skipsWrites() && link.dryRun().isTouched(name))) {
      Referrers.refuse(link, table.name(), label, findings);
    }
    if (table == null) {
      table = link.dryRun().created(name);
    }
    if (table == null && options.mode() == LoadOptions.Mode.UPDATE) {
      throw new RowshException(
          "there is no table " + JsLiteral.quote(label) + " to update in " + link.label(),
          "check its name; mode 'upsert' would create it");
    }
    Dialect dialect = link.dialect();
    LoadPlan plan =
        table == null
            ? LoadPlan.forNew(dialect, name, label, schema, options)
            : LoadPlan.forExisting(dialect, table, label, schema, options, findings);
    for (TableColumn column : plan.columns()) {
      if (isStored && plan.key().contains(column.name())) {
        link.run(commands -> dialect.requireComparableKey(commands, plan.table().name(), column));
      }
    }
    if (table != null && options.ignoreExtra() && schema.size() > 0) {
      List<TableColumn> columns = table.columns();
      Set<TableColumn.Fill> generated =
          Set.of(TableColumn.Fill.IDENTITY, TableColumn.Fill.COMPUTED);
      ColumnMatch.of(schema, table.columnNames(), options)
          .noteUnfilled(
              label, options, i -> !generated.contains(columns.get(i).fill()), link.workspace());
    }
    if (table == null && findings != null && !Boolean.FALSE.equals(options.create())) {
      link.workspace().note("there is no table " + label + " yet: a load would create it");
    }
    return plan;
  }

  @Override
  public FittedColumns convert(Batch batch) {
    return converter.values(batch);
  }

  @Override
  public void write(Batch batch, FittedColumns values, Consumer<FailedRow> refusedRows) {
    refused = refusedRows;
    if (plan.flow().size() == 0) {
      throw new RowshException("the rows have no columns to load into " + plan.label());
    }
    Batch converted = converter.convert(batch, values, refusedRows);
    if (kept != null) {
      kept.append(converted);
    } else {
      writing().add(converted);
    }
  }

  private Transaction transaction() {
    if (transaction == null) {
      boolean onlyAdds = plan.mode() == LoadOptions.Mode.APPEND && triggers().equals(Triggers.NONE);
      transaction =
          !route.writes()
              ? link.session().begin()
              : onlyAdds
                  ? link.session().beginWriting()
                  : begin(link, plan.table().name(), plan.empties());
    }
    return transaction;
  }

  private Triggers triggers() {
    if (triggers == null) {
      triggers =
          plan.isNew() || !route.writes()
              ? Triggers.NONE
              : link.call(commands -> link.dialect().triggers(commands, plan.table().name()));
    }
    return triggers;
  }

  private TracedWrites writing() {
    if (traced == null) {
      Transaction open = transaction();
      if (plan.isNew()) {
        String create =
            link.dialect().sql().createTable(plan.table().name(), plan.columns(), plan.key());
        link.run(
            commands -> {
              if (open.isOutermost() || !link.dialect().commitsOnDdl()) {
                commands.execute(create);
                return;
              }
              try (Connection aside = link.session().connector().open()) {
                new JdbcRunner(aside, commands.cancellation(), commands.timeoutSeconds())
                    .execute(create);
              }
            });
        created = true;
      }
      statements = new TableWrites(link, plan, converter, triggers());
      traced =
          new TracedWrites(
              link,
              open,
              statements,
              refusals,
              plan.key().isEmpty() ? link.dialect().chunkRows() : MERGED_TOGETHER);
      if (plan.table().refersToItself()) {
        traced.retryRefusals();
      }
    }
    return traced;
  }

  @Override
  public Map<String, Long> prepare(Consumer<FailedRow> refusedRows) {
    refused = refusedRows;
    ConstraintCheck screening = screen();
    long passed = 0;
    try (Progress.Task task =
        link.workspace()
            .progress()
            .start((route.writes() ? "writing " : "checking ") + plan.label())) {
      for (int i = 0; kept != null && i < kept.batches(); i++) {
        link.workspace().cancellation().check();
        Batch batch = screening == null ? kept.batch(i) : screening.passed(kept.batch(i), refusals);
        passed += batch.size();
        if (route.writes()) {
          writing().add(batch);
        }
        task.addRows(batch.size());
        task.setFraction((i + 1.0) / kept.batches());
      }
    }
    if (!route.writes()) {
      long matched =
          screening != null && route.screensAll() && !plan.key().isEmpty()
              ? screening.matched()
              : 0;
      boolean replaces =
          route.screensAll() && findings == null && plan.mode() == LoadOptions.Mode.REPLACE;
      long inserted = plan.mode() == LoadOptions.Mode.UPDATE ? 0 : passed - matched;
      long updated = plan.mode() == LoadOptions.Mode.INSERT_MISSING ? 0 : matched;
      return counts(
          new TracedWrites.Counts(passed, matched, inserted, updated),
          new Census.Inserts(inserted, 0),
          replaces
              ? link.call(
                  commands ->
                      TableWrites.countRows(commands, link.dialect().sql(), plan.table().name()))
              : 0,
          screening);
    }
    TracedWrites.Counts done = writing().finish();
    TableWrites table = Objects.requireNonNull(statements);
    Census.Inserts inserts = link.call(commands -> table.finish(commands, done.inserted()));
    return counts(done, inserts, table.deleted(), screening);
  }

  private @Nullable ConstraintCheck screen() {
    if (kept == null || !(route.screensKey() || route.screensAll() || route.screensDeferred())) {
      return null;
    }
    Transaction open = transaction();
    ConstraintCheck screening =
        new ConstraintCheck(link, plan, converter, route.screensAll() || route.screensDeferred());
    try (TracedWrites staging =
        new TracedWrites(link, open, screening, refusals, link.dialect().chunkRows())) {
      for (int i = 0; i < kept.batches(); i++) {
        staging.add(kept.batch(i));
      }
      staging.finish();
    }
    screening.run(route.tests(screening.screens()), !route.writes());
    return screening;
  }

  private Map<String, Long> counts(
      TracedWrites.Counts done,
      Census.Inserts inserts,
      long deleted,
      @Nullable ConstraintCheck screening) {
    LoadOptions.Mode mode = plan.mode();
    long skipped =
        switch (mode) {
          case UPDATE -> done.rows() - done.matched();
          case INSERT_MISSING -> done.matched();
          default -> 0;
        };
    long inserted = Math.min(inserts.kept(), done.rows() - skipped);
    // A row that a conflict rule removed after its update is inserted again, and counts once.
    long updated = Math.min(done.updated(), done.rows() - skipped - inserted);
    long discarded = done.rows() - skipped - inserted - updated;
    Map<String, Long> counts = new LinkedHashMap<>();
    counts.put("written", inserted + updated);
    if (plan.isNew()) {
      counts.put("created", 1L);
    }
    if (mode == LoadOptions.Mode.REPLACE) {
      counts.put("deleted", deleted);
    }
    if (screening != null && !plan.key().isEmpty()) {
      counts.put("inserted", inserted);
      counts.put("updated", updated);
      if (mode != LoadOptions.Mode.UPSERT) {
        counts.put("skipped", skipped + screening.leftOut("skipped"));
      }
      if (plan.options().duplicates() != LoadOptions.Duplicates.FAIL) {
        counts.put("duplicates", screening.leftOut("duplicates"));
      }
    }
    if (discarded > 0) {
      counts.put("discarded", discarded);
    }
    if (inserts.displaced() > 0) {
      counts.put("displaced", inserts.displaced());
    }
    if (converter.ignored() > 0) {
      counts.put("ignored", converter.ignored());
    }
    return counts;
  }

  @Override
  public void commit() {
    TableName name = plan.table().name();
    if (route.writes()) {
      Objects.requireNonNull(traced).close();
      transaction().commit();
      created = false;
    } else {
      link.dryRun().touch(name.name());
      if (plan.isNew()) {
        link.dryRun().create(name, plan.table());
      }
    }
  }

  @Override
  public void close() {
    if (traced != null) {
      traced.close();
    }
    if (created && link.dialect().commitsOnDdl()) {
      link.session().dropAfterwards(plan.table().name());
    }
    if (transaction != null) {
      if (!route.writes()) {
        transaction.endReading();
      }
      transaction.close();
    }
    if (kept != null) {
      kept.close();
    }
  }
}
