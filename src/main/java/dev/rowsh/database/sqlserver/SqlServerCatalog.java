package dev.rowsh.database.sqlserver;

import dev.rowsh.database.spi.Catalog;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.database.spi.Triggers;
import dev.rowsh.database.sqlserver.TransactSql.About;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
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
  private record Found(String schema, String name, String kind, String id) {
    static Found in(ResultSet row) throws SQLException {
      return new Found(
          row.getString(1), row.getString(2), row.getString(3).strip(), row.getString(4));
    }
  }

  private record Located(TableName name, String id, boolean isView) {}

  private record KeyColumn(int key, String column) {}

  /** One column of a foreign key, and the table at the key's other end. */
  private record KeyEnd(int key, String column, TableName other) {
    static KeyEnd in(ResultSet row, TableName table) throws SQLException {
      return new KeyEnd(
          row.getInt(1),
          row.getString(2),
          new TableName(table.catalog(), row.getString(3), row.getString(4)));
    }
  }

  private record Referrer(KeyEnd end, boolean cascades) {}

  private record Reference(KeyEnd end, String parentColumn) {}

  private final TransactSql sql;

  SqlServerCatalog(TransactSql sql) {
    this.sql = sql;
  }

  @Override
  public List<Entry> tables(JdbcRunner jdbc) throws SQLException {
    return jdbc.query(TransactSql.TABLES, Found::in).stream()
        .map(
            found ->
                new Entry(
                    new TableName(null, found.schema(), found.name()), found.kind().equals("V")))
        .toList();
  }

  @Override
  public @Nullable TableInfo describe(JdbcRunner jdbc, TableName name) throws SQLException {
    Located table = locate(jdbc, name);
    if (table == null) {
      return null;
    }
    return new TableInfo(
        table.name(),
        ask(jdbc, About.COLUMNS, table, SqlServerCatalog::column),
        uniqueKeys(jdbc, table),
        foreignKeys(jdbc, table),
        ask(jdbc, About.CHECKS, table, row -> Optional.ofNullable(row.getString(1))).stream()
            .flatMap(Optional::stream)
            .map(TableInfo.Check::new)
            .toList());
  }

  /** Whether inserting runs code that the catalog does not describe: a trigger, or a view's. */
  boolean runsCode(JdbcRunner jdbc, TableName name) throws SQLException {
    return !ask(jdbc, About.CODE, locate(jdbc, name), row -> row.getString(1)).isEmpty();
  }

  Triggers triggers(JdbcRunner jdbc, TableName name) throws SQLException {
    record Trigger(boolean isInstead, String definition) {}
    List<Trigger> triggers =
        ask(
            jdbc,
            About.TRIGGERS,
            locate(jdbc, name),
            row ->
                new Trigger(row.getBoolean(1), Objects.requireNonNullElse(row.getString(2), "")));
    boolean diverts = triggers.stream().anyMatch(Trigger::isInstead);
    return new Triggers(
        diverts,
        diverts,
        Triggers.deleteFrom(name, triggers.stream().map(Trigger::definition).toList()));
  }

  /** The table or view that a name, or a synonym of that name, stands for. */
  private @Nullable Located locate(JdbcRunner jdbc, TableName name) throws SQLException {
    List<Found> matches =
        jdbc.query(
            sql.find(name),
            Found::in,
            sql.objectName(name),
            Objects.requireNonNullElse(name.schema(), "dbo"),
            name.name());
    if (matches.isEmpty()) {
      return null;
    }
    Found found = matches.get(0);
    // The catalog's name for a temporary table is padded, and is not one that SQL can use.
    Located located =
        new Located(
            name.name().startsWith("#")
                ? name
                : new TableName(name.catalog(), found.schema(), found.name()),
            found.id(),
            found.kind().equals("V"));
    if (!found.kind().equals("SN")) {
      return located;
    }
    List<TableName> base = ask(jdbc, About.SYNONYM, located, row -> baseOfSynonym(row, name));
    if (base.isEmpty()) {
      throw new RowshException(
          JsLiteral.quote(name.toString()) + " stands for a table on a linked server",
          "read it with query(), or connect to that server");
    }
    return locate(jdbc, base.get(0));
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

  private List<TableInfo.UniqueKey> uniqueKeys(JdbcRunner jdbc, Located table) throws SQLException {
    List<KeyColumn> columns =
        ask(jdbc, About.UNIQUE_KEYS, table, row -> new KeyColumn(row.getInt(1), row.getString(2)));
    return grouped(columns, KeyColumn::key)
        .map(key -> new TableInfo.UniqueKey(key.stream().map(KeyColumn::column).toList(), true))
        .toList();
  }

  private List<TableInfo.ForeignKey> foreignKeys(JdbcRunner jdbc, Located table)
      throws SQLException {
    List<Reference> references =
        ask(
            jdbc,
            About.FOREIGN_KEYS,
            table,
            row -> new Reference(KeyEnd.in(row, table.name()), row.getString(5)));
    return grouped(references, reference -> reference.end().key())
        .map(
            key ->
                new TableInfo.ForeignKey(
                    key.stream().map(reference -> reference.end().column()).toList(),
                    key.get(0).end().other(),
                    key.stream().map(Reference::parentColumn).toList(),
                    false))
        .toList();
  }

  @Override
  public List<Dependent> dependents(JdbcRunner jdbc, TableName table) throws SQLException {
    Located located = locate(jdbc, table);
    // Few logins may see which tables lie under a view, so any cascade counts.
    if (located != null
        && located.isView()
        && !ask(jdbc, About.CASCADING, located, row -> true).isEmpty()) {
      throw new RowshException(
          JsLiteral.quote(table.toString())
              + " is a view, and deleting its rows may change other tables through a cascading foreign key",
          "replace the rows of its table, or delete them with exec and append");
    }
    return grouped(
            ask(
                jdbc,
                About.DEPENDENTS,
                located,
                row -> new Referrer(KeyEnd.in(row, table), row.getInt(5) != 0)),
            referrer -> referrer.end().key())
        .map(
            key ->
                new Dependent(
                    key.get(0).end().other(),
                    key.stream().map(referrer -> referrer.end().column()).toList(),
                    key.get(0).cascades()))
        .toList();
  }

  private static <T> Stream<List<T>> grouped(List<T> rows, Function<T, Integer> key) {
    return rows.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream();
  }

  private <T> List<T> ask(
      JdbcRunner jdbc, About about, @Nullable Located table, JdbcRunner.RowMapper<T> mapper)
      throws SQLException {
    return table == null
        ? List.of()
        : jdbc.query(sql.catalogQuery(about, table.name()), mapper, table.id());
  }
}
