package dev.rowsh.shell.script;

import dev.rowsh.data.Names;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.cleanup.Standardize;
import dev.rowsh.flow.cleanup.StepCode;
import dev.rowsh.js.Engine;
import dev.rowsh.js.api.Call;
import dev.rowsh.js.session.CallSite;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one call of {@code standardize} took from {@code clusters}.
 *
 * @param literal the same replacements as JavaScript
 */
public record ReviewedMap(@Nullable CallSite site, String column, String literal) {
  private static final int LONGEST_LINE = 60;

  public static ReviewedMap of(Call call) {
    Flow values = call.get("values").asFlow();
    Map<String, @Nullable String> pairs =
        Standardize.pairs(values, call.verb().name(), call.workspace());
    String literal =
        values.schema().size() == 1
            ? list(pairs.keySet().stream().map(Names::quote).toList(), "[", "]")
            : list(
                pairs.entrySet().stream()
                    .filter(pair -> !pair.getKey().equals(pair.getValue()))
                    .map(pair -> StepCode.key(pair.getKey()) + ": " + text(pair.getValue()))
                    .toList(),
                "{",
                "}");
    return new ReviewedMap(CallSite.current(Engine.of(call)), call.get("column").asText(), literal);
  }

  private static String text(@Nullable String value) {
    return value == null ? "null" : Names.quote(value);
  }

  static String list(List<String> items, String open, String close) {
    String line = open + String.join(", ", items) + close;
    return line.length() <= LONGEST_LINE
        ? line
        : items.stream()
            .map(item -> (item + ",").indent(2))
            .collect(Collectors.joining("", open + "\n", close));
  }
}
