package dev.rowsh.database.sqlite;

import dev.rowsh.data.DataType;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.message.RowshException;
import dev.rowsh.syntax.SqlEditor;
import dev.rowsh.syntax.SqlNames;
import dev.rowsh.syntax.SqlTokens;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Rewrites one statement at a time, token by token. What it does not know it leaves as it is, for
 * SQLite to refuse.
 */
public final class TsqlToSqlite {
  private static final String[] BEFORE_TABLE = {
    "FROM", "JOIN", "INTO", "UPDATE", "TABLE", "EXISTS", "INSERT", "DELETE", "REFERENCES", "VIEW"
  };
  private static final Pattern SETTING =
      Pattern.compile(
          "USE \\S+|SET (NOCOUNT|FMTONLY|ANSI_\\w+|QUOTED_IDENTIFIER|XACT_ABORT) (ON|OFF)");
  private static final Pattern IF_THERE =
      Pattern.compile(
          "IF (OBJECT_ID \\([^()]*\\) IS NOT NULL|EXISTS \\( SELECT .* (OBJECTS|TABLES|SYSOBJECTS) WHERE .*\\))");
  private static final Pattern NO_ALIAS =
      Pattern.compile("|[,)]|WHERE|ON|SET|WITH|JOIN|INNER|LEFT|RIGHT|FULL|CROSS|GROUP|ORDER|UNION");
  private static final String[] ITEM_END = {
    ",", "FROM", "INTO", "WHERE", "ORDER", "UNION", "EXCEPT", "INTERSECT"
  };

  private final SqlEditor tokens;
  private final TsqlTables tables;

  /** The tables that it names, as SQLite has them. */
  private final List<String> named = new ArrayList<>();

  private String ending = "";

  private TsqlToSqlite(List<SqlTokens.Token> statement, TsqlTables tables) {
    tokens = new SqlEditor(statement, SqlTokens.Syntax.TSQL);
    this.tables = tables;
  }

  /**
   * The script for SQLite. It leaves out the emptying of a table that a load has yet to create.
   *
   * @param parameters the types of the values that are bound, if they are known
   */
  public static String translate(String sql, List<DataType> parameters, TsqlTables tables) {
    List<String> translated = new ArrayList<>();
    List<List<SqlTokens.Token>> statements = TsqlStatements.split(sql);
    Iterator<DataType> types = parameters.iterator();
    boolean created = false;
    for (int i = 0; i < statements.size(); i++) {
      String keywords = keywords(statements.get(i));
      boolean guardsDrop =
          IF_THERE.matcher(keywords).matches()
              && i + 1 < statements.size()
              && keywords(statements.get(i + 1)).startsWith("DROP TABLE");
      TsqlToSqlite statement = new TsqlToSqlite(statements.get(guardsDrop ? ++i : i), tables);
      String text = statement.rewrite(guardsDrop, types);
      created |= keywords.startsWith("CREATE");
      // In DELETE t FROM T AS t, the first name is no table's.
      boolean needless =
          !created
              && keywords.matches("(?s)(TRUNCATE|DELETE) .*")
              && !keywords.contains("?")
              && !statement.named.isEmpty()
              && (statement.tokens.is(1, "FROM") ? statement.named.subList(0, 1) : statement.named)
                  .stream().allMatch(table -> tables.describe(table) == null);
      if (!needless && !SETTING.matcher(keywords).matches()) {
        translated.add(text);
      }
    }
    return String.join(";\n", translated);
  }

  private static String keywords(List<SqlTokens.Token> tokens) {
    return tokens.stream()
        .map(token -> TsqlStatements.upper(token.name()))
        .collect(Collectors.joining(" "));
  }

  private String rewrite(boolean ifExists, Iterator<DataType> types) {
    Map<Integer, DataType> parameters = new HashMap<>();
    for (int i = 0; i < tokens.size(); i++) {
      if (!tokens.text(i).isEmpty()) {
        rewriteName(i);
      }
      if (tokens.is(i, "?") && types.hasNext()) {
        parameters.put(i, types.next());
      }
    }
    TsqlArithmetic arithmetic = new TsqlArithmetic(tokens, columns(), parameters);
    arithmetic.rewrite();
    Set<Integer> wholeAverages =
        IntStream.of(tokens.indexesOf("AVG"))
            .filter(i -> arithmetic.kindAt(i + 1) == TsqlArithmetic.Kind.WHOLE)
            .boxed()
            .collect(Collectors.toSet());
    for (int i = 0; i < tokens.size(); i++) {
      if (!tokens.text(i).isEmpty()) {
        if (tokens.is(i + 1, "(")) {
          TsqlFunctions.rewrite(tokens, i, wholeAverages);
        }
        rewriteWord(i);
      }
    }
    IntStream.of(tokens.indexesOf("SELECT")).forEach(this::moveAliases);
    if (tokens.is(0, "TRUNCATE") && tokens.is(1, "TABLE")) {
      tokens.replace(0, 2, "DELETE FROM");
    } else if (tokens.is(0, "DELETE") && !tokens.is(tokens.find(1, "FROM"), "FROM")) {
      tokens.set(0, "DELETE FROM");
    } else if (tokens.is(0, "INSERT") && !tokens.is(1, "INTO")) {
      tokens.set(0, "INSERT INTO");
    } else if (ifExists) {
      tokens.set(1, "TABLE IF EXISTS");
    }
    tokens.topToLimit();
    return tokens + ending;
  }

