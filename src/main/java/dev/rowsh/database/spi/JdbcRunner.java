package dev.rowsh.database.spi;

import dev.rowsh.message.Plural;
import dev.rowsh.runtime.Cancellation;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Runs statements on one connection, each within the time limit and stopped by an interrupt. */
public record JdbcRunner(
    Connection connection, Cancellation cancellation, @Nullable Integer timeoutSeconds) {
  /** A call to a driver. */
  @FunctionalInterface
  public interface Call<T extends @Nullable Object> {
    T run() throws SQLException;
  }

  /** The same, with no result. */
  @FunctionalInterface
  public interface Action {
    void run() throws SQLException;
  }

  /** Makes a value from the current row. */
  @FunctionalInterface
  public interface RowMapper<T> {
    T map(ResultSet row) throws SQLException;
  }

  /**
   * Runs SQL as a plain statement, so that a temporary table made by it lasts.
   *
   * @return how many rows it changed
   */
  public long execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return run(statement, () -> drain(statement, statement.execute(sql)));
    }
  }

  /** All the rows of a small query, such as one of the catalog. */
  public <T> List<T> query(String sql, RowMapper<T> mapper, @Nullable String... parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setString(i + 1, parameters[i]);
      }
      return run(statement, () -> all(statement.executeQuery(), mapper));
    }
  }

  /** The first column of such a query. */
  public List<String> texts(String sql, @Nullable String... parameters) throws SQLException {
    return query(sql, row -> row.getString(1), parameters);
  }

  /** The rows of such a query, in groups that have the same number in the first column. */
  public <T> List<List<T>> groups(String sql, RowMapper<T> mapper, @Nullable String... parameters)
      throws SQLException {
    Map<Integer, List<T>> groups = new LinkedHashMap<>();
    query(
        sql,
        row -> groups.computeIfAbsent(row.getInt(1), id -> new ArrayList<>()).add(mapper.map(row)),
        parameters);
    return List.copyOf(groups.values());
  }

  /** The one number that a query gives. */
  public long number(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return run(statement, () -> all(statement.executeQuery(sql), row -> row.getLong(1))).get(0);
    }
  }

  /** Reads a result to its end, and closes it. */
  public static <T> List<T> all(ResultSet result, RowMapper<T> mapper) throws SQLException {
    try (result) {
      List<T> rows = new ArrayList<>();
      while (result.next()) {
        rows.add(mapper.map(result));
      }
      return rows;
    }
  }

  /** Makes a call that executes, or fetches from, a statement. */
  public <T extends @Nullable Object> T run(Statement statement, Call<T> call) throws SQLException {
    return stoppable(statement::cancel, call);
  }

  /** Makes a blocking call that {@code stop} ends from another thread. */
  public <T extends @Nullable Object> T stoppable(Action stop, Call<T> call) throws SQLException {
    AtomicBoolean late = new AtomicBoolean();
    Runnable tryStop =
        () -> {
          try {
            stop.run();
          } catch (SQLException ignored) {
            // The call has ended by itself.
          }
        };
    // JDBC's own time-out is only a wait for locks in SQLite, and does not cover bulk loads.
    CompletableFuture<Boolean> ended = new CompletableFuture<>();
    if (timeoutSeconds != null && timeoutSeconds > 0) {
      var unused =
          ended
              .orTimeout(timeoutSeconds, TimeUnit.SECONDS)
              .exceptionally(
                  timeout -> {
                    late.set(true);
                    tryStop.run();
                    return false;
                  });
    }
    try (Cancellation.Registration registration = cancellation.onCancel(tryStop)) {
      return call.run();
    } catch (SQLException e) {
      cancellation.check();
      if (late.get()) {
        throw new SQLTimeoutException(
            "the command timed out after "
                + Plural.count(Objects.requireNonNull(timeoutSeconds), "second"),
            "HYT00",
            e);
      }
      throw e;
    } finally {
      ended.complete(true);
    }
  }

  /** Executes a statement and gives its first rows, if any; a procedure may give counts first. */
  public static @Nullable ResultSet firstResult(PreparedStatement statement) throws SQLException {
    for (boolean isRows = statement.execute(); !isRows; isRows = statement.getMoreResults()) {
      if (statement.getUpdateCount() < 0) {
        return null;
      }
    }
    return statement.getResultSet();
  }

  /**
   * Passes over all the results of an executed statement, since a later one can hold an error.
   *
   * @return how many rows were changed
   */
  public static long drain(Statement statement, boolean firstIsRows) throws SQLException {
    long changed = 0;
    for (boolean isRows = firstIsRows; ; isRows = statement.getMoreResults()) {
      if (isRows) {
        try (ResultSet rows = statement.getResultSet()) {
          while (rows.next()) {}
        }
      } else {
        int count = statement.getUpdateCount();
        if (count < 0) {
          return changed;
        }
        changed += count;
      }
    }
  }
}
