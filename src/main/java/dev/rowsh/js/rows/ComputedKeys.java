package dev.rowsh.js.rows;

import dev.rowsh.js.rows.TypeInference.JsType;
import dev.rowsh.js.tree.JsNode;
import dev.rowsh.js.tree.JsNode.Kind;
import java.util.List;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Works out the names behind computed keys, such as that of {@code row[name]}. */
record ComputedKeys(TypeInference types) {
  /**
   * Each text that a key may be, as the c of {@code for (const c of ['A', 'B'])}; empty if unknown.
   */
  List<String> texts(JsNode key) {
    if (key.is(Kind.STRING)) {
      return List.of(key.text());
    } else if (types.typeOf(key) != JsType.TEXT) {
      return List.of();
    } else if (key.is(Kind.BINARY, "+") || key.is(Kind.TEMPLATE)) {
      List<String> joined = List.of("");
      for (JsNode part : key.children()) {
        List<String> ends = texts(part);
        // Two parts that vary may do so together, so not every pair of them occurs.
        joined =
            joined.size() > 1 && ends.size() > 1
                ? List.of()
                : joined.stream().flatMap(start -> ends.stream().map(start::concat)).toList();
      }
      return joined;
    } else if (key.is(Kind.ARGUMENT)) {
      TypeInference caller = types.caller();
      JsNode given = types.givenFor(key);
      return caller != null && given != null
          ? caller.keys().texts(given)
          : itemTexts(TypeInference.itemsGivenTo(key));
    }
    List<JsNode> writes = key.is(Kind.NAME) ? key.binding().writes() : List.of();
    if (writes.isEmpty()) {
      return capturedTexts(key);
    } else if (writes.size() > 1 || key.binding().isFree()) {
      return List.of();
    }
    JsNode value = writes.get(0).assignedValue();
    return value == null ? itemTexts(writes.get(0).parent().child(1)) : texts(value);
  }

  private List<String> itemTexts(@Nullable JsNode array) {
    if (array == null || !array.is(Kind.ARRAY)) {
      return array == null ? List.of() : capturedTexts(array);
    }
    return array.children().stream().allMatch(item -> item.is(Kind.STRING))
        ? array.children().stream().map(JsNode::text).toList()
        : List.of();
  }

  private List<String> capturedTexts(JsNode node) {
    Value texts = types.ask(node, "textsAt");
    return texts == null ? List.of() : List.of(texts.as(String[].class));
  }

  /** Whether an object has a key such as '2020-01-31', which a Date's own text never is. */
  boolean hasDigitKey(JsNode object) {
    Value answer = types.ask(object, "hasDigitKeyAt");
    return object.is(Kind.OBJECT)
        ? object.children().stream().anyMatch(part -> String.valueOf(part.key()).matches("\\d.*"))
        : answer != null && answer.asBoolean();
  }
}
