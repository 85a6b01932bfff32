package dev.rowsh.database.sqlite;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.CodePages;
import dev.rowsh.database.spi.Catalog;
import dev.rowsh.database.spi.ColumnReader;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.JdbcValues;
import dev.rowsh.database.spi.JooqSql;
import dev.rowsh.database.spi.JooqStatements;
import dev.rowsh.database.spi.RowWriter;
import dev.rowsh.database.spi.SqlText;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.syntax.SqlTokens;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConnection;

/** SQLite checks no types, so rowsh holds each column to what its declared type says. */
final class SqliteDialect implements Dialect {
  static final int NOT_A_DATABASE = 26;
  private static final int BUSY = 5;
  private static final int READ_ONLY = 8;

  private static final int CONSTRAINT = 19;

  private final SqlText sql =
      new JooqSql("SQLITE", word -> new TableName(null, "temp", word)) {

        /** Without an index, SQLite would scan the table for each row of an EXISTS. */
        @Override
        public String hasRow(TableName table, List<String> theirs, List<String> staged) {
          return "((%s) IN (SELECT %s FROM %s) IS TRUE)"
              .formatted(list("s", staged), list(theirs), quote(table));
        }

        @Override
        public String insertMissingFromStaging(Merge merge) {
          return new JooqStatements("SQLITE").insertMissingByJoin(merge);
        }

        @Override
        public String differs(TableColumn column, String one, String other) {
          String differs = one + " IS NOT " + other + " COLLATE BINARY";
          // Other programs store 2024-01-31T10:00:00.000, or a GUID in lower case.
          String spelling =
              switch (column.type().family()) {
                case DATE, TIME -> "rtrim(replace(%s, 'T', ' '), '0:. ')";
                case GUID -> "upper(%s)";
                default -> null;
              };
          return spelling == null
              ? differs
              : "(%s AND %s IS NOT %s)"
                  .formatted(differs, spelling.formatted(one), spelling.formatted(other));
        }

        @Override
        public String moment(String value) {
          return "julianday(" + value + ")";
        }

        @Override
        protected String stagedType(TableColumn column) {
          if (column.name().equals(NUMBER)) {
            return "INTEGER PRIMARY KEY";
          }
          String collation = column.collation();
          return Affinity.of(column.sqlType())
              + (collation == null ? "" : " COLLATE " + quote(collation));
        }
      };

  static int code(SQLException failure) {
    return failure.getErrorCode() & 0xFF;
  }

  @Override
  public Catalog catalog() {
    return new SqliteCatalog();
  }

  @Override
  public SqlText sql() {
    return sql;
  }

  @Override
  public SqlTokens.Syntax syntax() {
    return SqlTokens.Syntax.SQLITE;
  }

  @Override
  public TableName resolve(TableName typed) {
    return "dbo".equalsIgnoreCase(typed.schema()) || "main".equalsIgnoreCase(typed.schema())
        ? TableName.of(typed.name())
        : typed;
  }

  @Override
  public TableColumn newColumn(String name, DataType type, boolean key) {
    String declared = SqliteTypes.declare(type);
    return TableColumn.plain(name, declared, SqliteTypes.ofColumn(declared));
  }

  @Override
  public TableColumn declaredColumn(String name, DataType type, boolean key) {
    if (!type.isText() || type.length() == 0) {
      return newColumn(name, type, key);
    }
    String declared =
        (type.codePage() == CodePages.WESTERN ? "VARCHAR(" : "NVARCHAR(") + type.length() + ")";
    return TableColumn.plain(name, declared, SqliteTypes.ofColumn(declared));
  }

  @Override
  public List<String> primaryKey(JdbcRunner jdbc, TableName table) throws SQLException {
    return jdbc.texts(
        "SELECT name FROM pragma_table_info(?, ?) WHERE pk > 0 ORDER BY pk",
        table.name(),
        Objects.requireNonNullElse(table.schema(), "main"));
  }

