package dev.rowsh.database.sqlserver;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import dev.rowsh.data.Batch;
import dev.rowsh.data.Vector;
import dev.rowsh.database.spi.TableColumn;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * {@linkplain Carrier#prepare Prepared} batches as the driver's bulk copy reads them, with each
 * row's number as a last column.
 */
@SuppressWarnings("serial") // The driver's interface is Serializable, but nothing serializes it.
final class BulkRows implements ISQLServerBulkData {
  private final List<TableColumn> columns;
  private final List<Carrier> carriers;
  private final Iterator<Batch> batches;
  private final Vector[] vectors;
  private final @Nullable Object[] cells;
  private int size;
  private int row;
  private int number;
  private volatile boolean stopped;

  /** Both lists end with the entry for the row number, which the batches lack. */
  BulkRows(List<TableColumn> columns, List<Carrier> carriers, List<Batch> rows) {
    this.columns = columns;
    this.carriers = carriers;
    batches = rows.iterator();
    vectors = new Vector[columns.size() - 1];
    cells = new Object[columns.size()];
  }

  /** Ends the copy at its next row, from any thread. */
  void stop() {
    stopped = true;
  }

  @Override
  public boolean next() throws SQLException {
    if (stopped) {
      // Any other kind of exception would leave half a message on the connection.
      throw new SQLException("the bulk copy was stopped");
    }
    row++;
    while (row >= size) {
      if (!batches.hasNext()) {
        return false;
      }
      Batch batch = batches.next();
      Arrays.setAll(vectors, batch::column);
      size = batch.size();
      row = 0;
    }
    number++;
    return true;
  }

  @Override
  public @Nullable Object[] getRowData() {
    for (int column = 0; column < vectors.length; column++) {
      cells[column] = carriers.get(column).value(vectors[column], row);
    }
    cells[vectors.length] = number;
    return cells;
  }

  @Override
  public Set<Integer> getColumnOrdinals() {
    return IntStream.rangeClosed(1, columns.size()).boxed().collect(Collectors.toSet());
  }

  @Override
  public String getColumnName(int ordinal) {
    return columns.get(ordinal - 1).name();
  }

  @Override
  public int getColumnType(int ordinal) {
    return carriers.get(ordinal - 1).jdbcType();
  }

  @Override
  public int getPrecision(int ordinal) {
    return carriers.get(ordinal - 1).size();
  }

  @Override
  public int getScale(int ordinal) {
    return carriers.get(ordinal - 1).scale();
  }
}
