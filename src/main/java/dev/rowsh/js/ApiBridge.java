package dev.rowsh.js;

import dev.rowsh.data.Vector;
import dev.rowsh.flow.Flow;
import dev.rowsh.js.rows.RowBridge;
import dev.rowsh.message.Excerpt;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.PasswordMask;
import dev.rowsh.steps.ValueSurvey;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.jspecify.annotations.Nullable;

/** Puts the verbs into JavaScript, and turns their results and errors into JavaScript's. */
public final class ApiBridge {
  private final Engine engine;
  private final List<Verb> verbs;
  private final Value helpers;
  private final Map<Set<Owner>, Value> prototypes = new HashMap<>();

  /**
   * Keeps an object's Java methods out of a script's reach, and a list from passing for an array.
   */
  private record Target(Object object) {}

  ApiBridge(Engine engine) {
    this.engine = engine;
    verbs = engine.api().verbs();
    helpers =
        engine.module(
            "api.js",
            function(this::invoke),
            function(
                arguments -> {
                  throw unknownMethod(unwrap(arguments[0]), arguments[1].asString());
                }),
            function(arguments -> new RowBridge(engine).iterate((Flow) unwrap(arguments[0]))),
            function(arguments -> describe(unwrap(arguments[0]))));
  }

  void install() {
    Value globals = engine.globals();
    for (int id = 0; id < verbs.size(); id++) {
      Verb verb = verbs.get(id);
      if (verb.owner() == Owner.GLOBAL) {
        globals.putMember(verb.name(), helpers.invokeMember("method", id));
      } else if (verb.owner() == Owner.SSIS) {
        globals.getMember("ssis").putMember(verb.name(), helpers.invokeMember("method", id));
      }
    }
    globals.putMember("vars", helpers.invokeMember("object"));
    globals.putMember("scriptFolder", engine.host().scriptFolder().toString());
    globals.putMember("dryRun", engine.workspace().isDryRun());
    helpers.invokeMember(
        "watchLoad", function(arguments -> engine.beforeLoad(arguments[0].asString())));
    PasswordMask mask = PasswordMask.of(engine.workspace());
    ProxyExecutable maskText = arguments -> mask.maskValue(arguments[0].asString());
    ProxyExecutable maskError = error -> engine.module("errors.js", maskText).execute(error[0]);
    helpers.invokeMember("maskBuiltIns", maskText, maskError);
    Value console = globals.getMember("console");
    List.of("log", "info", "debug", "dir")
        .forEach(name -> console.putMember(name, globals.getMember("print")));
    List.of("warn", "error").forEach(name -> console.putMember(name, globals.getMember("note")));
    globals.putMember("printErr", globals.getMember("note"));
  }

  /** A Java function for JavaScript to call. What it throws arrives as an Error with a kind. */
  public ProxyExecutable function(Function<Value[], @Nullable Object> body) {
    return arguments -> {
      try {
        return engine.interrupter().inVerb(() -> body.apply(arguments));
      } catch (RowshException e) {
        return helpers.invokeMember("raise", error(e).value(), new Target(e));
      } finally {
        engine.ending().unwindIfExiting();
      }
    };
  }

  /** The JavaScript {@code Error} that stands for a failure. */
  JsValue error(RuntimeException failure) {
    Object facts = toJs(ErrorFacts.of(failure, PasswordMask.of(engine.workspace())));
    return new JsValue(engine, helpers.invokeMember("error", facts), "the error");
  }

  /** An object of some facts, and one method that is not listed among them. */
  public JsValue withMethod(Map<String, ?> facts, String name, Supplier<Object> method) {
    Value object =
        helpers.invokeMember("withMethod", toJs(facts), name, function(none -> toJs(method.get())));
    return new JsValue(engine, object, name);
  }

  private @Nullable Object invoke(Value[] arguments) {
    Verb verb = verbs.get(arguments[0].asInt());
    Object receiver = arguments[1].isNull() ? null : unwrap(arguments[1]);
    Call call =
        Call.of(engine, verb, receiver, Arrays.asList(arguments).subList(2, arguments.length));
    engine.backslashes().check(call);
    engine.listener().written(call);
    Object result = receiver instanceof Transform transform ? transform.then(call) : call.run();
    return result == null ? engine.globals().getMember("undefined") : toJs(result);
  }

  private RowshException unknownMethod(Object target, String name) {
    List<Verb> own = engine.api().methodsOf(target);
    List<String> methods = own.stream().map(Verb::name).toList();
    String slip = Names.slip(name, methods);
    String guess = Guesses.advice(name, own);
    String fix =
        Stream.of(
                guess == null && target instanceof Flow flow ? indexAdvice(flow, name) : guess,
                Guesses.advice(name, verbs),
                slip == null ? null : "did you mean " + JsLiteral.quote(slip) + "?",
                target instanceof Flow
                    ? ".help at the prompt lists the verbs of a flow"
                    : Names.suggest(name, methods))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    return RowshException.misuse("there is no method " + JsLiteral.quote(name), fix);
  }

