package dev.rowsh.flow;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How to load. A destination refuses any option in {@code given} that means nothing to it.
 *
 * @param given the option names that the user wrote
 * @param mode null when the user did not say: tables then append, and files are overwritten
 * @param create whether a missing table is created; null if it is, unless its name looks misspelt
 * @param map target column to flow column
 * @param extra flow columns that may go unloaded
 * @param rejects where failed rows go; without it, one failed row fails the load
 * @param checkOnly whether this is a {@code check}, which writes nothing, as in a dry run
 */
public record LoadOptions(
    Set<String> given,
    StepOptions step,
    @Nullable Mode mode,
    @Nullable Boolean create,
    List<String> key,
    Duplicates duplicates,
    Map<String, String> map,
    List<String> extra,
    boolean ignoreExtra,
    boolean round,
    boolean keepIdentity,
    boolean tableLock,
    boolean bulk,
    boolean allowEmpty,
    Formulas formulas,
    @Nullable Destination rejects,
    @Nullable Long maxRejects,
    boolean checkOnly) {

  /** What a load does with the rows already there. */
  public enum Mode {
    APPEND,
    REPLACE,
    UPSERT,
    UPDATE,
    INSERT_MISSING
  }

  /** Which of the rows with one key is loaded. */
  public enum Duplicates {
    FAIL,
    FIRST,
    LAST
  }

  /** What becomes of text that a spreadsheet would run if it opened the CSV file. */
  public enum Formulas {
    FAIL,
    ESCAPE,
    KEEP
  }

  /** For a write of rowsh's own, to a destination that is already settled. */
  public static LoadOptions of(@Nullable Mode mode, Formulas formulas) {
    return new LoadOptions(
        Set.of(),
        StepOptions.named("into"),
        mode,
        true,
        List.of(),
        Duplicates.FAIL,
        Map.of(),
        List.of(),
        false,
        false,
        false,
        false,
        true,
        false,
        formulas,
        null,
        null,
        false);
  }
}
