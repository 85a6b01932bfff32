package dev.rowsh.database.load;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.spi.BoundSql;
import dev.rowsh.database.spi.ColumnReader;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.SqlText;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.Triggers;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.KeptFlow;
import dev.rowsh.flow.StandIns;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import dev.rowsh.store.BatchStore;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The loaded rows with the table's values for the columns of {@code returning}. An append gets them
 * from its INSERT, and a load by key looks them up afterwards.
 */
final class ReturnedRows {
  private final LoadRequest load;
  private final DatabaseHandle handle;
  private final SqlText sql;
  private final LoadPlan plan;
  private final RowConverter converter;
  private final List<TableColumn> returned = new ArrayList<>();
  private final Schema schema;

  /** The columns that the option names. */
  private final List<String> named;

  /** For each returned column, its place in the schema. */
  private final List<Integer> places = new ArrayList<>();

  private final Staging staging;
  private final StandInNumbers standInNumbers;

  /** In a dry run: how many rows would be added, and for each row that adds one, which it is. */
  private int standIns;

  private int[] serials = {};
  private BatchStore store = new BatchStore();

  ReturnedRows(LoadRequest load, LoadPlan plan, RowConverter converter, Triggers triggers) {
    this.load = load;
    this.plan = plan;
    this.converter = converter;
    handle = load.handle();
    sql = handle.sql();
    standInNumbers = new StandInNumbers(handle, plan);
    List<String> all = plan.table().columnNames();
    List<Column> columns = new ArrayList<>(plan.flow().columns());
    for (TableColumn column :
        plan.options().returning(all).stream().map(this::column).distinct().toList()) {
      Column added = new Column(column.name(), typeOf(column));
      int own = plan.flow().find(column.name());
      returned.add(column);
      places.add(own < 0 ? columns.size() : own);
      if (own < 0) {
        columns.add(added);
      } else {
        columns.set(own, added);
      }
    }
    if (returned.isEmpty()) {
      throw new RowshException("returning names no column", "name one, or leave it out");
    }
    named = TableColumn.names(returned);
    for (int i = 0; i < plan.columns().size(); i++) {
      // Where a default may have replaced a NULL, the flow's value is not the one that was loaded.
      TableColumn column = plan.columns().get(i);
      int own = plan.sources().get(i);
      if (NullDefaults.fills(plan, column) && !places.contains(own)) {
        returned.add(column);
        places.add(own);
        columns.set(own, new Column(columns.get(own).name(), typeOf(column)));
      }
    }
    if (plan.key().isEmpty() && triggers.divertInserts()) {
      throw cannotPair();
    }
    schema = new Schema(columns);
    List<String> staged = plan.key().isEmpty() ? plan.names() : plan.uniqueColumns();
    staging =
        Staging.numbered(
            handle, staged.stream().map(plan.table()::column).toList(), plan.options().bulk());
  }

  private TableColumn column(String name) {
    List<String> all = plan.table().columnNames();
    int index = Names.find(all, name);
    if (index >= 0) {
      return plan.table().columns().get(index);
    }
    throw plan.isNew()
        ? new RowshException(
            "returning: the new table "
                + plan.label()
                + " would have no column "
                + JsLiteral.quote(name),
            "create the table first with exec, with that column as its identity")
        : Names.unknown("target column", name, all).within("returning");
  }

  private static DataType typeOf(TableColumn column) {
    return column.type().isText() ? DataType.NTEXT : column.type();
  }

  RowshException cannotPair() {
    return new RowshException(
        "returning cannot tell which row got which values: a trigger or a conflict rule of %s takes over, or cancels, inserts"
            .formatted(plan.label()),
        "load by a key, as in {mode: 'insertMissing', key: 'Code'}, so that the rows can be looked up");
  }

  /** Runs before the first row is written, and again if the transaction is lost. */
  void start(JdbcRunner jdbc) throws SQLException {
    store.close();
    store = new BatchStore();
    staging.create(jdbc);
  }

  void stop() throws SQLException {
    staging.closeWriter();
  }

