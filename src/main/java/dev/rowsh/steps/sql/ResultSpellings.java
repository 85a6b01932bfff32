package dev.rowsh.steps.sql;

import dev.rowsh.data.SourceText;
import dev.rowsh.store.Duck;
import dev.rowsh.syntax.SqlEditor;
import dev.rowsh.syntax.SqlNames;
import dev.rowsh.syntax.SqlTokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds how the source spelt the values of a result whose rows are not tracked, as after a
 * subquery, a UNION or a COALESCE.
 *
 * <p>The query is run a second time with the spellings in extra columns. If that gives other rows,
 * as with DISTINCT, a spelling is looked up by its value, and is lost if the value had several.
 */
final class ResultSpellings {
  private static final String EXTRA = "rowsh_spellings_";
  private static final String SECOND = "rowsh_second_result";
  private static final String MATCHED = "rowsh_matched";

  private final CheckedQuery query;
  private final Map<String, InputTable> tables;
  private final Duck duck;
  private final List<Duck.Output> outputs;
  private final List<Integer> carried;

  /** {@code columns} are those of the result whose spellings are wanted. */
  ResultSpellings(
      CheckedQuery query, Map<String, InputTable> tables, List<Integer> columns, Duck duck) {
    this.query = query;
    this.tables = tables;
    this.duck = duck;
    outputs = duck.describe("FROM " + ResultQuery.TABLE);
    List<Integer> sameRow =
        columns.stream()
            .filter(column -> sources(column).stream().noneMatch(source -> source.scan().isEmpty()))
            .toList();
    carried = !sameRow.isEmpty() && carry(sameRow) ? sameRow : List.of();
  }

  /** The SQL for a column's spelling, in a query of the table {@code result}. */
  String of(int column) {
    String candidates =
        carried.contains(column)
            ? "SELECT unnest(%s%s, recursive := true) FROM %s WHERE id = result.rowid"
                .formatted(EXTRA, column, MATCHED)
            : sources(column).stream()
                .map(from -> "SELECT unnest(" + candidate(from, column) + ")" + rows(from.table()))
                .collect(Collectors.joining(" UNION ALL "));
    // The max of 10 and 10.00 is a total like any other, not a key that was merged.
    boolean isTotal = sources(column).stream().allMatch(Lineage.Source::isExtreme);
    return ("(SELECT CASE WHEN count(*) = 1 THEN any_value(spelling) WHEN count(*) > 1 THEN %s END"
            + " FROM (SELECT DISTINCT * FROM (%s)) WHERE stored = result.c%s)")
        .formatted(isTotal ? "NULL" : "'" + SourceText.LOST + "'", candidates, column);
  }

  private List<Lineage.Source> sources(int column) {
    return List.copyOf(query.origins().get(column).sources());
  }

  private InputTable table(String name) {
    return Objects.requireNonNull(tables.get(name));
  }

  private String rows(String table) {
    return " FROM %s AS t JOIN %s AS ledger ON t.rowid = ledger.rowid"
        .formatted(SqlNames.quote(table), table(table).ledger());
  }

  /** A source's value as the result's column would hold it, and its spelling. */
  private String candidate(Lineage.Source source, int column) {
    InputTable table = table(source.table());
    int own = source.column();
    return "{stored: TRY_CAST(%s AS %s), spelling: %s}"
        .formatted(table.value(own), outputs.get(column).type(), table.spelling(own));
  }

  /** Fills {@link #MATCHED}; returns whether the second run gave the rows of the first. */
  private boolean carry(List<Integer> columns) {
    for (int column : columns) {
      sources(column).stream()
          .collect(Collectors.groupingBy(Lineage.Source::table))
          .forEach((table, sources) -> addColumn(table, sources, column));
    }
    String sql = selectingAlso(columns.stream().map(column -> EXTRA + column).toList());
    if (JsonTree.planOf(sql, duck).isEmpty()) {
      return false;
    }
    List<String> names = new ArrayList<>();
    int own = 0;
    for (Duck.Output output : duck.describe(sql)) {
      boolean isExtra = output.name().startsWith(EXTRA);
      if (!isExtra && (own == outputs.size() || !outputs.get(own).type().equals(output.type()))) {
        return false;
      }
      names.add(isExtra ? SqlNames.quote(output.name()) : "c" + own++);
    }
    if (own < outputs.size()
        || !columns.stream().allMatch(column -> names.contains(SqlNames.quote(EXTRA + column)))) {
      return false;
    }
    duck.execute(
        "CREATE TABLE %s AS FROM (%s) AS result(%s)"
            .formatted(SECOND, sql, String.join(", ", names)));
    // Equal rows are paired off in their order.
    String numbered =
        "(SELECT *, rowid AS id, row(%s) AS whole, row_number() OVER (PARTITION BY whole ORDER BY rowid) AS nth FROM "
            .formatted(ResultQuery.columnNames(own));
    duck.execute(
        ("CREATE TABLE %s AS SELECT a.id, COLUMNS('^%s') FROM %s%s) a JOIN %3$s%s) b"
                + " ON a.whole IS NOT DISTINCT FROM b.whole AND a.nth = b.nth")
            .formatted(MATCHED, EXTRA, numbered, ResultQuery.TABLE, SECOND));
    long rows = duck.count(ResultQuery.TABLE);
    return duck.count(MATCHED) == rows && duck.count(SECOND) == rows;
  }

  private void addColumn(String table, List<Lineage.Source> sources, int column) {
    duck.execute(
        "ALTER TABLE %s ADD COLUMN %s%s STRUCT(stored %s, spelling VARCHAR)[]"
            .formatted(SqlNames.quote(table), EXTRA, column, outputs.get(column).type()));
    String list =
        sources.stream()
            .map(source -> candidate(source, column))
            .collect(Collectors.joining(", ", "[", "]"));
    duck.execute(
        "CREATE OR REPLACE TABLE %s AS SELECT t.* REPLACE (%s AS %s%s)%s ORDER BY t.rowid"
            .formatted(SqlNames.quote(table), list, EXTRA, column, rows(table)));
  }

  /** The query with more columns in each SELECT that makes rows, unless a star brings them. */
  private String selectingAlso(List<String> extra) {
    SqlEditor sql = SqlEditor.of(query.tracking().sql(), SqlTokens.Syntax.STANDARD);
    for (int select : sql.indexesOf("SELECT")) {
      int from = sql.find(select, "FROM");
      boolean makesRows =
          select < 2
              || !sql.is(select - 1, "(")
              || sql.is(select - 2, "FROM", "JOIN", "AS", "MATERIALIZED", "UNION", "ALL");
      boolean hasStar =
          IntStream.range(select, from)
              .anyMatch(i -> sql.is(i, "*") && sql.is(i - 1, "SELECT", ",", "."));
      if (makesRows && !hasStar) {
        sql.insert(from, ", " + String.join(", ", extra));
      }
    }
    return sql.toString();
  }
}
