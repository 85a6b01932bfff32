package dev.rowsh.shell;

import dev.rowsh.flow.Flow;
import dev.rowsh.js.Globals;
import dev.rowsh.js.JsValue;
import dev.rowsh.js.Owner;
import dev.rowsh.syntax.Edits;
import dev.rowsh.syntax.JsStatements;
import dev.rowsh.syntax.JsTokens;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns what the prompt allows beyond JavaScript into JavaScript, which is what runs and is saved.
 * For a line such as {@code .limit(5)}, it also says whether a variable kept the result.
 */
final class Shorthand {
  private final Session session;
  private final Printer printer;
  // The last flow that no variable kept, and the variable that its steps began from.
  private @Nullable Flow unkept;
  private @Nullable String origin;

  Shorthand(Session session, Printer printer) {
    this.session = session;
    this.printer = printer;
  }

  /** Runs an input, and returns the value to show. */
  @Nullable JsValue evaluate(Input input) {
    JsTokens code = new JsTokens(input.text());
    if (input.isChained()) {
      return chain(input.text(), code);
    }
    JsValue value = session.evaluate(bracketObject(code), null);
    // Piped or pasted, "f" and then ".limit(5)" are one statement, which leaves f unchanged.
    if (input.text().lines().anyMatch(line -> line.startsWith("."))
        && JsStatements.of(code).size() == 1
        && !code.any(i -> code.parent(i) < 0 && code.is(i, "="))) {
      sayNotKept(value, code, globals().get(code.text(0)).is(Flow.class) ? code.text(0) : null);
    }
    return value;
  }

  private static String bracketObject(JsTokens code) {
    int last = code.size() - 1;
    Edits edits = new Edits(code);
    if (code.is(0, "{")
        && code.partner(0) == last
        && (code.is(1, "...", "}") || code.is(2, ":", ",", "}"))) {
      edits.before(0, "(");
      edits.after(last, ")");
    }
    return edits.apply();
  }

  // Typed a line at a time, a chain must end up in its variable just as it does when pasted whole.
  private @Nullable JsValue chain(String text, JsTokens code) {
    String subject = session.evaluator().subject();
    String call = subject + text.stripLeading();
    if (session.evaluator().isInChain()
        && (hasOnlySteps(code) || Character.isWhitespace(text.charAt(0)))) {
      JsValue value = session.evaluate(subject + " = " + call, null);
      printer.note("taken as %1$s = %1$s.%2$s(...): kept in %1$s".formatted(subject, code.text(1)));
      return value;
    }
    String from = variableOf(globals().get(subject));
    JsValue value = session.evaluate(call, null);
    sayNotKept(value, code, from);
    return value;
  }

  private void sayNotKept(@Nullable JsValue value, JsTokens code, @Nullable String from) {
    boolean givesFlow = value != null && value.is(Flow.class);
    if (methods(code).stream().noneMatch(this::isStep) && !(givesFlow && code.is(0, "."))) {
      return;
    }
    String fact = from == null ? "not kept" : "not kept: " + from + " is unchanged";
    if (value == null || !value.is(Flow.class)) {
      printer.note(fact);
      return;
    }
    unkept = flowOf(value);
    origin = hasOnlySteps(code) ? from : null;
    printer.note(
        fact + "; to keep this, type " + (origin == null ? "const NAME" : origin) + " = _");
  }

  @SuppressWarnings("ReferenceEquality") // Equal flows may belong to different variables.
  private @Nullable String variableOf(JsValue value) {
    Flow flow = flowOf(value);
    if (flow == null) {
      return null;
    }
    return globals().userNames().stream()
        .filter(name -> flowOf(globals().get(name)) == flow)
        .findFirst()
        .orElse(flow == unkept ? origin : null);
  }

  private static @Nullable Flow flowOf(JsValue value) {
    return value.is(Flow.class) ? value.as(Flow.class, "a flow") : null;
  }

  private static List<String> methods(JsTokens code) {
    return code.where(i -> code.parent(i) < 0 && code.isMember(i)).stream()
        .map(code::text)
        .toList();
  }

  // .filter(...).count() must not put a number in the flow's place.
  private boolean hasOnlySteps(JsTokens code) {
    return methods(code).stream().allMatch(this::isStep);
  }

  private boolean isStep(String method) {
    return session.engine().api().verbs().stream()
        .anyMatch(verb -> verb.owner() == Owner.STEP && verb.name().equals(method));
  }

  private Globals globals() {
    return session.evaluator().globals();
  }
}
