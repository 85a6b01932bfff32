package dev.rowsh.database.sqlite;

import dev.rowsh.data.DataType;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.syntax.SqlEditor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Gives signs the meaning that T-SQL takes from their operands' types. SQLite would add up texts
 * and dates as numbers, and divide a decimal that happens to be whole as an integer.
 */
final class TsqlArithmetic {
  /** In T-SQL's order of precedence: TEXT + WHOLE is WHOLE, and WHOLE + DATE is DATE. */
  enum Kind {
    UNKNOWN,
    TEXT,
    WHOLE,
    FRACTION,
    DATE
  }

  private record Operand(Kind kind, int end) {}

  private static final Pattern KEYWORD =
      Pattern.compile(
          "SELECT|DISTINCT|ALL|WHERE|HAVING|ON|BY|SET|AND|OR|NOT|LIKE|BETWEEN|WHEN|THEN|ELSE|END|[,=<>)]");
  private static final Pattern KEEPS_KIND =
      Pattern.compile("|ISNULL|COALESCE|NULLIF|MIN|MAX|SUM|AVG|ABS|ROUND|FLOOR|CEILING");
  private static final Pattern GIVES_TEXT =
      Pattern.compile(
          "N?CHAR|[LR]?TRIM|UPPER|LOWER|SUBSTRING|REPLACE|REPLICATE|REVERSE|LEFT|RIGHT|CONCAT(_WS)?|STRING_AGG");
  private static final Pattern GIVES_WHOLE =
      Pattern.compile("COUNT(_BIG)?|LEN|CHARINDEX|ROW_NUMBER|(DENSE_)?RANK|SCOPE_IDENTITY");

  private final SqlEditor tokens;
  private final List<TableColumn> columns;
  private final Map<Integer, DataType> parameters;

  /** Where the value starts that each alias names. */
  private final Map<String, Integer> aliases = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** {@code parameters} has the types that are known, by the place of their question marks. */
  TsqlArithmetic(SqlEditor tokens, List<TableColumn> columns, Map<Integer, DataType> parameters) {
    this.tokens = tokens;
    this.columns = columns;
    this.parameters = parameters;
    for (int start = 1; start < tokens.size(); start++) {
      int as =
          tokens.is(start - 1, "SELECT", "DISTINCT", ",")
              ? tokens.find(start, "AS", ",", "FROM")
              : -1;
      if (tokens.is(as, "AS")) {
        aliases.put(tokens.name(as + 1), start);
      }
    }
  }

  void rewrite() {
    IntStream.range(0, tokens.size()).filter(this::startsSum).forEach(this::sum);
  }

  Kind kindAt(int start) {
    return sum(start).kind();
  }

  private boolean startsSum(int index) {
    String before = tokens.keyword(index - 1);
    String word = tokens.keyword(index);
    boolean followsOperand = !before.equals("(") && !KEYWORD.matcher(before).matches();
    boolean carriesOn =
        before.matches("[-+*/%.]")
            || (word.matches("[-+*/%.]") && (followsOperand || before.matches("\\)|END")))
            || (word.equals("(") && followsOperand && before.matches("[A-Z]\\w*"))
            || (before.equals("N") && word.startsWith("'"));
    return !carriesOn && !KEYWORD.matcher(word).matches();
  }

  private Operand sum(int start) {
    List<Operand> terms = new ArrayList<>(List.of(product(start)));
    int end = terms.get(0).end();
    Kind kind = terms.get(0).kind();
    while (tokens.is(end, "+", "-")) {
      Operand term = product(end + 1);
      kind = dominant(dominant(kind, term.kind()), tokens.is(end, "-") ? Kind.WHOLE : Kind.UNKNOWN);
      terms.add(term);
      end = term.end();
    }
    if (terms.size() > 1 && kind == Kind.DATE) {
      throw new RowshException(
          "SQLite would take the date in " + excerpt(start, end) + " for a number",
          "write datetime(d, '+1 day') or julianday(a) - julianday(b) for SQLite");
    }
    if (terms.size() > 1 && kind == Kind.UNKNOWN) {
      throw new RowshException(
          "SQLite cannot tell whether " + excerpt(start, end) + " adds numbers or joins text",
          "CAST one operand, or declare the types of the columns");
    }
    // Texts are joined from the left, until a number comes.
    for (int i = 0; i + 1 < terms.size() && tokens.is(terms.get(i).end(), "+"); i++) {
      if (kind != Kind.TEXT
          && (terms.get(i).kind() != Kind.TEXT || terms.get(i + 1).kind() != Kind.TEXT)) {
        break;
      }
      tokens.set(terms.get(i).end(), "||");
    }
    return new Operand(kind, end);
  }

