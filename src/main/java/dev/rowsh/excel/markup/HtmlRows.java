package dev.rowsh.excel.markup;

import dev.rowsh.files.SourceFile;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.io.input.ProxyReader;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.parser.Parser;
import org.jsoup.parser.StreamParser;

/**
 * Streams the rows of a page's tables in the order in which they are shown. Each is removed from
 * the page once it has been passed on, so little of the page is in memory at a time.
 *
 * <p>A table within a cell is that cell's text, unless the outer row only lays out the page: it has
 * no other filled cell, or the inner table is long.
 */
final class HtmlRows {
  private static final int MOST_ROWS_IN_CELL = 10;
  private static final int MOST_CHARS_HELD = 8_000_000;
  private static final int MOST_ELEMENTS_HELD = 100_000;
  private static final int DEEPEST_TABLE = 50;

  // Marks on elements. No parsed attribute has a space in its name.
  private static final String HAS_ROWS = "has rows";
  private static final String LAYOUT = "lays out";

  private final SourceFile file;
  private final Consumer<String> styleSheets;
  private final Predicate<Element> wanted;
  private long charsHeld;
  private int elementsHeld;
  private boolean stopped;

  /** {@code wanted} takes each {@code tr}, and tells whether more are wanted. */
  HtmlRows(SourceFile file, Consumer<String> styleSheets, Predicate<Element> wanted) {
    this.file = file;
    this.styleSheets = styleSheets;
    this.wanted = wanted;
  }

  static boolean isCell(Node node) {
    return node.nameIs("td") || node.nameIs("th");
  }

  static List<Element> cells(Element row) {
    List<Element> cells = new ArrayList<>();
    for (Element cell = row.firstElementChild(); cell != null; cell = cell.nextElementSibling()) {
      if (isCell(cell)) {
        cells.add(cell);
      }
    }
    return cells;
  }

  static Element table(Element row) {
    Element table = row;
    while (!table.nameIs("table") && table.parent() != null) {
      table = table.parent();
    }
    return table;
  }

  /** Tells whether the page was read to its end. */
  boolean read(Reader page) throws IOException {
    Reader limited =
        new ProxyReader(page) {
          @Override
          protected void afterRead(int count) {
            file.workspace().cancellation().check();
            charsHeld += count;
            if (charsHeld > MOST_CHARS_HELD) {
              throw refused(
                  "a row or tag of more than " + Plural.count(MOST_CHARS_HELD, "character"));
            }
          }
        };
    try (StreamParser parser = new StreamParser(Parser.htmlParser()).parse(limited, "")) {
      for (Iterator<Element> closed = parser.iterator(); !stopped && closed.hasNext(); ) {
        take(closed.next());
      }
      if (!stopped) {
        passWithin(parser.document(), 0);
      }
      return !stopped;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private void take(Element closed) {
    if (++elementsHeld > MOST_ELEMENTS_HELD) {
      throw refused("a row of more than " + Plural.count(MOST_ELEMENTS_HELD, "element"));
    }
    if (closed.nameIs("style")) {
      styleSheets.accept(closed.data());
    }
    Element parent = closed.parent();
    if (parent == null || isCell(closed)) {
      return;
    }
    List<Element> outerRows = parent.parents().stream().filter(e -> e.nameIs("tr")).toList();
    if (!closed.nameIs("tr")) {
      // What is not in a table is no data. A table's own parts wait for it to end.
      if (outerRows.isEmpty() && !table(parent).nameIs("table")) {
        passWithin(closed, 0);
        discard(closed);
      }
    } else if (!parent.nameIs("tfoot")
        && (outerRows.isEmpty()
            || outerRows.get(0).hasAttr(LAYOUT)
            || closed.elementSiblingIndex() + parent.elementSiblingIndex() >= MOST_ROWS_IN_CELL)) {
      outerRows.forEach(row -> row.attr(LAYOUT, true));
      passUpTo(closed, outerRows.size());
      pass(closed, outerRows.size());
    }
  }

  // Passes on the rows that were held above this one, while they might have been a cell's text.
  private void passUpTo(Element inner, int depth) {
    Element parent = inner.parent();
    if (parent != null && !parent.nameIs("body")) {
      passUpTo(parent, depth);
      List<Element> before = new ArrayList<>();
      for (Element e = inner.previousElementSibling(); e != null; e = e.previousElementSibling()) {
        before.add(0, e);
      }
      for (Element done : before) {
        if (!done.nameIs("tfoot") && !done.nameIs("colgroup")) {
          passWithin(done, depth);
          if (!isCell(done)) {
            discard(done);
          }
        }
      }
    }
  }

  private void passWithin(Element part, int depth) {
    if (part.nameIs("tr")) {
      pass(part, depth);
    } else if (part.firstElementChild() != null) {
      // HTML 4 puts a table's foot before its body.
      List<Element> children = part.children();
      children.stream().filter(e -> !e.nameIs("tfoot")).forEach(e -> passWithin(e, depth));
      children.stream().filter(e -> e.nameIs("tfoot")).forEach(e -> passWithin(e, depth));
    }
  }

  private void pass(Element row, int depth) {
    if (depth > DEEPEST_TABLE) {
      throw refused("tables nested more than " + DEEPEST_TABLE + " deep");
    }
    List<Element> cells = cells(row);
    boolean layout = row.hasAttr(LAYOUT) || (holdsColumns(row) && filled(cells) == 1);
    if (layout) {
      cells.forEach(cell -> passWithin(cell, depth + 1));
    }
    // One text beside a table is a heading or a menu, unless the rows above were data.
    boolean belowData = row.hasAttr(LAYOUT) && table(row).hasAttr(HAS_ROWS);
    if (!stopped && (!layout || filled(cells) > (belowData ? 0 : 1))) {
      if (cells.size() > 1) {
        table(row).attr(HAS_ROWS, true);
      }
      stopped = !wanted.test(row);
    }
    discard(row);
  }

  private static long filled(List<Element> cells) {
    return cells.stream().filter(cell -> !HtmlCell.text(cell).isEmpty()).limit(2).count();
  }

  // A lone cell that is wrapped in a table for its looks is still a cell.
  private static boolean holdsColumns(Element row) {
    return row.stream().filter(HtmlRows::isCell).count() > cells(row).size() + 1;
  }

  // With the spaces and comments before it, which would otherwise pile up.
  private void discard(Element done) {
    for (Node node = done.previousSibling();
        node != null && !(node instanceof Element);
        node = done.previousSibling()) {
      node.remove();
    }
    done.remove();
    charsHeld = 0;
    elementsHeld = 0;
  }

  private RowshException refused(String what) {
    return new RowshException(
        file.label() + " is refused: it has " + what + ", the limit for HTML",
        "if you trust the file, open it in Excel or LibreOffice and save it as .xlsx");
  }
}