  /** Appends converted rows to the table, and returns how many they are. */
  long insert(JdbcRunner jdbc, List<Batch> rows) throws SQLException {
    staging.replace(jdbc, rows.stream().map(converter::numbered).toList());
    SqlText.Merge merge =
        new SqlText.Merge(plan.table().name(), staging.name(), plan.columns(), List.of());
    boolean atOnce = sql.returnsInOrder(merge, plan.table());
    List<Batch> done = new ArrayList<>();
    for (Batch batch : rows) {
      List<Vector> values = allocate(batch.size());
      LongVector numbers = converter.numbers(batch);
      // The numbers of a batch ascend, but rows that are tried again need not follow each other.
      for (int first = 0, end; first < batch.size(); first = end) {
        end = atOnce ? batch.size() : first + 1;
        String range =
            "s.%s BETWEEN %s AND %s"
                .formatted(
                    sql.quote(SqlText.NUMBER), numbers.getLong(first), numbers.getLong(end - 1));
        String insert =
            sql.insertReturning(merge, range, plan.table(), TableColumn.names(returned));
        if (!readLastResult(jdbc, insert, values, first, end)) {
          throw cannotPair();
        }
      }
      done.add(joined(batch, values));
    }
    done.forEach(store::append);
    return rows.stream().mapToInt(Batch::size).sum();
  }

  /** Whether it had just the rows expected. A trigger's results come before it. */
  private boolean readLastResult(
      JdbcRunner jdbc, String insert, List<Vector> values, int first, int end) throws SQLException {
    try (Statement statement = jdbc.connection().createStatement()) {
      return jdbc.run(
          statement,
          () -> {
            int row = first;
            for (boolean isRows = statement.execute(insert);
                isRows || statement.getUpdateCount() >= 0;
                isRows = statement.getMoreResults()) {
              ResultSet result = isRows ? statement.getResultSet() : null;
              if (result != null && isOurs(result)) {
                List<ColumnReader> readers = readers(result, 1);
                for (row = first; result.next(); row++) {
                  if (row < end) {
                    read(result, 1, readers, values, row);
                  }
                }
              }
            }
            return row == end;
          });
    }
  }

  private boolean isOurs(ResultSet result) throws SQLException {
    return result.getMetaData().getColumnCount() == returned.size();
  }

  /** Finds the rows of a load by key in the table. */
  void lookUp(BatchStore rows, KeyedWrites keyed) {
    UnaryOperator<Batch> loaded =
        batch -> {
          LongVector numbers = converter.numbers(batch);
          int[] kept =
              IntStream.range(0, batch.size())
                  .filter(row -> !converter.isRefused((int) numbers.getLong(row)))
                  .filter(row -> keyed.loads((int) numbers.getLong(row)))
                  .toArray();
          return batch.take(kept, kept.length);
        };
    String query =
        keyed.stored(staging.name(), TableColumn.names(returned))
            + (" ORDER BY s." + sql.quote(SqlText.NUMBER));
    if (!load.writes()) {
      serials = new int[Math.toIntExact(converter.rows())];
      // The connection is busy while the rows are paired.
      generated().forEach(standInNumbers::last);
    }
    handle.run(
        jdbc -> {
          if (!load.writes()) {
            start(jdbc);
          }
          staging.addAll(rows, batch -> keys(loaded.apply(batch)));
          staging.closeWriter();
          try (Statement statement = jdbc.connection().createStatement()) {
            statement.setFetchSize(Batch.ROWS);
            ResultSet result = jdbc.run(statement, () -> statement.executeQuery(query));
            pair(rows, loaded, result, keyed);
          }
          handle.dialect().confirmEnd(jdbc, new BoundSql(query, List.of()));
        });
  }

  private Batch keys(Batch converted) {
    List<Vector> columns = new ArrayList<>();
    plan.uniqueColumns().forEach(name -> columns.add(converted.column(plan.names().indexOf(name))));
    columns.add(converter.numbers(converted));
    return converted.withColumns(columns);
  }

  /** Both the rows and the result are in the order of their numbers. */
  private void pair(
      BatchStore rows, UnaryOperator<Batch> loaded, ResultSet result, KeyedWrites keyed)
      throws SQLException {
    List<ColumnReader> readers = readers(result, 2);
    long found = -1;
    for (int i = 0; i < rows.batches(); i++) {
      handle.workspace().cancellation().check();
      Batch batch = loaded.apply(rows.batch(i));
      List<Vector> values = allocate(batch.size());
      int[] kept = new int[batch.size()];
      int count = 0;
      for (int row = 0; row < batch.size(); row++) {
        long number = converter.numbers(batch).getLong(row);
        while (found < number) {
          found = result.next() ? result.getLong(1) : Long.MAX_VALUE;
        }
        if (found == number) {
          read(result, 2, readers, values, row);
          if (!load.writes()) {
            int serial = serial(result.getInt(2 + returned.size()));
            predict(batch, values, row, serial, keyed.changes((int) number));
          }
          kept[count++] = row;
        }
      }
      store.append(joined(batch, values).take(kept, count));
    }
  }

