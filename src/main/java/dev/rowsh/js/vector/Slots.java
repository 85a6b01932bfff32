package dev.rowsh.js.vector;

import dev.rowsh.js.tree.JsNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Where an {@link Activation} keeps what each name of a function stands for. */
final class Slots {
  /** The properties of the row. */
  final List<String> keys;

  /** The outer variables that it reads. */
  final List<String> captured = new ArrayList<>();

  /** The outer names that it takes for JavaScript's own, such as {@code Math}. */
  final Set<String> builtIns = new LinkedHashSet<>();

  /** As {@link VectorFunction#compile} takes them. */
  final Map<JsNode, JsNode> watched;

  final LastMatch lastMatch = new LastMatch();

  private final boolean keepOrder;
  private final Map<String, Integer> cells = new HashMap<>();
  private final IdentityHashMap<Object, Integer> locals = new IdentityHashMap<>();

  Slots(List<String> keys, Map<JsNode, JsNode> watched) {
    this.watched = watched;
    this.keys = keys;
    keepOrder = keys.stream().allMatch(Slots::isOrdinary);
    keys.forEach(key -> cells.put(key, cells.size()));
  }

  /** The engine looks up a name that the row lacks, since it may differ only in case. */
  int cell(Object key) {
    Integer slot = cells.get(key);
    if (slot == null) {
      throw new Deferral();
    }
    return slot;
  }

  /** The row's keys in the order of a loop or a spread, unless a number would come first there. */
  List<String> orderedKeys() {
    Deferral.unless(keepOrder);
    return keys;
  }

  static boolean isOrdinary(String key) {
    return !key.equals("__proto__") && !key.chars().allMatch(Character::isDigit);
  }

  int local(JsNode name) {
    Deferral.unless(name.is(JsNode.Kind.NAME) && !name.binding().isFree());
    return locals.computeIfAbsent(name.binding(), unused -> locals.size());
  }

  /** A variable of the compiler's own, for a test to learn whether it met a NULL. */
  int flag(JsNode test) {
    return locals.computeIfAbsent(test, unused -> locals.size());
  }

  int localCount() {
    return locals.size();
  }

  int capture(String name) {
    Deferral.unless(!name.equals("this") && !name.equals("arguments"));
    if (!captured.contains(name)) {
      captured.add(name);
    }
    return captured.indexOf(name);
  }
}
