package dev.rowsh.database.sqlserver;

import dev.rowsh.database.spi.Catalog;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.Rights;
import dev.rowsh.database.spi.Storage;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.database.spi.Triggers;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads the catalog views. JDBC's own metadata calls tell no code pages, and take names for LIKE
 * patterns.
 */
record SqlServerCatalog(TransactSql sql) implements Catalog {
  /** A statement that takes 5,000 row and page locks has them replaced by one on the table. */
  private static final int MOST_UNLOCKED = 4096;

  /** A smaller insert into a columnstore goes to a row store first. */
  private static final int FEWEST_COMPRESSED = 102_400;

  private record Found(String schema, String name, String kind, String id) {
    static Found in(ResultSet row) throws SQLException {
      return new Found(
          row.getString(1), row.getString(2), row.getString(3).strip(), row.getString(4));
    }

    Entry entry() {
      return new Entry(new TableName(null, schema, name), kind.equals("V"));
    }
  }

  record Located(TableName name, String id, boolean isView) {}

  /**
   * One column of a foreign key, and the table at the key's other end.
   *
   * @param detail the parent's column or, seen from the parent, the number of the delete rule
   */
  private record KeyColumn(String column, TableName other, String detail) {}

  @Override
  public List<Entry> tables(JdbcRunner jdbc) throws SQLException {
    jdbc.execute(TransactSql.NO_ROW_LIMIT);
    return jdbc.query(TransactSql.TABLES, Found::in).stream().map(Found::entry).toList();
  }

  @Override
  public List<String> indirectSources(JdbcRunner jdbc) throws SQLException {
    return jdbc.texts("SELECT name FROM sys.objects WHERE type IN ('FN', 'IF', 'TF', 'SN')");
  }

  @Override
  public List<String> reactions(JdbcRunner jdbc, String table) throws SQLException {
    return jdbc
        .texts(
            """
        DECLARE @name nvarchar(128) = LOWER(?);
        SELECT COALESCE(m.definition, N'') FROM sys.triggers t JOIN sys.objects o ON o.object_id = t.parent_id
        LEFT JOIN sys.sql_modules m ON m.object_id = t.object_id WHERE LOWER(o.name) = @name AND t.is_disabled = 0
        UNION ALL SELECT OBJECT_NAME(f.parent_object_id) COLLATE DATABASE_DEFAULT
        FROM sys.foreign_keys f JOIN sys.objects o ON o.object_id = f.referenced_object_id
        WHERE LOWER(o.name) = @name AND f.delete_referential_action + f.update_referential_action > 0
        UNION ALL SELECT N'' FROM sys.objects WHERE type = 'SN' AND LOWER(name) = @name""",
            table)
        .stream()
        .map(text -> Objects.requireNonNullElse(text, ""))
        .toList();
  }

  @Override
  public String viewDefinition(JdbcRunner jdbc, TableName view) throws SQLException {
    String query = "SELECT COALESCE(OBJECT_DEFINITION(OBJECT_ID(?)), N'')";
    return String.join(" ", jdbc.texts(query, sql.quote(view)));
  }

  @Override
  public @Nullable TableInfo describe(JdbcRunner jdbc, TableName name) throws SQLException {
    Located table = locate(jdbc, name);
    if (table == null) {
      return null;
    }
    return new TableInfo(
        table.name(),
        ask(jdbc, CatalogQuery.COLUMNS, table, row -> column(row, table.isView())),
        uniqueKeys(jdbc, table),
        foreignKeys(jdbc, table),
        jdbc.texts(sql.catalogQuery(CatalogQuery.CHECKS, table.name()), table.id()).stream()
            .filter(Objects::nonNull)
            .toList());
  }

  /** Whether inserting runs code that the catalog does not describe: a trigger, or a view's. */
  boolean runsCode(JdbcRunner jdbc, TableName name) throws SQLException {
    return !ask(jdbc, CatalogQuery.CODE, locate(jdbc, name), row -> row.getString(1)).isEmpty();
  }

