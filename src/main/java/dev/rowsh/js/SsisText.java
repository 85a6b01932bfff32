package dev.rowsh.js;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.AmbiguousNumbers;
import dev.rowsh.expr.Expression;
import dev.rowsh.expr.Scope;
import dev.rowsh.message.RowshException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An SSIS expression as a script wrote it: a string, or an {@code ssis} template.
 *
 * @param bound the template's values, which the text names {@code @[$Value::1]} and so on
 */
public record SsisText(String text, List<Vector> bound) {

  /** Reads a rule that is not a function. */
  public static SsisText of(JsValue rule) {
    return rule.isText()
        ? new SsisText(rule.asText(), List.of())
        : rule.as(SsisText.class, "an SSIS expression in quotes, or a function");
  }

  /** Joins a template's pieces with references to its values. */
  public static SsisText template(List<String> pieces, List<Vector> values) {
    StringBuilder text = new StringBuilder(pieces.get(0));
    for (int i = 1; i < pieces.size(); i++) {
      if (endsInString(text)) {
        throw RowshException.misuse(
            "ssis: a ${...} value stands inside a string",
            "leave out the quotes, or join it on: \"text \" + ${value}");
      }
      text.append("@[$Value::").append(i).append(']').append(pieces.get(i));
    }
    return new SsisText(text.toString(), values);
  }

  private static boolean endsInString(CharSequence text) {
    char closer = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (closer == '"' && c == '\\') {
        i++;
      } else if (closer != 0) {
        closer = c == closer ? 0 : closer;
      } else if (c == '"' || c == '[') {
        closer = c == '[' ? ']' : c;
      }
    }
    return closer == '"';
  }

  /** Checks it against a schema, taking the variables' values as they are now. */
  public Expression compile(
      Engine engine,
      Schema schema,
      AmbiguousNumbers.Sources sources,
      @Nullable Locale locale,
      Set<String> siblings) {
    return Expression.compile(
        text, new Scope(schema, engine.variables().snapshot(bound), locale, siblings, sources));
  }

  /** The value of an expression that uses no column, as a vector of one row. */
  public Vector evaluate(Engine engine, @Nullable Locale locale) {
    return valueOf(compile(engine, Schema.of(), AmbiguousNumbers.Sources.NONE, locale, Set.of()));
  }

  /** The same, for one that is compiled already. */
  public static Vector valueOf(Expression constant) {
    Problems problems = new Problems(1);
    Vector value = constant.evaluate(new Batch(List.of(), new long[1]), problems);
    Problem problem = problems.get(0);
    if (problem != null) {
      throw problem.toException();
    }
    return value;
  }

  @Override
  public String toString() {
    return "ssis`" + text + "`";
  }
}
