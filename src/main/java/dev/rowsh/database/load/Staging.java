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

  private final DatabaseHandle link;
  private final TableName name;
  private final List<TableColumn> columns;
  private final boolean bulk;
  private @Nullable RowWriter writer;

  Staging(DatabaseHandle link, List<TableColumn> columns, boolean bulk) {
    this.link = link;
    this.bulk = bulk;
    this.columns =
        columns.stream()
            .map(
                column ->
                    new TableColumn(
                        column.name(),
                        column.sqlType(),
                        column.type(),
                        column.collation(),
                        true,
                        TableColumn.Fill.NULL))
            .toList();
    name = newName(link);
  }

  /** A name for a temporary table, which is dropped when the transaction has ended. */
  static TableName newName(DatabaseHandle link) {
    TableName name = link.dialect().sql().stagingName("rowsh_staging_" + SERIAL.incrementAndGet());
    link.session().dropAfterwards(name);
    return name;
  }

  TableName name() {
    return name;
  }

  void create(JdbcRunner commands) throws SQLException {
    commands.execute(link.dialect().sql().createStaging(name, columns));
    writer =
        link.dialect().writer(commands, name, columns, new RowWriter.Options(bulk, false, false));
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
