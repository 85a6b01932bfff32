package dev.rowsh.dtsx.dataflow;

import dev.rowsh.dtsx.Element;
import dev.rowsh.dtsx.Js;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a component does with errors and truncations. By default a failed row in rowsh travels on
 * and stops the load, so Fail Component needs saying only beside a Redirect Row.
 *
 * @param holders the elements that carry the dispositions, by the name of their column or rule
 */
record Dispositions(Map<String, Element> holders) {
  private static final Map<String, String> PROPERTIES =
      new TreeMap<>(
          Map.of("onError", "errorRowDisposition", "onTruncation", "truncationRowDisposition"));
  private static final String DEFAULT = "redirect";

  static boolean redirects(Stream<Element> holders) {
    return holders.anyMatch(
        holder ->
            PROPERTIES.values().stream()
                .anyMatch(property -> holder.get(property).equals("RedirectRow")));
  }

  boolean redirects() {
    return redirects(holders.values().stream());
  }

  /** The commonest disposition as the step's own, and the others by column. */
  Map<String, String> options() {
    Map<String, String> options = new LinkedHashMap<>();
    Map<String, Map<String, String>> exceptions = new LinkedHashMap<>();
    boolean redirects = redirects();
    for (Map.Entry<String, String> property : PROPERTIES.entrySet()) {
      String option = property.getKey();
      Map<String, String> words = new LinkedHashMap<>();
      holders.forEach(
          (name, holder) -> {
            switch (holder.get(property.getValue())) {
              case "IgnoreFailure" -> words.put(name, "ignore");
              case "RedirectRow" -> words.put(name, DEFAULT);
              case "FailComponent" -> words.put(name, redirects ? "fail" : DEFAULT);
              default -> {}
            }
          });
      String commonest =
          Collections.max(
              List.of(DEFAULT, "fail", "ignore"),
              Comparator.comparingInt(word -> Collections.frequency(words.values(), word)));
      if (!commonest.equals(DEFAULT)) {
        options.put(option, Js.string(commonest));
      }
      words.values().removeIf(commonest::equals);
      words.replaceAll((name, word) -> redirects || !word.equals(DEFAULT) ? word : "fail");
      words.forEach(
          (name, word) ->
              exceptions.computeIfAbsent(name, key -> new LinkedHashMap<>()).put(option, word));
    }
    Map<String, String> perColumn = new LinkedHashMap<>();
    exceptions.forEach((name, own) -> perColumn.put(name, Js.texts(own)));
    if (!perColumn.isEmpty()) {
      options.put("perColumn", Js.object(perColumn));
    }
    return options;
  }
}
