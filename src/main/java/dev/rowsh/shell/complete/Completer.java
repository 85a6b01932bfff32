package dev.rowsh.shell.complete;

import dev.rowsh.flow.Flow;
import dev.rowsh.js.ArgumentKind;
import dev.rowsh.js.Engine;
import dev.rowsh.js.Globals;
import dev.rowsh.js.Owner;
import dev.rowsh.js.ScriptVariables;
import dev.rowsh.js.Verb;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.shell.Command;
import dev.rowsh.shell.Input;
import dev.rowsh.shell.complete.Completion.Suggestion;
import dev.rowsh.shell.complete.Resolver.Known;
import dev.rowsh.syntax.JsToken.Kind;
import dev.rowsh.syntax.JsTokens;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what could follow the text before the cursor. */
public final class Completer {
  private static final Pattern COMMAND_ARGUMENT =
      Pattern.compile("\\s*\\.(help|save|load|edit|view)\\s+(--force\\s+)?");

  private final Engine engine;
  private final Globals globals;
  private final @Nullable Flow lastFlow;
  private final String subject;
  private final String text;
  private final JsTokens code;
  private final Resolver resolver;
  private final ArgumentCompletion arguments;

  /** {@code subject} is the name that a leading dot goes on from. */
  public Completer(
      Engine engine, Globals globals, @Nullable Flow lastFlow, String subject, String text) {
    this.engine = engine;
    this.globals = globals;
    this.lastFlow = lastFlow;
    this.subject = subject;
    this.text = text;
    code = new JsTokens(text);
    resolver = new Resolver(engine, globals, subject, code);
    arguments = new ArgumentCompletion(code, resolver, lastFlow);
  }

  public Completion complete(List<String> helpTopics) {
    Matcher command = COMMAND_ARGUMENT.matcher(text);
    if (command.lookingAt()) {
      String typed = text.substring(command.end());
      Completion completion =
          switch (command.group(1)) {
            case "help" -> Completion.of(0, typed, helpTopics.stream().map(Suggestion::of));
            case "view" -> new Completer(engine, globals, lastFlow, subject, typed).script();
            default -> PathCompletion.of(typed, engine.workspace());
          };
      return completion.within(command.end(), UnaryOperator.identity());
    }
    if (text.matches("\\.[a-zA-Z]*")) {
      Stream<Suggestion> methods =
          script().suggestions().stream()
              .map(method -> new Suggestion(method.text(), method.text().replace("(", ""), ""));
      return Completion.of(
          0, text, Stream.concat(Command.words().stream().map(Suggestion::of), methods));
    }
    if (new Input(text, 0).isExpression()) {
      int start = text.indexOf('=') + 1;
      return rule(text.substring(start), () -> Resolver.columnsOf(lastFlow))
          .within(start, UnaryOperator.identity());
    }
    return script();
  }

  private Completion script() {
    int last = code.size() - 1;
    boolean touching = last >= 0 && code.token(last).end() == text.length();
    boolean inComment =
        !text.substring(last < 0 ? 0 : code.token(last).end()).matches("(?s)(.*\n)?\\s*");
    if (inComment) {
      return Completion.NONE;
    }
    if (touching && !code.token(last).closed() && !code.is(last, Kind.REGEX)) {
      return inString(last);
    }
    boolean inWord = touching && code.is(last, Kind.WORD);
    int word = inWord ? last : last + 1;
    String typed = code.text(word);
    if (code.isMember(word)) {
      return member(word - 1, typed);
    }
    int start = text.length() - typed.length();
    Slot slot = Slot.at(code, word, engine.api().verbs());
    if (slot != null && slot.isKey()) {
      Stream<Suggestion> keys =
          arguments.choices(slot).map(key -> key.inserting(JsLiteral.key(key.name()) + ": "));
      return Completion.of(start, typed, keys);
    }
    return Completion.of(start, typed, globalNames(typed));
  }

