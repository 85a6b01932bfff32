package dev.rowsh.database.generic;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Dates;
import dev.rowsh.data.TypeKind;
import dev.rowsh.database.spi.Catalog;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.JdbcValues;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.message.Names;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads JDBC's database metadata. */
final class GenericCatalog implements Catalog {
  @Override
  public List<Entry> tables(JdbcRunner jdbc) throws SQLException {
    String current = jdbc.connection().getSchema();
    return all(jdbc, null).stream()
        .map(entry -> new Entry(shortest(entry.name(), current), entry.isView()))
        .filter(entry -> !"information_schema".equalsIgnoreCase(entry.name().schema()))
        .sorted(
            Comparator.comparing(entry -> entry.name().toString(), String.CASE_INSENSITIVE_ORDER))
        .toList();
  }

  private static TableName shortest(TableName table, @Nullable String currentSchema) {
    String schema = Objects.equals(table.schema(), currentSchema) ? null : table.schema();
    return new TableName(null, schema, table.name());
  }

  private static List<Entry> all(JdbcRunner jdbc, @Nullable String catalog) throws SQLException {
    Connection connection = jdbc.connection();
    String searched = catalog == null ? connection.getCatalog() : catalog;
    String[] kinds = {"TABLE", "BASE TABLE", "VIEW"};
    return JdbcRunner.all(
        connection.getMetaData().getTables(searched, null, "%", kinds),
        row ->
            new Entry(
                new TableName(
                    row.getString("TABLE_CAT"),
                    row.getString("TABLE_SCHEM"),
                    row.getString("TABLE_NAME")),
                row.getString("TABLE_TYPE").equals("VIEW")));
  }

  @Override
  public @Nullable TableInfo describe(JdbcRunner jdbc, TableName typed) throws SQLException {
    DatabaseMetaData database = jdbc.connection().getMetaData();
    boolean hasSchemas = database.supportsSchemasInDataManipulation();
    String schema =
        !hasSchemas
            ? null
            : typed.schema() != null ? typed.schema() : jdbc.connection().getSchema();
    List<TableName> candidates =
        all(jdbc, hasSchemas ? typed.catalog() : typed.schema()).stream()
            .map(Entry::name)
            .filter(name -> schema == null || schema.equalsIgnoreCase(name.schema()))
            .toList();
    int index = Names.find(candidates.stream().map(TableName::name).toList(), typed.name());
    if (index < 0) {
      return null;
    }
    TableName found = candidates.get(index);
    List<TableColumn> columns = new ArrayList<>();
    try (ResultSet rows = database.getColumns(found.catalog(), found.schema(), found.name(), "%")) {
      while (rows.next()) {
        // The names were taken as patterns.
        if (rows.getString("TABLE_NAME").equals(found.name())
            && Objects.equals(rows.getString("TABLE_SCHEM"), found.schema())) {
          columns.add(column(rows));
        }
      }
    }
    List<String> primary =
        JdbcRunner.all(
            database.getPrimaryKeys(found.catalog(), found.schema(), found.name()),
            row -> row.getString("COLUMN_NAME"));
    TableName name =
        hasSchemas && typed.catalog() == null
            ? new TableName(null, found.schema(), found.name())
            : found;
    List<TableInfo.UniqueKey> keys =
        primary.isEmpty() ? List.of() : List.of(new TableInfo.UniqueKey(primary, false));
    return new TableInfo(name, columns, keys, List.of(), List.of());
  }

