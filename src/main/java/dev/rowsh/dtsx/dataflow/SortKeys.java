package dev.rowsh.dtsx.dataflow;

import dev.rowsh.dtsx.Element;
import dev.rowsh.dtsx.Js;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The keys that components sort, join and group by, and how their text is compared. */
final class SortKeys {
  private static final int IGNORE_CASE = 1;

  /** A sort key; a negative position means descending. */
  record Key(String id, int position, int flags) {}

  private SortKeys() {}

  static List<Key> keys(List<Element> columns, String position, String flags) {
    List<Key> keys =
        columns.stream()
            .map(each -> new Key(each.lineageId(), each.number(position, 0), each.number(flags, 0)))
            .filter(key -> key.position() != 0)
            .sorted(Comparator.comparingInt(key -> Math.abs(key.position())))
            .toList();
    if (keys.isEmpty()) {
      throw new RowshException("it has no sort key");
    }
    return keys;
  }

  static void sortBy(Component component, Chain chain, List<Key> keys) {
    List<String> arguments = new ArrayList<>();
    for (Key key : keys) {
      String name = chain.name(key.id());
      arguments.add(key.position() > 0 ? Js.string(name) : Js.string(name + " DESC"));
    }
    Map<String, String> options = comparison(chain, keys);
    if (keys.stream().anyMatch(key -> chain.field(key.id()).type().isText())) {
      options.put("locale", Js.string(component.locale().toLanguageTag()));
    }
    arguments.add(Js.object(options));
    chain.then("sort", arguments);
  }

  static Map<String, String> comparison(Chain chain, List<Key> keys) {
    List<Integer> flags =
        keys.stream()
            .filter(key -> chain.field(key.id()).type().isText())
            .map(Key::flags)
            .distinct()
            .toList();
    if (flags.size() > 1 || flags.stream().anyMatch(flag -> flag != 0 && flag != IGNORE_CASE)) {
      throw new RowshException(
          "its keys are compared in ways other than all with or all without letter case");
    }
    return new LinkedHashMap<>(
        flags.contains(IGNORE_CASE) ? Map.of("ignoreCase", "true") : Map.of());
  }
}
