package dev.rowsh.database;

import dev.rowsh.data.DataType;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.convert.TypeNames;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.message.RowshException;
import dev.rowsh.syntax.SqlTokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Learns what it can from the commands that a dry run does not send to a server. */
final class SkippedCommands {
  private static final String[] TSQL_STARTS =
      "SELECT WITH ( ; DECLARE SET IF WHILE BEGIN USE PRINT INSERT UPDATE DELETE MERGE TRUNCATE CREATE ALTER DROP"
          .split(" ");

  private SkippedCommands() {}

  /** Whether it runs code that the server keeps, whose effects no rollback is sure to undo. */
  static boolean callsProcedure(DatabaseHandle handle, SqlScript.Piece piece) {
    if (handle.dialect().syntax() != SqlTokens.Syntax.TSQL) {
      return piece.startsWithAny("CALL", "DO", "EXEC", "EXECUTE", "BEGIN", "DECLARE", "{");
    }
    // A batch may start with a procedure's name alone.
    return !piece.startsWithAny(TSQL_STARTS)
        || piece.tokens().stream().anyMatch(token -> token.is("EXEC") || token.is("EXECUTE"));
  }

  static void note(DatabaseHandle handle, SqlScript.Piece piece) {
    List<SqlTokens.Token> tokens = piece.tokens();
    tokens.forEach(token -> handle.dryRun().touch(token.name()));
    for (int at = 0; at + 2 < tokens.size(); at++) {
      if (tokens.get(at).is("CREATE") && tokens.get(at + 1).is("TABLE")) {
        noteTable(handle, tokens.subList(at + 2, tokens.size()));
      } else if (tokens.get(at).is("DROP") && tokens.get(at + 1).is("TABLE")) {
        int name = tokens.get(at + 2).is("IF") ? Math.min(at + 4, tokens.size() - 1) : at + 2;
        while (name + 2 < tokens.size() && tokens.get(name + 1).is(".")) {
          name += 2;
        }
        handle.dryRun().drop(tokens.get(name).name());
      }
    }
  }

  /**
   * Reads the columns of a CREATE TABLE: their names, their types where those are plain, and what
   * they require.
   */
  private static void noteTable(DatabaseHandle handle, List<SqlTokens.Token> tokens) {
    int open = 0;
    while (open < tokens.size() && !tokens.get(open).is("(")) {
      if (tokens.get(open++).is("AS")) {
        return;
      }
    }
    if (open == 0 || open == tokens.size()) {
      return;
    }
    List<TableColumn> columns = new ArrayList<>();
    for (List<SqlTokens.Token> item : SqlTokens.items(tokens, open)) {
      if (item.size() > 1
          && !item.get(0)
              .text()
              .matches("(?i)CONSTRAINT|PRIMARY|UNIQUE|FOREIGN|CHECK|INDEX|EXCLUDE|PERIOD|LIKE")) {
        columns.add(column(handle.dialect(), item));
      }
    }
    TableName name = TableName.of(tokens.get(open - 1).name());
    handle.dryRun().create(name, new TableInfo(name, columns, List.of(), List.of(), List.of()));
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
    TableColumn.Fill fill =
        words.contains(" IDENTITY ")
            ? TableColumn.Fill.IDENTITY
            : words.contains(" AS ") || words.contains(" ROWVERSION ")
                ? TableColumn.Fill.COMPUTED
                : words.contains(" DEFAULT ") || words.contains("SERIAL ")
                    ? TableColumn.Fill.DEFAULT
                    : TableColumn.Fill.NULL;
    DataType type = type(sqlType.toString());
    boolean nullable = !words.contains(" NOT NULL ") && !words.contains(" PRIMARY KEY ");
    return new TableColumn(
        item.get(0).name(),
        dialect.newColumn("", type, false).sqlType(),
        type,
        null,
        nullable,
        fill);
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
