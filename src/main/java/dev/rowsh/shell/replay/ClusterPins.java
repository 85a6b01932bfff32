package dev.rowsh.shell.replay;

import dev.rowsh.js.Api;
import dev.rowsh.js.CallSite;
import dev.rowsh.js.Trait;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.syntax.Declaration;
import dev.rowsh.syntax.Edits;
import dev.rowsh.syntax.JsTokens;
import dev.rowsh.syntax.JsTokens.Span;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes what {@code clusters} proposed into the calls of {@code standardize} that took it. Next
 * month a typo may be the commonest spelling, and clusters would then propose the typo.
 */
final class ClusterPins {
  private final Set<String> verbs;
  private final List<ReviewedMap> maps;
  private final List<ReviewedMap> pinned = new ArrayList<>();

  ClusterPins(List<LogEntry> entries, Api api) {
    verbs = api.names(verb -> verb.is(Trait.APPLIES_PROPOSALS));
    maps = entries.stream().flatMap(entry -> entry.calls().maps().stream()).distinct().toList();
  }

  /** The columns whose maps {@link #apply} has written so far, or else those it has not. */
  Set<String> columns(boolean written) {
    Set<String> columns = new LinkedHashSet<>();
    maps.stream()
        .filter(map -> pinned.contains(map) == written)
        .forEach(map -> columns.add(map.column()));
    return columns;
  }

  /** {@code source} is the entry's, in which other calls may have gained options. */
  String apply(LogEntry entry, String source) {
    JsTokens code = new JsTokens(source);
    Edits edits = new Edits(code);
    List<Integer> openers = openers(code);
    int replacedTo = -1;
    for (int call = 0; call < openers.size(); call++) {
      int number = call;
      List<ReviewedMap> taken =
          maps.stream().filter(map -> isCall(map.site(), entry, number)).toList();
      List<Span> arguments = code.items(openers.get(call));
      if (openers.get(call) < replacedTo) {
        pinned.addAll(taken);
      } else if (!taken.isEmpty() && arguments.size() > 1) {
        String literal = literal(taken, code, arguments.get(0));
        if (literal != null) {
          edits.replace(arguments.get(1), literal);
          replacedTo = arguments.get(1).last();
          pinned.addAll(taken);
        }
      }
    }
    return edits.apply();
  }

  /** Whether a site is the entry's call of this number, counting only calls that take proposals. */
  private boolean isCall(@Nullable CallSite site, LogEntry entry, int number) {
    if (site == null || !site.sourceName().equals(entry.sourceName())) {
      return false;
    }
    JsTokens ran = new JsTokens(site.source().substring(0, site.end()));
    return openers(ran).indexOf(ran.partner(ran.size() - 1)) == number
        && site.source().equals(Declaration.repeatable(new JsTokens(entry.source())));
  }

  private List<Integer> openers(JsTokens code) {
    return code.where(i -> code.is(i, "(") && verbs.contains(code.text(i - 1)));
  }

  /** A call in a loop or a function has a map for each column, or else none that can be written. */
  private static @Nullable String literal(List<ReviewedMap> taken, JsTokens code, Span column) {
    if (taken.size() == 1) {
      return taken.get(0).literal();
    }
    if (taken.stream().map(ReviewedMap::column).distinct().count() < taken.size()
        || code.find(column, "(", "++", "--") >= 0) {
      return null;
    }
    List<String> byColumn =
        taken.stream().map(map -> JsLiteral.key(map.column()) + ": " + map.literal()).toList();
    return ReviewedMap.list(byColumn, "{", "}") + "[" + code.text(column) + "]";
  }
}
