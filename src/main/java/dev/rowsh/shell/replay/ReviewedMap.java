package dev.rowsh.shell.replay;

import dev.rowsh.flow.Flow;
import dev.rowsh.js.Call;
import dev.rowsh.js.CallSite;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.steps.cleaning.Standardize;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one call of {@code standardize} took from {@code clusters}.
 *
 * @param literal the same replacements as JavaScript
 */
public record ReviewedMap(@Nullable CallSite site, String column, String literal) {
  private static final int LONGEST_LINE = 60;

  public static ReviewedMap of(Call call, String column, Flow values) {
    Map<String, @Nullable String> pairs =
        Standardize.pairs(values, call.verb().name(), call.workspace());
    List<String> items = new ArrayList<>();
    boolean isList = values.schema().size() == 1;
    pairs.forEach(
        (wrong, right) -> {
          if (isList) {
            items.add(JsLiteral.quote(wrong));
          } else if (!wrong.equals(right)) {
            items.add(CommonPins.entry(wrong, right == null ? "null" : JsLiteral.quote(right)));
          }
        });
    String literal = isList ? list(items, "[", "]") : list(items, "{", "}");
    return new ReviewedMap(CallSite.current(call.engine()), column, literal);
  }

  /** Clusters whose rows went to the script's own code, where no map can take their place. */
  static ReviewedMap readByScript(String column) {
    return new ReviewedMap(null, column, "");
  }

  static String list(List<String> items, String open, String close) {
    String line = open + String.join(", ", items) + close;
    return line.length() <= LONGEST_LINE ? line : CommonPins.block(items, open, close);
  }
}