  /** For a flow that is indexed as a data frame is: {@code flow.Name} or {@code flow[0]}. */
  private static @Nullable String indexAdvice(Flow flow, String key) {
    try {
      if (flow.schema().find(key) >= 0) {
        String column = JsLiteral.quote(flow.schema().names().get(flow.schema().find(key)));
        return "for the column, use flow.select(%1$s) or flow.frequencies(%1$s)".formatted(column);
      }
    } catch (RowshException unreadable) {
      // The unknown name is the error to report; the source's comes when the flow is used.
    }
    return key.matches("\\d+") ? "for a row, use flow.toArray()[" + key + "]" : null;
  }

  private static String describe(Object target) {
    return target instanceof Flow ? "[flow]" : target.toString();
  }

  /** The JavaScript form of anything that a verb may return. */
  public @Nullable Object toJs(@Nullable Object value) {
    if (value == null
        || value instanceof String
        || value instanceof Boolean
        || value instanceof Double
        || value instanceof Integer) {
      return value;
    } else if (value instanceof JsValue own) {
      return own.value();
    } else if (value instanceof Long count && ValueSurvey.isWhole((double) count)) {
      return count.doubleValue();
    } else if (value instanceof List<?> items) {
      return helpers.invokeMember("array", items.stream().map(this::toJs).toArray());
    } else if (value instanceof Map<?, ?> entries) {
      Value object = helpers.invokeMember("object");
      entries.forEach((key, item) -> helpers.invokeMember("define", object, key, toJs(item)));
      return object;
    } else if (value instanceof Shown shown) {
      return engine
          .module("tables.js", helpers.getMember("shared"))
          .execute(
              toJs(shown.keys()),
              shown.listed(),
              toJs(shown.rows()),
              function(arguments -> toJs(shown.table().apply(texts(arguments[0])))));
    }
    Set<Owner> owners = engine.api().owners().apply(value);
    if (owners.isEmpty() && !(value instanceof ColumnSelectors.Except)) {
      ValueJson.Encoded encoded =
          ValueJson.encode(value instanceof Vector vector ? vector : SingleValues.vectorOf(value));
      return engine.values().invokeMember("fromJson", encoded.json(), encoded.form());
    }
    return helpers.invokeMember(
        "handle", prototypes.computeIfAbsent(owners, this::prototype), new Target(value));
  }

  private static List<List<@Nullable String>> texts(Value rows) {
    return Arrays.stream(rows.as(String[][].class)).map(Arrays::<@Nullable String>asList).toList();
  }

  private Value prototype(Set<Owner> owners) {
    List<Integer> ids =
        IntStream.range(0, verbs.size())
            .filter(id -> owners.contains(verbs.get(id).owner()))
            .boxed()
            .toList();
    return helpers.invokeMember(
        "prototype",
        toJs(ids.stream().map(id -> verbs.get(id).name()).toList()),
        toJs(ids),
        owners.contains(Owner.FLOW));
  }

  /** The rowsh object that a JavaScript value stands for, if any. */
  @Nullable Object targetOf(Value value) {
    return lookUp("targetOf", value);
  }

  @Nullable RowshException causeOf(Value error) {
    return (RowshException) lookUp("causeOf", error);
  }

  /** The table of a {@link Shown} value. */
  @Nullable Flow tableOf(Value value) {
    return (Flow) lookUp("tableOf", value);
  }

  List<String> builtInNames() {
    return List.of(helpers.invokeMember("builtInNames").as(String[].class));
  }

  boolean matches(Value pattern, String text) {
    return engine.module("patterns.js").invokeMember("matches", pattern, text).asBoolean();
  }

  /** See {@link JsValue#split}. */
  List<String> split(Value pattern, String text) {
    ProxyExecutable capturesData =
        function(
            word -> {
              throw RowshException.misuse(
                  "a group of the pattern matches %s, which would be lost with the separator"
                      .formatted(Excerpt.quoted(word[0].asString())),
                  "match only what is between the parts, with {rest: 'last'} for splitColumn to cut"
                      + " at the first matches only; or write (?:...) for text that may go");
            });
    return List.of(
        engine
            .module("patterns.js")
            .invokeMember("split", pattern, text, capturesData)
            .as(String[].class));
  }

  boolean isTruthy(Value value) {
    return helpers.invokeMember("isTruthy", value).asBoolean();
  }

  boolean isPlainObject(Value value) {
    return helpers.invokeMember("isPlain", value).asBoolean();
  }

  private @Nullable Object lookUp(String helper, Value key) {
    Value found = helpers.invokeMember(helper, key);
    return found.isNull() ? null : unwrap(found);
  }

  private static Object unwrap(Value target) {
    return target.<Target>asHostObject().object();
  }
}