  /** Takes converted rows that a dry run does not append. */
  void pretend(Batch batch) {
    List<Vector> values = allocate(batch.size());
    for (int row = 0; row < batch.size(); row++) {
      predict(batch, values, row, ++standIns, true);
    }
    store.append(joined(batch, values));
  }

  /** Which of the new rows this staged row adds, from 1; or 0, given -1 for no row. */
  private int serial(int adder) {
    if (adder >= 0 && serials[adder] == 0) {
      serials[adder] = ++standIns;
    }
    return adder < 0 ? 0 : serials[adder];
  }

  /**
   * Adds what a dry run did not write: the loaded values and, for a new row, distinct stand-ins, so
   * that it can go on to check the loads that use them.
   */
  private void predict(Batch batch, List<Vector> values, int row, int serial, boolean changes) {
    for (int i = 0; i < returned.size(); i++) {
      TableColumn column = returned.get(i);
      Vector value = values.get(i);
      int loaded = plan.names().indexOf(column.name());
      boolean isLacking = serial > 0 && value.isNull(row);
      if (loaded >= 0
          && (isLacking || (changes && !plan.uniqueColumns().contains(column.name())))) {
        copy(batch.column(loaded), row, value, row);
      } else if (isLacking && isGenerated(column)) {
        StandIns.set(value, row, standInNumbers.last(column) + serial);
      }
    }
  }

  private boolean isGenerated(TableColumn column) {
    return column.fill() != TableColumn.Fill.NULL && !plan.fills(column.name());
  }

  private Stream<TableColumn> generated() {
    return returned.stream().filter(this::isGenerated);
  }

  private List<Vector> allocate(int rows) {
    return returned.stream().map(column -> Vector.allocate(typeOf(column), rows)).toList();
  }

  private List<ColumnReader> readers(ResultSet result, int first) throws SQLException {
    List<ColumnReader> readers = new ArrayList<>();
    for (TableColumn column : returned) {
      readers.add(handle.dialect().reader(result.getMetaData(), first + readers.size(), column));
    }
    return readers;
  }

  private void read(
      ResultSet result, int first, List<ColumnReader> readers, List<Vector> values, int row)
      throws SQLException {
    for (int i = 0; i < readers.size(); i++) {
      ColumnReader reader = readers.get(i);
      Vector value = values.get(i);
      boolean isDirect = reader.type().equals(value.type());
      Vector fetched = isDirect ? value : Vector.allocate(reader.type(), 1);
      Problem problem = reader.fetch().into(fetched, isDirect ? row : 0, result, first + i);
      problem = problem != null || isDirect ? problem : copy(fetched, 0, value, row);
      if (problem != null) {
        throw problem.toException().within("returning " + JsLiteral.quote(returned.get(i).name()));
      }
    }
  }

  private static @Nullable Problem copy(Vector from, int fromRow, Vector to, int toRow) {
    Problems problems = new Problems(1);
    Vector one = from.take(new int[] {fromRow}, 1);
    to.copy(toRow, Conversions.exact(from.type(), to.type()).apply(one, problems), 0);
    return problems.get(0);
  }

  private Batch joined(Batch converted, List<Vector> values) {
    List<Vector> columns = new ArrayList<>(converter.original(converted).columns());
    for (int i = 0; i < values.size(); i++) {
      if (places.get(i) < columns.size()) {
        columns.set(places.get(i), values.get(i));
      } else {
        columns.add(values.get(i));
      }
    }
    return converted.withColumns(columns);
  }

  Flow flow() {
    if (standIns > 0) {
      generated().forEach(column -> standInNumbers.take(column, standIns));
      handle.note(
          "dry run: the new rows of %s get stand-ins for %s"
              .formatted(plan.label(), Names.list(named)));
    }
    return new KeptFlow(schema, store, List.of(), handle.workspace());
  }
}
