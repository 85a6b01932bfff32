package dev.rowsh.database.sqlserver;

import dev.rowsh.data.TypeKind;
import dev.rowsh.database.spi.SqlText;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.syntax.SqlNames;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All the T-SQL that rowsh itself sends. */
final class TransactSql implements SqlText {
  /**
   * What a load relies on. A server's configuration or an earlier script may have set it otherwise,
   * so that a refused row ends the transaction, or an INSERT stops early or cuts its values.
   */
  static final String SESSION_OPTIONS =
      "SET XACT_ABORT OFF; SET NOCOUNT OFF; SET ROWCOUNT 0;"
          + " SET ANSI_NULLS, ANSI_PADDING, ANSI_WARNINGS, QUOTED_IDENTIFIER ON";

  /**
   * Babelfish's first temporary table breaks the foreign key checks that the session has already
   * run, so it makes one before anything else.
   */
  static final String FIRST_TEMPORARY_TABLE =
      "IF @@VERSION LIKE '%Babelfish%' BEGIN CREATE TABLE #rowsh_first (n int); DROP TABLE #rowsh_first END";

  /** Gives how many transactions were open. */
  static final String ROLL_BACK_ALL =
      "DECLARE @open int = @@TRANCOUNT; IF @open > 0 ROLLBACK TRAN; SELECT @open";

  static final String CODE_PAGE =
      "SELECT CAST(COLLATIONPROPERTY("
          + "CAST(DATABASEPROPERTYEX(DB_NAME(), 'Collation') AS nvarchar(128)), 'CodePage') AS int)";

  /** Gives 1 if a transaction is open and can still be committed. */
  static final String TRANSACTION_STATE =
      "SELECT CASE WHEN @@TRANCOUNT > 0 THEN XACT_STATE() ELSE 0 END";

  static final String TABLES =
      """
      SELECT s.name, o.name, o.type, o.object_id
      FROM sys.objects o JOIN sys.schemas s ON s.schema_id = o.schema_id
      WHERE o.type IN ('U', 'V') AND o.is_ms_shipped = 0
      ORDER BY s.name, o.name""";

  /**
   * Takes the {@link #objectName}, the schema and the bare name. The last two serve for a name that
   * Babelfish's OBJECT_ID cannot parse.
   */
  private static final String FIND =
      """
      SELECT s.name, o.name, o.type, o.object_id
      FROM sys.all_objects o JOIN sys.schemas s ON s.schema_id = o.schema_id
      WHERE o.type IN ('U', 'V', 'SN') AND o.object_id = COALESCE(OBJECT_ID(?), (
        SELECT n.object_id FROM sys.objects n JOIN sys.schemas m ON m.schema_id = n.schema_id
        WHERE m.name = ? AND n.name = ?))""";

