package dev.rowsh.shell.replay;

import dev.rowsh.js.CallSite;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.syntax.Declaration;
import dev.rowsh.syntax.Edits;
import dev.rowsh.syntax.JsTokens;
import dev.rowsh.syntax.JsTokens.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes what was inferred from each file into the call that opens it. */
final class SchemaPinning {

  private final Map<CallSite, List<OpenedFile>> sites = new LinkedHashMap<>();
  private final Set<String> unpinned = new LinkedHashSet<>();

  SchemaPinning(List<LogEntry> entries) {
    entries.stream()
        .flatMap(entry -> entry.files().stream())
        .filter(file -> !file.table().pinnedOptions().isEmpty())
        .forEach(
            file -> {
              unpinned.add(file.label());
              if (file.site() != null) {
                sites.computeIfAbsent(file.site(), site -> new ArrayList<>()).add(file);
              }
            });
  }

  /** The files whose types no {@link #apply} has written so far. */
  Set<String> unpinned() {
    return unpinned;
  }

  String apply(LogEntry entry) {
    JsTokens code = new JsTokens(entry.source());
    Edits edits = new Edits(code);
    sites.forEach(
        (site, files) -> {
          CommonPins common = CommonPins.of(files);
          if (!common.options().isEmpty()
              && site.sourceName().equals(entry.sourceName())
              && site.source().equals(Declaration.repeatable(code))
              && pin(code, closer(code, site), files.get(0), common.options(), edits)
              && common.whole()) {
            files.forEach(file -> unpinned.remove(file.label()));
          }
        });
    return edits.apply();
  }

  // The code that ran differs from the typed code only in its declarations, which add no brackets.
  private static int closer(JsTokens typed, CallSite site) {
    JsTokens ran = new JsTokens(site.source().substring(0, site.end()));
    long count = IntStream.range(0, ran.size()).filter(i -> ran.is(i, ")")).count();
    return IntStream.range(0, typed.size())
        .filter(i -> typed.is(i, ")"))
        .limit(count)
        .max()
        .orElse(-1);
  }

  private static boolean pin(
      JsTokens code, int closer, OpenedFile file, Map<String, Object> pinned, Edits edits) {
    int opener = code.partner(closer);
    if (!code.is(opener - 1, file.verb())) {
      return false;
    }
    List<Span> arguments = code.items(opener);
    if (arguments.isEmpty()
        || arguments.stream().anyMatch(argument -> code.is(argument.first(), "..."))) {
      return false;
    }
    Span last = arguments.get(arguments.size() - 1);
    String indent = indentOf(code, opener);
    List<String> options = new ArrayList<>();
    if (arguments.size() > file.arguments()) {
      options.addAll(givenOptions(code, last, pinned.keySet()));
    }
    pinned.forEach(
        (key, value) ->
            options.add(JsLiteral.key(key) + ": " + literal(value, indent + "  ", true)));
    if (arguments.size() > file.arguments()) {
      edits.replace(last, block(options, indent));
    } else {
      edits.after(last.last(), ", " + block(options, indent));
    }
    return true;
  }

  private static List<String> givenOptions(JsTokens code, Span object, Set<String> replaced) {
    if (!code.is(object.first(), "{") || code.partner(object.first()) != object.last()) {
      return List.of("..." + code.text(object));
    }
    return code.items(object.first()).stream()
        .filter(item -> !replaced.contains(code.name(item.first())))
        .map(code::text)
        .toList();
  }

  private static String indentOf(JsTokens code, int token) {
    String line =
        code.source().substring(code.source().lastIndexOf('\n', code.token(token).start()) + 1);
    return line.substring(0, line.length() - line.stripLeading().length());
  }

  private static String literal(Object value, String indent, boolean spread) {
    if (value instanceof List<?> shapes) {
      return shapes.stream()
          .map(shape -> literal(shape, indent, true))
          .collect(Collectors.joining(", ", "[", "]"));
    }
    if (value instanceof Map<?, ?> map) {
      List<String> entries =
          map.entrySet().stream()
              .map(
                  entry ->
                      JsLiteral.key(entry.getKey().toString())
                          + ": "
                          + literal(entry.getValue(), indent + "  ", isColumns(entry.getValue())))
              .toList();
      return spread ? block(entries, indent) : "{ " + String.join(", ", entries) + " }";
    }
    return value instanceof String text ? JsLiteral.quote(text) : value.toString();
  }

  // A query's types are by table, and then by column.
  private static boolean isColumns(Object value) {
    return value instanceof Map<?, ?> map && !map.containsKey("type");
  }

  private static String block(List<String> entries, String indent) {
    return entries.stream()
        .map(entry -> indent + "  " + entry + ",\n")
        .collect(Collectors.joining("", "{\n", indent + "}"));
  }
}
