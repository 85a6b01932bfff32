package dev.rowsh.excel;

import dev.rowsh.excel.book.Area;
import dev.rowsh.excel.book.Book;
import dev.rowsh.files.SourceFile;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A glob of sheet names, such as {@code 2024-*} or {@code Q[1-4]$A3:D}.
 *
 * @param range the cells to read from each sheet; empty for all of them
 */
record SheetPattern(String typed, Pattern names, String range) {
  private static final Pattern WILDCARD =
      Pattern.compile("\\*+|\\?|\\[(!?)([^\\[\\]]+)]|\\{([^{}]*)}");

  /** The pattern that a table's name is, or null if it has no wildcard. */
  static @Nullable SheetPattern of(String typed) {
    // [Sheet1$] is how SQL quotes a name.
    if (typed.matches("\\[[^\\]]*]") || !WILDCARD.matcher(typed).find()) {
      return null;
    }
    int dollar = typed.lastIndexOf('$');
    String range = typed.substring(dollar + 1);
    boolean split = dollar > 0 && (range.isEmpty() || Area.parse(range) != null);
    String regex = regex(split ? typed.substring(0, dollar) : typed);
    return new SheetPattern(typed, Pattern.compile("(?ius)" + regex), split ? range : "");
  }

  /** The table to read from each visible sheet that matches, in the order of the tabs. */
  List<String> tables(List<Book.Sheet> sheets, SourceFile file) {
    List<Book.Sheet> all = sheets.stream().filter(Book.Sheet::hasCells).toList();
    List<Book.Sheet> matches =
        all.stream().filter(sheet -> names.matcher(sheet.name().strip()).matches()).toList();
    List<String> hidden = names(matches.stream().filter(Book.Sheet::hidden).toList());
    if (hidden.size() == matches.size()) {
      throw new RowshException(
          file.label() + " has no visible sheet that matches " + JsLiteral.quote(typed),
          hidden.isEmpty()
              ? "its sheets are " + Names.list(names(all))
              : "read a hidden sheet by its name: " + Names.list(hidden));
    }
    if (!hidden.isEmpty()) {
      file.workspace()
          .note(
              file.label()
                  + ": left out "
                  + Names.list(hidden)
                  + "; a hidden sheet is read only by its own name");
    }
    return matches.stream()
        .filter(sheet -> !sheet.hidden())
        .map(sheet -> "'" + sheet.name().replace("'", "''") + "'!" + range)
        .toList();
  }

  private static List<String> names(List<Book.Sheet> sheets) {
    return sheets.stream().map(sheet -> sheet.name() + "$").toList();
  }

  // Java's own globs match paths, and a sheet's name need not be a valid one.
  private static String regex(String glob) {
    StringBuilder regex = new StringBuilder();
    Matcher wildcard = WILDCARD.matcher(glob);
    int done = 0;
    for (; wildcard.find(); done = wildcard.end()) {
      regex.append(Pattern.quote(glob.substring(done, wildcard.start())));
      regex.append(
          switch (glob.charAt(wildcard.start())) {
            case '*' -> ".*";
            case '?' -> ".";
            case '[' -> oneOf(wildcard.group(2), !wildcard.group(1).isEmpty());
            default ->
                Stream.of(wildcard.group(3).split(",", -1))
                    .map(choice -> regex(choice.strip()))
                    .collect(Collectors.joining("|", "(?:", ")"));
          });
    }
    return regex + Pattern.quote(glob.substring(done));
  }

  private static String oneOf(String characters, boolean negated) {
    int[] points = characters.codePoints().toArray();
    StringBuilder set = new StringBuilder(negated ? "[^" : "[");
    for (int at = 0; at < points.length; at++) {
      int first = points[at];
      if (at + 2 < points.length && points[at + 1] == '-') {
        at += 2;
      }
      set.append(
          "\\x{%x}-\\x{%x}".formatted(Math.min(first, points[at]), Math.max(first, points[at])));
    }
    return set + "]";
  }
}
