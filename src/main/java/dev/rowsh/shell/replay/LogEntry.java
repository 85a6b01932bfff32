package dev.rowsh.shell.replay;

import dev.rowsh.js.Globals.Changes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One input in a session's log.
 *
 * @param source what was typed, made whole if it began with a dot or a brace
 * @param sourceName what the engine knows its code by
 * @param givesResult whether its value became {@code _}
 * @param flowName the name that it declared for a flow, if that is all it did
 * @param files the file sources that it made, wherever the calls are written
 * @param maps what its calls of {@code standardize} took from {@code clusters}
 * @param onlyClusters whether {@code flowName} is for a result of {@code clusters}
 */
public record LogEntry(
    String source,
    String sourceName,
    Outcome outcome,
    boolean wrote,
    boolean givesResult,
    @Nullable String flowName,
    Changes changes,
    List<OpenedFile> files,
    List<ReviewedMap> maps,
    boolean onlyClusters) {
  LogEntry withFiles(List<OpenedFile> kept) {
    return new LogEntry(
        source,
        sourceName,
        outcome,
        wrote,
        givesResult,
        flowName,
        changes,
        kept,
        maps,
        onlyClusters);
  }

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
