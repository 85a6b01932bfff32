package dev.rowsh.shell.replay;

import dev.rowsh.files.GivenTypes;
import dev.rowsh.files.PinnedOptions;
import dev.rowsh.files.PinnedType;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.verbs.TypeArguments;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The options under which one call reads each of the files that it opened as it did before.
 *
 * @param options each with its value as JavaScript, indented as if it began a line
 * @param whole false if something is left to inference
 */
record CommonPins(Map<String, String> options, boolean whole) {
  private static final String TYPES = TypeArguments.FILE_TYPES.name();

  static CommonPins of(List<OpenedFile> files) {
    List<PinnedOptions> all =
        files.stream().map(file -> file.table().pinnedOptions()).distinct().toList();
    Map<String, String> options = new LinkedHashMap<>(all.get(0).settings());
    all.forEach(pins -> options.entrySet().retainAll(pins.settings().entrySet()));
    boolean sameSettings = all.stream().allMatch(pins -> pins.settings().equals(options));
    boolean sameTypes =
        all.get(0).tables().isEmpty()
            ? addColumns(all, files.stream().allMatch(OpenedFile::allInferred), options)
            : addTables(all, options);
    return new CommonPins(options, sameSettings && sameTypes);
  }

  private static boolean addTables(List<PinnedOptions> all, Map<String, String> options) {
    if (all.size() == 1) {
      List<String> tables = new ArrayList<>();
      all.get(0).tables().forEach((name, own) -> tables.add(entry(name, literal(own, true))));
      options.put(TYPES, block(tables, "{", "}"));
    }
    return all.size() == 1;
  }

  /** Adds the types for each set of column names, and returns whether every column has one. */
  private static boolean addColumns(
      List<PinnedOptions> all, boolean allInferred, Map<String, String> options) {
    Map<Set<String>, Map<String, PinnedType>> shapes = new LinkedHashMap<>();
    for (PinnedOptions pins : all) {
      Map<String, PinnedType> shape =
          shapes.computeIfAbsent(
              pins.columns().keySet(), names -> new LinkedHashMap<>(pins.columns()));
      pins.columns()
          .forEach((name, type) -> shape.computeIfPresent(name, (key, own) -> own.common(type)));
    }
    boolean complete =
        shapes.entrySet().stream()
            .allMatch(shape -> shape.getKey().equals(shape.getValue().keySet()));
    List<String> literals =
        shapes.values().stream()
            .filter(shape -> !shape.isEmpty())
            .map(shape -> literal(shape, complete))
            .toList();
    // A shape that lacks columns could be taken for another, and a given type must not be lost.
    if (!literals.isEmpty() && (complete || (shapes.size() == 1 && allInferred))) {
      options.put(
          TYPES, literals.size() == 1 ? literals.get(0) : "[" + String.join(", ", literals) + "]");
    }
    return complete;
  }

  /** A complete list ends in the entry that makes a replay tell of a column which it lacks. */
  private static String literal(Map<String, PinnedType> columns, boolean complete) {
    List<String> entries = new ArrayList<>();
    columns.forEach((name, type) -> entries.add(entry(name, type.literal())));
    if (complete && !columns.containsKey(GivenTypes.OTHERS)) {
      entries.add(entry(GivenTypes.OTHERS, JsLiteral.quote(GivenTypes.UNEXPECTED)));
    }
    return block(entries, "{", "}");
  }

  static String entry(String key, String literal) {
    return JsLiteral.key(key) + ": " + literal;
  }

  /** An array or an object with each item on a line of its own. */
  static String block(List<String> items, String open, String close) {
    return items.stream()
        .map(item -> (item + ",").indent(2))
        .collect(Collectors.joining("", open + "\n", close));
  }
}