  /**
   * A sequence that has outgrown its column gives an ordinary overflow. Loaded values were tested
   * before they were sent, so where nothing else computes, a default is to blame.
   */
  void requireNumbersLeft(JdbcRunner jdbc, TableName name, SQLException refusal)
      throws SQLException {
    if (!ServerErrors.isOverflow(refusal) || runsCode(jdbc, name)) {
      return;
    }
    record Default(String column, @Nullable String definition) {}
    for (Default found :
        ask(
            jdbc,
            CatalogQuery.NUMBER_DEFAULTS,
            locate(jdbc, name),
            row -> new Default(row.getString(1), row.getString(2)))) {
      if (found.definition() == null || found.definition().matches("(?is).*NEXT VALUE FOR.*")) {
        throw new RowshException(
            "the default of %s in %s seems to have outgrown its column: %s"
                .formatted(
                    JsLiteral.quote(found.column()),
                    JsLiteral.visible(name.toString()),
                    JsLiteral.visible(String.valueOf(refusal.getMessage()))),
            "give the column a wider type, or have its sequence restarted");
      }
    }
  }

  @Override
  public Triggers triggers(JdbcRunner jdbc, TableName name) throws SQLException {
    record Trigger(boolean isInstead, @Nullable String definition) {}
    List<Trigger> triggers =
        ask(
            jdbc,
            CatalogQuery.TRIGGERS,
            locate(jdbc, name),
            row -> new Trigger(row.getBoolean(1), row.getString(2)));
    boolean diverts = triggers.stream().anyMatch(Trigger::isInstead);
    List<String> texts =
        triggers.stream().map(Trigger::definition).filter(Objects::nonNull).toList();
    // A trigger whose text is hidden may do anything.
    boolean removes = texts.size() < triggers.size() || Triggers.deleteFrom(name, texts);
    return new Triggers(diverts, diverts, removes);
  }

  @Override
  public Rights rights() {
    return new SqlServerRights(this, sql);
  }

  @Override
  public Storage storage(JdbcRunner jdbc, TableName name) throws SQLException {
    Located table = locate(jdbc, name);
    List<String> encrypted = ask(jdbc, CatalogQuery.ENCRYPTED, table, row -> row.getString(1));
    return switch (kindOfStorage(jdbc, table)) {
      case "memory" -> new Storage(Integer.MAX_VALUE, 0, true, encrypted);
      case "columns" -> new Storage(Integer.MAX_VALUE, FEWEST_COMPRESSED, false, encrypted);
      // Babelfish never turns row locks into a table lock.
      case "postgres" -> Storage.PLAIN;
      default -> new Storage(MOST_UNLOCKED, 0, false, encrypted);
    };
  }

  boolean isInMemory(JdbcRunner jdbc, @Nullable Located table) throws SQLException {
    return kindOfStorage(jdbc, table).equals("memory");
  }

  private String kindOfStorage(JdbcRunner jdbc, @Nullable Located table) throws SQLException {
    return String.join("", ask(jdbc, CatalogQuery.STORAGE, table, row -> row.getString(1)));
  }

  /** Inside a transaction, a memory-optimized table cannot be read at READ COMMITTED. */
  @Override
  public String readingHint(JdbcRunner jdbc, TableName name) throws SQLException {
    return isInMemory(jdbc, locate(jdbc, name)) ? " WITH (SNAPSHOT)" : "";
  }

