package dev.rowsh.flow.load;

import dev.rowsh.flow.Flow;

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
}
