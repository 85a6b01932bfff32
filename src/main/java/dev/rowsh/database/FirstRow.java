package dev.rowsh.database;

import dev.rowsh.data.Problem;
import dev.rowsh.data.Vector;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.session.Transaction;
import dev.rowsh.database.spi.BoundSql;
import dev.rowsh.database.spi.ColumnReader;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.flow.Writes;
import dev.rowsh.message.RowshException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@code firstRow}. Unlike a query it runs once and commits. A dry run on a server
 * rolls it back, and leaves out a procedure.
 */
final class FirstRow {
  private static final String READ_ONLY_TRANSACTION = "25006";

  private FirstRow() {}

  static Map<String, @Nullable Object> run(
      DatabaseHandle handle, String script, List<Vector> parameters) {
    List<SqlScript.Piece> pieces = SqlScript.split(script, handle.syntax());
    int wanted = pieces.stream().mapToInt(SqlScript.Piece::parameters).sum();
    if (wanted != parameters.size()) {
      throw BoundSql.mismatch(wanted, parameters.size());
    }
    if (handle.workspace().isDryRun()) {
      ScriptRun.list(handle, "run firstRow", script);
    }
    if (handle.skipsWrites()
        && pieces.stream().anyMatch(piece -> SkippedCommands.callsProcedure(handle, piece))) {
      return leftOut(handle, pieces);
    }
    if (handle.skipsWrites() && pieces.stream().anyMatch(piece -> piece.has("COMMIT"))) {
      throw new RowshException(
          "a dry run cannot undo SQL that commits", "leave out COMMIT; firstRow commits by itself");
    }
    boolean selects = pieces.stream().allMatch(piece -> piece.startsWithAny("SELECT"));
    if (selects) {
      // A function that it calls may write all the same.
      Writes.of(handle.workspace()).count(handle.resource(null));
    } else {
      Writes.of(handle.workspace()).toDatabase(handle.resource(null));
    }
    Map<String, @Nullable Object> row = new LinkedHashMap<>();
    try (Transaction transaction =
        selects ? handle.session().begin() : handle.session().beginWriting()) {
      boolean readOnly = selects && handle.skipsWrites() && handle.call(FirstRow::forbidWrites);
      int bound = 0;
      for (SqlScript.Piece piece : pieces) {
        BoundSql sql =
            new BoundSql(piece.sql(), parameters.subList(bound, bound + piece.parameters()));
        bound += piece.parameters();
        row.clear();
        if (!handle.call(sql.sql(), jdbc -> execute(jdbc, handle, sql, readOnly, row))) {
          return leftOut(handle, pieces);
        }
        handle.session().keepSettings(sql.sql());
      }
      if (row.isEmpty()) {
        throw new RowshException(
            "the SQL gave no row, so it was undone",
            "use exec for commands, or query if there may be no rows");
      }
      if (!handle.skipsWrites()) {
        transaction.commit();
      }
    }
    return row;
  }

  /** On PostgreSQL a SELECT is the usual way to call a routine that writes. */
  private static boolean forbidWrites(JdbcRunner jdbc) throws SQLException {
    boolean can = jdbc.connection().getMetaData().getDatabaseProductName().equals("PostgreSQL");
    if (can) {
      jdbc.execute("SET TRANSACTION READ ONLY");
    }
    return can;
  }

  private static Map<String, @Nullable Object> leftOut(
      DatabaseHandle handle, List<SqlScript.Piece> pieces) {
    pieces.forEach(piece -> SkippedCommands.note(handle, piece));
    handle.dryRun().skipProcedure();
    handle.note("dry run: no procedure is run, so each value of this row is null");
    return Map.of();
  }

  /** Returns false if the statement tried to write where that is forbidden. */
  private static boolean execute(
      JdbcRunner jdbc,
      DatabaseHandle handle,
      BoundSql sql,
      boolean readOnly,
      Map<String, @Nullable Object> row)
      throws SQLException {
    try (PreparedStatement statement = sql.prepare(jdbc, handle.dialect())) {
      try {
        return jdbc.run(statement, () -> read(handle, statement, row));
      } finally {
        ServerMessages.show(handle, statement);
      }
    } catch (SQLException e) {
      if (readOnly && READ_ONLY_TRANSACTION.equals(e.getSQLState())) {
        return false;
      }
      throw e;
    }
  }

  private static boolean read(
      DatabaseHandle handle, PreparedStatement statement, Map<String, @Nullable Object> row)
      throws SQLException {
    try (ResultSet result = JdbcRunner.firstResult(statement)) {
      if (result == null) {
        return true;
      }
      ResultSetMetaData columns = result.getMetaData();
      int count = result.next() ? columns.getColumnCount() : 0;
      Map<String, @Nullable Object> positions = new LinkedHashMap<>();
      for (int column = 1; column <= count; column++) {
        Object value = value(handle.dialect(), result, column);
        row.put(columns.getColumnLabel(column), value);
        positions.put(Integer.toString(column - 1), value);
      }
      // SQLite labels the second column of SELECT 5, 0 with '0'.
      row.putAll(positions);
    }
    ServerMessages.skipLaterResults(handle, statement, "firstRow");
    return true;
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
