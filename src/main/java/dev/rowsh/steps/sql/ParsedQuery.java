package dev.rowsh.steps.sql;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.store.Duck;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What DuckDB's parser says of a query. */
record ParsedQuery(JsonTree query) {
  /** The others read files, change settings or run SQL that was not checked. */
  private static final List<String> TABLE_FUNCTIONS =
      List.of("generate_series", "json_each", "json_tree", "range", "repeat", "unnest");

  /** A table in the outermost FROM clause, and the name that it goes by there. */
  record Scan(String table, String alias) {}

  static ParsedQuery of(String sql, Duck duck) {
    JsonTree parsed = JsonTree.syntaxOf(sql, duck);
    if (parsed.text("error_type").equals("parser")) {
      throw RowshException.misuse(
          JsLiteral.visible(parsed.text("error_message")),
          "write a name that has spaces, or is a keyword, in [brackets]");
    }
    if (parsed.list("statements").size() != 1) {
      throw RowshException.misuse(
          "only a query can run here, and its columns must be known beforehand",
          "use SELECT; give a PIVOT its values with IN (...), or use the pivot step");
    }
    for (JsonTree node : parsed.all()) {
      String function = node.text("function", "function_name");
      if (node.type().equals("TABLE_FUNCTION") && !TABLE_FUNCTIONS.contains(function)) {
        throw RowshException.misuse(
            "the table function " + JsLiteral.quote(function) + " is disabled here",
            "open a file as a flow, and pass that to sql() as a table; the table functions are "
                + String.join(", ", TABLE_FUNCTIONS));
      }
    }
    return new ParsedQuery(parsed.get("statements").item(0).get("node"));
  }

  /** The tables that the query needs from outside, each once. */
  Set<String> tables() {
    Set<String> tables = names(Set.of());
    collect(query, names(Set.of()), tables);
    return tables;
  }

  private static void collect(JsonTree node, Set<String> outer, Set<String> tables) {
    if (node.type().equals("BASE_TABLE") && !outer.contains(node.text("table_name"))) {
      String schema = node.text("schema_name");
      tables.add((schema.isEmpty() ? "" : schema + ".") + node.text("table_name"));
    }
    JsonTree definitions = node.get("cte_map");
    Set<String> defined = definitions.isEmpty() ? outer : names(outer);
    if (node.type().equals("RECURSIVE_CTE_NODE")) {
      defined = names(defined);
      defined.add(node.text("cte_name"));
    }
    for (JsonTree definition : definitions.list("map")) {
      collect(definition, defined, tables);
      defined.add(definition.text("key"));
    }
    for (JsonTree child : node.children()) {
      if (child.get("map").isEmpty()) {
        collect(child, defined, tables);
      }
    }
  }

  /**
   * The tables that each row of the result takes one row from, left to right; none if rows are
   * merged, or the first thing that the query reads is no table.
   */
  List<Scan> scans() {
    boolean merges =
        !query.type().equals("SELECT_NODE")
            || !query.list("group_sets").isEmpty()
            || !query.text("aggregate_handling").equals("STANDARD_HANDLING")
            || query.list("modifiers").stream()
                .anyMatch(
                    modifier ->
                        modifier.type().equals("DISTINCT_MODIFIER")
                            && modifier.list("distinct_on_targets").isEmpty());
    Set<String> defined =
        names(query.list("cte_map", "map").stream().map(entry -> entry.text("key")).toList());
    List<Scan> scans = new ArrayList<>();
    for (JsonTree leaf : merges ? List.<JsonTree>of() : leaves(query.get("from_table"))) {
      String table = leaf.text("table_name");
      if (leaf.type().equals("BASE_TABLE") && !defined.contains(table)) {
        scans.add(new Scan(table, leaf.text("alias").isEmpty() ? table : leaf.text("alias")));
      } else if (scans.isEmpty()) {
        break;
      }
    }
    return scans;
  }

  private static List<JsonTree> leaves(JsonTree from) {
    if (!from.type().equals("JOIN")) {
      return List.of(from);
    }
    List<JsonTree> leaves = new ArrayList<>(leaves(from.get("left")));
    if (!Set.of("SEMI", "ANTI").contains(from.text("join_type"))) {
      leaves.addAll(leaves(from.get("right")));
    }
    return leaves;
  }

  private static Set<String> names(Collection<String> initial) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    names.addAll(initial);
    return names;
  }
}