  /** Queries of the catalog views, each about the object whose id is its parameter. */
  enum About {
    SYNONYM(
        """
        SELECT PARSENAME(base_object_name, 3), PARSENAME(base_object_name, 2),
          PARSENAME(base_object_name, 1)
        FROM sys.synonyms
        WHERE object_id = ? AND PARSENAME(base_object_name, 4) IS NULL"""),
    /** An alias type gives way to its base type, which a temporary table can also have. */
    COLUMNS(
        """
        SELECT c.name,
          CASE WHEN t.is_user_defined = 0 THEN t.name ELSE TYPE_NAME(c.system_type_id) END,
          c.max_length, c.precision, c.scale, c.collation_name,
          CAST(COLLATIONPROPERTY(c.collation_name, 'CodePage') AS int),
          c.is_nullable, c.is_identity,
          CASE WHEN c.is_computed = 1 OR c.is_column_set = 1
            OR COLUMNPROPERTY(c.object_id, c.name, 'GeneratedAlwaysType') > 0 THEN 1 ELSE 0 END,
          c.default_object_id
        FROM sys.all_columns c LEFT JOIN sys.types t ON t.user_type_id = c.user_type_id
        WHERE c.object_id = ?
        ORDER BY c.column_id"""),
    UNIQUE_KEYS(
        """
        SELECT i.index_id, c.name
        FROM sys.indexes i
        JOIN sys.index_columns k ON k.object_id = i.object_id AND k.index_id = i.index_id
        JOIN sys.columns c ON c.object_id = k.object_id AND c.column_id = k.column_id
        WHERE i.object_id = ? AND i.is_unique = 1 AND i.has_filter = 0
          AND i.is_disabled = 0 AND k.key_ordinal > 0
        ORDER BY i.index_id, k.key_ordinal"""),
    FOREIGN_KEYS(
        """
        SELECT f.object_id, c.name, s.name, o.name, p.name
        FROM sys.foreign_keys f
        JOIN sys.foreign_key_columns k ON k.constraint_object_id = f.object_id
        JOIN sys.columns c ON c.object_id = k.parent_object_id AND c.column_id = k.parent_column_id
        JOIN sys.columns p
          ON p.object_id = k.referenced_object_id AND p.column_id = k.referenced_column_id
        JOIN sys.objects o ON o.object_id = k.referenced_object_id
        JOIN sys.schemas s ON s.schema_id = o.schema_id
        WHERE f.parent_object_id = ? AND f.is_disabled = 0
        ORDER BY f.object_id, k.constraint_column_id"""),
    DEPENDENTS(
        """
        SELECT f.object_id, c.name, s.name, o.name, f.delete_referential_action
        FROM sys.foreign_keys f
        JOIN sys.foreign_key_columns k ON k.constraint_object_id = f.object_id
        JOIN sys.columns c ON c.object_id = k.parent_object_id AND c.column_id = k.parent_column_id
        JOIN sys.objects o ON o.object_id = f.parent_object_id
        JOIN sys.schemas s ON s.schema_id = o.schema_id
        WHERE f.referenced_object_id = ? AND f.is_disabled = 0
        ORDER BY f.object_id, k.constraint_column_id"""),
    /** Some other table of the database that a delete can cascade to. */
    CASCADING(
        """
        SELECT TOP (1) o.name
        FROM sys.foreign_keys f
        JOIN sys.objects o ON o.object_id = f.parent_object_id
        WHERE f.parent_object_id <> ? AND f.delete_referential_action <> 0 AND f.is_disabled = 0"""),
    /** A definition is NULL for a login that may not see it. */
    CHECKS(
        """
        SELECT definition FROM sys.check_constraints
        WHERE parent_object_id = ? AND is_disabled = 0 """),
    /** Whether each trigger is INSTEAD OF, and its text; none if the login cannot count rows. */
    TRIGGERS(
        """
        SELECT t.is_instead_of_trigger, m.definition
        FROM sys.triggers t JOIN sys.objects o ON o.object_id = t.parent_id
        JOIN sys.schemas s ON s.schema_id = o.schema_id
        LEFT JOIN sys.sql_modules m ON m.object_id = t.object_id
        WHERE t.parent_id = ? AND t.is_disabled = 0 AND COALESCE(HAS_PERMS_BY_NAME(
          QUOTENAME(s.name) + '.' + QUOTENAME(o.name), 'OBJECT', 'SELECT'), 1) = 1"""),
    /** Gives a row if inserting runs code: the object is a view, or has a trigger. */
    CODE(
        """
        SELECT o.name FROM sys.objects o
        WHERE o.object_id = ? AND (o.type = 'V' OR EXISTS (
          SELECT 1 FROM sys.triggers t WHERE t.parent_id = o.object_id AND t.is_disabled = 0))""");

    private final String query;

    About(String query) {
      this.query = query;
    }
  }

  String find(TableName table) {
    return inDatabaseOf(table, FIND);
  }

  String catalogQuery(About about, TableName table) {
    return inDatabaseOf(table, about.query.replace("?", "CAST(? AS int)"));
  }

  private String inDatabaseOf(TableName table, String query) {
    String database = databaseOf(table);
    return database == null ? query : query.replace(" sys.", " " + quote(database) + ".sys.");
  }

  /** The name as OBJECT_ID takes it. */
  String objectName(TableName table) {
    return quote(new TableName(databaseOf(table), table.schema(), table.name()));
  }

  private static @Nullable String databaseOf(TableName table) {
    return table.name().startsWith("#") ? "tempdb" : table.catalog();
  }

  /** Brackets, except around a name with one in it: Babelfish cannot parse a doubled bracket. */
  @Override
  public String quote(String identifier) {
    return SqlNames.quote(identifier, identifier.contains("]") ? "\"" : "[");
  }

  @Override
  public String quote(TableName table) {
    return table.catalog() != null && table.schema() == null
        ? quote(table.catalog()) + ".." + quote(table.name())
        : SqlText.super.quote(table);
  }

  @Override
  public TableName stagingName(String word) {
    return TableName.of("#" + word);
  }

  @Override
  public String createStaging(TableName staging, List<TableColumn> columns) {
    List<TableColumn> collated = columns.stream().map(TransactSql::collated).toList();
    return createTable(staging, collated, List.of());
  }

