package dev.rowsh.js;

import dev.rowsh.flow.Flow;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.runtime.Workspace;
import org.jspecify.annotations.Nullable;

/** One call of a verb. Its argument count, option keys and choices have been checked. */
public interface Call {
  Verb verb();

  Workspace workspace();

  /** What the verb was called on. */
  <T> T receiver(Class<T> type);

  default Flow flow() {
    return receiver(Flow.class);
  }

  /** What the script gave for an argument or an option; absent if the verb does not take it. */
  Argument given(Option<?> option);

  default boolean has(Option<?> option) {
    return given(option).isPresent();
  }

  /** Its value, or its own default if it was left out. */
  default <T> T get(Option<T> option) {
    return option.read(given(option));
  }

  default <T> T get(Option<T> option, T fallback) {
    return has(option) ? get(option) : fallback;
  }

  /** Its value, or null if it was left out. */
  default <T> @Nullable T find(Option<T> option) {
    return has(option) ? get(option) : null;
  }

  default Argument given(Parameter parameter) {
    return given(parameter.option());
  }

  /** Makes the script exit with status 1 when it ends, without stopping it; for dry runs. */
  void markFailed();

  /** The options of {@link StepParameters}, as far as the verb declares them. */
  default StepOptions stepOptions() {
    return StepParameters.read(this, StepOptions.named(verb().name()));
  }
}
