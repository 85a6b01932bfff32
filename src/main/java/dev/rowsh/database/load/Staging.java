package dev.rowsh.database.load;

import dev.rowsh.data.Batch;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.RowWriter;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableName;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A temporary table with some of a load's columns. It is dropped when the transaction has ended.
 */
final class Staging {
  private static final AtomicLong SERIAL = new AtomicLong();

  private final DatabaseHandle handle;
  private final TableName name;
  private final List<TableColumn> columns;
  private final boolean bulk;
  private @Nullable RowWriter writer;

  Staging(DatabaseHandle handle, List<TableColumn> columns, boolean bulk) {
    this.handle = handle;
    this.bulk = bulk;
    this.columns =
        columns.stream().map(column -> column.with(true, TableColumn.Fill.NULL)).toList();
    name = newName(handle);
  }

  /** A name for a temporary table, which is dropped when the transaction has ended. */
  static TableName newName(DatabaseHandle handle) {
    TableName name = handle.sql().stagingName("rowsh_staging_" + SERIAL.incrementAndGet());
    handle.session().dropAfterwards(name);
    return name;
  }

  TableName name() {
    return name;
  }

  void create(JdbcRunner jdbc) throws SQLException {
    jdbc.execute(handle.sql().createStaging(name, columns));
    writer = handle.dialect().writer(jdbc, name, columns, new RowWriter.Options(bulk, false));
  }

  void add(List<Batch> rows) throws SQLException {
    Objects.requireNonNull(writer).write(rows);
  }

  void closeWriter() throws SQLException {
    if (writer != null) {
      writer.close();
    }
  }
}
