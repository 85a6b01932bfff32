package dev.rowsh.data.convert;

/** What the text of a date or time turned out to be. */
public enum DateReading {
  READ,
  NOT_A_DATE,
  NO_SUCH_DATE,
  /** A date such as 03/04/2021 or 25/12/2021, with no locale to give the order of its numbers. */
  NEEDS_ORDER,
  /** A date such as 4-Mar-21, with no locale. */
  NEEDS_CENTURY,
  /** A date only in the order that the locale does not use. */
  SWAPPED
}
