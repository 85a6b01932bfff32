package dev.rowsh.database.load;

import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.message.JsLiteral;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Decides whether a load may create a table that is missing. */
public final class NewTables {
  /** What tells apart the tables of a series: the digits of Sales2024, the letter of Region_B. */
  private static final Pattern MARK = Pattern.compile("\\d+|(?<![^ _-])\\p{L}(?!\\p{L})");

  private static final Pattern MARK_AND_GAPS = Pattern.compile("[ _-]*(?:" + MARK + ")[ _-]*");
  private static final Pattern WORD_BREAK =
      Pattern.compile("[ _-]+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{L})(?=\\d)");
  private static final int LONGEST_CODE = 3;
  private static final DamerauLevenshteinDistance ONE_EDIT = new DamerauLevenshteinDistance(1);

  private NewTables() {}

  /** Whether the table is missing. If it may not be created, that is an error or a finding. */
  static boolean check(LoadRequest load) {
    DatabaseHandle handle = load.handle();
    TableName name = load.name();
    Boolean create = load.options().create();
    if (handle.exists(name)) {
      return false;
    }
    if (Boolean.TRUE.equals(create)) {
      return true;
    }
    String meant = meant(handle, name);
    if (meant == null && create == null) {
      return true;
    }
    if (handle.exists(name)) {
      // Another load has just created it, so it was among the names to compare with.
      return false;
    }
    load.refuse(
        "there is no table " + JsLiteral.quote(load.label()) + " in " + handle.label(),
        meant == null
            ? "check its name, or pass {create: true} to create it"
            : "did you mean %s? To create a new table, pass {create: true}"
                .formatted(JsLiteral.quote(meant)));
    return true;
  }

  /** Whether a rejects table is missing. It is always created, since a new one can hide no rows. */
  public static boolean checkRejects(DatabaseHandle handle, TableName name, String label) {
    if (handle.exists(name)) {
      return false;
    }
    String meant = meant(handle, name);
    if (meant != null) {
      handle.note(
          "the rejects table %s is new; did you mean %s?"
              .formatted(JsLiteral.quote(label), JsLiteral.quote(meant)));
    }
    return true;
  }

  /** The table of the same schema that this name is a slip for, if any. */
  private static @Nullable String meant(DatabaseHandle handle, TableName name) {
    List<String> others =
        Stream.concat(
                handle.tables().stream().map(entry -> entry.name().name()),
                handle.dryRun().createdNames().stream())
            .toList();
    boolean isOfSeries = others.stream().anyMatch(other -> stem(other).equals(stem(name.name())));
    return others.stream()
        .filter(other -> isSlip(name.name(), other, isOfSeries))
        .filter(other -> handle.exists(new TableName(name.catalog(), name.schema(), other)))
        .findFirst()
        .orElse(null);
  }

  /** Whether a load would refuse to create a table because the other is there. */
  public static boolean isSlipFor(TableName table, TableName other) {
    return !fold(table.name()).equals(fold(other.name()))
        && isSlip(table.name(), other.name(), false);
  }

  /** Sale2024 is a slip for Sales2024, and also for Sales2023 unless there is a Sale2023. */
  private static boolean isSlip(String typed, String other, boolean isOfSeries) {
    if (typed.startsWith("#")
        || differInACode(typed, other)
        || stem(typed).isEmpty()
        || stem(other).isEmpty()) {
      return false;
    }
    return (marks(typed).equals(marks(other)) && ONE_EDIT.apply(fold(typed), fold(other)) >= 0)
        || (!isOfSeries && ONE_EDIT.apply(stem(typed), stem(other)) == 1);
  }

  /** As rev_mar and rev_may do, or SalesUK and SalesUS. Swapped letters, as in dmi_item, do not. */
  private static boolean differInACode(String typed, String other) {
    List<String> own = words(typed);
    List<String> others = words(other);
    return own.size() > 1
        && own.size() == others.size()
        && IntStream.range(0, own.size())
            .anyMatch(
                i ->
                    own.get(i).length() <= LONGEST_CODE
                        && own.get(i).length() == others.get(i).length()
                        && !own.get(i).chars().allMatch(c -> others.get(i).indexOf(c) >= 0)
                        && own.get(i).chars().allMatch(Character::isLetter));
  }

  private static List<String> words(String name) {
    return WORD_BREAK.splitAsStream(name).map(NewTables::fold).toList();
  }

  private static String stem(String name) {
    return MARK_AND_GAPS.matcher(fold(name)).replaceAll("");
  }

  private static List<String> marks(String name) {
    return MARK.matcher(fold(name)).results().map(MatchResult::group).toList();
  }

  private static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