  @Override
  public List<Dependent> dependents(JdbcRunner jdbc, TableName table) throws SQLException {
    List<Dependent> dependents = new ArrayList<>();
    try (ResultSet keys =
        jdbc.connection()
            .getMetaData()
            .getExportedKeys(table.catalog(), table.schema(), table.name())) {
      while (keys.next()) {
        int rule = keys.getInt("DELETE_RULE");
        if (keys.getInt("KEY_SEQ") == 1) {
          boolean cascades =
              rule != DatabaseMetaData.importedKeyNoAction
                  && rule != DatabaseMetaData.importedKeyRestrict;
          TableName child =
              new TableName(
                  table.catalog() == null ? null : keys.getString("FKTABLE_CAT"),
                  keys.getString("FKTABLE_SCHEM"),
                  keys.getString("FKTABLE_NAME"));
          dependents.add(new Dependent(child, List.of(keys.getString("FKCOLUMN_NAME")), cascades));
        }
      }
    }
    return dependents;
  }

  private static TableColumn column(ResultSet row) throws SQLException {
    int jdbcType = row.getInt("DATA_TYPE");
    String typeName = row.getString("TYPE_NAME");
    int size = row.getInt("COLUMN_SIZE");
    int scale = row.getInt("DECIMAL_DIGITS");
    // MySQL tells a time's decimals only through its length.
    if (row.wasNull() && (jdbcType == Types.TIME || jdbcType == Types.TIMESTAMP)) {
      scale =
          Math.max(
              0, size - (jdbcType == Types.TIME ? "00:00:00." : "2000-01-01 00:00:00.").length());
    }
    String sqlType =
        typeName
            + switch (jdbcType) {
              case Types.CHAR,
                  Types.VARCHAR,
                  Types.NCHAR,
                  Types.NVARCHAR,
                  Types.BINARY,
                  Types.VARBINARY ->
                  typeName.matches("(?i).*(char|binary).*") ? "(" + size + ")" : "";
              case Types.DECIMAL, Types.NUMERIC -> "(" + size + "," + scale + ")";
              case Types.TIME, Types.TIMESTAMP -> "(" + scale + ")";
              default -> "";
            };
    TableColumn.Fill fill =
        TableColumn.Fill.of(
            "YES".equals(row.getString("IS_GENERATEDCOLUMN")),
            "YES".equals(row.getString("IS_AUTOINCREMENT")),
            row.getString("COLUMN_DEF") != null);
    return new TableColumn(
        row.getString("COLUMN_NAME"),
        sqlType,
        type(jdbcType, typeName, size, scale),
        null,
        row.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls,
        fill);
  }

  static DataType type(int jdbcType, String typeName, int size, int scale) {
    boolean unsigned = typeName.toUpperCase(Locale.ROOT).contains("UNSIGNED");
    int fraction = Math.max(0, Math.min(scale, Dates.MAX_SCALE));
    return switch (jdbcType) {
      case Types.BOOLEAN -> DataType.BOOL;
      case Types.BIT -> size <= 1 ? DataType.BOOL : DataType.NTEXT;
      case Types.TINYINT, Types.SMALLINT -> unsigned ? DataType.I4 : DataType.of(TypeKind.I2);
      case Types.INTEGER -> unsigned ? DataType.I8 : DataType.I4;
      case Types.BIGINT -> unsigned ? DataType.numeric(20, 0) : DataType.I8;
      case Types.REAL -> DataType.of(TypeKind.R4);
      case Types.FLOAT, Types.DOUBLE -> DataType.R8;
      case Types.DECIMAL, Types.NUMERIC -> JdbcValues.decimalOrText(size, scale);
      case Types.CHAR, Types.VARCHAR, Types.NCHAR, Types.NVARCHAR ->
          size < 1 ? DataType.NTEXT : DataType.wstr(size);
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
          typeName.equalsIgnoreCase("UUID") ? DataType.GUID : DataType.IMAGE;
      case Types.DATE -> DataType.DBDATE;
      case Types.TIME -> DataType.temporal(TypeKind.DBTIME2, fraction);
      case Types.TIMESTAMP -> DataType.temporal(TypeKind.DBTIMESTAMP2, fraction);
      case Types.TIMESTAMP_WITH_TIMEZONE -> DataType.temporal(TypeKind.DBTIMESTAMPOFFSET, fraction);
      default -> DataType.NTEXT;
    };
  }
}
