package dev.rowsh.dtsx.dataflow;

import dev.rowsh.data.convert.CodePages;
import dev.rowsh.dtsx.ConnectionManager;
import dev.rowsh.dtsx.Element;
import dev.rowsh.dtsx.Js;
import dev.rowsh.message.RowshException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A flat file as its connection manager describes it. */
final class FlatFileLayout {
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
  private static final String LINE_END = "\r\n|\n|\r";
  private static final int UTF_16 = 1200;

  private final Element file;
  private final List<Element> columns;

  FlatFileLayout(ConnectionManager manager) {
    if (!manager.isFound()) {
      throw new RowshException(manager.absence());
    }
    file = manager.settings();
    columns = file.all("FlatFileColumn");
    if (columns.isEmpty()) {
      throw new RowshException("its connection manager has no columns");
    }
  }

  List<Element> columns() {
    return columns;
  }

  boolean hasHeader() {
    return file.flag("ColumnNamesInFirstDataRow");
  }

  /** How many rows come before the first that is read. */
  int rowsAbove() {
    int skipped = Math.max(0, file.number("HeaderRowsToSkip", 0));
    if (skipped > 0 && !decode(file.get("HeaderRowDelimiter")).matches("(?s)|.*[\\r\\n]")) {
      throw new RowshException("the rows that it skips do not end with a line break");
    }
    return skipped + (hasHeader() ? 1 : 0) + Math.max(0, file.number("DataRowsToSkip", 0));
  }

  private String qualifier() {
    String mark = decode(file.get("TextQualifier")).replace("<none>", "");
    long qualified = columns.stream().filter(column -> column.flag("TextQualified")).count();
    if (!mark.isEmpty() && qualified > 0 && qualified < columns.size()) {
      throw new RowshException("only some of its columns have a text qualifier");
    }
    return columns.stream().allMatch(column -> column.get("TextQualified").matches("0|False"))
        ? ""
        : mark;
  }

  private static String decode(String stored) {
    return ESCAPE
        .matcher(stored)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(match.group(1), 16))));
  }

  String rowEnd() {
    String last = decode(columns.get(columns.size() - 1).get("ColumnDelimiter"));
    return last.isEmpty() ? decode(file.get("RowDelimiter")) : last;
  }

  /** The options that say how the text is laid out. */
  Map<String, String> options() {
    Map<String, String> options = new LinkedHashMap<>(Map.of("likeSsis", "true"));
    if (!rowEnd().matches(LINE_END)) {
      throw new RowshException("its rows do not end with a line break alone");
    }
    if (file.get("Format").matches("FixedWidth|RaggedRight")) {
      options.put("widths", Js.array(columns.stream().map(FlatFileLayout::width).toList()));
    } else {
      List<String> delimiters =
          columns.subList(0, columns.size() - 1).stream()
              .map(column -> decode(column.get("ColumnDelimiter")))
              .distinct()
              .toList();
      String quote = qualifier();
      if (delimiters.size() > 1
          || quote.length() > 1
          || delimiters.stream()
              .anyMatch(delimiter -> delimiter.isEmpty() || delimiter.matches(LINE_END))) {
        throw new RowshException(
            "its columns do not share one delimiter and a text qualifier of one character");
      }
      // The one column of a file takes its whole line, whatever the delimiter.
      options.put("delimiter", Js.string(delimiters.isEmpty() ? "," : delimiters.get(0)));
      if (!quote.equals("\"")) {
        options.put("quote", quote.isEmpty() ? "false" : Js.string(quote));
      }
    }
    int codePage = file.flag("Unicode") ? UTF_16 : file.number("CodePage", CodePages.WESTERN);
    options.put("encoding", Integer.toString(codePage));
    return options;
  }

  private static String width(Element column) {
    int width = column.number("ColumnWidth", 0);
    return Integer.toString(width > 0 ? width : Math.max(1, column.number("MaximumWidth", 0)));
  }
}
