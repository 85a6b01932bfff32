package dev.rowsh.expr;

import dev.rowsh.data.Schema;
import dev.rowsh.data.convert.AmbiguousNumbers;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an expression's names refer to.
 *
 * @param locale the rules of casts and of text order; en-US if null
 * @param siblings the columns that the same step is making, which the expression cannot see
 * @param sources the files that the rows come from
 */
public record Scope(
    Schema schema,
    Variables variables,
    @Nullable Locale locale,
    Set<String> siblings,
    AmbiguousNumbers.Sources sources) {
  public Scope(Schema schema, Variables variables, @Nullable Locale locale, Set<String> siblings) {
    this(schema, variables, locale, siblings, AmbiguousNumbers.Sources.NONE);
  }

  /** A scope with these columns and nothing else. */
  public static Scope of(Schema schema) {
    return new Scope(schema, Variables.NONE, null, Set.of());
  }
}
