package dev.rowsh.steps.relational;

import dev.rowsh.data.Schema;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One total of an {@link Aggregate}.
 *
 * @param column what is totalled; null only to count rows
 */
public record Measure(String name, Kind kind, @Nullable String column) {
  private static final Pattern CALL =
      Pattern.compile("(?is)\\s*(\\w+)\\s*\\(\\s*(DISTINCT\\b\\s*)?(.*?)\\s*\\)\\s*");
  private static final String FORMS =
      "write {Total: 'SUM(Column)'}, or COUNT(*), COUNT(Column), COUNT(DISTINCT Column), AVG, MIN or MAX";

  /** What can be computed. All but a count of rows skip NULLs. */
  public enum Kind {
    COUNT,
    COUNT_DISTINCT,
    SUM,
    AVERAGE,
    MINIMUM,
    MAXIMUM;

    /** The kind that SQL, SSIS or a data frame library calls this, if any. */
    public static @Nullable Kind named(String name) {
      return switch (name.toLowerCase(Locale.ROOT).replaceAll("[_ ]", "")) {
        case "count" -> COUNT;
        case "countdistinct", "distinct" -> COUNT_DISTINCT;
        case "sum" -> SUM;
        case "avg", "average", "mean" -> AVERAGE;
        case "min", "minimum" -> MINIMUM;
        case "max", "maximum" -> MAXIMUM;
        default -> null;
      };
    }
  }

  /** Reads a total as SQL writes it, such as {@code SUM([Unit Price])}. */
  public static Measure parse(String name, String text, Schema schema) {
    if (text.strip().equalsIgnoreCase("count")) {
      return new Measure(name, Kind.COUNT, null);
    }
    Matcher call = CALL.matcher(text);
    Kind kind = call.matches() ? Kind.named(call.group(1)) : null;
    if (kind == null || (call.group(2) != null && kind != Kind.COUNT)) {
      throw RowshException.misuse(JsLiteral.quote(text) + " is not a total", FORMS);
    }
    String column = call.group(3);
    if (kind == Kind.COUNT && call.group(2) == null && (column.isEmpty() || column.equals("*"))) {
      return new Measure(name, kind, null);
    }
    if (schema.find(column) < 0 && column.matches("(?s)\\[[^\\]]*]|\"[^\"]*\"|'[^']*'")) {
      column = column.substring(1, column.length() - 1);
    } else if (schema.find(column) < 0 && column.matches("(?s).+[-+*/?(].+")) {
      throw RowshException.misuse(
          "a total takes a column, and there is none named " + JsLiteral.quote(column),
          "compute it first: .derive({Value: " + JsLiteral.quote(column) + "})");
    }
    return new Measure(name, call.group(2) == null ? kind : Kind.COUNT_DISTINCT, column);
  }
}
