package dev.rowsh.database.postgres;

import dev.rowsh.data.Batch;
import dev.rowsh.data.TextVector;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.Literals;
import dev.rowsh.database.spi.RowWriter;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Sends rows with COPY, in its text format. */
final class PostgresCopy implements RowWriter {
  private final JdbcRunner jdbc;
  private final String statement;
  private final StringBuilder lines = new StringBuilder();

  PostgresCopy(JdbcRunner jdbc, String statement) {
    this.jdbc = jdbc;
    this.statement = statement;
  }

  @Override
  public long write(List<Batch> rows) throws SQLException {
    PGConnection connection = jdbc.connection().unwrap(PGConnection.class);
    return jdbc.stoppable(
        connection::cancelQuery,
        () -> {
          CopyIn copy = connection.getCopyAPI().copyIn(statement);
          try {
            for (Batch batch : rows) {
              byte[] bytes = encode(batch);
              copy.writeToCopy(bytes, 0, bytes.length);
            }
            return copy.endCopy();
          } finally {
            if (copy.isActive()) {
              copy.cancelCopy();
            }
          }
        });
  }

  private byte[] encode(Batch batch) {
    List<TextVector> columns =
        batch.columns().stream().map(values -> Literals.of(values, hex -> "\\x" + hex)).toList();
    lines.setLength(0);
    for (int row = 0; row < batch.size(); row++) {
      for (TextVector column : columns) {
        append(column, row);
        lines.append('\t');
      }
      lines.setCharAt(lines.length() - 1, '\n');
    }
    return lines.toString().getBytes(StandardCharsets.UTF_8);
  }

  private void append(TextVector column, int row) {
    if (column.isNull(row)) {
      lines.append("\\N");
      return;
    }
    char[] chars = column.chars();
    int plainFrom = column.start(row);
    for (int at = plainFrom; at < column.end(row); at++) {
      char escape =
          switch (chars[at]) {
            case '\\' -> '\\';
            case '\t' -> 't';
            case '\n' -> 'n';
            case '\r' -> 'r';
            default -> 0;
          };
      if (escape != 0) {
        lines.append(chars, plainFrom, at - plainFrom).append('\\').append(escape);
        plainFrom = at + 1;
      }
    }
    lines.append(chars, plainFrom, column.end(row) - plainFrom);
  }
}
