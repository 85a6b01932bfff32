package dev.rowsh.js;

import dev.rowsh.js.Parameter.Presence;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.graalvm.polyglot.Value;

/** Matches the values of a call to the arguments and options that its verb declares. */
final class CallArguments {
  private final Engine engine;
  private final Verb verb;
  private final List<Value> given;
  private final Map<Option<?>, Value> matched = new HashMap<>();

  private CallArguments(Engine engine, Verb verb, List<Value> given) {
    this.engine = engine;
    this.verb = verb;
    this.given = new ArrayList<>(given);
  }

  static Map<Option<?>, Value> match(Engine engine, Verb verb, List<Value> given) {
    CallArguments arguments = new CallArguments(engine, verb, given);
    arguments.dropTrailingNulls();
    if (arguments.endsWithOptions()) {
      new Argument(engine, arguments.removeLast(), verb.name() + ": options")
          .asEntries()
          .forEach(arguments::matchOption);
    }
    arguments.matchPositions();
    return arguments.matched;
  }

  private Value removeLast() {
    return given.remove(given.size() - 1);
  }

  private void dropTrailingNulls() {
    if (verb.parameters().stream().noneMatch(last -> last.presence() == Presence.REPEATED)) {
      while (given.size() > verb.parameters().size() && given.get(given.size() - 1).isNull()) {
        removeLast();
      }
    }
  }

  // Options may stand in the place of an optional argument, unless that is itself an object.
  private boolean endsWithOptions() {
    int last = given.size() - 1;
    if (verb.options().isEmpty() || last < 0 || !engine.bridge().isPlainObject(given.get(last))) {
      return false;
    }
    if (last >= verb.parameters().size()) {
      return true;
    }
    Parameter parameter = verb.parameters().get(last);
    return parameter.presence() != Presence.REQUIRED && !parameter.kind().takesObject();
  }

  private void matchOption(String key, Argument value) {
    List<String> known = verb.options().stream().map(Parameter::name).toList();
    if (!known.contains(key)) {
      RowshException unknown = Names.unknown("option", key, known).within(verb.name());
      throw Names.nearest(key, known) != null
          ? unknown
          : new RowshException(
              unknown.kind(), unknown.getMessage(), unknown.fix() + "\n" + example(), null);
    }
    Option<?> option = verb.options().get(known.indexOf(key)).option();
    // A wrong choice fails here, even in a transform, whose steps run later.
    if (!option.choices().isEmpty()) {
      option.read(value);
    }
    matched.put(option, value.value());
  }

  private void matchPositions() {
    for (Parameter parameter : verb.parameters()) {
      if (parameter.presence() == Presence.REPEATED) {
        List<Argument> rest = given.stream().map(value -> new Argument(engine, value, "")).toList();
        matched.put(parameter.option(), Value.asValue(engine.bridge().toJs(rest)));
        given.clear();
      } else if (!given.isEmpty()) {
        matched.put(parameter.option(), given.remove(0));
      } else if (parameter.presence() == Presence.REQUIRED) {
        throw wrongCall("needs its " + parameter.name());
      }
    }
    if (!given.isEmpty()) {
      throw wrongCall(
          "has too many arguments"
              + (verb.options().isEmpty() ? "" : ": options go in one {object}"));
    }
  }

  private RowshException wrongCall(String fault) {
    return RowshException.misuse(
        verb.name() + " " + fault, "call it as " + verb.signature() + "\n" + example());
  }

  private String example() {
    return "for example: " + verb.examples().get(0).code();
  }
}
