package dev.rowsh.database.spi;

import dev.rowsh.syntax.SqlNames;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the statements that rowsh itself sends. The defaults are standard SQL. */
public interface SqlText {
  /**
   * Staged rows and the table that they are for.
   *
   * @param columns the loaded columns, the key among them; both tables have them by these names
   */
  record Merge(TableName target, TableName staging, List<TableColumn> columns, List<String> key) {
    public List<String> names() {
      return TableColumn.names(columns);
    }

    /** The columns that an update sets. */
    public List<String> updated() {
      return columns.stream()
          .filter(column -> !column.isIdentity() && !key.contains(column.name()))
          .map(TableColumn::name)
          .toList();
    }

    public boolean hasIdentity() {
      return columns.stream().anyMatch(TableColumn::isIdentity);
    }
  }

  default String quote(String identifier) {
    return SqlNames.quote(identifier);
  }

  default String quote(TableName table) {
    return table.parts().stream().map(this::quote).collect(Collectors.joining("."));
  }

  /** The names, quoted and joined by commas. */
  default String list(List<String> identifiers) {
    return identifiers.stream().map(this::quote).collect(Collectors.joining(", "));
  }

  /** A table and some of its columns, as an INSERT or a COPY names them. */
  default String columnsOf(TableName table, List<TableColumn> columns) {
    return quote(table) + " (" + list(TableColumn.names(columns)) + ")";
  }

  default String count(TableName table) {
    return "SELECT COUNT(*) FROM " + quote(table);
  }

  /** Counts the staged rows whose key the target has. */
  default String countMatched(TableName target, TableName staging, List<String> key) {
    return count(staging) + " s WHERE " + hasRow(target, key, key);
  }

  default String drop(TableName table) {
    return "DROP TABLE " + quote(table);
  }

  /** The condition that none of these columns is NULL. */
  default String notNull(List<String> columns) {
    return columns.stream()
        .map(column -> quote(column) + " IS NOT NULL")
        .collect(Collectors.joining(" AND "));
  }

  /** The condition that columns of the table {@code t} equal those of the staged row {@code s}. */
  default String equal(List<String> theirs, List<String> staged) {
    return IntStream.range(0, theirs.size())
        .mapToObj(i -> "t." + quote(theirs.get(i)) + " = s." + quote(staged.get(i)))
        .collect(Collectors.joining(" AND "));
  }

  /** An INSERT of this many rows of parameters. */
  default String insert(TableName table, List<TableColumn> columns, int rows) {
    String row = "(" + String.join(", ", Collections.nCopies(columns.size(), "?")) + ")";
    String values = String.join(", ", Collections.nCopies(rows, row));
    return "INSERT INTO " + columnsOf(table, columns) + " VALUES " + values;
  }

  /** Creates a table; {@code key} is its primary key unless empty. */
  default String createTable(TableName table, List<TableColumn> columns, List<String> key) {
    StringJoiner parts =
        new StringJoiner(",\n  ", "CREATE TABLE " + quote(table) + " (\n  ", "\n)");
    for (TableColumn column : columns) {
      String nullability = column.nullable() ? allowsNull() : " NOT NULL";
      parts.add(quote(column.name()) + " " + column.sqlType() + nullability);
    }
    return (key.isEmpty() ? parts : parts.add("PRIMARY KEY (" + list(key) + ")")).toString();
  }

  /** The name of a temporary table, from a plain word that is unique in the session. */
  default TableName stagingName(String word) {
    return TableName.of(word);
  }

  /** Creates a temporary table with these columns' types and collations, all allowing NULL. */
  String createStaging(TableName staging, List<TableColumn> columns);

  /** Sets the {@link Merge#updated} columns, at least one, in the rows whose key is staged. */
  String updateFromStaging(Merge merge);

  /** Inserts the staged rows whose key the target lacks, identity values included. */
  String insertMissingFromStaging(Merge merge);

  /** The condition that a table has a row with these values of the staged row {@code s}. */
  default String hasRow(TableName table, List<String> theirs, List<String> staged) {
    return "EXISTS (SELECT 1 FROM " + quote(table) + " t WHERE " + equal(theirs, staged) + ")";
  }

  /** Whether the way to make a temporary table is known. */
  default boolean canStage() {
    return true;
  }

  /** What follows the type of a column that allows NULL. */
  default String allowsNull() {
    return " NULL";
  }
}
