package dev.rowsh.js;

import dev.rowsh.flow.Flow;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Workspace;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** A call from JavaScript, with its arguments matched to the verb's declaration. */
record JsCall(Engine engine, Verb verb, @Nullable Object target, Map<Option<?>, Value> values)
    implements Call {

  static JsCall of(Engine engine, Verb verb, @Nullable Object target, List<Value> given) {
    Map<Option<?>, Value> values = CallArguments.match(engine, verb, given);
    // A preview must not fix the columns of a table or a file for the calls after it.
    Object receiver = verb.readsFlow() && target instanceof Flow flow ? flow.current() : target;
    return new JsCall(engine, verb, receiver, values);
  }

  JsCall on(Flow flow) {
    return new JsCall(engine, verb, flow, values);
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
      boolean named = e.getMessage().startsWith(verb.name() + ": ") || verb.is(Trait.APPLIES_STEPS);
      throw e.kind() == RowshException.Kind.COMPILE && !named ? e.within(stepOptions().name()) : e;
    } catch (PolyglotException e) {
      RowshException failure = ScriptErrors.translate(e, engine);
      throw failure.kind() == RowshException.Kind.COMPILE && !verb.is(Trait.APPLIES_STEPS)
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
  public JsValue given(Option<?> option) {
    return new JsValue(
        engine, values.getOrDefault(option, JsValue.ABSENT), verb.name() + ": " + option.name);
  }

  @Override
  public void markFailed() {
    engine.markFailed();
  }
}