  /** The table or view that a name, or a synonym of that name, stands for. */
  @Nullable Located locate(JdbcRunner jdbc, TableName name) throws SQLException {
    jdbc.execute(TransactSql.NO_ROW_LIMIT);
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
    List<TableName> base =
        ask(jdbc, CatalogQuery.SYNONYM, located, row -> baseOfSynonym(row, name));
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

  /** A view's column shows NOT NULL but not its default, so the server is left to judge. */
  private static TableColumn column(ResultSet row, boolean ofView) throws SQLException {
    String type = Objects.requireNonNullElse(row.getString(2), "");
    int size = SqlServerTypes.size(type, row.getInt(3), row.getInt(4));
    SqlServerTypes.Mapped mapped = SqlServerTypes.map(type, size, row.getInt(5), row.getInt(7));
    boolean computed = row.getBoolean(10) || type.equals("timestamp") || type.equals("rowversion");
    boolean hasDefault = ofView || row.getInt(11) != 0;
    TableColumn.Fill fill = TableColumn.Fill.of(computed, row.getBoolean(9), hasDefault);
    return new TableColumn(
        row.getString(1),
        mapped.sqlType(),
        mapped.type(),
        row.getString(6),
        row.getBoolean(8),
        fill);
  }

  Map<String, String> defaults(JdbcRunner jdbc, TableName name) throws SQLException {
    Located table = locate(jdbc, name);
    Map<String, String> defaults = new HashMap<>();
    if (table != null) {
      ask(jdbc, CatalogQuery.DEFAULTS, table, row -> Map.entry(row.getString(1), row.getString(2)))
          .forEach(entry -> defaults.put(entry.getKey(), entry.getValue()));
    }
    return defaults;
  }

  private List<TableInfo.UniqueKey> uniqueKeys(JdbcRunner jdbc, Located table) throws SQLException {
    String query = sql.catalogQuery(CatalogQuery.UNIQUE_KEYS, table.name());
    return jdbc.groups(query, row -> row.getString(2), table.id()).stream()
        .map(columns -> new TableInfo.UniqueKey(columns, true))
        .toList();
  }

  private List<TableInfo.ForeignKey> foreignKeys(JdbcRunner jdbc, Located table)
      throws SQLException {
    List<TableInfo.ForeignKey> keys = new ArrayList<>();
    for (List<KeyColumn> key : keys(jdbc, CatalogQuery.FOREIGN_KEYS, table, table.name())) {
      List<String> parentColumns = key.stream().map(KeyColumn::detail).toList();
      keys.add(new TableInfo.ForeignKey(names(key), key.get(0).other(), parentColumns, false));
    }
    return keys;
  }

  @Override
  public List<Dependent> dependents(JdbcRunner jdbc, TableName table) throws SQLException {
    Located located = locate(jdbc, table);
    if (located == null) {
      return List.of();
    }
    // Few logins may see which tables lie under a view, so any cascade counts.
    if (located.isView() && !ask(jdbc, CatalogQuery.CASCADING, located, row -> true).isEmpty()) {
      throw new RowshException(
          JsLiteral.quote(table.toString())
              + " is a view, and deleting its rows may change other tables through a cascading foreign key",
          "replace the rows of its table, or delete them with exec and append");
    }
    return keys(jdbc, CatalogQuery.DEPENDENTS, located, table).stream()
        .map(key -> new Dependent(key.get(0).other(), names(key), !key.get(0).detail().equals("0")))
        .toList();
  }

  private List<List<KeyColumn>> keys(
      JdbcRunner jdbc, CatalogQuery about, Located table, TableName typed) throws SQLException {
    return jdbc.groups(
        sql.catalogQuery(about, table.name()),
        row ->
            new KeyColumn(
                row.getString(2),
                new TableName(typed.catalog(), row.getString(3), row.getString(4)),
                row.getString(5)),
        table.id());
  }

  private static List<String> names(List<KeyColumn> key) {
    return key.stream().map(KeyColumn::column).toList();
  }

  <T> List<T> ask(
      JdbcRunner jdbc, CatalogQuery about, @Nullable Located table, JdbcRunner.RowMapper<T> mapper)
      throws SQLException {
    return table == null
        ? List.of()
        : jdbc.query(sql.catalogQuery(about, table.name()), mapper, table.id());
  }
}
