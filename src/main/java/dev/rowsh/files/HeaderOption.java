package dev.rowsh.files;

import java.util.List;

/**
 * Whether a sheet or text file has column names, and where. Rows are numbered as Excel counts.
 *
 * @param rows the rows that hold the names, from the top; empty if they are to be found
 * @param dataFrom the first row of data, or 0 for the one below the header
 * @param names the columns' names by position, in place of any header's; empty if not given
 * @param assumed whether the user did not say, so that the first row may be data
 */
public record HeaderOption(
    boolean present, List<Long> rows, long dataFrom, List<String> names, boolean assumed) {
  public static final int MOST_ROWS = 20;
  public static final HeaderOption FIND = new HeaderOption(true, List.of(), 0, List.of(), true);
  public static final HeaderOption NONE = new HeaderOption(false, 0);

  /** A header in one row, or with 0 in the first row that is no title. */
  public HeaderOption(boolean present, long row) {
    this(present, row == 0 ? List.of() : List.of(row), 0, List.of(), false);
  }

  public static HeaderOption joining(List<Long> rows) {
    return new HeaderOption(true, rows, 0, List.of(), false);
  }

  public HeaderOption withNames(List<String> given) {
    return new HeaderOption(present, rows, dataFrom, given, assumed);
  }

  public HeaderOption withDataFrom(long row) {
    return new HeaderOption(present, rows, row, names, assumed);
  }

  /** The header's last row, or 0 if none is given. */
  public long row() {
    return rows.isEmpty() ? 0 : rows.get(rows.size() - 1);
  }
}
