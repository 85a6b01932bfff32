package dev.rowsh.runtime;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * What lives as long as a session: one instance of each service, and what to release at its end.
 */
final class Services {
  private final Map<Class<?>, Object> instances = new HashMap<>();
  private final Deque<Runnable> cleanups = new ArrayDeque<>();

  synchronized <T> T get(Class<T> type, Supplier<T> factory) {
    // Not computeIfAbsent, since a factory may ask for another service.
    if (!instances.containsKey(type)) {
      instances.put(type, factory.get());
    }
    return type.cast(Objects.requireNonNull(instances.get(type)));
  }

  synchronized void onClose(Runnable cleanup) {
    cleanups.push(cleanup);
  }

  synchronized void close() {
    while (!cleanups.isEmpty()) {
      cleanups.pop().run();
    }
  }
}
