package dev.rowsh.database.spi;

import java.util.Collection;
import java.util.regex.Pattern;

/**
 * What a table's triggers, rules and conflict clauses do that the count of a statement hides.
 *
 * @param divertInserts whether code runs in place of an insert, and may store the row or not
 * @param divertUpdates the same for an update
 * @param removeRows whether storing a row may remove others
 */
public record Triggers(boolean divertInserts, boolean divertUpdates, boolean removeRows) {
  public static final Triggers NONE = new Triggers(false, false, false);

  /** Whether any of these triggers has a statement that deletes from the table. */
  public static boolean deleteFrom(TableName table, Collection<String> definitions) {
    Pattern delete =
        Pattern.compile(
            "(?iu)\\bDELETE\\s+(?:\\w+\\s+){0,2}?(?:\\S+\\.)?[\"`\\[]?"
                + Pattern.quote(table.name())
                + "(?!\\w)");
    // "AFTER DELETE ON t" is a heading, and no statement.
    return definitions.stream()
        .anyMatch(sql -> delete.matcher(sql.replaceAll("(?i)\\bDELETE\\s+ON\\b", "")).find());
  }
}
