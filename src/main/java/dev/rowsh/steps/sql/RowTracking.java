package dev.rowsh.steps.sql;

import dev.rowsh.flow.Flow;
import dev.rowsh.store.Duck;
import dev.rowsh.syntax.SqlEditor;
import dev.rowsh.syntax.SqlNames;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A query that also selects the {@code rowid} of the tables that it reads row by row, and breaks
 * all ties of its order by them. So it keeps its tables' order, and each row can be traced to its
 * source.
 *
 * @param tables the tables whose row ids follow the query's own columns
 */
record RowTracking(String sql, List<String> tables) {
  static RowTracking of(SqlEditor query, ParsedQuery syntax, Map<String, Flow> flows, Duck duck) {
    RowTracking none = new RowTracking(query.toString(), List.of());
    List<ParsedQuery.Scan> scans =
        syntax.scans().stream()
            .takeWhile(
                scan -> Objects.requireNonNull(flows.get(scan.table())).schema().find("rowid") < 0)
            .toList();
    int select = query.find(0, "SELECT");
    int from = query.find(select, "FROM");
    while (query.is(from - 1, "DISTINCT")) {
      from = query.find(from + 1, "FROM");
    }
    if (scans.isEmpty() || from >= query.size()) {
      return none;
    }
    String rowIds =
        scans.stream()
            .map(scan -> SqlNames.quote(scan.alias()) + ".rowid")
            .collect(Collectors.joining(", "));
    SqlEditor tracked = query.reread();
    // The rows that one row unnests into tie, and DuckDB's sort would shuffle them.
    if (IntStream.range(0, query.size()).noneMatch(index -> query.is(index, "UNNEST"))) {
      boolean ordered = query.find(from, "ORDER") < query.size();
      tracked.insert(
          query.find(from, "LIMIT", "OFFSET", "FETCH"), (ordered ? ", " : "ORDER BY ") + rowIds);
    }
    tracked.insert(from, ", " + rowIds);
    // It cannot be bound if the query aggregates.
    return JsonTree.planOf(tracked.toString(), duck).isEmpty()
        ? none
        : new RowTracking(tracked.toString(), scans.stream().map(ParsedQuery.Scan::table).toList());
  }
}
