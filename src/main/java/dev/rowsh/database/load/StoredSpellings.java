package dev.rowsh.database.load;

import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.SourceText;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Verifies that a file's dates or Booleans can be compared with a table's text column, which may
 * hold the file's {@code 31/01/2024} as {@code 2024-01-31}.
 */
public final class StoredSpellings {
  private static final int PAIRS_PER_QUERY = 200;
  private static final Pattern ISO_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d.*");
  private static final Pattern DIGIT = Pattern.compile("\\d");
  private static final String MIDNIGHT = " 00:00:00";

  private final DatabaseHandle handle;
  private final TableName table;
  private final String column;
  private final Column source;
  private final Map<String, Boolean> shapes = new HashMap<>();
  private boolean hasQueried;

  public StoredSpellings(DatabaseHandle handle, TableName table, String column, Column source) {
    this.handle = handle;
    this.table = table;
    this.column = column;
    this.source = source;
  }

  /** Numbers are left out, as {@code 250.1} and {@code 250.10} may be two codes. */
  public static boolean appliesTo(DataType type) {
    return type.isTemporal() || type.kind() == TypeKind.BOOL;
  }

  /** Refuses values whose spelling would miss a row that holds them in their standard form. */
  public void requireMatchable(Vector values) {
    Set<String> seen = new HashSet<>();
    List<String> pairs = new ArrayList<>();
    for (int row = 0; row < values.size(); row++) {
      String spelling = SourceText.at(values, row);
      if (spelling == null || !seen.add(spelling)) {
        continue;
      }
      for (String form : standardForms(Objects.requireNonNull(ValueText.of(values, row)))) {
        // A small load asks once. A large one first rules out whole shapes, at one scan each.
        if (!form.equals(spelling) && (!hasQueried || holdsShapeOf(form))) {
          Collections.addAll(pairs, form, spelling);
        }
      }
      if (pairs.size() >= 2 * PAIRS_PER_QUERY) {
        refuseAny(pairs);
        pairs.clear();
      }
    }
    refuseAny(pairs);
  }

  /** Refuses to order dates against a column that is spelt as their file is, and so not by date. */
  public void requireOrdered(Vector values) {
    for (int row = 0; source.type().isTemporal() && row < values.size(); row++) {
      String spelling = SourceText.at(values, row);
      if (spelling != null
          && !spelling.equals(ValueText.of(values, row))
          && !ISO_DATE.matcher(spelling).matches()
          && holdsShapeOf(spelling)) {
        throw new RowshException(
            "column %s: %s holds dates as text like %s, so comparing their order with a date would pick the wrong rows"
                .formatted(JsLiteral.quote(source.name()), label(), JsLiteral.quote(spelling)),
            "load that table with %s, which stores text that sorts by date; to compare the text as it is, %s"
                .formatted(convert(source.type()), SourceText.howToReadAsText(source)));
      }
    }
  }

  private List<String> standardForms(String usual) {
    if (source.type().kind() == TypeKind.BOOL) {
      return Boolean.parseBoolean(usual)
          ? List.of("True", "true", "1")
          : List.of("False", "false", "0");
    }
    if (source.type().kind() == TypeKind.DBDATE) {
      return List.of(usual, usual + MIDNIGHT);
    }
    return usual.endsWith(MIDNIGHT) ? List.of(usual, usual.replace(MIDNIGHT, "")) : List.of(usual);
  }

  /** Whether the column has this text with any digits, as in {@code __/__/____}. */
  private boolean holdsShapeOf(String text) {
    return shapes.computeIfAbsent(
        DIGIT.matcher(text).replaceAll("_"),
        shape -> !select("COUNT(*)", "%s LIKE ?", List.of(shape)).equals(List.of("0")));
  }

  /** Each pair is a standard form and a spelling, which a collation may take for equal. */
  private void refuseAny(List<String> pairs) {
    if (pairs.isEmpty()) {
      return;
    }
    hasQueried = true;
    String missed =
        String.join(" OR ", Collections.nCopies(pairs.size() / 2, "(%1$s = ? AND %1$s <> ?)"));
    List<String> found = select("DISTINCT %s", missed, pairs);
    if (found.isEmpty()) {
      return;
    }
    String stored = found.get(0).stripTrailing();
    int pair = 0;
    while (pair + 2 < pairs.size() && !pairs.get(pair).equalsIgnoreCase(stored)) {
      pair += 2;
    }
    throw new RowshException(
        "column %s: %s holds %s, which the source spells %s, so its row would be missed"
            .formatted(
                JsLiteral.quote(source.name()),
                label(),
                JsLiteral.quote(stored),
                JsLiteral.quote(pairs.get(pair + 1))),
        "to match it, add %s before the load; if they are different values, %s"
            .formatted(stepThatSpells(stored), SourceText.howToReadAsText(source)));
  }

  private String stepThatSpells(String stored) {
    if (source.type().kind() != TypeKind.BOOL) {
      boolean isDay = ISO_DATE.matcher(stored).matches() && !stored.contains(":");
      boolean needsTime = source.type().kind() == TypeKind.DBDATE;
      // PostgreSQL would refuse to compare text with a date.
      return convert(isDay ? DataType.DBDATE : needsTime ? DataType.DBTIMESTAMP : source.type())
          + ".convert({%s: 'text'})".formatted(JsLiteral.quote(source.name()));
    }
    // A converted Boolean is 'True' to a load but 1 to a command, so the text is spelt out.
    int form =
        Math.max(standardForms("true").indexOf(stored), standardForms("false").indexOf(stored));
    String choice =
        "[%s] ? \"%s\" : \"%s\""
            .formatted(
                source.name(),
                standardForms("true").get(Math.max(form, 0)),
                standardForms("false").get(Math.max(form, 0)));
    return ".derive({%s: %s})".formatted(JsLiteral.quote(source.name()), JsLiteral.quote(choice));
  }

  private String convert(DataType type) {
    return ".convert({%s: '%s'})".formatted(JsLiteral.quote(source.name()), type);
  }

  private String label() {
    return JsLiteral.visible(table + "." + column);
  }

  /** In {@code result} and {@code condition}, {@code %s} stands for the column. */
  private List<String> select(String result, String condition, List<String> parameters) {
    String quoted = handle.sql().quote(column);
    String query =
        "SELECT %s FROM %s WHERE %s"
            .formatted(
                result.formatted(quoted), handle.sql().quote(table), condition.formatted(quoted));
    return handle.call(jdbc -> jdbc.texts(query, parameters.toArray(String[]::new)));
  }
}
