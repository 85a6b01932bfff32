package dev.rowsh.expr.syntax;

/**
 * A piece of an expression's text.
 *
 * @param value a name without its brackets or {@code @}, a string with its escapes resolved, or
 *     else the text as written
 */
public record Token(Kind kind, int start, int end, String value) {
  /** The sorts of token. */
  public enum Kind {
    NUMBER,
    STRING,
    /** TRUE, FALSE or NULL. */
    KEYWORD,
    TYPE,
    FUNCTION,
    /** A bare or bracketed name. */
    COLUMN,
    /** A column by its identifier in a package: {@code #147} or <code>#{path}</code>. */
    LINEAGE,
    VARIABLE,
    SYMBOL,
    /** Text that is none of the others, such as a string that is not closed. */
    INVALID,
    END
  }

  public boolean is(String symbol) {
    return kind == Kind.SYMBOL && value.equals(symbol);
  }
}