  private String excerpt(int start, int end) {
    return JsLiteral.quote(tokens.text(start, Math.min(end, tokens.size())));
  }

  private Operand product(int start) {
    Operand product = operand(start);
    while (tokens.keyword(product.end()).matches("[*/%]")) {
      Operand factor = operand(product.end() + 1);
      Kind kind = dominant(dominant(product.kind(), factor.kind()), Kind.WHOLE);
      if (kind == Kind.FRACTION && tokens.is(product.end(), "/")) {
        tokens.set(product.end(), "* 1.0 /");
      }
      product = new Operand(kind, factor.end());
    }
    return product;
  }

  private Operand operand(int start) {
    String word = tokens.keyword(start);
    if (word.matches("[-+]") || (word.equals("N") && tokens.keyword(start + 1).startsWith("'"))) {
      return operand(start + 1);
    }
    if (word.equals("CASE")) {
      int end = tokens.closing(start);
      Kind kind = Kind.UNKNOWN;
      for (int at = tokens.find(start + 1, "THEN", "END");
          at < end;
          at = tokens.find(at + 1, "THEN", "ELSE", "END")) {
        kind = dominant(kind, kindAt(at + 1));
      }
      return new Operand(kind, Math.max(end, start) + 1);
    }
    if (word.equals("(") || tokens.is(start + 1, "(")) {
      int open = word.equals("(") ? start : start + 1;
      return new Operand(call(word.equals("(") ? "" : word, open), tokens.closing(open) + 1);
    }
    int last = tokens.lastPart(word.equals(".") ? start + 1 : start);
    Kind kind;
    if (word.matches("\\d.*|\\.")) {
      kind = last == start ? Kind.WHOLE : Kind.FRACTION;
    } else if (word.startsWith("'")) {
      kind = Kind.TEXT;
    } else {
      kind = parameters.containsKey(start) ? of(parameters.get(start)) : named(tokens.name(last));
    }
    return new Operand(kind, last + 1);
  }

  private Kind call(String function, int open) {
    if (KEEPS_KIND.matcher(function).matches()) {
      return kindAt(tokens.keyword(open + 1).matches("SELECT|DISTINCT") ? open + 2 : open + 1);
    }
    if (function.equals("CAST")) {
      return ofDeclared(tokens.keyword(tokens.find(open + 1, "AS") + 1));
    }
    if (TsqlFunctions.NOW.matcher(function).matches()) {
      return Kind.DATE;
    }
    return GIVES_TEXT.matcher(function).matches()
        ? Kind.TEXT
        : GIVES_WHOLE.matcher(function).matches() ? Kind.WHOLE : Kind.UNKNOWN;
  }

  private Kind named(String name) {
    List<Kind> kinds =
        columns.stream()
            .filter(column -> column.name().equalsIgnoreCase(name))
            .map(column -> ofDeclared(TsqlStatements.upper(column.sqlType())))
            .distinct()
            .toList();
    if (kinds.isEmpty()) {
      return name.equalsIgnoreCase("CURRENT_TIMESTAMP") ? Kind.DATE : aliased(name);
    }
    return kinds.size() == 1 ? kinds.get(0) : Kind.UNKNOWN;
  }

  /** The kind of what a subquery gives this name. */
  private Kind aliased(String name) {
    // It is out of the map meanwhile, since a value may use its own alias.
    Integer start = aliases.remove(name);
    if (start == null) {
      return Kind.UNKNOWN;
    }
    Kind kind = kindAt(start);
    aliases.put(name, start);
    return kind;
  }

  private static Kind ofDeclared(String type) {
    if (type.matches("(?s).*(CHAR|TEXT|CLOB).*")) {
      return Kind.TEXT;
    }
    if (type.matches("(?s).*(DEC|NUM|MONEY|FLOAT|REAL|DOUBLE).*")) {
      return Kind.FRACTION;
    }
    return type.matches("(?s).*(DATE|TIME).*")
        ? Kind.DATE
        : type.matches("(?s).*(INT|BIT|BOOL).*") ? Kind.WHOLE : Kind.UNKNOWN;
  }

  private static Kind of(DataType type) {
    return switch (type.family()) {
      case TEXT -> Kind.TEXT;
      case BOOLEAN, INTEGER -> Kind.WHOLE;
      case FLOAT, DECIMAL -> Kind.FRACTION;
      case DATE, TIME -> Kind.DATE;
      case BINARY, GUID -> Kind.UNKNOWN;
    };
  }

  private static Kind dominant(Kind one, Kind other) {
    return one.compareTo(other) >= 0 ? one : other;
  }
}
