package dev.rowsh.js;

import dev.rowsh.data.convert.Locales;
import dev.rowsh.flow.Disposition;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** A call from JavaScript, with its arguments matched to the verb's declaration. */
record JsCall(
    Engine engine,
    Verb verb,
    @Nullable Object target,
    Map<String, Value> values,
    Set<String> givenOptions)
    implements Call {

  static JsCall of(Engine engine, Verb verb, @Nullable Object target, List<Value> given) {
    List<Value> arguments = new ArrayList<>(given);
    boolean repeats =
        verb.parameters().stream()
            .anyMatch(parameter -> parameter.presence() == Parameter.Presence.REPEATED);
    while (!repeats
        && arguments.size() > verb.parameters().size()
        && arguments.get(arguments.size() - 1).isNull()) {
      arguments.remove(arguments.size() - 1);
    }
    Map<String, Value> values = new HashMap<>();
    Set<String> options = new LinkedHashSet<>();
    if (endsWithOptions(engine, verb, arguments)) {
      readOptions(
          verb,
          new JsValue(engine, arguments.remove(arguments.size() - 1), verb.name() + ": options"),
          values,
          options);
    }
    int next = 0;
    for (Parameter parameter : verb.parameters()) {
      if (parameter.presence() == Parameter.Presence.REPEATED) {
        values.put(
            parameter.name(),
            Value.asValue(
                engine
                    .bridge()
                    .toJs(
                        arguments.stream()
                            .skip(next)
                            .map(value -> new JsValue(engine, value, ""))
                            .toList())));
        next = arguments.size();
      } else if (next < arguments.size()) {
        values.put(parameter.name(), arguments.get(next++));
      } else if (parameter.presence() == Parameter.Presence.REQUIRED) {
        throw wrongCall(verb, "needs its " + parameter.name());
      }
    }
    if (next < arguments.size()) {
      throw wrongCall(
          verb,
          "has too many arguments"
              + (verb.options().isEmpty() ? "" : ": options go in one {object}"));
    }
    // A preview must not fix the columns of a table or a file for the calls after it.
    boolean readsFlow = verb.owner() == Owner.FLOW || verb.owner() == Owner.STEP;
    Object receiver = readsFlow && target instanceof Flow flow ? flow.current() : target;
    return new JsCall(engine, verb, receiver, values, options);
  }

  // Options may stand in the place of an optional argument, unless that is itself an object.
  private static boolean endsWithOptions(Engine engine, Verb verb, List<Value> arguments) {
    int last = arguments.size() - 1;
    if (verb.options().isEmpty()
        || last < 0
        || !engine.bridge().isPlainObject(arguments.get(last))) {
      return false;
    }
    if (last >= verb.parameters().size()) {
      return true;
    }
    Parameter parameter = verb.parameters().get(last);
    return parameter.presence() != Parameter.Presence.REQUIRED && !parameter.kind().takesObject();
  }

  private static void readOptions(
      Verb verb, JsValue object, Map<String, Value> values, Set<String> given) {
    List<String> known = verb.options().stream().map(Parameter::name).toList();
    object
        .asEntries()
        .forEach(
            (key, argument) -> {
              if (!known.contains(key)) {
                RowshException unknown = Names.unknown("option", key, known).within(verb.name());
                throw Names.nearest(key, known) != null
                    ? unknown
                    : new RowshException(
                        unknown.kind(),
                        unknown.getMessage(),
                        unknown.fix() + "\n" + example(verb),
                        null);
              }
              List<String> choices = verb.options().get(known.indexOf(key)).choices();
              if (argument.isPresent()) {
                if (!choices.isEmpty()
                    && !(argument.isText() && choices.contains(argument.asText()))) {
                  throw argument.mustBe("one of " + Names.list(choices));
                }
                values.put(key, ((JsValue) argument).value());
                given.add(key);
              }
            });
  }

  private static RowshException wrongCall(Verb verb, String fault) {
    return RowshException.misuse(
        verb.name() + " " + fault, "call it as " + verb.signature() + "\n" + example(verb));
  }

  private static String example(Verb verb) {
    return "for example: " + verb.examples().get(0).code();
  }

  /** Refuses a path whose literal lost a backslash. */
  void checkPaths() {
    Stream.concat(verb.parameters().stream(), verb.options().stream())
        .filter(
            given -> given.kind() == ArgumentKind.PATH || given.kind() == ArgumentKind.CONNECTION)
        .flatMap(given -> get(given.name()).asList().stream())
        .filter(path -> path.isText())
        .forEach(path -> engine.backslashes().check(verb.name(), path.asText()));
  }

  JsCall on(Flow flow) {
    return new JsCall(engine, verb, flow, values, givenOptions);
  }

  @Nullable Object run() {
    engine.listener().calling(this);
    Object result = verb.owner() == Owner.STEP ? addStep() : verb.body().run(this);
    engine.listener().returned(this, result);
    return result;
  }

  private @Nullable Object addStep() {
    // A source is opened on first use, and its faults are not the step's.
    flow().schema();
    try {
      return verb.body().run(this);
    } catch (RowshException e) {
      boolean named = e.getMessage().startsWith(verb.name() + ": ") || verb.name().equals("pipe");
      throw e.kind() == RowshException.Kind.COMPILE && !named ? e.within(stepOptions().name()) : e;
    } catch (PolyglotException e) {
      RowshException failure = ScriptErrors.translate(e, engine);
      throw failure.kind() == RowshException.Kind.COMPILE && !verb.name().equals("pipe")
          ? failure.within(stepOptions().name())
          : e;
    }
  }

  @Override
  public Workspace workspace() {
    return engine.host().workspace();
  }

  @Override
  public <T> T receiver(Class<T> type) {
    if (!type.isInstance(target)) {
      throw RowshException.misuse(
          verb.name() + " was called apart from its object", "call it as x." + verb.signature());
    }
    return type.cast(Objects.requireNonNull(target));
  }

  @Override
  public JsValue get(String name) {
    return new JsValue(
        engine, values.getOrDefault(name, JsValue.ABSENT), verb.name() + ": " + name);
  }

  @Override
  public void markFailed() {
    engine.markFailed();
  }

  @Override
  public StepOptions stepOptions() {
    String locale = option("locale").asTextOrNull();
    Disposition onError = option("onError").asChoice(Disposition.REDIRECT);
    Disposition onTruncation = option("onTruncation").asChoice(Disposition.REDIRECT);
    Map<String, StepOptions.Own> perColumn = new LinkedHashMap<>();
    option("perColumn")
        .asEntries()
        .forEach(
            (column, given) -> {
              Map<String, Argument> own = given.asEntries("onError", "onTruncation");
              perColumn.put(
                  column,
                  new StepOptions.Own(
                      own.containsKey("onError") ? own.get("onError").asChoice(onError) : onError,
                      own.containsKey("onTruncation")
                          ? own.get("onTruncation").asChoice(onTruncation)
                          : onTruncation));
            });
    return new StepOptions(
        Objects.requireNonNullElse(option("name").asTextOrNull(), verb.name()),
        onError,
        onTruncation,
        locale == null ? null : Locales.parse(locale),
        perColumn);
  }

  private JsValue option(String name) {
    return givenOptions.contains(name) ? get(name) : new JsValue(engine, JsValue.ABSENT, name);
  }
}
