package dev.rowsh.expr.syntax;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.TypeNames;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads tokens into {@link Syntax}, or throws the first {@link Mistake}. */
public final class Parser {
  /** How deeply the parts of an expression may lie inside each other. */
  public static final int MAX_DEPTH = 1000;

  private static final int MAX_LENGTH = 200_000;

  /** The binary operators, loosest first. */
  private static final List<Set<String>> LEVELS =
      List.of(
          Set.of("||"),
          Set.of("&&"),
          Set.of("|"),
          Set.of("^"),
          Set.of("&"),
          Set.of("==", "!="),
          Set.of("<", ">", "<=", ">="),
          Set.of("+", "-"),
          Set.of("*", "/", "%"));

  private final String text;
  private final List<Token> tokens;
  private int at;
  private int depth;

  private Parser(String text) {
    this.text = text;
    tokens = Lexer.tokenize(text);
  }

  public static Syntax parse(String text) {
    if (text.length() > MAX_LENGTH) {
      throw new Mistake(
          MAX_LENGTH,
          text.length(),
          "an expression has at most " + Plural.count(MAX_LENGTH, "character"),
          "use lookup for a long list of values");
    }
    Parser parser = new Parser(text);
    Syntax whole = parser.conditional();
    if (parser.peek(0).is(")")) {
      throw new Mistake(parser.peek(0), "this ) closes nothing", null);
    }
    if (parser.peek(0).kind() != Token.Kind.END) {
      throw parser.unexpected("an operator");
    }
    return whole;
  }

  /** The mistake of going past {@link #MAX_DEPTH}. */
  public static Mistake tooDeep(int start, int end) {
    return new Mistake(
        start,
        end,
        "this expression is nested more than " + Plural.count(MAX_DEPTH, "level") + " deep",
        "split it into several steps");
  }

  private Syntax conditional() {
    enter();
    int start = peek(0).start();
    Syntax last = infix(0);
    List<Syntax> conditions = new ArrayList<>();
    List<Syntax> values = new ArrayList<>();
    while (take("?")) {
      conditions.add(last);
      values.add(conditional());
      expect(":", ": and the value for when the condition is false");
      last = infix(0);
    }
    values.add(last);
    depth--;
    return conditions.isEmpty()
        ? last
        : new Syntax.Conditional(start, last.end(), conditions, values);
  }

  private Syntax infix(int loosest) {
    Syntax left = operand();
    for (int level = level(peek(0)); level >= loosest; level = level(peek(0))) {
      String operator = next().value();
      enter();
      Syntax right = infix(level + 1);
      depth--;
      left = new Syntax.Infix(left.start(), right.end(), operator, left, right);
    }
    return left;
  }

  private static int level(Token token) {
    for (int level = 0; token.kind() == Token.Kind.SYMBOL && level < LEVELS.size(); level++) {
      if (LEVELS.get(level).contains(token.value())) {
        return level;
      }
    }
    return -1;
  }

  private Syntax operand() {
    Token first = peek(0);
    int start = first.start();
    if (first.is("-")
        && peek(1).kind() == Token.Kind.NUMBER
        && !peek(1).value().matches(".*[uU].*")) {
      at += 2;
      return new Syntax.Literal(start, end(), NumberLiterals.read(peek(-1), true));
    }
    if (first.is("-") || first.is("!") || first.is("~")) {
      at++;
      Syntax operand = nestedOperand();
      return new Syntax.Unary(start, end(), first.value(), operand);
    }
    if (!take("(")) {
      return primary();
    }
    if (startsCast()) {
      Syntax.Type type = type();
      Syntax operand = nestedOperand();
      return new Syntax.Cast(start, end(), type, operand);
    }
    Syntax inner = conditional();
    expect(")", "a closing )");
    return new Syntax.Group(start, end(), inner);
  }

  private Syntax nestedOperand() {
    enter();
    Syntax operand = operand();
    depth--;
    return operand;
  }

  /** Whether a type follows, or a word that stands where only a type can. */
  private boolean startsCast() {
    Token name = peek(0);
    if (name.kind() != Token.Kind.COLUMN || text.charAt(name.start()) == '[') {
      return name.kind() == Token.Kind.TYPE;
    }
    boolean valueFollows =
        switch (peek(2).kind()) {
          case END, INVALID -> false;
          case SYMBOL -> peek(2).is("(");
          default -> !SyntaxHints.isOperatorWord(peek(2).value());
        };
    return peek(1).is(")") ? valueFollows : peek(1).is(",") && peek(2).kind() == Token.Kind.NUMBER;
  }

