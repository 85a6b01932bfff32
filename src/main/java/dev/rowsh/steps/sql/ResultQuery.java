package dev.rowsh.steps.sql;

import dev.rowsh.data.Origin;
import dev.rowsh.store.Duck;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes the SQL that reads a finished query's rows, with exact timestamps, then their positions,
 * and then the unusual spellings of the columns that have any.
 */
final class ResultQuery {
  static final String TABLE = "rowsh_result";

  private final CheckedQuery query;
  private final Map<String, InputTable> tables;
  private final Set<Integer> joinedRowIds = new TreeSet<>();

  private ResultQuery(CheckedQuery query, Map<String, InputTable> tables) {
    this.query = query;
    this.tables = tables;
  }

  /** Runs the query into {@link #TABLE}, and returns the SQL to read that. */
  static String run(CheckedQuery query, Map<String, InputTable> tables, Duck duck) {
    duck.execute(
        "CREATE TABLE %s AS FROM (%s) AS result(%s)"
            .formatted(TABLE, query.tracking().sql(), columnNames(query.traces().size())));
    return new ResultQuery(query, tables).select(duck);
  }

  /** The names that a result's columns get, whatever the query calls them: {@code c0, c1}. */
  static String columnNames(int count) {
    return IntStream.range(0, count).mapToObj(i -> "c" + i).collect(Collectors.joining(", "));
  }

  private String select(Duck duck) {
    int width = query.schema().size();
    StringJoiner sql = new StringJoiner(", ", "SELECT ", " FROM " + TABLE + " AS result");
    for (int column = 0; column < width; column++) {
      boolean altered =
          query.traces().get(column).sources().stream()
              .anyMatch(source -> table(source.table()).alters(source.column()));
      sql.add(altered ? exactText(column) : "result.c" + column);
    }
    sql.add(
        query.tracking().tables().isEmpty()
            ? Origin.NOWHERE + "::BIGINT"
            : ledger(width) + ".position");
    List<Integer> unusual = columnsWhere(query, tables, InputTable::hasUnusualSpellings);
    List<Integer> untracked =
        unusual.stream().filter(column -> query.rowIdFor(column) < 0).toList();
    ResultSpellings spellings = new ResultSpellings(query, tables, untracked, duck);
    for (int column : unusual) {
      sql.add(untracked.contains(column) ? spellings.of(column) : spellingByRow(column));
    }
    StringBuilder joined = new StringBuilder(sql.toString());
    for (int rowId : joinedRowIds) {
      String ledger = table(query.tracking().tables().get(rowId - width)).ledger();
      joined.append(
          " LEFT JOIN %s AS ledger%s ON ledger%<s.rowid = result.c%<s".formatted(ledger, rowId));
    }
    return joined + " ORDER BY result.rowid";
  }

  /** The result's columns that repeat some table column of which this is true. */
  static List<Integer> columnsWhere(
      CheckedQuery query, Map<String, InputTable> tables, BiPredicate<InputTable, Integer> test) {
    return IntStream.range(0, query.schema().size())
        .boxed()
        .filter(
            column ->
                query.origins().get(column).sources().stream()
                    .anyMatch(source -> test.test(tables.get(source.table()), source.column())))
        .toList();
  }

  private String spellingByRow(int column) {
    Lineage.Source source = query.traces().get(column).sources().iterator().next();
    return ledger(query.rowIdFor(column)) + "." + InputTable.spellingColumn(source.column());
  }

  // By its row where that is known; else by its value, which must then stand for one exact value.
  private String exactText(int column) {
    Set<Lineage.Source> sources = query.traces().get(column).sources();
    String value = "result.c" + column;
    int rowId = query.rowIdFor(column);
    if (rowId >= 0) {
      String exact =
          ledger(rowId) + "." + InputTable.exactColumn(sources.iterator().next().column());
      return "CASE WHEN " + value + " IS NOT NULL THEN " + exact + " END";
    }
    String candidates =
        sources.stream()
            .map(source -> table(source.table()).valuesOf(source.column()))
            .collect(Collectors.joining(" UNION ALL "));
    return """
        CASE WHEN %s IS NOT NULL THEN coalesce(
          (SELECT CASE WHEN min(exact) = max(exact) THEN min(exact) END FROM (%s) WHERE stored = %1$s),
          error('values that differ only in their offset or their seventh decimal are equal to DuckDB, \
        so the query cannot tell which one its column %s means; \
        date_trunc(''microsecond'', ...) around it says that either will do')) END"""
        .formatted(value, candidates, column + 1);
  }

  private String ledger(int rowId) {
    joinedRowIds.add(rowId);
    return "ledger" + rowId;
  }

  private InputTable table(String name) {
    return Objects.requireNonNull(tables.get(name));
  }
}
