package dev.rowsh.excel;

import dev.rowsh.excel.book.Area;
import dev.rowsh.excel.book.Book;
import dev.rowsh.excel.book.Contents;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds what a typed name stands for in a workbook. */
final class Regions {
  private static final Pattern CELLS =
      Pattern.compile("=?(?:'((?:[^']|'')+)'|([^'!(),\\[]+))!(.+)");
  private static final Pattern WHOLE_TABLE = Pattern.compile("=?([^\\[]+)(\\[(#All|#Data)?])?");

  private final Contents book;
  private final String label;

  Regions(Contents book, String label) {
    this.book = book;
    this.label = label;
  }

  /** A name as it is typed: with its sheet, if it belongs to one. */
  static String typed(Book.Name name) {
    Book.Sheet scope = name.scope();
    return (scope == null ? "" : scope.name() + "$") + name.name();
  }

  /** The defined names that users made, and that stand for one block of cells. */
  Map<Book.Name, Region> namedRanges() throws IOException {
    Map<Book.Name, Region> ranges = new LinkedHashMap<>();
    for (Book.Name name : book.names()) {
      Region region = name.hidden() || name.name().startsWith("_xl") ? null : resolve(name);
      if (region != null) {
        ranges.put(name, region);
      }
    }
    return ranges;
  }

  /** Every sheet, Excel table and named range, as each is typed. */
  List<String> names() throws IOException {
    List<String> names = new ArrayList<>();
    book.sheets().stream()
        .filter(Book.Sheet::hasCells)
        .forEach(sheet -> names.add(sheet.name() + "$"));
    book.tables().forEach(table -> names.add(table.name()));
    namedRanges().keySet().forEach(name -> names.add(typed(name)));
    return names;
  }

  /** Whether something has this very name, which is then no pattern. */
  boolean has(String typed) throws IOException {
    return search(typed) != null || search(unwrap(typed, '\'', '\'')) != null;
  }

  Region find(@Nullable String typed) throws IOException {
    if (typed == null) {
      return Region.of(firstSheet(), Area.ALL);
    }
    Region region = search(typed);
    String bare = unwrap(unwrap(typed, '[', ']'), '\'', '\'');
    if (region == null && !bare.equals(typed)) {
      region = search(bare);
    }
    if (region == null) {
      List<String> known = names();
      throw new RowshException(
          label + " has no sheet, range or table " + JsLiteral.quote(typed),
          Names.suggest(bare.replaceFirst("(?<=\\$)[A-Z]+\\d*:.*", ""), known));
    }
    if (!region.sheet().hasCells()) {
      throw new RowshException(
          label
              + ": "
              + JsLiteral.quote(region.sheet().name())
              + " is a chart or macro sheet, with no cells",
          "choose from " + Names.list(names()));
    }
    return region;
  }

  // As in SSIS, a name without $ means a range or table before a sheet. But a sheet with
  // exactly that name wins over a range whose name only matches loosely.
  private @Nullable Region search(String text) throws IOException {
    boolean exactSheet = book.sheets().stream().anyMatch(sheet -> sheet.name().equals(text));
    Predicate<String> matches = exactSheet ? text::equals : text::equalsIgnoreCase;
    Region table = text.contains("$") ? null : table(matches);
    if (table != null) {
      return table;
    }
    for (Book.Name name : book.names()) {
      if (name.scope() == null
          && matches.test(name.name())
          && !(exactSheet && resolve(name) == null)) {
        return require(name);
      }
    }
    Book.Sheet sheet = sheet(text);
    if (sheet != null) {
      return Region.of(sheet, Area.ALL);
    }
    for (int at = text.length() - 1; at > 0; at--) {
      sheet =
          "$!".indexOf(text.charAt(at)) < 0
              ? null
              : sheet(unwrap(text.substring(0, at), '\'', '\''));
      if (sheet != null) {
        return within(sheet, text.substring(at + 1));
      }
    }
    List<Book.Name> scoped =
        book.names().stream().filter(name -> matches.test(name.name())).toList();
    if (scoped.size() > 1) {
      throw new RowshException(
          label + " has a range " + JsLiteral.quote(text) + " on several sheets",
          "choose from " + Names.list(scoped.stream().map(Regions::typed).toList()));
    }
    Area area = text.contains(":") ? Area.parse(text) : null;
    return !scoped.isEmpty()
        ? require(scoped.get(0))
        : area == null ? null : Region.of(firstSheet(), area);
  }

  private @Nullable Region within(Book.Sheet sheet, String rest) throws IOException {
    Area area = rest.isEmpty() ? Area.ALL : Area.parse(rest);
    if (area != null) {
      return Region.of(sheet, area);
    }
    for (Book.Name name : book.names()) {
      if (sheet.equals(name.scope()) && name.name().replace("_xlnm.", "").equalsIgnoreCase(rest)) {
        return require(name);
      }
    }
    if (rest.contains(":")) {
      throw new RowshException(
          JsLiteral.quote(rest) + " is not a range of cells",
          "write one as "
              + JsLiteral.quote(sheet.name() + "$A3:D40")
              + ", or with no last row as 'A3:D'");
    }
    return null;
  }

  private Region require(Book.Name name) throws IOException {
    Region region = resolve(name);
    if (region == null) {
      throw new RowshException(
          label
              + ": the name "
              + JsLiteral.quote(name.name())
              + " stands for "
              + JsLiteral.visible(name.formula())
              + ", which is not one block of cells in this workbook",
          "correct it in Excel's Name Manager, or give the cells, such as 'Sheet1$A1:D'");
    }
    return region;
  }

  private @Nullable Region resolve(Book.Name name) throws IOException {
    Matcher cells = CELLS.matcher(name.formula().strip());
    if (cells.matches()) {
      Book.Sheet sheet =
          sheet(cells.group(1) != null ? cells.group(1).replace("''", "'") : cells.group(2));
      Area area = Area.parse(cells.group(3));
      return sheet == null || area == null || !sheet.hasCells() ? null : Region.of(sheet, area);
    }
    Matcher table = WHOLE_TABLE.matcher(name.formula().strip());
    return table.matches() ? table(table.group(1)::equalsIgnoreCase) : null;
  }

  private @Nullable Region table(Predicate<String> matches) throws IOException {
    return book.tables().stream()
        .filter(table -> matches.test(table.name()))
        .findFirst()
        .map(Region::of)
        .orElse(null);
  }

  private Book.@Nullable Sheet sheet(String name) {
    int index = Names.find(book.sheets().stream().map(Book.Sheet::name).toList(), name);
    return index < 0 ? null : book.sheets().get(index);
  }

  private Book.Sheet firstSheet() {
    return book.sheets().stream()
        .filter(Book.Sheet::hasCells)
        .min(Comparator.comparing(Book.Sheet::hidden))
        .orElseThrow(() -> new RowshException(label + " has no worksheet"));
  }

  private static String unwrap(String text, char open, char close) {
    if (text.length() < 2 || text.charAt(0) != open || text.charAt(text.length() - 1) != close) {
      return text;
    }
    return text.substring(1, text.length() - 1).replace("" + close + close, "" + close);
  }
}
