package dev.rowsh.database;

import dev.rowsh.data.Problem;
import dev.rowsh.data.RowshException;
import dev.rowsh.data.Vector;
import dev.rowsh.database.dialect.BoundSql;
import dev.rowsh.database.dialect.ColumnReader;
import dev.rowsh.database.dialect.Commands;
import dev.rowsh.database.dialect.Dialect;
import dev.rowsh.database.session.Link;
import dev.rowsh.database.session.Transaction;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@code firstRow}. Unlike a query it runs once and commits; a dry run rolls it back.
 */
final class FirstRow {
  private FirstRow() {}

  static Map<String, @Nullable Object> run(Link link, String script, List<Vector> parameters) {
    List<SqlScript.Piece> pieces = SqlScript.split(script, link.dialect().syntax());
    int wanted = pieces.stream().mapToInt(SqlScript.Piece::parameters).sum();
    if (wanted != parameters.size()) {
      throw BoundSql.mismatch(wanted, parameters.size());
    }
    if (link.skipsWrites()
        && pieces.stream()
            .flatMap(piece -> piece.tokens().stream())
            .anyMatch(token -> token.is("COMMIT"))) {
      throw new RowshException(
          "a dry run cannot undo SQL that commits", "leave out COMMIT; firstRow commits by itself");
    }
    link.session().prepare(!pieces.stream().allMatch(piece -> piece.startsWithAny("SELECT")));
    Map<String, @Nullable Object> row = new LinkedHashMap<>();
    try (Transaction transaction = link.session().begin()) {
      int bound = 0;
      for (SqlScript.Piece piece : pieces) {
        BoundSql sql =
            new BoundSql(piece.sql(), parameters.subList(bound, bound + piece.parameters()));
        bound += piece.parameters();
        row.clear();
        link.run(
            commands -> {
              try (PreparedStatement statement = sql.prepare(commands, link.dialect())) {
                commands.run(statement, () -> execute(link.dialect(), statement, row));
              } catch (SQLException e) {
                throw link.session().failure(e, sql.sql());
              }
            });
      }
      if (row.isEmpty()) {
        throw new RowshException(
            "the SQL gave no row, so it was undone",
            "use exec for commands, or query if there may be no rows");
      }
      if (!link.skipsWrites()) {
        transaction.commit();
      }
    }
    return row;
  }

  private static long execute(
      Dialect dialect, PreparedStatement statement, Map<String, @Nullable Object> row)
      throws SQLException {
    for (boolean isRows = statement.execute(); !isRows; isRows = statement.getMoreResults()) {
      if (statement.getUpdateCount() < 0) {
        return 0;
      }
    }
    try (ResultSet result = statement.getResultSet()) {
      ResultSetMetaData columns = result.getMetaData();
      int count = result.next() ? columns.getColumnCount() : 0;
      for (int column = 1; column <= count; column++) {
        Object value = value(dialect, result, column);
        row.put(columns.getColumnLabel(column), value);
        row.put(Integer.toString(column - 1), value);
      }
    }
    return Commands.drain(statement, statement.getMoreResults());
  }

  private static @Nullable Object value(Dialect dialect, ResultSet result, int column)
      throws SQLException {
    if (dialect.isLooselyTyped(result.getMetaData(), column)) {
      return result.getObject(column);
    }
    ColumnReader reader = dialect.reader(result.getMetaData(), column, null);
    Vector value = Vector.allocate(reader.type(), 1);
    Problem problem = reader.fetch().into(value, 0, result, column);
    if (problem != null) {
      throw problem.toException();
    }
    return value;
  }
}
