package dev.rowsh.database.spi;

import dev.rowsh.database.spi.ParameterPlaces.Meeting;
import dev.rowsh.syntax.SqlEditor;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads from a statement's text which tables it names, and which of them a column may be in. */
public final class TableScopes {
  private static final String[] CLAUSES = {
    "FROM",
    "USING",
    "SELECT",
    "SET",
    "BY",
    "VALUES",
    "RETURNING",
    "OUTPUT",
    "LIMIT",
    "WINDOW",
    "DECLARE",
    "EXEC",
    "EXECUTE",
    ";"
  };

  private final SqlEditor sql;

  public TableScopes(SqlEditor sql) {
    this.sql = sql;
  }

  /** The tokens that a table's name may follow. */
  public int[] tableKeywords() {
    return IntStream.of(
            sql.indexesOf(
                "INTO", "INSERT", "UPDATE", "DELETE", "MERGE", "FROM", "JOIN", "USING", ","))
        .filter(at -> !sql.is(at, ",") || separatesTables(at))
        .toArray();
  }

  private boolean separatesTables(int comma) {
    int at = comma;
    for (int depth = 0;
        at >= 0 && !(depth == 0 && (sql.is(at, "(") || sql.is(at, CLAUSES)));
        at--) {
      depth += sql.is(at, ")") ? 1 : sql.is(at, "(") ? -1 : 0;
    }
    return sql.is(at, "FROM", "USING") && !sql.is(at - 1, "DISTINCT");
  }

  public @Nullable TableName tableAfter(int keyword) {
    int start = keyword + 1;
    int end = sql.lastPart(start) + 1;
    if (end > sql.size()
        || end - start > 5
        || sql.is(start, "(", "INTO", "FROM", "SET", "VALUES", "?")) {
      return null;
    }
    return new TableName(
        end - start > 3 ? sql.name(end - 5) : null,
        end - start > 1 ? sql.name(end - 3) : null,
        sql.name(end - 1));
  }

  /**
   * Of the {@link #tableKeywords} of tables that have an operand's column, those that it may mean:
   * the one that it names, or else those of the nearest query around it.
   */
  public List<Integer> tablesOf(Meeting meeting, List<Integer> keywords) {
    if (sql.is(meeting.last() - 1, ".")) {
      String qualifier = sql.name(meeting.last() - 2);
      List<Integer> named = keywords.stream().filter(at -> isCalled(at, qualifier)).toList();
      return named.isEmpty() ? keywords : named;
    }
    for (int open = meeting.first(); open >= 0; ) {
      open = parenthesisAround(open);
      int scope = open;
      List<Integer> near = keywords.stream().filter(at -> parenthesisAround(at) == scope).toList();
      if (!near.isEmpty()) {
        return near;
      }
    }
    return keywords;
  }

  /**
   * Whether an operand may be an alias from a subquery, as after {@code (SELECT Code AS Id FROM t)}
   * or {@code WITH c (Id) AS (...)}.
   *
   * @param keywords those that are followed by a table with a column of its name
   */
  public boolean isAlias(Meeting meeting, List<Integer> keywords) {
    if (sql.is(meeting.last() - 1, ".")
        && keywords.stream().anyMatch(at -> isCalled(at, sql.name(meeting.last() - 2)))) {
      return false;
    }
    return IntStream.range(0, sql.size())
        .filter(at -> sql.name(at).equalsIgnoreCase(meeting.column()))
        .anyMatch(
            at -> {
              int open = parenthesisAround(at);
              int close = open < 0 ? sql.size() : sql.closing(open);
              boolean isOutside = meeting.first() < open || meeting.first() > close;
              return isOutside
                  && (sql.is(open + 1, "SELECT")
                      ? renames(at) && !sql.is(open - 1, "=", "<", ">", "IN", "EXISTS")
                      : sql.is(close + 1, "AS") && sql.is(close + 2, "("));
            });
  }

  private boolean renames(int name) {
    int source = name - (sql.is(name - 1, "AS") ? 2 : 1);
    return sql.is(name + 1, ",", "FROM")
        && !sql.is(source, "SELECT", "DISTINCT", "BY", ",", ".", "?")
        && !sql.is(source, ParameterPlaces.ARITHMETIC)
        && !sql.name(source).equalsIgnoreCase(sql.name(name));
  }

  private boolean isCalled(int keyword, String qualifier) {
    int name = sql.lastPart(keyword + 1);
    return IntStream.of(name, name + (sql.is(name + 1, "AS") ? 2 : 1))
        .anyMatch(at -> sql.name(at).equalsIgnoreCase(qualifier));
  }

  private int parenthesisAround(int token) {
    return IntStream.of(sql.indexesOf("("))
        .filter(open -> open < token && sql.closing(open) > token)
        .max()
        .orElse(-1);
  }
}
