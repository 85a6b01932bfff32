package dev.rowsh.syntax;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds a write inside SQL that also gives rows: in a batch of T-SQL, or in a WITH clause. */
public final class SqlWrites {
  private static final String[] WRITES = {"INSERT", "UPDATE", "DELETE", "MERGE", "TRUNCATE"};

  /** INTO is also that of {@code OUTPUT ... INTO} and {@code SELECT ... INTO}. */
  private static final String[] TSQL_WRITES = {
    "INSERT", "UPDATE", "DELETE", "MERGE", "TRUNCATE", "INTO", "CREATE", "ALTER", "DROP"
  };

  private SqlWrites() {}

  /** The first table that it changes, other than T-SQL's temporary tables and table variables. */
  public static @Nullable String table(String text, SqlTokens.Syntax syntax) {
    SqlEditor sql = SqlEditor.of(text, syntax);
    boolean isTsql = syntax == SqlTokens.Syntax.TSQL;
    for (int at : sql.indexesOf(isTsql ? TSQL_WRITES : WRITES)) {
      int start = sql.is(at + 1, "TOP") ? sql.closing(at + 2) + 1 : at + 1;
      start += sql.is(start, "PERCENT") ? 1 : 0;
      int name = sql.is(start, "INTO", "FROM", "TABLE") ? start + 1 : start;
      name = sql.lastPart(sql.is(name, "IF") ? name + 2 : name);
      // Only T-SQL reserves these words; elsewhere each may name a column.
      boolean isStatement =
          isTsql
              ? !sql.is(at - 1, "THEN", "FOR", "ON")
                  && !sql.is(start, "JOIN", "UNION", "STATISTICS")
                  && (sql.is(start, "TABLE") || !sql.is(at, "CREATE", "ALTER", "DROP"))
              : sql.is(0, "WITH")
                  && sql.is(at - 1, "(", ")")
                  && (sql.is(at, "UPDATE") ? sql.has("SET") : sql.is(start, "INTO", "FROM"));
      if (isStatement
          && name < sql.size()
          && !isTemporary(sql, name)
          && !standsForTemporary(sql, sql.name(name))) {
        return sql.name(name);
      }
    }
    return null;
  }

  private static boolean isTemporary(SqlEditor sql, int at) {
    return at >= 0 && (sql.name(at).startsWith("#") || sql.name(at).startsWith("@"));
  }

  /** As t does in {@code FROM #work t} and in {@code WITH t AS (SELECT * FROM #work)}. */
  private static boolean standsForTemporary(SqlEditor sql, String name) {
    return IntStream.range(1, sql.size())
        .filter(at -> sql.name(at).equalsIgnoreCase(name))
        .anyMatch(
            at ->
                isTemporary(sql, sql.is(at - 1, "AS") ? at - 2 : at - 1)
                    || (sql.is(at + 1, "AS")
                        && IntStream.range(at + 2, sql.closing(at + 2))
                            .anyMatch(
                                inner -> sql.is(inner - 1, "FROM") && isTemporary(sql, inner))));
  }
}
