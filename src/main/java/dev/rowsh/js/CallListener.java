package dev.rowsh.js;

import org.jspecify.annotations.Nullable;

/** Hears what a script does, for a session log. */
public interface CallListener {
  /** The script has reached a call. It runs next, unless it is a step of a transform. */
  default void written(Call call) {}

  /** A verb is about to run. */
  default void calling(Call call) {}

  /** A verb has returned. */
  default void returned(Call call, @Nullable Object result) {}

  /** A function of the user's is about to be run by a verb. */
  default void runningUserFunction() {}
}
