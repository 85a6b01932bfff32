package dev.rowsh.database.tsql;

import dev.rowsh.data.RowshException;
import dev.rowsh.database.dialect.SqlTokens;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites one statement at a time, token by token. What it does not know it leaves as it is, for
 * SQLite to refuse.
 */
public final class TsqlToSqlite {
  private static final Map<String, String> FUNCTIONS =
      Map.of("ISNULL", "IFNULL", "COUNT_BIG", "COUNT", "SCOPE_IDENTITY", "last_insert_rowid");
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

  private final List<SqlTokens.Token> tokens;

  /** What stands for each token; empty where it is left out. */
  private final String[] words;

  private @Nullable String firstTable;
  private String ending = "";

  private TsqlToSqlite(List<SqlTokens.Token> tokens) {
    this.tokens = tokens;
    words = tokens.stream().map(SqlTokens.Token::text).toArray(String[]::new);
  }

  /**
   * SQLite has no schemas: a table of dbo has its own name, and any other is {@code schema.name}.
   */
  public static String tableName(List<String> parts) {
    int last = parts.size() - 1;
    String schema = last == 0 ? "" : parts.get(last - 1);
    return schema.matches("(?i)|dbo|main") ? parts.get(last) : schema + "." + parts.get(last);
  }

  /** The script for SQLite. It leaves out the emptying of a table that a load has yet to create. */
  public static String translate(String sql, Predicate<String> tableExists) {
    List<String> translated = new ArrayList<>();
    List<List<SqlTokens.Token>> statements = Statements.split(sql);
    boolean created = false;
    for (int i = 0; i < statements.size(); i++) {
      String outline = outline(statements.get(i));
      boolean guardsDrop =
          IF_THERE.matcher(outline).matches()
              && i + 1 < statements.size()
              && outline(statements.get(i + 1)).startsWith("DROP TABLE");
      TsqlToSqlite statement = new TsqlToSqlite(statements.get(guardsDrop ? ++i : i));
      String text = statement.rewrite(guardsDrop);
      created |= outline.startsWith("CREATE");
      boolean needless =
          !created
              && outline.matches("(?s)(TRUNCATE|DELETE) .*")
              && !outline.contains("?")
              && statement.firstTable != null
              && !tableExists.test(statement.firstTable);
      if (!needless && !SETTING.matcher(outline).matches()) {
        translated.add(text);
      }
    }
    return String.join(";\n", translated);
  }

  private static String outline(List<SqlTokens.Token> tokens) {
    return tokens.stream()
        .map(token -> Statements.upper(token.name()))
        .collect(Collectors.joining(" "));
  }

