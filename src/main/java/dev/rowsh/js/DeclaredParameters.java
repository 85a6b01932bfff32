package dev.rowsh.js;

import dev.rowsh.js.tree.JsNode;
import dev.rowsh.js.tree.JsParser;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The {@code param} calls that a script's source shows.
 *
 * @param defaults each name, with the source of its default value
 * @param complete false if the script may declare more, by a computed name or in a loaded file
 */
public record DeclaredParameters(Map<String, String> defaults, boolean complete) {

  public static DeclaredParameters of(String source) {
    JsNode script = JsParser.script(source);
    if (script == null) {
      return new DeclaredParameters(Map.of(), false);
    }

    Map<String, String> defaults = new LinkedHashMap<>();
    boolean complete = true;
    for (JsNode name : script.globals("param", "load")) {
      JsNode call = name.parent();
      if (name.isGlobal("param") && name.isCalledWithText()) {
        defaults.putIfAbsent(
            call.child(1).text(), call.children().size() > 2 ? call.child(2).source() : "");
      } else {
        complete = false;
      }
    }
    return new DeclaredParameters(defaults, complete);
  }
}