  private Stream<Suggestion> globalNames(String typed) {
    Stream<Suggestion> verbs =
        engine.api().verbs().stream()
            .filter(verb -> verb.owner() == Owner.GLOBAL && globals.isBuiltIn(verb.name()))
            .map(Completer::call);
    Set<String> verbNames = engine.api().names(verb -> true);
    Stream<String> standard =
        typed.isEmpty()
            ? Stream.of("vars")
            : globals.keys(globals.get("globalThis")).stream()
                .filter(name -> !verbNames.contains(name));
    return Stream.concat(
        verbs, Stream.concat(globals.userNames().stream(), standard).map(Suggestion::of));
  }

  private Completion member(int dot, String typed) {
    int start = code.token(dot).end() - 1;
    List<Suggestion> columns = rowColumns(dot - 1);
    if (!columns.isEmpty()) {
      return Completion.of(start, typed, columns.stream().map(Completer::access));
    }
    Known object = resolver.endingAt(dot - 1);
    if (object == null) {
      return Completion.NONE;
    }
    Object target = object.target();
    Stream<Suggestion> members =
        target != null
            ? engine.api().methodsOf(target).stream().map(Completer::call)
            : globals.keys(object.value()).stream()
                .filter(JsLiteral::isIdentifier)
                .map(Suggestion::of);
    return Completion.of(
        start, typed, members.map(member -> member.inserting("." + member.text())));
  }

  /**
   * The columns, if the name at a token is the parameter of a row function or the row of a loop.
   */
  private List<Suggestion> rowColumns(int name) {
    if (!code.isVariable(name)) {
      return List.of();
    }
    for (int i = name - 1; i >= 0; i--) {
      if (!code.is(i, code.text(name))) {
        continue;
      }
      if (code.is(i + 1, "of") && code.is(code.parent(i) - 1, "for")) {
        Known flow = resolver.endingAt(code.partner(code.parent(i)) - 1);
        return flow == null ? List.of() : flow.columns();
      }
      boolean listed =
          code.is(i - 1, "(")
              && (code.is(code.partner(i - 1) + 1, "=>")
                  || code.is(i - 2, "function")
                  || code.is(i - 3, "function"));
      if (listed || code.is(i + 1, "=>")) {
        int call = code.enclosingCall(listed ? i - 1 : i);
        return arguments.columns(call);
      }
    }
    return List.of();
  }

  private Completion inString(int token) {
    String typed = code.text(token).substring(1);
    char quote = code.is(token, Kind.TEMPLATE) ? '`' : code.text(token).charAt(0);
    UnaryOperator<String> escape =
        plain ->
            quote == '`' && code.is(token - 1, "ssis")
                ? plain
                : plain.replace("\\", "\\\\").replace("" + quote, "\\" + quote);
    return stringContents(token, typed).within(code.token(token).start() + 1, escape);
  }

  private Completion stringContents(int token, String typed) {
    if (Slot.isRule(code, token, engine.api().verbs())) {
      int call = code.enclosingCall(token);
      return rule(typed, () -> arguments.columns(call));
    }
    if (code.is(token - 1, "[") && code.isVariable(token - 2)) {
      return Completion.of(0, typed, rowColumns(token - 2).stream());
    }
    Slot slot = Slot.at(code, token, engine.api().verbs());
    if (slot == null
        ? code.is(token - 2, "load")
        : slot.kind() == ArgumentKind.PATH || slot.kind() == ArgumentKind.CONNECTION) {
      return PathCompletion.of(typed, engine.workspace());
    }
    return slot == null ? Completion.NONE : Completion.of(0, typed, arguments.choices(slot));
  }

  private Completion rule(String typed, Supplier<List<Suggestion>> columns) {
    Set<String> variables = new TreeSet<>(engine.variables().parameters().keySet());
    globals.keys(globals.get("vars")).forEach(key -> variables.add(ScriptVariables.qualified(key)));
    return SsisCompletion.of(typed, columns, variables);
  }

  private static Suggestion call(Verb verb) {
    boolean bare = verb.parameters().isEmpty() && verb.options().isEmpty();
    return new Suggestion(
        verb.name() + (verb.name().equals("ssis") ? "" : bare ? "()" : "("), verb.name(), "");
  }

  private static Suggestion access(Suggestion column) {
    String name = column.name();
    return column.inserting(
        JsLiteral.isIdentifier(name) ? "." + name : "[" + JsLiteral.quote(name) + "]");
  }
}
