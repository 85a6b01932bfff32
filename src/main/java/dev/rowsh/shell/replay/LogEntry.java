package dev.rowsh.shell.replay;

import dev.rowsh.js.Globals.Changes;
import org.jspecify.annotations.Nullable;

/**
 * One input in a session's log.
 *
 * @param source what was typed, made whole if it began with a dot or a brace
 * @param sourceName what the engine knows its code by
 * @param givesResult whether its value became {@code _}
 * @param flowName the name that it declared for a flow, if that is all it did
 * @param calls what its verbs did
 * @param onlyClusters whether {@code flowName} is for a result of {@code clusters}
 */
public record LogEntry(
    String source,
    String sourceName,
    Outcome outcome,
    Recorder calls,
    Changes changes,
    boolean givesResult,
    @Nullable String flowName,
    boolean onlyClusters) {

  /** What an input means for the saved script. */
  public enum Outcome {
    /** It belongs there. */
    KEPT,
    /** It only looked, and is needed only if a later one uses its value. */
    LOOKED,
    /** It failed after it may have changed something. */
    FAILED,
    /** It is a check of the user's own, such as {@code if (...) throw}, which stopped there. */
    FIRED;

    boolean isFailure() {
      return this == FAILED || this == FIRED;
    }
  }
}
