package dev.rowsh.database;

import dev.rowsh.data.DataType;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.convert.TypeNames;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.session.DryRun;
import dev.rowsh.database.spi.Catalog;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.flow.Flow;
import dev.rowsh.message.RowshException;
import dev.rowsh.syntax.SqlEditor;
import dev.rowsh.syntax.SqlTokens;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Learns what it can from the commands that a dry run does not send to a server. */
final class SkippedCommands {
  private static final String[] TSQL_STARTS =
      "SELECT WITH ( ; DECLARE SET IF WHILE BEGIN USE PRINT INSERT UPDATE DELETE MERGE TRUNCATE CREATE ALTER DROP"
          .split(" ");

  private static final String[] NOT_COLUMNS = {
    "CONSTRAINT", "PRIMARY", "UNIQUE", "FOREIGN", "CHECK", "INDEX", "EXCLUDE", "PERIOD", "LIKE"
  };

  private SkippedCommands() {}

  /** Whether it runs code that the server keeps, whose effects no rollback is sure to undo. */
  static boolean callsProcedure(DatabaseHandle handle, SqlScript.Piece piece) {
    if (handle.syntax() != SqlTokens.Syntax.TSQL) {
      return piece.startsWithAny("CALL", "DO", "EXEC", "EXECUTE", "BEGIN", "DECLARE", "{");
    }
    // A batch may start with a procedure's name alone.
    return !piece.startsWithAny(TSQL_STARTS) || piece.has("EXEC", "EXECUTE");
  }

  /** Whether a table or query might by now give other rows than the server has. */
  static boolean mayHaveChanged(DatabaseHandle handle, Flow source) {
    DryRun skipped = handle.dryRun();
    return skipped.skippedProcedure()
        || (skipped.touchedAny()
            && handle.tables().stream()
                .map(Catalog.Entry::name)
                .anyMatch(
                    table ->
                        skipped.isTouched(table) && source.mayRead(handle.resource(table.name()))));
  }

  static void note(DatabaseHandle handle, SqlScript.Piece piece) {
    if (callsProcedure(handle, piece)) {
      handle.dryRun().skipProcedure();
    }
    SqlEditor sql = new SqlEditor(piece.tokens(), handle.syntax());
    piece.tokens().forEach(token -> handle.dryRun().touch(token.name()));
    for (int at : sql.indexesOf("TABLE")) {
      if (sql.is(at - 1, "CREATE")) {
        int open = sql.find(at + 1, "(", "AS");
        if (open > at + 1 && sql.is(open, "(")) {
          noteTable(
              handle, TableName.of(sql.name(open - 1)), SqlTokens.items(piece.tokens(), open));
        }
      } else if (sql.is(at - 1, "DROP")) {
        handle.dryRun().drop(sql.name(sql.lastPart(sql.is(at + 1, "IF") ? at + 3 : at + 1)));
      }
    }
  }

  /**
   * Reads the columns of a CREATE TABLE: their names, their types where those are plain, and what
   * they require.
   */
  private static void noteTable(
      DatabaseHandle handle, TableName name, List<List<SqlTokens.Token>> items) {
    List<TableColumn> columns =
        items.stream()
            .filter(item -> item.size() > 1 && !item.get(0).isAny(NOT_COLUMNS))
            .map(item -> column(handle.dialect(), item))
            .toList();
    handle.dryRun().create(new TableInfo(name, columns));
  }

  private static TableColumn column(Dialect dialect, List<SqlTokens.Token> item) {
    StringBuilder sqlType = new StringBuilder(item.get(1).name());
    for (int at = 2; at < item.size() && item.get(2).is("(") && !item.get(at - 1).is(")"); at++) {
      sqlType.append(item.get(at).text());
    }
    String words =
        item.stream()
            .skip(1)
            .map(token -> token.text().toUpperCase(Locale.ROOT))
            .collect(Collectors.joining(" ", " ", " "));
    boolean identity = words.contains(" IDENTITY ");
    TableColumn.Fill fill =
        TableColumn.Fill.of(
            !identity && (words.contains(" AS ") || words.contains(" ROWVERSION ")),
            identity,
            words.contains(" DEFAULT ") || words.contains("SERIAL "));
    DataType type = type(sqlType.toString());
    boolean nullable = !words.contains(" NOT NULL ") && !words.contains(" PRIMARY KEY ");
    String declared = dialect.newColumn("", type, false).sqlType();
    return new TableColumn(item.get(0).name(), declared, type, null, nullable, fill);
  }

  private static DataType type(String sqlType) {
    try {
      DataType type = TypeNames.parse(sqlType);
      // The code page of a column that does not exist yet is not known.
      return type.codePage() == 0 ? type : DataType.wstr(ValueText.longest(type));
    } catch (RowshException unknown) {
      return DataType.NTEXT;
    }
  }
}
