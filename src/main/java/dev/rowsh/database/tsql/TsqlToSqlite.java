package dev.rowsh.database.tsql;

import dev.rowsh.data.DataType;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.message.RowshException;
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
import java.util.stream.Stream;

/**
 * Rewrites one statement at a time, token by token. What it does not know it leaves as it is, for
 * SQLite to refuse.
 */
public final class TsqlToSqlite {
  private static final Set<String> BEFORE_TABLE =
      Set.of(
          "FROM",
          "JOIN",
          "INTO",
          "UPDATE",
          "TABLE",
          "EXISTS",
          "INSERT",
          "DELETE",
          "REFERENCES",
          "VIEW");
  private static final Pattern SETTING =
      Pattern.compile(
          "USE \\S+|SET (NOCOUNT|FMTONLY|ANSI_\\w+|QUOTED_IDENTIFIER|XACT_ABORT) (ON|OFF)");
  private static final Pattern IF_THERE =
      Pattern.compile(
          "IF (OBJECT_ID \\([^()]*\\) IS NOT NULL|EXISTS \\( SELECT .* (OBJECTS|TABLES|SYSOBJECTS) WHERE .*\\))");
  private static final String ITEM_END = ",|FROM|INTO|WHERE|ORDER|UNION|EXCEPT|INTERSECT";

  private final Words words;
  private final TsqlTables tables;

  /** The tables that it names, as SQLite has them. */
  private final List<String> named = new ArrayList<>();

  private String ending = "";

  private TsqlToSqlite(List<SqlTokens.Token> tokens, TsqlTables tables) {
    words = new Words(tokens);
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
              && (statement.words.is(1, "FROM") ? statement.named.subList(0, 1) : statement.named)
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
    for (int i = 0; i < words.size(); i++) {
      if (!words.text(i).isEmpty()) {
        rewriteName(i);
      }
      if (words.is(i, "?") && types.hasNext()) {
        parameters.put(i, types.next());
      }
    }
    TsqlArithmetic arithmetic = new TsqlArithmetic(words, columns(), parameters);
    arithmetic.rewrite();
    Set<Integer> wholeAverages =
        IntStream.range(0, words.size())
            .filter(
                i -> words.is(i, "AVG") && arithmetic.kindAt(i + 1) == TsqlArithmetic.Kind.WHOLE)
            .boxed()
            .collect(Collectors.toSet());
    for (int i = 0; i < words.size(); i++) {
      if (!words.text(i).isEmpty()) {
        if (words.is(i + 1, "(")) {
          TsqlFunctions.rewrite(words, i, wholeAverages);
        }
        rewriteWord(i);
      }
    }
    IntStream.range(0, words.size()).filter(i -> words.is(i, "SELECT")).forEach(this::moveAliases);
    if (words.is(0, "TRUNCATE") && words.is(1, "TABLE")) {
      words.replace(0, 2, "DELETE FROM");
    } else if (words.is(0, "DELETE") && !words.is(words.next(1, "FROM"), "FROM")) {
      words.set(0, "DELETE FROM");
    } else if (words.is(0, "INSERT") && !words.is(1, "INTO")) {
      words.set(0, "INSERT INTO");
    } else if (ifExists) {
      words.set(1, "TABLE IF EXISTS");
    }
    return words.join(0, words.size()) + ending;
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
    if (words.is(start, ".")
        || words.is(start - 1, ".")
        || words.is(start, "(")
        || BEFORE_TABLE.contains(words.keyword(start))) {
      return;
    }
    List<String> parts = new ArrayList<>(List.of(words.name(start)));
    int end = start + 1;
    while (words.is(end, ".") && end + 1 < words.size()) {
      parts.add(words.is(end + 1, ".") ? "" : words.name(end + 1));
      end += words.is(end + 1, ".") ? 1 : 2;
    }
    boolean isTable =
        BEFORE_TABLE.contains(words.keyword(start - 1))
            || (parts.size() == 2 && parts.get(0).equalsIgnoreCase("dbo"));
    if (isTable) {
      String table = tables.resolve(parts);
      named.add(table);
      if (parts.size() > 1) {
        words.replace(start, end, TsqlTables.quote(table));
      }
    } else if (parts.size() > 2) {
      words.replace(
          start, end - 2, TsqlTables.quote(tables.resolve(parts.subList(0, parts.size() - 1))));
    } else if (parts.size() == 2) {
      qualify(start);
    }
  }

