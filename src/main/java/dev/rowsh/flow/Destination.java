package dev.rowsh.flow;

import dev.rowsh.message.Diagnosis.Category;
import dev.rowsh.runtime.Journal;
import org.jspecify.annotations.Nullable;

/** A table or file that a flow can be loaded into. */
public interface Destination {
  /** Its name in messages. */
  String label();

  /**
   * Checks the options and columns, and starts a load that nobody sees until it commits. In a dry
   * run the sink checks and counts every row and writes nothing.
   *
   * @param flow the rows to come: for their schema and what they read. The caller runs it
   */
  Sink begin(Flow flow, LoadOptions options);

  /** Starts a check, which writes nothing. Refused rows become findings; it may add others. */
  default Sink check(Flow flow, LoadOptions options, Findings findings) {
    return begin(flow, options);
  }

  /** The category of a load's failure, if neither its source nor its rows are at fault. */
  default Category category() {
    return Category.FILE;
  }

  /** Whether rejects would create a table here. A name that looks misspelt gets a note. */
  default boolean checkCreation() {
    return false;
  }

  /** Is told of a load that the user saw reported, in case a rollback undoes it later. */
  default void reported(Journal.Entry load) {}

  /** Whether a load without a mode adds to the rows there, as in a table, or overwrites them. */
  default boolean appendsByDefault() {
    return false;
  }

  /** The file, sheet or table that a load changes; null for a stream. */
  default @Nullable Resource writes() {
    return null;
  }

  /** The same, but for a command it is the whole database. */
  default @Nullable Resource mayWrite() {
    return writes();
  }

  /** Is equal for two destinations that do the same, even if the script made them separately. */
  default Object identity() {
    Resource place = writes();
    return place == null ? label() : place;
  }
}
