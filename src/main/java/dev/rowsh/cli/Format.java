package dev.rowsh.cli;

/** How {@code -e} prints its result. */
enum Format {
  TABLE,
  CSV,
  JSON
}
