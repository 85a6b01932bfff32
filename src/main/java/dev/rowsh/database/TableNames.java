package dev.rowsh.database;

import dev.rowsh.database.spi.TableName;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table's name as a user types it: up to three parts, each bare, bracketed or
 * double-quoted.
 */
final class TableNames {
  private static final Pattern PART =
      Pattern.compile(
          "\\s*+(?:\\[((?:[^\\]]|\\]\\])++)\\]|\"((?:[^\"]|\"\")++)\"|([^.]*?))\\s*+(\\.|\\z)");

  private TableNames() {}

  static TableName parse(String typed) {
    List<@Nullable String> parts = new ArrayList<>();
    Matcher part = PART.matcher(typed);
    for (boolean more = true; more && part.lookingAt(); part.region(part.end(), typed.length())) {
      String name =
          part.group(1) != null
              ? part.group(1).replace("]]", "]")
              : part.group(2) != null ? part.group(2).replace("\"\"", "\"") : part.group(3);
      parts.add(0, name.isEmpty() ? null : name);
      more = part.group(4).equals(".");
    }
    String name = parts.isEmpty() ? null : parts.get(0);
    if (name == null || parts.size() > 3) {
      throw new RowshException(
          JsLiteral.quote(typed) + " is not a table name",
          "write Table, schema.Table or, if a part has a dot in it, [schema].[Order.Lines]");
    }
    return new TableName(
        parts.size() > 2 ? parts.get(2) : null, parts.size() > 1 ? parts.get(1) : null, name);
  }

  /** The name as {@link #parse} reads it back. */
  static String format(TableName table) {
    return table.parts().stream()
        .map(
            part ->
                part.matches("(?s).*[.\\[\"].*") || !part.equals(part.strip())
                    ? "[" + part.replace("]", "]]") + "]"
                    : part)
        .collect(Collectors.joining("."));
  }
}