  /**
   * CREATE INDEX sorts the rows, where the index that SQLite makes for a join takes them unsorted.
   */
  @Override
  public @Nullable String indexCopy(
      JdbcRunner jdbc, TableInfo table, List<String> key, TableName copy) throws SQLException {
    List<String> indexed =
        jdbc.texts(
            "SELECT coalesce(c.name, '') FROM pragma_index_list(?1, ?2) i, pragma_index_info(i.name, ?2) c WHERE c.seqno = 0 AND NOT i.partial",
            table.name().name(),
            Objects.requireNonNullElse(table.name().schema(), "main"));
    if (indexed.stream().anyMatch(key::contains)
        || table.keys().stream().anyMatch(unique -> key.containsAll(unique.columns()))) {
      return null;
    }
    return "CREATE INDEX temp.%s ON %s (%s)"
        .formatted(sql.quote(copy.name() + "_key"), sql.quote(copy.name()), sql.list(key));
  }

  @Override
  public boolean describesQueries() {
    return true;
  }

  @Override
  public long execute(JdbcRunner jdbc, Statement statement, JdbcRunner.Call<Boolean> execution)
      throws SQLException {
    // The driver's count is that of the last statement that changed rows, even after a CREATE.
    var database = ((SQLiteConnection) jdbc.connection()).getDatabase();
    long before = database.total_changes();
    Dialect.super.execute(jdbc, statement, execution);
    return database.total_changes() == before ? 0 : database.changes();
  }

  @Override
  public ColumnReader reader(ResultSetMetaData result, int column, @Nullable TableColumn declared)
      throws SQLException {
    String sqlType;
    if (declared != null) {
      sqlType = declared.sqlType();
    } else {
      int precision = result.getPrecision(column);
      int scale = result.getScale(column);
      sqlType =
          result.getColumnTypeName(column)
              + (precision == 0 ? "" : "(" + precision + (scale == 0 ? "" : "," + scale) + ")");
    }
    DataType type = SqliteTypes.parse(sqlType);
    return type == null ? ColumnReader.UNDECIDED : JdbcValues.looseReader(type);
  }

  @Override
  public boolean isLooselyTyped(ResultSetMetaData result, int column) {
    return true;
  }

  @Override
  public String mayMisfit(String column, DataType type) {
    return ("@ IS NOT NULL AND (" + SqliteTypes.plainValue(type) + ") IS NOT TRUE")
        .replace("@", column);
  }

  @Override
  public void bind(PreparedStatement statement, int parameter, Vector values, int row)
      throws SQLException {
    SqliteValues.bind(statement, parameter, values, row);
  }

  @Override
  public Binder binder(JdbcRunner jdbc, String text) {
    return new SqliteParameters(jdbc, text);
  }

  @Override
  public Spelling spelling(JdbcRunner jdbc, TableName table, TableColumn column)
      throws SQLException {
    String own = SqliteTypes.ownSpelling(column.type());
    if (own == null) {
      return Spelling.OWN;
    }
    String query =
        "SELECT CASE min(%s) WHEN 1 THEN 'OWN' WHEN 0 THEN 'OTHER' ELSE 'NONE' END FROM %s"
            .formatted(own.replace("@", sql.quote(column.name())), sql.quote(table));
    return Spelling.valueOf(jdbc.texts(query).get(0));
  }

  @Override
  public void requireComparableKey(JdbcRunner jdbc, TableName table, TableColumn key)
      throws SQLException {
    String spelling = SqliteTypes.ownSpelling(key.type());
    if (spelling == null) {
      return;
    }
    String column = sql.quote(key.name());
    List<String> others =
        jdbc.texts(
            "SELECT %s FROM %s WHERE NOT (%s) LIMIT 1"
                .formatted(column, sql.quote(table), spelling.replace("@", column)));
    if (!others.isEmpty()) {
      throw new RowshException(
          "SQLite compares the key %s as text, and %s is not spelt as rowsh spells it, so its row would be missed"
              .formatted(JsLiteral.quote(key.name()), JsLiteral.quote(others.get(0))),
          "respell it once, here and in each table that refers to it: t.into(t, {mode: 'replace'}) does so"
              + " or, in one transaction after PRAGMA defer_foreign_keys = ON, an UPDATE");
    }
  }

