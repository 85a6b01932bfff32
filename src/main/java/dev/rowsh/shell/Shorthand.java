package dev.rowsh.shell;

import dev.rowsh.js.api.Owner;
import dev.rowsh.shell.syntax.Code;
import dev.rowsh.shell.syntax.Edits;
import dev.rowsh.shell.syntax.Input;
import java.util.function.Consumer;

/**
 * Turns what the prompt allows beyond JavaScript into JavaScript, which is what runs and is saved.
 */
final class Shorthand {
  private Shorthand() {}

  static String expand(Input input, Evaluator evaluator, Consumer<String> notes) {
    Code code = new Code(input.text());
    if (input.isChained()) {
      return chain(input.text(), code.text(1), evaluator, notes);
    }
    int last = code.size() - 1;
    boolean object =
        code.is(0, "{")
            && code.partner(0) == last
            && (code.is(1, "...", "}") || code.is(2, ":", ",", "}"));
    if (!object) {
      return input.text();
    }
    Edits edits = new Edits(code);
    edits.before(0, "(");
    edits.after(last, ")");
    return edits.apply();
  }

  // Typed a line at a time, a chain must end up in its variable just as it does when pasted whole.
  private static String chain(
      String text, String method, Evaluator evaluator, Consumer<String> notes) {
    String subject = evaluator.subject();
    boolean step =
        evaluator.engine().api().verbs().stream()
            .anyMatch(verb -> verb.owner() == Owner.STEP && verb.name().equals(method));
    boolean continues = !subject.equals("_") && (step || Character.isWhitespace(text.charAt(0)));
    if (continues) {
      notes.accept("taken as " + subject + " = " + subject + "." + method + "(...)");
    }
    return (continues ? subject + " = " : "") + subject + text.stripLeading();
  }
}