  /** Reads a type, its parameters and the closing parenthesis. */
  private Syntax.Type type() {
    if (peek(0).kind() != Token.Kind.TYPE && peek(0).kind() != Token.Kind.COLUMN) {
      throw unexpected("a type such as DT_I4");
    }
    Token name = next();
    TypeKind kind = TypeNames.kind(name.value());
    if (kind == null) {
      RowshException unknown = TypeNames.unknown(name.value());
      throw new Mistake(name, unknown.getMessage(), unknown.fix());
    }
    if (peek(0).is("(")) {
      throw new Mistake(
          peek(0),
          "a type's parameters follow commas",
          "write a cast like (DT_WSTR,50)x or (DT_I4)x");
    }
    List<Syntax> parameters = new ArrayList<>();
    while (take(",")) {
      parameters.add(conditional());
    }
    int end = end();
    expect(")", "a closing )");
    return new Syntax.Type(name.start(), end, kind, parameters);
  }

  private Syntax primary() {
    Token token = next();
    int start = token.start();
    String value = token.value();
    return switch (token.kind()) {
      case NUMBER -> new Syntax.Literal(start, end(), NumberLiterals.read(token, false));
      case STRING ->
          new Syntax.Literal(
              start, end(), Vector.of(DataType.wstr(value.length()), List.of(value)));
      case VARIABLE -> new Syntax.Variable(start, end(), value);
      case LINEAGE ->
          throw new Mistake(
              token,
              "this is a column's identifier inside a package",
              "write the column's name in its place");
      case KEYWORD -> keyword(token);
      case FUNCTION -> call(token);
      // Outside a cast, a word such as dt_date can only be a column.
      case COLUMN, TYPE -> {
        if (!take(".")) {
          yield new Syntax.Name(start, end(), null, value);
        }
        if (peek(0).kind() != Token.Kind.COLUMN) {
          throw unexpected("a column's name");
        }
        String name = next().value();
        yield new Syntax.Name(start, end(), value, name);
      }
      default -> {
        at--;
        throw unexpected("a value");
      }
    };
  }

  private Syntax keyword(Token token) {
    if (!token.value().equalsIgnoreCase("NULL")) {
      boolean value = token.value().equalsIgnoreCase("TRUE");
      return new Syntax.Literal(token.start(), end(), Vector.of(DataType.BOOL, List.of(value)));
    }
    if (!take("(")) {
      boolean compared = at > 1 && (peek(-2).is("==") || peek(-2).is("!="));
      throw new Mistake(
          token,
          "NULL needs a type",
          compared
              ? "test for it with ISNULL(x) or !ISNULL(x), since a comparison with NULL is never true"
              : "write NULL(DT_I4), NULL(DT_WSTR,50) or NULL(DT_DBDATE); test for it with ISNULL(x)");
    }
    Syntax.Type type = type();
    return new Syntax.Null(token.start(), end(), type);
  }

  private Syntax call(Token name) {
    at++;
    List<Syntax> arguments = new ArrayList<>();
    if (!take(")")) {
      do {
        arguments.add(conditional());
      } while (take(","));
      expect(")", "a comma or a closing )");
    }
    return new Syntax.Call(name.start(), end(), name, arguments);
  }

  private void enter() {
    if (++depth > MAX_DEPTH) {
      throw tooDeep(peek(0).start(), peek(0).end());
    }
  }

  private Token peek(int ahead) {
    return tokens.get(Math.min(at + ahead, tokens.size() - 1));
  }

  private Token next() {
    at++;
    return peek(-1);
  }

  /** Where the last token read ends. */
  private int end() {
    return peek(-1).end();
  }

  private boolean take(String symbol) {
    boolean found = peek(0).is(symbol);
    at += found ? 1 : 0;
    return found;
  }

  private void expect(String symbol, String expected) {
    if (!take(symbol)) {
      throw unexpected(expected);
    }
  }

  private Mistake unexpected(String expected) {
    return SyntaxHints.unexpected(text, at == 0 ? null : peek(-1), peek(0), expected);
  }
}