  /** In {@code SELECT T.a FROM staging.T}, the column needs the table's whole name. */
  private void qualify(int qualifier) {
    String name = words.name(qualifier);
    for (int i = 3; i < words.size(); i++) {
      boolean isAliased = words.name(words.is(i + 1, "AS") ? i + 2 : i + 1).equalsIgnoreCase(name);
      if (words.name(i).equalsIgnoreCase(name)
          && words.is(i - 1, ".")
          && BEFORE_TABLE.contains(words.keyword(i - 3))) {
        boolean hasOtherAlias =
            !words
                .keyword(i + 1)
                .matches(
                    "|[,)]|WHERE|ON|SET|WITH|JOIN|INNER|LEFT|RIGHT|FULL|CROSS|GROUP|ORDER|UNION");
        if (!isAliased && !hasOtherAlias) {
          words.set(
              qualifier,
              TsqlTables.quote(tables.resolve(List.of(words.name(i - 2), words.name(i)))));
        }
      }
    }
  }

  private void rewriteWord(int i) {
    String word = words.keyword(i);
    boolean called = words.is(i + 1, "(");
    if (called && word.equals("WITH")) {
      words.replace(i, words.closing(i + 1) + 1, "");
    } else if (word.equals("@@IDENTITY")) {
      words.set(i, "last_insert_rowid()");
    } else if ((word.equals("N") && words.keyword(i + 1).startsWith("'"))
        || word.matches("(NON)?CLUSTERED")) {
      words.set(i, "");
    } else if (word.matches("(TEXTIMAGE_)?ON") && words.is(i + 1, "[PRIMARY]")) {
      words.replace(i, i + 2, "");
    } else if (word.equals("(") && words.is(i + 1, "MAX") && words.is(i + 2, ")")) {
      words.replace(i, i + 3, "");
    } else if (word.equals("IDENTITY") && words.is(0, "CREATE")) {
      words.set(i - 1, "INTEGER");
      words.replace(
          i, called ? words.closing(i + 1) + 1 : i + 1, words.has("PRIMARY") ? "" : "PRIMARY KEY");
    } else if (word.equals("TOP") && words.is(0, "SELECT") && i <= 2) {
      moveTop(i, called);
    } else if (word.equals("OUTPUT")
        && words.is(i + 1, "INSERTED")
        && words.is(i + 2, ".")
        && i + 6 < words.size()) {
      int end = words.is(i + 4, "AS") ? i + 6 : i + 4;
      ending = " RETURNING " + words.join(i + 3, end);
      words.replace(i, end, "");
    } else if (word.equals("LIKE")
        && words.keyword(words.is(i + 1, "N") ? i + 2 : i + 1).matches("(?s)'.*\\[.*")) {
      throw new RowshException(
          "SQLite would take the brackets in a LIKE pattern for plain text",
          "write GLOB for SQLite, whose wildcards are * and ?");
    }
  }

  /** SQLite would read {@code SELECT Name = UPPER(Name)} as a comparison. */
  private void moveAliases(int select) {
    int start = words.is(select + 1, "DISTINCT") ? select + 2 : select + 1;
    start = words.is(start, "TOP") ? words.closing(start + 1) + 1 : start;
    int end;
    do {
      end = words.next(start, ITEM_END);
      if (words.is(start + 1, "=") && start + 2 < end) {
        words.wrap("", end - 1, end - 1, " AS " + words.text(start));
        words.replace(start, start + 2, "");
      }
      start = end + 1;
    } while (words.is(end, ","));
  }

  private void moveTop(int top, boolean bracketed) {
    int end = top + (bracketed ? 4 : 2);
    String count = words.keyword(top + (bracketed ? 2 : 1));
    if (count.matches("\\d+")
        && !words.is(end, "PERCENT")
        && !words.is(end, "WITH")
        && Stream.of("UNION", "EXCEPT", "INTERSECT").noneMatch(words::has)) {
      words.replace(top, end, "");
      ending = " LIMIT " + count;
    }
  }
}
