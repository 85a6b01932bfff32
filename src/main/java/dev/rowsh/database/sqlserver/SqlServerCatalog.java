package dev.rowsh.database.sqlserver;

import dev.rowsh.database.dialect.Catalog;
import dev.rowsh.database.dialect.Commands;
import dev.rowsh.database.dialect.TableColumn;
import dev.rowsh.database.dialect.TableInfo;
import dev.rowsh.database.dialect.TableName;
import dev.rowsh.database.sqlserver.TransactSql.About;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the catalog views. JDBC's own metadata calls tell no code pages, and take names for LIKE
 * patterns.
 */
final class SqlServerCatalog implements Catalog {
  private record Found(String schema, String name, String kind) {
    static Found in(ResultSet row) throws SQLException {
      return new Found(row.getString(1), row.getString(2), row.getString(3).strip());
    }
  }

  private record KeyColumn(int key, String column) {}

  private record Reference(int key, String column, TableName parent, String parentColumn) {}

  private final TransactSql sql;

  SqlServerCatalog(TransactSql sql) {
    this.sql = sql;
  }

  @Override
  public List<Entry> tables(Commands commands) throws SQLException {
    return commands.query(TransactSql.TABLES, Found::in).stream()
        .map(
            found ->
                new Entry(
                    new TableName(null, found.schema(), found.name()), found.kind().equals("V")))
        .toList();
  }

  @Override
  public @Nullable TableInfo describe(Commands commands, TableName name) throws SQLException {
    List<Found> matches = ask(commands, About.OBJECT, name, Found::in);
    if (matches.isEmpty()) {
      return null;
    }
    Found found = matches.get(0);
    if (found.kind().equals("SN")) {
      List<TableName> base = ask(commands, About.SYNONYM, name, row -> baseOfSynonym(row, name));
      return base.isEmpty() ? null : describe(commands, base.get(0));
    }
    // The catalog's name for a temporary table is padded, and is not one that SQL can use.
    TableName table =
        name.name().startsWith("#")
            ? name
            : new TableName(name.catalog(), found.schema(), found.name());
    return new TableInfo(
        table,
        ask(commands, About.COLUMNS, table, SqlServerCatalog::column),
        uniqueKeys(commands, table),
        foreignKeys(commands, table),
        ask(commands, About.CHECKS, table, row -> Optional.ofNullable(row.getString(1))).stream()
            .flatMap(Optional::stream)
            .map(TableInfo.Check::new)
            .toList());
  }

  /** Whether inserting runs code that the catalog does not describe: a trigger, or a view's. */
  boolean runsCode(Commands commands, TableName table) throws SQLException {
    return !ask(commands, About.CODE, table, row -> row.getString(1)).isEmpty();
  }

  private static TableName baseOfSynonym(ResultSet row, TableName synonym) throws SQLException {
    String database = row.getString(1);
    return new TableName(
        database == null ? synonym.catalog() : database, row.getString(2), row.getString(3));
  }

  private static TableColumn column(ResultSet row) throws SQLException {
    String type = Objects.requireNonNullElse(row.getString(2), "");
    int bytes = row.getInt(3);
    int size =
        switch (type) {
          case "decimal", "numeric" -> row.getInt(4);
          case "nchar", "nvarchar" -> bytes == SqlServerTypes.MAX ? bytes : bytes / 2;
          default -> bytes;
        };
    SqlServerTypes.Mapped mapped = SqlServerTypes.map(type, size, row.getInt(5), row.getInt(7));
    TableColumn.Fill fill;
    if (row.getBoolean(10) || type.equals("timestamp") || type.equals("rowversion")) {
      fill = TableColumn.Fill.COMPUTED;
    } else if (row.getBoolean(9)) {
      fill = TableColumn.Fill.IDENTITY;
    } else {
      fill = row.getInt(11) == 0 ? TableColumn.Fill.NULL : TableColumn.Fill.DEFAULT;
    }
    return new TableColumn(
        row.getString(1),
        mapped.sqlType(),
        mapped.type(),
        row.getString(6),
        row.getBoolean(8),
        fill);
  }

  private List<TableInfo.UniqueKey> uniqueKeys(Commands commands, TableName table)
      throws SQLException {
    List<KeyColumn> columns =
        ask(
            commands,
            About.UNIQUE_KEYS,
            table,
            row -> new KeyColumn(row.getInt(1), row.getString(2)));
    return grouped(columns, KeyColumn::key)
        .map(key -> new TableInfo.UniqueKey(key.stream().map(KeyColumn::column).toList(), true))
        .toList();
  }

  private List<TableInfo.ForeignKey> foreignKeys(Commands commands, TableName table)
      throws SQLException {
    List<Reference> references =
        ask(
            commands,
            About.FOREIGN_KEYS,
            table,
            row ->
                new Reference(
                    row.getInt(1),
                    row.getString(2),
                    new TableName(table.catalog(), row.getString(3), row.getString(4)),
                    row.getString(5)));
    return grouped(references, Reference::key)
        .map(
            key ->
                new TableInfo.ForeignKey(
                    key.stream().map(Reference::column).toList(),
                    key.get(0).parent(),
                    key.stream().map(Reference::parentColumn).toList(),
                    false))
        .toList();
  }

  private static <T> Stream<List<T>> grouped(List<T> rows, Function<T, Integer> key) {
    return rows.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream();
  }

  private <T> List<T> ask(
      Commands commands, About about, TableName table, Commands.RowMapper<T> mapper)
      throws SQLException {
    return commands.query(sql.catalogQuery(about, table), mapper, sql.objectName(table));
  }
}
