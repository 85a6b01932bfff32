package dev.rowsh.flow;

import dev.rowsh.message.Plural;
import dev.rowsh.syntax.ScriptName;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What a load did. It holds only the counts that apply to its mode and its destination. */
public final class LoadCounts {
  /** In the order that a load reports them. */
  public enum Count {
    READ,
    WRITTEN,
    REJECTED,
    /** 1 if the load made the table. */
    CREATED,
    DELETED,
    INSERTED,
    UPDATED,
    /** Those of the updated rows that got a new version. */
    VERSIONED,
    /** Rows that the table already had as they are. */
    UNCHANGED,
    SKIPPED,
    DUPLICATES,
    /** Rows of the table that the flow lacked, and that were deleted, marked or closed. */
    MISSING,
    /** New rows that a trigger or a conflict rule dropped. */
    DISCARDED,
    /** Older rows that a trigger or a conflict rule removed. */
    DISPLACED,
    /** Bad values that were loaded as NULL or shortened. */
    IGNORED,
    /** Written rows with no value at all, which reading a sheet or a text file skips. */
    EMPTY,
    /** Rows that a command's statement changed. */
    CHANGED
  }

  private final Map<Count, Long> counts = new EnumMap<>(Count.class);

  private @Nullable Flow rows;

  public static LoadCounts written(long rows) {
    return new LoadCounts().set(Count.WRITTEN, rows);
  }

  public LoadCounts set(Count count, long value) {
    counts.put(count, value);
    return this;
  }

  /** For a count that is reported only when it is not zero. */
  public LoadCounts setIfAny(Count count, long value) {
    return value > 0 ? set(count, value) : this;
  }

  /** The loaded rows with the columns of {@code returning}, if that was given. */
  public @Nullable Flow rows() {
    return rows;
  }

  public LoadCounts withRows(@Nullable Flow returned) {
    rows = returned;
    return this;
  }

  public long of(Count count) {
    return counts.getOrDefault(count, 0L);
  }

  /** As {@code into} returns them to a script. */
  public Map<String, Object> byName() {
    Map<String, Object> named = new LinkedHashMap<>();
    counts.forEach(
        (count, value) -> named.put(ScriptName.of(count), count == Count.CREATED ? true : value));
    return named;
  }

  /** The end of a load's summary line, such as " (2 inserted, 1 updated)"; it may be empty. */
  String details() {
    StringJoiner details = new StringJoiner(", ", " (", ")").setEmptyValue("");
    String byTable = " by the table's triggers or conflict rules";
    counts.forEach(
        (count, value) -> {
          switch (count) {
            case READ, WRITTEN, REJECTED -> {}
            case CREATED -> details.add("new table");
            case DELETED -> {
              if (value > 0) {
                details.add("in place of " + Plural.count(value, "row"));
              }
            }
            case VERSIONED -> {
              if (value > 0) {
                details.add(Plural.count(value, "new version"));
              }
            }
            case UNCHANGED -> {
              if (value > 0) {
                details.add(String.format(Locale.ROOT, "%,d unchanged", value));
              }
            }
            case DUPLICATES -> details.add(Plural.count(value, "duplicate") + " left out");
            case DISCARDED -> details.add(Plural.count(value, "row") + " discarded" + byTable);
            case DISPLACED ->
                details.add(Plural.count(value, "older row") + " displaced" + byTable);
            case EMPTY -> details.add(Plural.count(value, "empty row") + ", which reading skips");
            case IGNORED -> details.add(Plural.count(value, "bad value") + " ignored");
            default ->
                details.add(String.format(Locale.ROOT, "%,d %s", value, ScriptName.of(count)));
          }
        });
    return details.toString();
  }
}
