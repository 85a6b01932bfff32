package dev.rowsh.database.sqlserver;

import com.microsoft.sqlserver.jdbc.SQLServerConnection;
import com.microsoft.sqlserver.jdbc.SQLServerInfoMessage;
import dev.rowsh.database.spi.JdbcRunner;
import java.sql.SQLException;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the errors that one row causes from those of the statement, the login or the server. */
final class ServerErrors {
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

  /** Babelfish's number for any error that has none in SQL Server. */
  private static final int BABELFISH_OTHER = 33_557_097;

  private ServerErrors() {}

  static boolean isRefusal(SQLException failure) {
    if (isIdentityOverflow(failure)) {
      return false;
    }
    int number = failure.getErrorCode();
    boolean xml = number / 100 == 94 || number / 100 == 69;
    return xml
        || (number == BABELFISH_OTHER
            && String.valueOf(failure.getMessage()).contains("invalid input syntax"))
        || (number >= FIRST_USER_ERROR && number != BABELFISH_OTHER)
        || Stream.of(CONSTRAINTS, SIZES, VALUES, TRIGGERS).anyMatch(kind -> kind.contains(number));
  }

  static boolean isOverflow(SQLException failure) {
    return failure.getErrorCode() == 8115 || failure.getErrorCode() == 220;
  }

  /** The keyword is not translated with the rest of the message. The other text is Babelfish's. */
  private static boolean isIdentityOverflow(SQLException failure) {
    String message = String.valueOf(failure.getMessage());
    return (failure.getErrorCode() == 8115 && message.contains("IDENTITY"))
        || message.startsWith("nextval: reached");
  }

  /** What to do about a failure of a table's storage, or null. */
  static @Nullable String storageFix(SQLException failure) {
    String message = String.valueOf(failure.getMessage());
    if (isIdentityOverflow(failure)) {
      return "no row is at fault: the identity column has run out of values; give it a wider type, or have it reseeded with DBCC CHECKIDENT";
    }
    return switch (failure.getErrorCode()) {
      case 41368 ->
          "write WITH (SNAPSHOT) after the memory-optimized table's name, or turn on the database's MEMORY_OPTIMIZED_ELEVATE_TO_SNAPSHOT";
      case 1101, 1105, 9002 ->
          message.contains("tempdb")
              ? "make room in tempdb; a load keeps a copy of its rows there until it commits, unless it appends or replaces with {bulk: false}"
              : null;
      default ->
          message.contains("(BulkLoadBCP) protocol stream is incorrect")
              ? "Babelfish misreads a bulk copy that ends across two packets; upgrade it, or load with {bulk: false}"
              : null;
    };
  }

  /**
   * Makes an insert fail where an index with IGNORE_DUP_KEY drops a row. The server only warns, so
   * a load would count the row as written.
   */
  static Restore failOnIgnoredRows(JdbcRunner jdbc) throws SQLException {
    SQLServerConnection connection = jdbc.connection().unwrap(SQLServerConnection.class);
    connection.setServerMessageHandler(
        message ->
            message instanceof SQLServerInfoMessage info
                    && info.getErrorNumber() == DUPLICATE_IGNORED
                ? info.toSQLServerError()
                : message);
    return () -> connection.setServerMessageHandler(null);
  }
}
