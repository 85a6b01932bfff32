package dev.rowsh.js;

/** What a verb is called on. */
public enum Owner {
  /** Nothing: it is a global function. */
  GLOBAL,
  /** A flow or a transform, giving a new flow. */
  STEP,
  /** A flow, giving anything else, or a view of it. */
  FLOW,
  /** What {@code connect} gives. */
  DATABASE,
  /** What a database's {@code table} gives; it is also a flow. */
  TABLE,
  /** What a database's {@code command} gives; it is only a destination. */
  COMMAND,
  /** What {@code workbook} gives. */
  WORKBOOK,
  /** What the {@code ssis} tag gives. */
  EXPRESSION,
  /** The {@code ssis} tag function. */
  SSIS
}