  private List<TableColumn> columns() {
    return named.stream()
        .distinct()
        .map(tables::describe)
        .filter(Objects::nonNull)
        .flatMap(table -> table.columns().stream())
        .toList();
  }

  private void rewriteName(int start) {
    if (tokens.is(start, ".", "(") || tokens.is(start - 1, ".") || tokens.is(start, BEFORE_TABLE)) {
      return;
    }
    List<String> parts = new ArrayList<>(List.of(tokens.name(start)));
    int end = start + 1;
    while (tokens.is(end, ".") && end + 1 < tokens.size()) {
      parts.add(tokens.is(end + 1, ".") ? "" : tokens.name(end + 1));
      end += tokens.is(end + 1, ".") ? 1 : 2;
    }
    boolean isTable =
        tokens.is(start - 1, BEFORE_TABLE)
            || (parts.size() == 2 && parts.get(0).equalsIgnoreCase("dbo"));
    if (isTable) {
      String table = tables.resolve(parts);
      named.add(table);
      if (parts.size() > 1) {
        tokens.replace(start, end, SqlNames.quote(table));
      }
    } else if (parts.size() > 2) {
      tokens.replace(
          start, end - 2, SqlNames.quote(tables.resolve(parts.subList(0, parts.size() - 1))));
    } else if (parts.size() == 2) {
      qualify(start);
    }
  }

  /** In {@code SELECT T.a FROM staging.T}, the column needs the table's whole name. */
  private void qualify(int qualifier) {
    String name = tokens.name(qualifier);
    for (int i = 3; i < tokens.size(); i++) {
      boolean isAliased =
          tokens.name(tokens.is(i + 1, "AS") ? i + 2 : i + 1).equalsIgnoreCase(name);
      if (tokens.name(i).equalsIgnoreCase(name)
          && tokens.is(i - 1, ".")
          && tokens.is(i - 3, BEFORE_TABLE)) {
        if (!isAliased && NO_ALIAS.matcher(tokens.keyword(i + 1)).matches()) {
          String table = tables.resolve(List.of(tokens.name(i - 2), tokens.name(i)));
          tokens.set(qualifier, SqlNames.quote(table));
        }
      }
    }
  }

  private void rewriteWord(int i) {
    String word = tokens.keyword(i);
    boolean called = tokens.is(i + 1, "(");
    if (called && word.equals("WITH")) {
      tokens.replace(i, tokens.closing(i + 1) + 1, "");
    } else if (word.equals("@@IDENTITY")) {
      tokens.set(i, "last_insert_rowid()");
    } else if ((word.equals("N") && tokens.keyword(i + 1).startsWith("'"))
        || word.matches("(NON)?CLUSTERED")) {
      tokens.set(i, "");
    } else if (word.matches("(TEXTIMAGE_)?ON") && tokens.is(i + 1, "[PRIMARY]")) {
      tokens.replace(i, i + 2, "");
    } else if (word.equals("(") && tokens.is(i + 1, "MAX") && tokens.is(i + 2, ")")) {
      tokens.replace(i, i + 3, "");
    } else if (word.equals("IDENTITY") && tokens.is(0, "CREATE")) {
      tokens.set(i - 1, "INTEGER");
      int end = called ? tokens.closing(i + 1) + 1 : i + 1;
      tokens.replace(i, end, tokens.has("PRIMARY") ? "" : "PRIMARY KEY");
    } else if (word.equals("OUTPUT")
        && tokens.is(i + 1, "INSERTED")
        && tokens.is(i + 2, ".")
        && i + 6 < tokens.size()) {
      int end = tokens.is(i + 4, "AS") ? i + 6 : i + 4;
      ending = " RETURNING " + tokens.text(i + 3, end);
      tokens.replace(i, end, "");
    } else if (word.equals("LIKE")
        && tokens.keyword(tokens.is(i + 1, "N") ? i + 2 : i + 1).matches("(?s)'.*\\[.*")) {
      throw new RowshException(
          "SQLite would take the brackets in a LIKE pattern for plain text",
          "write GLOB for SQLite, whose wildcards are * and ?");
    }
  }

  /** SQLite would read {@code SELECT Name = UPPER(Name)} as a comparison. */
  private void moveAliases(int select) {
    int start = tokens.is(select + 1, "DISTINCT") ? select + 2 : select + 1;
    start = tokens.is(start, "TOP") ? tokens.closing(start + 1) + 1 : start;
    int end;
    do {
      end = tokens.find(start, ITEM_END);
      if (tokens.is(start + 1, "=") && start + 2 < end) {
        tokens.wrap("", end - 1, end - 1, " AS " + tokens.text(start));
        tokens.replace(start, start + 2, "");
      }
      start = end + 1;
    } while (tokens.is(end, ","));
  }
}
