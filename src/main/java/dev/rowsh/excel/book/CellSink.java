package dev.rowsh.excel.book;

/** Takes the cells of a sheet that are not empty. Rows count from 1 and columns from 0. */
public interface CellSink {
  /** Moves to a row, or stays on it, and tells whether any more rows are wanted. */
  boolean row(int number);

  /** Gives the format of the next cell, for text and Booleans, whose calls do not carry one. */
  default void textFormat(CellFormat format) {}

  void text(int column, char[] chars, int offset, int length);

  default void text(int column, String text) {
    text(column, text.toCharArray(), 0, text.length());
  }

  /** Text that stays text even in an untyped book, though it may spell a number or a date. */
  default void literal(int column, String text) {
    text(column, text);
  }

  void number(int column, double value, CellFormat format);

  /** A date or time that the file writes as ISO 8601 text. */
  void isoDate(int column, String text, CellFormat format);

  void bool(int column, boolean value);

  void error(int column, String text);

  /** A formula that was saved without its value. */
  void uncalculated(int column, String formula);

  /** An error as the binary formats number them. */
  default void error(int column, int code) {
    error(
        column,
        switch (code) {
          case 0x00 -> "#NULL!";
          case 0x07 -> "#DIV/0!";
          case 0x0F -> "#VALUE!";
          case 0x17 -> "#REF!";
          case 0x1D -> "#NAME?";
          case 0x24 -> "#NUM!";
          case 0x2A -> "#N/A";
          case 0x2B -> "#GETTING_DATA";
          default -> "#UNKNOWN!";
        });
  }
}
