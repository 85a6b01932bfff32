package dev.rowsh.database.sqlite;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Vector;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.RowWriter;
import dev.rowsh.database.spi.SqlText;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableName;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;

/**
 * Inserts several rows with each statement, which spreads the cost of the driver's calls into
 * SQLite.
 */
final class SqliteInserts implements RowWriter {
  // Measured: both fewer and many more are slower.
  private static final int MOST_ROWS = 4;
  private static final int MOST_PARAMETERS = 2048;

  private final JdbcRunner jdbc;
  private final int width;
  private final int rowsAtOnce;
  private final PreparedStatement many;
  private final PreparedStatement one;

  SqliteInserts(JdbcRunner jdbc, SqlText sql, TableName table, List<TableColumn> columns)
      throws SQLException {
    this.jdbc = jdbc;
    width = columns.size();
    rowsAtOnce = Math.min(MOST_ROWS, Integer.highestOneBit(MOST_PARAMETERS / width));
    one = jdbc.connection().prepareStatement(sql.insert(table, columns, 1));
    many = jdbc.connection().prepareStatement(sql.insert(table, columns, rowsAtOnce));
  }

  @Override
  public long write(List<Batch> rows) throws SQLException {
    long stored = 0;
    for (Batch batch : rows) {
      stored += jdbc.run(one, () -> insert(batch));
    }
    return stored;
  }

  private int insert(Batch batch) throws SQLException {
    int count = 0;
    int row = 0;
    for (; row + rowsAtOnce <= batch.size(); row += rowsAtOnce) {
      count += insert(many, batch, row, rowsAtOnce);
    }
    for (; row < batch.size(); row++) {
      count += insert(one, batch, row, 1);
    }
    return count;
  }

  private int insert(PreparedStatement statement, Batch batch, int first, int count)
      throws SQLException {
    for (int column = 0; column < width; column++) {
      Vector values = batch.column(column);
      for (int row = 0; row < count; row++) {
        SqliteValues.bind(statement, row * width + column + 1, values, first + row);
      }
    }
    return statement.executeUpdate();
  }

  @Override
  public void close() throws SQLException {
    one.close();
    many.close();
  }
}
