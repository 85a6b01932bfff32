package dev.rowsh.shell.complete;

import dev.rowsh.message.JsLiteral;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What could stand at the cursor.
 *
 * @param start where the text begins that a suggestion replaces, up to the cursor
 */
public record Completion(int start, List<Suggestion> suggestions) {
  public static final Completion NONE = new Completion(0, List.of());

  /**
   * One choice.
   *
   * @param text what is inserted, with any brackets and escapes that it needs there
   * @param name what is listed, and matched against what was typed
   * @param detail a type or a signature; may be empty
   */
  public record Suggestion(String text, String name, String detail) {
    static Suggestion of(String name) {
      return new Suggestion(name, name, "");
    }

    Suggestion inserting(String other) {
      return new Suggestion(other, name, detail);
    }
  }

  /** The choices whose names begin with what was typed: in the same case if any do, else in any. */
  static Completion of(int start, String typed, Stream<Suggestion> choices) {
    Map<String, Suggestion> matching = new LinkedHashMap<>();
    choices
        .filter(
            choice ->
                choice.name().regionMatches(true, 0, typed, 0, typed.length())
                    && JsLiteral.visible(choice.text()).equals(choice.text()))
        .forEach(choice -> matching.putIfAbsent(choice.text(), choice));
    List<Suggestion> exact =
        matching.values().stream().filter(choice -> choice.name().startsWith(typed)).toList();
    return new Completion(start, exact.isEmpty() ? List.copyOf(matching.values()) : exact);
  }

  /**
   * The same, for text that has {@code offset} more characters before it and needs this escaping.
   */
  Completion within(int offset, UnaryOperator<String> escape) {
    return new Completion(
        start + offset,
        suggestions.stream().map(choice -> choice.inserting(escape.apply(choice.text()))).toList());
  }
}
