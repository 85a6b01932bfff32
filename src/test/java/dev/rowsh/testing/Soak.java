package dev.rowsh.testing;

import java.util.concurrent.ThreadLocalRandom;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyAttributes;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/**
 * With {@code -Drowsh.soak=N}, gives every property a new seed and N times its tries. A failure
 * prints its seed, which {@code -Drowsh.seed} repeats.
 */
public final class Soak implements AroundPropertyHook {
  private static final int JQWIK_DEFAULT_TRIES = 1000;

  @Override
  public PropertyExecutionResult aroundProperty(
      PropertyLifecycleContext context, PropertyExecutor property) throws Throwable {
    Integer times = Integer.getInteger("rowsh.soak");
    if (times != null) {
      PropertyAttributes attributes = context.attributes();
      attributes.setTries(times * attributes.tries().orElse(JQWIK_DEFAULT_TRIES));
      attributes.setSeed(
          Long.getLong("rowsh.seed", ThreadLocalRandom.current().nextLong()).toString());
    }
    return property.execute();
  }

  @Override
  public PropagationMode propagateTo() {
    return PropagationMode.ALL_DESCENDANTS;
  }
}
