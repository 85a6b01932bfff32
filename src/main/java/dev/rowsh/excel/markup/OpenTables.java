package dev.rowsh.excel.markup;

import java.io.IOException;
import java.io.Reader;

/**
 * Counts the tables that a page has started and not ended, as its text passes. The parser cannot
 * tell: it ends them all at the end of the input.
 */
final class OpenTables extends Reader {
  private static final int LONGEST_NAME = "/table".length();

  private final Reader page;
  private final StringBuilder name = new StringBuilder();
  private boolean inName;
  private int open;

  OpenTables(Reader page) {
    this.page = page;
  }

  boolean any() {
    return open > 0;
  }

  @Override
  public int read(char[] target, int offset, int length) throws IOException {
    int count = page.read(target, offset, length);
    for (int at = offset; at < offset + count; at++) {
      char unit = target[at];
      if (unit == '<') {
        name.setLength(0);
        inName = true;
      } else if (inName && (unit == '>' || unit <= ' ')) {
        countTag();
        inName = false;
      } else if (inName) {
        inName = name.append(Character.toLowerCase(unit)).length() <= LONGEST_NAME;
      }
    }
    return count;
  }

  private void countTag() {
    switch (name.toString()) {
      case "table" -> open++;
      case "/table" -> open = Math.max(0, open - 1);
      case "/body", "/html" -> open = 0;
      default -> {}
    }
  }

  @Override
  public void close() throws IOException {
    page.close();
  }
}
