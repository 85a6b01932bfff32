package dev.rowsh.database.sqlserver;

import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.Set;
import java.util.stream.Stream;

/** Tells the errors that one row causes from those of the statement, the login or the server. */
final class Refusals {
  private static final int DUPLICATE_IGNORED = 3604;

  /** NOT NULL; CHECK or foreign key; a view's CHECK OPTION; keys; a row-security predicate. */
  private static final Set<Integer> CONSTRAINTS =
      Set.of(515, 547, 550, 2601, 2627, DUPLICATE_IGNORED, 33504);

  /** A row, an index key or a value that is too long. */
  private static final Set<Integer> SIZES = Set.of(511, 1946, 2628, 8152);

  /** Conversions and arithmetic, as in a computed column; a CLR value, JSON or a vector. */
  private static final Set<Integer> VALUES =
      Set.of(
          220, 232, 241, 242, 244, 245, 248, 295, 296, 537, 6522, 8114, 8115, 8134, 8169, 13609,
          42204);

  /** The transaction was ended, or doomed, in a trigger. */
  private static final Set<Integer> TRIGGERS = Set.of(3609, 3616);

  /** RAISERROR and THROW use numbers from this one. */
  private static final int FIRST_USER_ERROR = 50_000;

  private Refusals() {}

  static boolean isRefusal(SQLException failure) {
    int number = failure.getErrorCode();
    boolean xml = number / 100 == 94 || number / 100 == 69;
    return xml
        || number >= FIRST_USER_ERROR
        || Stream.of(CONSTRAINTS, SIZES, VALUES, TRIGGERS).anyMatch(kind -> kind.contains(number));
  }

  /**
   * An index with IGNORE_DUP_KEY drops a row with only a warning; a load would count it written.
   */
  static void failIfRowsIgnored(Statement statement) throws SQLException {
    for (SQLWarning warning = statement.getWarnings();
        warning != null;
        warning = warning.getNextWarning()) {
      if (warning.getErrorCode() == DUPLICATE_IGNORED) {
        throw new SQLException(
            "duplicate key in an index with IGNORE_DUP_KEY", "23000", DUPLICATE_IGNORED);
      }
    }
  }
}
