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
import java.util.StringJoiner;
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
    StringJoiner declared = new StringJoiner(", ");
    StringJoiner values = new StringJoiner(", ");
    for (int i = 0; i < columns.size(); i++) {
      boolean binary = columns.get(i).type().family() == TypeKind.Family.BINARY;
      declared.add("c" + i + " VARCHAR");
      values.add(binary ? "from_hex(c" + i + ")" : "c" + i);
    }
    createBuffer = "CREATE OR REPLACE TEMPORARY TABLE %s (%s)".formatted(BUFFER, declared);
    insert =
        "INSERT INTO %s SELECT %s FROM temp.main.%s"
            .formatted(sql.columnsOf(table, columns), values, BUFFER);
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
