package dev.rowsh.files;

/**
 * Which rows of a sheet or text file are left out because they are no data.
 *
 * @param skip how many last rows
 * @param force whether those go even if they look like data
 * @param keepsFootnotes whether remarks below the table are read as rows
 */
public record FooterOption(int skip, boolean force, Totals totals, boolean keepsFootnotes) {
  public static final int LONGEST = 10_000;
  public static final FooterOption FIND = new FooterOption(0, false, Totals.VERIFY, false);
  public static final FooterOption NONE = new FooterOption(0, false, Totals.KEEP, true);

  /** What becomes of a row that is labelled as a total. */
  public enum Totals {
    /** It is skipped if it adds up. */
    VERIFY,
    SKIP,
    KEEP
  }
}