  private String rewrite(boolean ifExists) {
    Concatenation.signs(tokens).forEach(index -> words[index] = "||");
    for (int i = 0; i < words.length; i++) {
      if (!words[i].isEmpty()) {
        rewriteName(i);
        rewriteWord(i);
      }
    }
    if (is(0, "TRUNCATE") && is(1, "TABLE")) {
      words[0] = "DELETE";
      words[1] = "FROM";
    } else if (is(0, "DELETE") && tokens.stream().noneMatch(token -> token.is("FROM"))) {
      words[0] = "DELETE FROM";
    } else if (is(0, "INSERT") && !is(1, "INTO")) {
      words[0] = "INSERT INTO";
    } else if (ifExists) {
      words[1] = "TABLE IF EXISTS";
    }
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < words.length; i++) {
      text.append(i > 0 && tokens.get(i).start() > tokens.get(i - 1).end() ? " " : "")
          .append(words[i]);
    }
    return text + ending;
  }

  private void rewriteName(int start) {
    if (is(start, ".")
        || is(start - 1, ".")
        || is(start, "(")
        || BEFORE_TABLE.contains(keyword(start))) {
      return;
    }
    List<String> parts = new ArrayList<>(List.of(tokens.get(start).name()));
    int end = start + 1;
    while (is(end, ".") && end + 1 < words.length) {
      parts.add(is(end + 1, ".") ? "" : tokens.get(end + 1).name());
      end += is(end + 1, ".") ? 1 : 2;
    }
    boolean isTable =
        BEFORE_TABLE.contains(keyword(start - 1))
            || (parts.size() == 2 && parts.get(0).equalsIgnoreCase("dbo"));
    if (isTable && firstTable == null) {
      firstTable = tableName(parts);
    }
    if (isTable && parts.size() > 1) {
      replace(start, end, quote(tableName(parts)));
    } else if (parts.size() > 2) {
      replace(start, end - 2, quote(tableName(parts.subList(0, parts.size() - 1))));
    }
  }

  private void rewriteWord(int i) {
    String word = keyword(i);
    boolean called = is(i + 1, "(");
    if (called && FUNCTIONS.containsKey(word)) {
      words[i] = FUNCTIONS.get(word);
    } else if (called && word.matches("GET(UTC)?DATE|SYS(UTC)?DATETIME")) {
      replace(
          i, i + 3, word.contains("UTC") ? "(datetime('now'))" : "(datetime('now', 'localtime'))");
    } else if (called && word.equals("LEN")) {
      words[i] = "length(rtrim";
      words[closing(i + 1)] += ")";
    } else if (called && word.equals("WITH")) {
      replace(i, closing(i + 1) + 1, "");
    } else if (word.equals("@@IDENTITY")) {
      words[i] = "last_insert_rowid()";
    } else if ((word.equals("N") && keyword(i + 1).startsWith("'"))
        || word.matches("(NON)?CLUSTERED")) {
      words[i] = "";
    } else if (word.matches("(TEXTIMAGE_)?ON") && is(i + 1, "[PRIMARY]")) {
      replace(i, i + 2, "");
    } else if (word.equals("(") && is(i + 1, "MAX") && is(i + 2, ")")) {
      replace(i, i + 3, "");
    } else if (word.equals("IDENTITY") && is(0, "CREATE")) {
      words[i - 1] = "INTEGER";
      boolean keyed = tokens.stream().anyMatch(token -> token.is("PRIMARY"));
      replace(i, called ? closing(i + 1) + 1 : i + 1, keyed ? "" : "PRIMARY KEY");
    } else if (word.equals("TOP") && is(0, "SELECT") && i <= 2) {
      moveTop(i, called);
    } else if (word.equals("OUTPUT")
        && is(i + 1, "INSERTED")
        && is(i + 2, ".")
        && i + 6 < words.length) {
      int end = is(i + 4, "AS") ? i + 6 : i + 4;
      ending = " RETURNING " + String.join(" ", Arrays.copyOfRange(words, i + 3, end));
      replace(i, end, "");
    } else if (word.equals("AS")
        && keyword(i + 1).matches("(SMALL)?DATE(TIME.*)?|TIME")
        && is(i + 2, ")")) {
      throw new RowshException(
          "SQLite would make a number of CAST(... AS " + words[i + 1] + ")",
          "write date(...), time(...) or datetime(...) for SQLite");
    }
  }

  private void moveTop(int top, boolean bracketed) {
    int end = top + (bracketed ? 4 : 2);
    String count = keyword(top + (bracketed ? 2 : 1));
    if (count.matches("\\d+")
        && !is(end, "PERCENT")
        && !is(end, "WITH")
        && tokens.stream().noneMatch(token -> token.text().matches("(?i)UNION|EXCEPT|INTERSECT"))) {
      replace(top, end, "");
      ending = " LIMIT " + count;
    }
  }

  private int closing(int open) {
    int depth = 0;
    for (int i = open; i < words.length; i++) {
      depth += is(i, "(") ? 1 : is(i, ")") ? -1 : 0;
      if (depth == 0) {
        return i;
      }
    }
    return words.length - 1;
  }

  private void replace(int start, int end, String text) {
    Arrays.fill(words, start, Math.min(end, words.length), "");
    words[start] = text;
  }

  private boolean is(int index, String word) {
    return keyword(index).equals(word);
  }

  private String keyword(int index) {
    return index < 0 || index >= words.length ? "" : Statements.upper(tokens.get(index).text());
  }

  private static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }
}
