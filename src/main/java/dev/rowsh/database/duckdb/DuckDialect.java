package dev.rowsh.database.duckdb;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import dev.rowsh.database.spi.BoundSql;
import dev.rowsh.database.spi.Catalog;
import dev.rowsh.database.spi.ColumnReader;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.JdbcValues;
import dev.rowsh.database.spi.JooqSql;
import dev.rowsh.database.spi.RowWriter;
import dev.rowsh.database.spi.SqlText;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.database.spi.TextLimits;
import dev.rowsh.store.DuckTypes;
import dev.rowsh.store.ResultReader;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** DuckDB has no savepoints, and any error ends its transaction, so its loads are checked first. */
final class DuckDialect implements Dialect {
  private final SqlText sql =
      new JooqSql("DUCKDB", word -> new TableName("temp", "main", word)) {
        @Override
        public String exact(TableColumn column, String value) {
          return column.type().isText() ? "encode(CAST(" + value + " AS VARCHAR))" : value;
        }
      };

  @Override
  public Catalog catalog() {
    return new DuckCatalog();
  }

  @Override
  public SqlText sql() {
    return sql;
  }

  @Override
  public TableColumn newColumn(String name, DataType type, boolean key) {
    // DuckDB's seven-digit timestamps lack most years.
    DataType held =
        type.isTemporal() && type.scale() > DuckTypes.MICROSECOND_SCALE
            ? DataType.temporal(type.kind(), DuckTypes.MICROSECOND_SCALE)
            : type;
    String declared = DuckTypes.sqlType(held);
    return TableColumn.plain(name, declared, DuckTypes.dataType(declared));
  }

  @Override
  public ColumnReader reader(ResultSetMetaData result, int column, @Nullable TableColumn declared)
      throws SQLException {
    String sqlType = result.getColumnTypeName(column);
    DataType type = DuckTypes.dataType(sqlType);
    if (type.isText() || type.equals(DataType.DBTIMESTAMP)) {
      // The common reader expects a query that has cast these to VARCHAR and to microseconds.
      return JdbcValues.reader(type);
    }
    return new ColumnReader(
        type, (vector, row, rows, index) -> ResultReader.read(rows, index, vector, row));
  }

  /** The driver ends a failed stream without a word, but the transaction is then aborted. */
  @Override
  public void confirmEnd(JdbcRunner jdbc, BoundSql query) throws SQLException {
    jdbc.cancellation().check();
    try {
      jdbc.execute("SELECT 1");
    } catch (SQLException aborted) {
      jdbc.connection().rollback();
      BoundSql whole =
          new BoundSql(
              "SELECT bit_xor(hash(whole)) FROM (" + query.sql() + "\n) AS whole",
              query.parameters());
      try (PreparedStatement statement = whole.prepare(jdbc, this)) {
        jdbc.run(statement, statement::execute);
      }
      throw new SQLException("the query stopped before its last row", aborted);
    }
  }

  @Override
  public void bind(PreparedStatement statement, int parameter, Vector values, int row)
      throws SQLException {
    JdbcValues.bindOldDatesAsText(statement, parameter, values, row);
  }

  @Override
  public DataType loadType(DataType from, TableColumn column) {
    return column.sqlType().equals("TIMESTAMP_S")
        ? DataType.temporal(TypeKind.DBTIMESTAMP2, 0)
        : column.type();
  }

  @Override
  public boolean castsAsItStores() {
    return true;
  }

  @Override
  public Vector fit(Vector values, TableColumn column, boolean round, Problems problems) {
    return values instanceof TextVector texts
        ? NestedText.fit(
            TextLimits.fit(texts, column, Integer.MAX_VALUE, true, problems),
            column,
            round,
            problems)
        : values;
  }

  @Override
  public RowWriter writer(
      JdbcRunner jdbc, TableName table, List<TableColumn> columns, RowWriter.Options options) {
    return new DuckAppends(jdbc, sql, table, columns);
  }

  /** The driver gives neither states nor codes. */
  @Override
  public boolean isRefusal(SQLException failure) {
    return String.valueOf(failure.getMessage())
        .matches("(?s).*\\b(Constraint|Conversion) Error:.*");
  }

  @Override
  public boolean comparesTextOnlyWithText() {
    return true;
  }

  @Override
  public boolean hasTriggers() {
    return false;
  }

  @Override
  public boolean hasSavepoints() {
    return false;
  }

  @Override
  public boolean refusalCanEndTransaction(JdbcRunner jdbc, TableInfo table) {
    return table.hasConstraints()
        || table.columns().stream()
            .anyMatch(
                column ->
                    column.isRequired()
                        || (column.type().isText() && !column.sqlType().equals("VARCHAR")));
  }

  @Override
  public @Nullable String fix(SQLException failure, String text) {
    return String.valueOf(failure.getMessage()).contains("disabled by configuration")
        ? "a dry run works on a copy of the database, and cannot reach other files"
        : null;
  }
}
