package dev.rowsh.database.spi;

import dev.rowsh.syntax.SqlEditor;
import dev.rowsh.syntax.SqlTokens;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a CREATE TABLE statement says that the catalogs of SQLite and DuckDB do not. */
public final class TableText {
  private final String sql;
  private final List<SqlTokens.Token> tokens;
  private final List<List<SqlTokens.Token>> items;

  public TableText(String sql, SqlTokens.Syntax syntax) {
    this.sql = sql;
    tokens = SqlTokens.of(sql, syntax);
    items = SqlTokens.items(tokens, new SqlEditor(tokens, syntax).find(0, "("));
  }

  /** Whether a keyword occurs anywhere. */
  public boolean has(String keyword) {
    return tokens.stream().anyMatch(token -> token.is(keyword));
  }

  /** The word that follows a keyword in a column's definition, outside any parentheses, or null. */
  public @Nullable String after(String column, String keyword) {
    for (List<SqlTokens.Token> item : items) {
      int depth = 0;
      for (int at = 1; at + 1 < item.size() && item.get(0).name().equalsIgnoreCase(column); at++) {
        depth += item.get(at).nesting();
        if (depth == 0 && item.get(at).is(keyword)) {
          return item.get(at + 1).name();
        }
      }
    }
    return null;
  }

  /** What the parentheses list, as in CREATE INDEX; an expression gives its first token. */
  public List<String> itemNames() {
    return items.stream().map(item -> item.get(0).name()).toList();
  }

  public List<String> checks() {
    List<String> checks = new ArrayList<>();
    for (int at = 0; at + 1 < tokens.size(); at++) {
      if (tokens.get(at).is("CHECK") && tokens.get(at + 1).is("(")) {
        List<SqlTokens.Token> condition = SqlTokens.items(tokens, at + 1).get(0);
        // A condition that names its table cannot be put to another.
        if (condition.stream()
            .noneMatch(token -> token.is(".") && !Character.isDigit(sql.charAt(token.end())))) {
          checks.add(
              sql.substring(condition.get(0).start(), condition.get(condition.size() - 1).end()));
        }
      }
    }
    return checks;
  }
}
