package dev.rowsh.files;

/**
 * Whether a sheet or text file has a row of column names, and where.
 *
 * @param row its number as Excel counts, or 0 for the first row that is no title
 */
public record HeaderOption(boolean present, long row) {
  public static final HeaderOption FIND = new HeaderOption(true, 0);
  public static final HeaderOption NONE = new HeaderOption(false, 0);
}
