package dev.rowsh.database.duckdb;

import dev.rowsh.data.Batch;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.Literals;
import dev.rowsh.database.spi.RowWriter;
import dev.rowsh.database.spi.SqlText;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableName;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/**
 * Appends rows as text to a temporary table and inserts them from there. DuckDB's appender is far
 * faster than bound parameters, but takes neither a list of columns nor every type.
 */
final class DuckAppends implements RowWriter {
  private static final String BUFFER = "rowsh_appended";

  private final JdbcRunner jdbc;
  private final String createBuffer;
  private final String insert;

  DuckAppends(JdbcRunner jdbc, SqlText sql, TableName table, List<TableColumn> columns) {
    this.jdbc = jdbc;
    createBuffer =
        IntStream.range(0, columns.size())
            .mapToObj(column -> "c" + column + " VARCHAR")
            .collect(
                Collectors.joining(
                    ", ", "CREATE OR REPLACE TEMPORARY TABLE " + BUFFER + " (", ")"));
    insert =
        IntStream.range(0, columns.size())
            .mapToObj(
                column ->
                    columns.get(column).type().family() == TypeKind.Family.BINARY
                        ? "from_hex(c" + column + ")"
                        : "c" + column)
            .collect(
                Collectors.joining(
                    ", ",
                    "INSERT INTO "
                        + sql.quote(table)
                        + " ("
                        + sql.list(columns.stream().map(TableColumn::name).toList())
                        + ") SELECT ",
                    " FROM temp.main." + BUFFER));
  }

  @Override
  public long write(List<Batch> rows) throws SQLException {
    jdbc.execute(createBuffer);
    try (DuckDBAppender appender =
        ((DuckDBConnection) jdbc.connection()).createAppender("temp", "main", BUFFER)) {
      for (Batch batch : rows) {
        List<TextVector> columns =
            batch.columns().stream().map(values -> Literals.of(values, hex -> hex)).toList();
        for (int row = 0; row < batch.size(); row++) {
          appender.beginRow();
          for (TextVector column : columns) {
            if (column.isNull(row)) {
              appender.appendNull();
            } else {
              appender.append(column.getString(row));
            }
          }
          appender.endRow();
        }
      }
      // Closing swallows errors.
      appender.flush();
    }
    long stored = jdbc.execute(insert);
    jdbc.execute("DROP TABLE temp.main." + BUFFER);
    return stored;
  }
}