  @Override
  public DataType loadType(DataType from, TableColumn column) {
    return SqliteValues.loadType(from, column);
  }

  @Override
  public Vector fit(Vector values, TableColumn column, boolean round, Problems problems) {
    return SqliteValues.fit(values, column, problems);
  }

  /** SQLite takes a name, as in DEFAULT none or DEFAULT "none", for that text. */
  @Override
  public Map<String, String> defaults(JdbcRunner jdbc, TableName table) throws SQLException {
    Map<String, String> defaults = Dialect.super.defaults(jdbc, table);
    defaults.replaceAll(
        (column, text) ->
            text.matches(
                    "(?is)(?!(null|true|false|current_\\w+)$)[\\p{L}_][\\p{L}\\w]*|\"([^\"]|\"\")*\"")
                ? "'" + SqlTokens.of(text, syntax()).get(0).name().replace("'", "''") + "'"
                : text);
    return defaults;
  }

  @Override
  public String unicodeAdvice() {
    return "make the column nvarchar, connect with {unicode: true}";
  }

  @Override
  public int chunkRows() {
    return 1;
  }

  @Override
  public RowWriter writer(
      JdbcRunner jdbc, TableName table, List<TableColumn> columns, RowWriter.Options options)
      throws SQLException {
    return new SqliteInserts(jdbc, sql, table, columns);
  }

  @Override
  public String watchInserts(JdbcRunner jdbc, TableName table, TableName notes)
      throws SQLException {
    return SqliteTriggers.watchInserts(jdbc, sql, table, notes);
  }

  @Override
  public boolean softenRollbacks(JdbcRunner jdbc) throws SQLException {
    return SqliteTriggers.softenRollbacks(jdbc);
  }

  /**
   * A transaction that has read does not wait for the write lock, so it takes that first. The
   * driver's own setting would take it again straight after each commit.
   */
  @Override
  public void beginWriting(JdbcRunner jdbc) throws SQLException {
    jdbc.execute("ROLLBACK");
    jdbc.execute("BEGIN IMMEDIATE");
  }

  @Override
  public boolean locksLoads() {
    return true;
  }

  @Override
  public boolean isRefusal(SQLException failure) {
    return code(failure) == CONSTRAINT;
  }

  @Override
  public boolean refusalCanEndTransaction(JdbcRunner jdbc, TableInfo table) throws SQLException {
    return SqliteTriggers.mayRollBack(jdbc);
  }

  @Override
  public void rollback(JdbcRunner jdbc) throws SQLException {
    try {
      jdbc.connection().rollback();
    } catch (SQLException alreadyEnded) {
      // The driver still counts on an open transaction. This fails if there is one after all.
      jdbc.execute("BEGIN");
    }
  }

  @Override
  public @Nullable String fix(SQLException failure, String text) {
    String message = Objects.requireNonNullElse(failure.getMessage(), "").toLowerCase(Locale.ROOT);
    if (message.matches("(?s).*(unknown database [\\[\"]?dbo|: dbo\\.).*")) {
      return "SQLite has no schema dbo, and gets its SQL unchanged: leave out 'dbo.', which SQL Server does not need either";
    }
    if (message.contains("near \"max\"")) {
      return "SQLite has no (max): write nvarchar(4000), or TEXT for any length";
    }
    if (message.contains("syntax error")
        && text.matches("(?is).*\\b(TOP|OBJECT_ID|TRUNCATE|DECLARE|IDENTITY|NOCOUNT)\\b.*")) {
      return "SQLite gets its SQL unchanged and does not know T-SQL; table(name).exists() and mode 'replace' work on both";
    }
    if (message.contains("too many attached databases - max 0")) {
      return "a dry run works on a copy of the database, and cannot attach or vacuum";
    }
    return switch (code(failure)) {
      case BUSY -> "another program is using the file: close it or commit there, and try again";
      case READ_ONLY -> "check the permissions of the file and of its folder";
      default -> null;
    };
  }
}
