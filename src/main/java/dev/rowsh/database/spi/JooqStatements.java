package dev.rowsh.database.spi;

import dev.rowsh.data.DataType;
import dev.rowsh.data.ValueText;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Name;
import org.jooq.Query;
import org.jooq.SQLDialect;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;

/** Statements rendered by jOOQ in one of its dialects. */
public final class JooqStatements {
  static {
    System.setProperty("org.jooq.no-logo", "true");
    System.setProperty("org.jooq.no-tips", "true");
  }

  private static final String STAGED = "rowsh_staged";

  private final DSLContext jooq;

  public JooqStatements(String family) {
    jooq = DSL.using(SQLDialect.valueOf(family));
  }

  /** The name of the dialect that jOOQ has for a JDBC URL; {@code DEFAULT} if it has none. */
  public static String family(String url) {
    return org.jooq.tools.jdbc.JDBCUtils.dialect(url).family().name();
  }

  public String updateByJoin(SqlText.Merge merge) {
    var values = assignments(merge, DSL::name, JooqStatements::staged);
    return text(
        jooq.update(table(merge.target())).set(values).from(staging(merge)).where(sameKey(merge)));
  }

  /** The same in standard SQL, which has no join in an UPDATE. */
  public String updateBySubqueries(SqlText.Merge merge) {
    Function<String, Field<?>> subquery =
        column -> DSL.field(DSL.select(staged(column)).from(staging(merge)).where(sameKey(merge)));
    return text(
        jooq.update(table(merge.target()))
            .set(assignments(merge, DSL::name, subquery))
            .whereExists(DSL.selectOne().from(staging(merge)).where(sameKey(merge))));
  }

  /** The same as MySQL has it. */
  public String updateJoinedTables(SqlText.Merge merge) {
    var values =
        assignments(
            merge, column -> DSL.name(merge.target().name(), column), JooqStatements::staged);
    return text(
        jooq.update(table(merge.target()).join(staging(merge)).on(sameKey(merge))).set(values));
  }

  /** {@code clause} goes between the columns and the rows. */
  public String insertMissing(SqlText.Merge merge, String clause) {
    return text(
        jooq.query(
            "INSERT INTO {0} ({1}) " + clause + "{2}",
            table(merge.target()),
            DSL.list(merge.names().stream().map(DSL::name).toList()),
            DSL.select(merge.names().stream().map(JooqStatements::staged).toList())
                .from(staging(merge))
                .whereNotExists(
                    DSL.selectOne().from(table(merge.target())).where(sameKey(merge)))));
  }

  /** The same with an outer join, for which SQLite makes an index if the table has none. */
  public String insertMissingByJoin(SqlText.Merge merge) {
    return text(
        jooq.insertInto(
                table(merge.target()),
                merge.names().stream().map(name -> DSL.field(DSL.name(name))).toList())
            .select(
                DSL.select(merge.names().stream().map(JooqStatements::staged).toList())
                    .from(staging(merge))
                    .leftJoin(table(merge.target()))
                    .on(sameKey(merge))
                    .where(
                        DSL.field(DSL.name(merge.target().name(), merge.key().get(0))).isNull())));
  }

  /** The dialect's type for a new column. */
  public String typeName(DataType type) {
    org.jooq.DataType<?> standard =
        switch (type.kind()) {
          case BOOL -> SQLDataType.BOOLEAN;
          case I1, UI1, I2 -> SQLDataType.SMALLINT;
          case UI2, I4 -> SQLDataType.INTEGER;
          case UI4, I8 -> SQLDataType.BIGINT;
          case UI8 -> SQLDataType.DECIMAL(20, 0);
          case R4, R8 -> SQLDataType.DOUBLE;
          case CY, DECIMAL, NUMERIC -> SQLDataType.DECIMAL(type.precision(), type.scale());
          case STR, WSTR -> SQLDataType.VARCHAR(type.length());
          case TEXT, NTEXT -> SQLDataType.CLOB;
          case BYTES, IMAGE -> SQLDataType.BLOB;
          case GUID, DBTIMESTAMPOFFSET -> SQLDataType.VARCHAR(ValueText.longest(type));
          case DBDATE -> SQLDataType.LOCALDATE;
          case DBTIME, DBTIME2 -> SQLDataType.LOCALTIME(type.scale());
          case DATE, DBTIMESTAMP, DBTIMESTAMP2, FILETIME -> SQLDataType.LOCALDATETIME(type.scale());
        };
    // jOOQ writes a type as a table definition needs it only inside one.
    String statement = text(jooq.createTable("t").column("c", standard));
    return statement
        .substring(statement.indexOf(' ', statement.indexOf('(')) + 1, statement.lastIndexOf(')'))
        .replaceFirst("(?i) null$", "");
  }

  private static Map<Field<?>, Object> assignments(
      SqlText.Merge merge, Function<String, Name> target, Function<String, Field<?>> value) {
    Map<Field<?>, Object> values = new LinkedHashMap<>();
    merge.updated().forEach(name -> values.put(DSL.field(target.apply(name)), value.apply(name)));
    return values;
  }

  private static Table<?> table(TableName name) {
    return DSL.table("{0}", DSL.name(name.parts()));
  }

  private static Table<?> staging(SqlText.Merge merge) {
    return DSL.table("{0} {1}", DSL.name(merge.staging().parts()), DSL.name(STAGED));
  }

  private static Field<Object> staged(String column) {
    return DSL.field(DSL.name(STAGED, column));
  }

  private static Condition sameKey(SqlText.Merge merge) {
    return DSL.and(
        merge.key().stream()
            .map(column -> DSL.field(DSL.name(merge.target().name(), column)).eq(staged(column)))
            .toList());
  }

  private String text(Query query) {
    return jooq.renderInlined(query);
  }
}