  /** Without this a temporary table's text would take the collation and code page of tempdb. */
  private static TableColumn collated(TableColumn column) {
    String collation = Objects.requireNonNullElse(column.collation(), "DATABASE_DEFAULT");
    String clause = SqlServerTypes.hasCollation(column) ? " COLLATE " + collation : "";
    return TableColumn.plain(column.name(), column.sqlType() + clause, column.type());
  }

  @Override
  public String updateFromStaging(Merge merge) {
    String assignments =
        merge.updated().stream()
            .map(name -> "t." + quote(name) + " = s." + quote(name))
            .collect(Collectors.joining(", "));
    return "UPDATE t SET %s FROM %s AS t JOIN %s AS s ON %s"
        .formatted(
            assignments,
            quote(merge.target()),
            quote(merge.staging()),
            equal(merge.key(), merge.key()));
  }

  /** The hints keep another session from adding a key between the test and the insert. */
  @Override
  public String insertMissingFromStaging(Merge merge) {
    TableName target = merge.target();
    String insert =
        """
        INSERT INTO %1$s (%2$s) SELECT %2$s FROM %3$s AS s \
        WHERE NOT EXISTS (SELECT 1 FROM %1$s AS t WITH (UPDLOCK, HOLDLOCK) WHERE %4$s)"""
            .formatted(
                quote(target),
                list(merge.names()),
                quote(merge.staging()),
                equal(merge.key(), merge.key()));
    // In a batch of its own, the setting ends with that batch even if an error cuts it short.
    String batch =
        String.join("; ", identityInsert(target, true), insert, identityInsert(target, false));
    return merge.hasIdentity() ? "EXEC sp_executesql " + literal(batch) : insert;
  }

  String identityInsert(TableName table, boolean on) {
    return "SET IDENTITY_INSERT " + quote(table) + (on ? " ON" : " OFF");
  }

  /** An INSERT of one row of parameters. */
  String insertRow(TableName table, List<TableColumn> columns, boolean tableLock) {
    return insertInto(table, columns, tableLock)
        + " VALUES ("
        + columns.stream().map(column -> converted("?", column)).collect(Collectors.joining(", "))
        + ")";
  }

  /**
   * Moves bulk-copied rows into their table.
   *
   * @param carriers the columns of {@code from}: one for each column, then the rows' order, in
   *     which an identity column numbers them
   */
  String insertCopied(
      TableName table,
      List<TableColumn> columns,
      boolean tableLock,
      TableName from,
      List<TableColumn> carriers) {
    StringJoiner values = new StringJoiner(", ");
    for (int i = 0; i < columns.size(); i++) {
      values.add(converted(quote(carriers.get(i).name()), columns.get(i)));
    }
    String order = quote(carriers.get(columns.size()).name());
    return "%s SELECT %s FROM %s ORDER BY %s"
        .formatted(insertInto(table, columns, tableLock), values, quote(from), order);
  }

  String lock(TableName table) {
    return "SELECT TOP 1 1 FROM " + quote(table) + " WITH (TABLOCKX, HOLDLOCK)";
  }

  /** Takes an application lock on a table's name, and gives a negative number if it cannot. */
  String lockForLoad(TableName table) {
    String schema = table.schema() == null ? "SCHEMA_NAME()" : literal(table.schema());
    return """
        DECLARE @name nvarchar(255) = LOWER(CONCAT('rowsh ', %s, '.', %s)), @granted int; \
        EXEC @granted = sp_getapplock @Resource = @name, @LockMode = 'Exclusive', \
        @LockOwner = 'Transaction'; SELECT @granted"""
        .formatted(schema, literal(table.name()));
  }

  private String insertInto(TableName table, List<TableColumn> columns, boolean tableLock) {
    String hint = tableLock ? " WITH (TABLOCK)" : "";
    return "INSERT INTO " + quote(table) + hint + " (" + list(TableColumn.names(columns)) + ")";
  }

  /** Text is left to the INSERT, which refuses what is too long where a CAST would cut it. */
  private static String converted(String value, TableColumn column) {
    if (column.type().kind() == TypeKind.DBTIMESTAMP) {
      // The older types read yyyy-mm-dd by the login's DATEFORMAT; datetime2 does not.
      return "CAST(CAST(" + value + " AS datetime2(3)) AS " + column.sqlType() + ")";
    }
    if (column.sqlType().equals("sql_variant")) {
      // Babelfish returns a variant made straight from a stored value as empty text.
      return "CAST(" + value + " + N'' AS sql_variant)";
    }
    return column.type().isTemporal() || column.type().kind() == TypeKind.GUID
        ? "CAST(" + value + " AS " + column.sqlType() + ")"
        : value;
  }

  private static String literal(String text) {
    return "N'" + text.replace("'", "''") + "'";
  }
}
