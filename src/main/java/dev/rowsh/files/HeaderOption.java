package dev.rowsh.files;

import java.util.List;

/**
 * Whether a sheet or text file has a row of column names, and where.
 *
 * @param row its number as Excel counts, or 0 for the first row that is no title
 * @param names the columns' names by position, in place of any header's; empty if not given
 * @param assumed whether the user did not say, so that a first row of values is data
 */
public record HeaderOption(boolean present, long row, List<String> names, boolean assumed) {
  public static final HeaderOption FIND = new HeaderOption(true, 0, List.of(), true);
  public static final HeaderOption NONE = new HeaderOption(false, 0);

  public HeaderOption(boolean present, long row) {
    this(present, row, List.of(), false);
  }
}
