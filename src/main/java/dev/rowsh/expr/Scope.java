package dev.rowsh.expr;

import dev.rowsh.data.Schema;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an expression's names refer to.
 *
 * @param locale the rules of casts and of text order; en-US if null
 * @param siblings the columns that the same step is making, which the expression cannot see
 */
public record Scope(
    Schema schema, Variables variables, @Nullable Locale locale, Set<String> siblings) {
  /** A scope with these columns and nothing else. */
  public static Scope of(Schema schema) {
    return new Scope(schema, Variables.NONE, null, Set.of());
  }
}
