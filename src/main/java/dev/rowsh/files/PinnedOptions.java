package dev.rowsh.files;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What was inferred from a file, as the options under which a later file is read the same way.
 *
 * @param settings options other than {@code types}, each with its value as JavaScript
 * @param columns the {@code types} option of a table
 * @param tables the {@code types} option of a query, which is by table and then by column
 */
public record PinnedOptions(
    Map<String, String> settings,
    Map<String, PinnedType> columns,
    Map<String, Map<String, PinnedType>> tables) {
  public static final PinnedOptions NONE = ofColumns(Map.of());

  public static PinnedOptions ofColumns(Map<String, PinnedType> columns) {
    return new PinnedOptions(Map.of(), columns, Map.of());
  }

  public static PinnedOptions ofTables(Map<String, ? extends Inferred> sources) {
    Map<String, Map<String, PinnedType>> tables = new LinkedHashMap<>();
    sources.forEach((name, source) -> tables.put(name, source.pinnedOptions().columns));
    tables.values().removeIf(Map::isEmpty);
    return new PinnedOptions(Map.of(), Map.of(), tables);
  }

  /** These and one more option, as in {@code with("delimiter", JsLiteral.quote(";"))}. */
  public PinnedOptions with(String option, String literal) {
    Map<String, String> more = new LinkedHashMap<>(settings);
    more.put(option, literal);
    return new PinnedOptions(more, columns, tables);
  }

  public boolean isEmpty() {
    return equals(NONE);
  }
}
