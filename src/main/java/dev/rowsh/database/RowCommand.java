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
import dev.rowsh.database.session.DatabaseSession;
import dev.rowsh.database.session.Transaction;
import dev.rowsh.database.spi.BoundSql;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.TableLoading.Spelling;
import dev.rowsh.flow.Destination;
import dev.rowsh.flow.Disposition;
import dev.rowsh.flow.FittedColumns;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.LoadCounts;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.flow.Resource;
import dev.rowsh.flow.RowFailures;
import dev.rowsh.flow.Sink;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.flow.Writes;
import dev.rowsh.message.Diagnosis.Category;
import dev.rowsh.runtime.Journal;
import dev.rowsh.store.BatchStore;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
  /** Where each refusal ends the transaction: how many rows, and how often each, may run again. */
  private static final long FREELY_RERUN_ROWS = 100_000;

  private static final long MOST_RERUNS = 3;

  /** The database's refusal of a row of a batch. */
  private record Refusal(int row, SQLException cause, boolean isUndone) {}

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
    SqlScript.Piece piece = SqlScript.single(sql, handle.syntax(), "command");
    List<String> columns = selected.apply(flow.schema());
    if (piece.parameters() != columns.size()) {
      throw BoundSql.mismatch(piece.parameters(), columns.size());
    }
    return new Run(piece, columns, flow, options);
  }

  /** Keeps every row before the first statement runs, since the flow may read what it changes. */
  private final class Run implements Sink {
    private final SqlScript.Piece piece;
    private @Nullable List<TextParameters.Use> uses;
    private final Flow flow;
    private final Schema schema;
    private final LoadOptions options;
    private final List<Integer> bound;
    private final BatchStore rows = new BatchStore();
    private @Nullable Transaction transaction;
    private String text;
    private long latestBatchStart;
    private final BitSet leftOut = new BitSet();
    private final Map<TextParameters.Place, Spelling> spellings = new HashMap<>();
    private final boolean goesOn;
    private int rowsRun;
    private long rowsRerun;
    private long changed;

    Run(SqlScript.Piece piece, List<String> columns, Flow flow, LoadOptions options) {
      this.piece = piece;
      text = piece.sql();
      this.flow = flow;
      schema = flow.schema();
      goesOn = options.rejects() != null || options.step().onError() == Disposition.IGNORE;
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
        run(batch, refused);
      }
      LoadCounts counts = LoadCounts.written(rowsRun - leftOut.cardinality());
      return transaction == null ? counts : counts.set(LoadCounts.Count.CHANGED, changed);
    }

    private void run(int index, Consumer<FailedRow> refused) {
      Batch batch = rows.batch(index);
      List<ExactParameter> values = parameters(batch);
      RowFailures failures = new RowFailures(options.step(), schema, batch);
      for (int i = 0; i < bound.size(); i++) {
        for (int row = 0; row < batch.size(); row++) {
          Problem problem = values.get(i).problem(row);
          if (problem != null) {
            leftOut.set(rowsRun + row);
            failures.report(row, problem, schema.column(bound.get(i)));
          }
        }
      }
      Refusal refusal = transaction == null ? null : send(values, rowsRun, 0, batch.size());
      while (refusal != null) {
        leftOut.set(rowsRun + refusal.row());
        String reason = handle.session().reason(refusal.cause());
        failures.report(refusal.row(), Problem.invalid(reason, null, null), null);
        if (!goesOn) {
          break;
        } else if (!refusal.isUndone()) {
          startAgain(index, refusal);
        }
        refusal = send(values, rowsRun, refusal.isUndone() ? refusal.row() : 0, batch.size());
      }
      for (FailedRow failure : failures.finish(batch.columns()).failed()) {
        refused.accept(failure.after((int) (rowsRun - latestBatchStart)));
      }
      rowsRun = Math.addExact(rowsRun, batch.size());
    }

    /** Runs the batches before this one again, after a refusal that ended the transaction. */
    private void startAgain(int index, Refusal refusal) {
      Transaction open = Objects.requireNonNull(transaction);
      rowsRerun += rowsRun + refusal.row();
      if (!open.isOutermost()) {
        stop(index, refusal, "to set such rows aside, run the command outside transaction()");
      } else if (rowsRerun > FREELY_RERUN_ROWS + MOST_RERUNS * rows.rows()) {
        stop(index, refusal, "there are too many such rows to set aside, so filter them out first");
      }
      handle.run(open::restart);
      changed = 0;
      for (int earlier = 0, start = 0; earlier < index; earlier++) {
        Batch batch = rows.batch(earlier);
        Refusal late = send(parameters(batch), start, 0, batch.size());
        if (late != null) {
          stop(earlier, late, "it passed before, so the table has changed: run the load again");
        }
        start += batch.size();
      }
    }

    private void stop(int index, Refusal refusal, String fix) {
      String reason = handle.session().reason(refusal.cause());
      StepOptions fails =
          new StepOptions(options.step().name(), Disposition.FAIL, Disposition.FAIL, null);
      new RowFailures(fails, schema, rows.batch(index))
          .reject(
              refusal.row(), Problem.invalid(reason, null, "this ended the transaction; " + fix));
    }

    private List<ExactParameter> parameters(Batch batch) {
      return IntStream.range(0, bound.size()).mapToObj(i -> exact(batch, i)).toList();
    }

    private ExactParameter exact(Batch batch, int parameter) {
      ExactParameter exact =
          new ExactParameter(
              handle.dialect(), values(batch, parameter), options.round(), piece, this::spelling);
      Column source = schema.column(bound.get(parameter));
      if (source.type().isText() && !flow.ambiguousNumbers().isEmpty()) {
        exact.checkThousands(flow, source, use(parameter));
      }
      if (!likeSsis && !TextParameters.isCall(piece)) {
        exact.convert(use(parameter));
      }
      return exact;
    }

    /** It is asked once, so that the command's own rows do not change the answer. */
    private Spelling spelling(TextParameters.Place place) {
      return spellings.computeIfAbsent(
          place,
          key -> handle.call(jdbc -> handle.dialect().spelling(jdbc, key.table(), key.column())));
    }

    /** Runs rows of the batch that has the load's rows from {@code start} on, up to a refusal. */
    private @Nullable Refusal send(List<ExactParameter> values, int start, int from, int end) {
      DatabaseSession.Work<Optional<Refusal>> work =
          jdbc -> {
            try (PreparedStatement statement = jdbc.connection().prepareStatement(text)) {
              Dialect.Binder binder = handle.dialect().binder(jdbc, text);
              Refusal refusal = null;
              for (int row = from; row < end && refusal == null; row++) {
                handle.workspace().cancellation().check();
                if (!leftOut.get(start + row)) {
                  for (int i = 0; i < bound.size(); i++) {
                    values.get(i).bind(binder, statement, i + 1, row);
                  }
                  refusal = execute(jdbc, statement, row);
                }
              }
              return Optional.ofNullable(refusal);
            }
          };
      return handle.call(piece.sql(), work).orElse(null);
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
        uses = TextParameters.of(handle, piece, bound);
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

    private @Nullable Refusal execute(JdbcRunner jdbc, PreparedStatement statement, int row)
        throws SQLException {
      Savepoint mark = goesOn ? handle.dialect().mark(jdbc) : null;
      try {
        changed += ServerMessages.execute(handle, jdbc, statement, statement::execute);
      } catch (SQLException e) {
        if (!handle.dialect().isRefusal(e)) {
          throw e;
        }
        return new Refusal(row, e, mark != null && handle.session().undo(mark));
      }
      if (mark != null) {
        handle.dialect().release(jdbc, mark);
      }
      return null;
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
