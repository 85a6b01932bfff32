package dev.rowsh.js;

import dev.rowsh.flow.Flow;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.runtime.Workspace;
import java.util.Set;

/** One call of a verb. Its argument count, option keys and choices have been checked. */
public interface Call {
  Verb verb();

  Workspace workspace();

  /** What the verb was called on. */
  <T> T receiver(Class<T> type);

  default Flow flow() {
    return receiver(Flow.class);
  }

  /** An argument or an option, by its declared name. A repeated one is a list. */
  Argument get(String name);

  /** The option keys that the user wrote. */
  Set<String> givenOptions();

  /** Makes the script exit with status 1 when it ends, without stopping it; for dry runs. */
  void markFailed();

  /** The options of {@link StepParameters}, as far as the verb declares them. */
  StepOptions stepOptions();
}
