package dev.rowsh.steps.sql;

import dev.rowsh.syntax.SqlNames;
import dev.rowsh.syntax.SqlTokens;
import dev.rowsh.syntax.SqlTokens.Syntax;
import dev.rowsh.syntax.SqlTokens.Token;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns {@code [names]} and {@code `names`} into the double-quoted ones that DuckDB takes. */
final class BracketedNames {
  private static final Pattern BRACKETS = Pattern.compile("\\[((?:[^\\]]++|\\]\\])*+)\\]");
  private static final Pattern BRACKETS_IN_A_LIST = Pattern.compile("\\[([^\\]]*+)\\]");
  private static final Pattern QUOTED_SHEET = Pattern.compile("(?s)'(.*)'(\\$?[A-Za-z0-9:]*)");
  private static final Pattern LIST =
      Pattern.compile("(?s)\\s*(['?\\[{].*|-?[\\d.]+\\s*,[-\\d.,\\s]*)?");
  private static final Pattern CLAUSE =
      Pattern.compile("(?i)SELECT|DISTINCT|FROM|JOIN|ON|WHERE|AND|OR|NOT|BY|AS");

  private BracketedNames() {}

  static String toStandard(String sql) {
    StringBuilder standard = new StringBuilder();
    Token last = new Token("", 0);
    int openLists = 0;
    for (Token token; (token = SqlTokens.next(sql, last.end(), Syntax.STANDARD)) != null; ) {
      boolean spaced = token.start() > last.end();
      String name = token.text().matches("(?s)`.*`") ? withoutSheetQuotes(token.name()) : null;
      Matcher brackets = (openLists == 0 ? BRACKETS : BRACKETS_IN_A_LIST).matcher(sql);
      if (brackets.region(token.start(), sql.length()).lookingAt()) {
        name = nameIn(brackets.group(1), last, spaced);
        token = name == null ? token : new Token(brackets.group(), token.start());
      }
      openLists += token.is("[") ? 1 : token.is("]") ? -1 : 0;
      standard.append(spaced ? " " : "").append(name == null ? token.text() : SqlNames.quote(name));
      last = token;
    }
    return standard.toString();
  }

  /** The name in some brackets, or null if they are one of DuckDB's lists or subscripts. */
  private static @Nullable String nameIn(String inside, Token last, boolean spaced) {
    if (last.is("FROM")
        || last.is("JOIN")
        || (inside.contains("$") && QUOTED_SHEET.matcher(inside).matches())) {
      return withoutSheetQuotes(inside.replace("]]", "]"));
    }
    boolean subscript =
        !spaced
            && !CLAUSE.matcher(last.text()).matches()
            && last.text().matches("(?s).*[\\p{L}\\p{N}_)\\]\"'`]");
    return subscript || LIST.matcher(inside).matches() ? null : inside.replace("]]", "]");
  }

  // Excel's own driver lists a sheet with a space in its name as 'My Sheet$'.
  private static String withoutSheetQuotes(String name) {
    Matcher quoted = QUOTED_SHEET.matcher(name);
    return quoted.matches() ? quoted.group(1).replace("''", "'") + quoted.group(2) : name;
  }
}
