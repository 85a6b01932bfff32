package dev.rowsh.database;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Column;
import dev.rowsh.data.FailedRow;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Schema;
import dev.rowsh.data.SourceText;
import dev.rowsh.data.Vector;
import dev.rowsh.database.load.StoredSpellings;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.session.Transaction;
import dev.rowsh.database.spi.BoundSql;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.flow.Destination;
import dev.rowsh.flow.Disposition;
import dev.rowsh.flow.FittedColumns;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.LoadCounts;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.flow.Resource;
import dev.rowsh.flow.RowFailures;
import dev.rowsh.flow.Sink;
import dev.rowsh.flow.Writes;
import dev.rowsh.message.Diagnosis.Category;
import dev.rowsh.runtime.Journal;
import dev.rowsh.store.BatchStore;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A statement that runs once for each row of a load, with some of the row's columns bound.
 *
 * @param likeSsis whether the database may round what it stores, as under an OLE DB Command
 */
record RowCommand(
    DatabaseHandle handle, String sql, Function<Schema, List<String>> selected, boolean likeSsis)
    implements Destination {
  @Override
  public String label() {
    return "a command on " + handle.label();
  }

  @Override
  public Resource mayWrite() {
    return handle.resource(null);
  }

  @Override
  public Object identity() {
    return List.of(mayWrite(), sql);
  }

  @Override
  public Category category() {
    return Category.SQL;
  }

  @Override
  public boolean appendsByDefault() {
    return true;
  }

  @Override
  public void reported(Journal.Entry load) {
    handle.session().reported(load);
  }

  @Override
  public Sink begin(Flow flow, LoadOptions options) {
    options.requireOnly(
        Set.of(LoadOptions.REJECTS, LoadOptions.MAX_REJECTS, LoadOptions.ROUND), "a command");
    SqlScript.Piece piece = SqlScript.single(sql, handle.syntax(), "command", null);
    List<String> columns = selected.apply(flow.schema());
    if (piece.parameters() != columns.size()) {
      throw BoundSql.mismatch(piece.parameters(), columns.size());
    }
    return new Run(piece, columns, flow.schema(), options);
  }

  /** Keeps every row before the first statement runs, since the flow may read what it changes. */
  private final class Run implements Sink {
    private final SqlScript.Piece piece;
    private @Nullable List<TextParameters.Use> uses;
    private final Schema schema;
    private final LoadOptions options;
    private final List<Integer> bound;
    private final BatchStore rows = new BatchStore();
    private @Nullable Transaction transaction;
    private String text;
    private long latestBatchStart;
    private long rowsRun;
    private long refusals;
    private long changed;

    Run(SqlScript.Piece piece, List<String> columns, Schema schema, LoadOptions options) {
      this.piece = piece;
      text = piece.sql();
      this.schema = schema;
      this.options = options;
      bound = columns.stream().map(schema::indexOf).toList();
    }

    @Override
    public void write(Batch batch, FittedColumns converted, Consumer<FailedRow> refused) {
      latestBatchStart = rows.rows();
      rows.append(batch);
    }

    @Override
    public LoadCounts prepare(Consumer<FailedRow> refused) {
      IntStream.range(0, bound.size()).forEach(this::requireComparable);
      text = withCasts();
      if (!options.checkOnly() && !handle.skipsWrites()) {
        transaction = handle.session().beginWriting();
      }
      for (int batch = 0; batch < rows.batches(); batch++) {
        run(rows.batch(batch), refused);
      }
      LoadCounts counts = LoadCounts.written(rowsRun - refusals);
      return transaction == null ? counts : counts.set(LoadCounts.Count.CHANGED, changed);
    }

    private void run(Batch batch, Consumer<FailedRow> refused) {
      List<ExactParameter> values =
          IntStream.range(0, bound.size()).mapToObj(i -> exact(batch, i)).toList();
      RowFailures failures = new RowFailures(options.step(), schema, batch);
      BitSet unsent = new BitSet();
      for (int i = 0; i < bound.size(); i++) {
        for (int row = 0; row < batch.size(); row++) {
          Problem problem = values.get(i).problem(row);
          if (problem != null) {
            unsent.set(row);
            failures.report(row, problem, schema.column(bound.get(i)));
          }
        }
      }
      refusals += unsent.cardinality();
      if (transaction != null) {
        refusals +=
            handle.call(piece.sql(), jdbc -> runRows(jdbc, values, unsent, batch.size(), failures));
      }
      for (FailedRow failure : failures.finish(batch.columns()).failed()) {
        refused.accept(failure.after((int) (rowsRun - latestBatchStart)));
      }
      rowsRun += batch.size();
    }

    private ExactParameter exact(Batch batch, int parameter) {
      ExactParameter exact =
          new ExactParameter(handle.dialect(), values(batch, parameter), options.round());
      if (!likeSsis && !TextParameters.isCall(piece)) {
        use(parameter).stored().forEach(exact::storeIn);
      }
      return exact;
    }

    /** Returns how many of the rows were refused. */
    private int runRows(
        JdbcRunner jdbc, List<ExactParameter> values, BitSet unsent, int size, RowFailures failures)
        throws SQLException {
      int refused = 0;
      try (PreparedStatement statement = jdbc.connection().prepareStatement(text)) {
        Dialect.Binder binder = handle.dialect().binder(jdbc, text);
        for (int row = unsent.nextClearBit(0); row < size; row = unsent.nextClearBit(row + 1)) {
          handle.workspace().cancellation().check();
          for (int i = 0; i < bound.size(); i++) {
            binder.bind(statement, i + 1, values.get(i).values(row), row);
          }
          String reason = execute(jdbc, statement);
          if (reason != null) {
            refused++;
            failures.report(row, Problem.invalid(reason, null, null), null);
          }
        }
      }
      return refused;
    }

    private Vector values(Batch batch, int parameter) {
      Vector values = batch.column(bound.get(parameter));
      if (values.spellings() == null) {
        return isRefusedByText(parameter)
                && use(parameter).takesSpelling()
                && !use(parameter).matched().isEmpty()
            ? SourceText.of(values)
            : values;
      }
      return use(parameter).takesSpelling()
          ? SourceText.of(SourceText.requireKept(schema.column(bound.get(parameter)), values))
          : values;
    }

    private boolean isRefusedByText(int parameter) {
      return handle.dialect().comparesTextOnlyWithText()
          && !schema.type(bound.get(parameter)).isText();
    }

    /** Orders a text column by its values, as SQL Server does, where that would be an error. */
    private String withCasts() {
      OrderedText casts = new OrderedText(handle, piece.sql());
      for (int i = 0; i < bound.size(); i++) {
        if (isRefusedByText(i)) {
          casts.add(use(i), schema.column(bound.get(i)));
        }
      }
      return casts.toString();
    }

    private TextParameters.Use use(int parameter) {
      if (uses == null) {
        uses = TextParameters.of(handle, piece);
      }
      return uses.get(parameter);
    }

    private void requireComparable(int parameter) {
      int index = bound.get(parameter);
      Column source = schema.column(index);
      if (!StoredSpellings.appliesTo(source.type())) {
        return;
      }
      Map<TextParameters.Place, StoredSpellings> checks = new HashMap<>();
      Function<TextParameters.Place, StoredSpellings> check =
          place -> new StoredSpellings(handle, place.table(), place.column().name(), source);
      for (int batch = 0; batch < rows.batches(); batch++) {
        Vector values = rows.batch(batch).column(index);
        TextParameters.Use use =
            values.spellings() == null ? TextParameters.Use.NONE : use(parameter);
        use.ordered().forEach(place -> checks.computeIfAbsent(place, check).requireOrdered(values));
        if (use.takesSpelling()) {
          use.matched()
              .forEach(place -> checks.computeIfAbsent(place, check).requireMatchable(values));
        }
      }
    }

    /** Returns why the database refused the row, or null. */
    private @Nullable String execute(JdbcRunner jdbc, PreparedStatement statement)
        throws SQLException {
      boolean goesOn = options.rejects() != null || options.step().onError() == Disposition.IGNORE;
      try (Transaction part = goesOn ? handle.session().begin() : null) {
        changed += ServerMessages.execute(handle, jdbc, statement, statement::execute);
        if (part != null) {
          part.commit();
        }
        return null;
      } catch (SQLException e) {
        if (!handle.dialect().isRefusal(e)) {
          throw e;
        }
        return handle.session().reason(e);
      }
    }

    @Override
    public void commit() {
      if (transaction != null) {
        transaction.commit();
        Writes.of(handle.workspace()).count(handle.resource(null));
      } else if (!options.checkOnly()) {
        SkippedCommands.note(handle, piece);
      }
    }

    @Override
    public void close() {
      rows.close();
      if (transaction != null) {
        transaction.close();
      }
    }
  }

  @Override
  public String toString() {
    return label();
  }
}
