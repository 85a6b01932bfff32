package dev.rowsh.syntax;

/** Quotes names for SQL; {@link SqlTokens.Token#name} reads them back. */
public final class SqlNames {
  private SqlNames() {}

  /** A name in standard SQL's double quotes. */
  public static String quote(String name) {
    return quote(name, "\"");
  }

  /** A name in quotes that open with this mark: a double quote, a backtick or a bracket. */
  public static String quote(String name, String opening) {
    String closing = opening.equals("[") ? "]" : opening;
    return opening + name.replace(closing, closing + closing) + closing;
  }
}
