package dev.rowsh.flow;

import dev.rowsh.data.Vector;
import dev.rowsh.message.Diagnosis.Category;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How to load: the settings that the user gave, and the defaults of the others.
 *
 * @param checkOnly whether this is a {@code check}, which writes nothing, as in a dry run
 */
public record LoadOptions(
    StepOptions step, boolean checkOnly, Map<Setting<?>, Object> values, Set<Setting<?>> given) {
  /** One option of a load, with its name in scripts. */
  @SuppressWarnings("UnusedTypeParameter") // It ties the value that is set to the one that is read.
  public record Setting<T>(String name) {}

  public static final Setting<Mode> MODE = new Setting<>("mode");
  public static final Setting<Boolean> CREATE = new Setting<>("create");
  public static final Setting<List<String>> KEY = new Setting<>("key");
  public static final Setting<Duplicates> DUPLICATES = new Setting<>("duplicates");
  public static final Setting<String> FROM = new Setting<>("from");
  public static final Setting<Marker> TO = new Setting<>("to");
  public static final Setting<Marker> CURRENT = new Setting<>("current");
  public static final Setting<Vector> AS_OF = new Setting<>("asOf");
  public static final Setting<List<String>> OVERWRITE = new Setting<>("overwrite");
  public static final Setting<Missing> MISSING = new Setting<>("missing");
  public static final Setting<Long> MAX_MISSING = new Setting<>("maxMissing");

  /** Chooses among the names of the table's columns. */
  public static final Setting<UnaryOperator<List<String>>> RETURNING = new Setting<>("returning");

  public static final Setting<Map<String, String>> MAP = new Setting<>("map");
  public static final Setting<Extra> EXTRA = new Setting<>("extra");
  public static final Setting<Boolean> ROUND = new Setting<>("round");
  public static final Setting<Boolean> KEEP_IDENTITY = new Setting<>("keepIdentity");
  public static final Setting<Boolean> KEEP_NULLS = new Setting<>("keepNulls");
  public static final Setting<Boolean> TABLE_LOCK = new Setting<>("tableLock");
  public static final Setting<Boolean> BULK = new Setting<>("bulk");
  public static final Setting<Boolean> ALLOW_EMPTY = new Setting<>("allowEmpty");
  public static final Setting<Formulas> FORMULAS = new Setting<>("formulas");
  public static final Setting<Destination> REJECTS = new Setting<>("rejects");
  public static final Setting<Long> MAX_REJECTS = new Setting<>("maxRejects");
  public static final Setting<Disposition> ON_TRUNCATION = new Setting<>("onTruncation");

  /** What a load does with the rows already there. */
  public enum Mode {
    APPEND,
    REPLACE,
    UPSERT,
    UPDATE,
    INSERT_MISSING,
    SCD2;

    /** Whether it matches the flow's rows with the table's by a key. */
    public boolean matchesRows() {
      return this != APPEND && this != REPLACE;
    }
  }

  /** A column that tells whether a version is current, and the values that say so, if given. */
  public record Marker(String column, List<Vector> values) {}

  /** What becomes of the rows that the flow lacks; {@code marks} are the values that they get. */
  public record Missing(Fate fate, Map<String, Vector> marks) {
    /** Closing is for mode {@code scd2}, and the others are for the rest. */
    public enum Fate {
      DELETE,
      CLOSE,
      MARK
    }
  }

  /** Which of the rows with one key is loaded. */
  public enum Duplicates {
    FAIL,
    FIRST,
    LAST
  }

  /** What becomes of text that a spreadsheet would run if it opened the CSV file. */
  public enum Formulas {
    FAIL,
    ESCAPE,
    KEEP
  }

  /** The flow columns that need no target: these, or all such. */
  public record Extra(List<String> columns, boolean all) {
    static final Extra NONE = new Extra(List.of(), false);
  }

  /** For a write that rowsh makes itself, such as of rejects. No setting counts as the user's. */
  public static LoadOptions of(@Nullable Mode mode, Formulas formulas) {
    Builder own = new Builder().set(MODE, mode).set(CREATE, true).set(FORMULAS, formulas);
    return new LoadOptions(StepOptions.named("into"), false, own.values, Set.of());
  }

  /** Collects the settings that the user gave. */
  public static final class Builder {
    private final Map<Setting<?>, Object> values = new LinkedHashMap<>();

    /** Null leaves it out. */
    public <T> Builder set(Setting<T> setting, @Nullable T value) {
      if (value != null) {
        values.put(setting, value);
      }
      return this;
    }

    public LoadOptions build(StepOptions step, boolean checkOnly) {
      return new LoadOptions(
          step, checkOnly, Map.copyOf(values), new LinkedHashSet<>(values.keySet()));
    }
  }

  public boolean isGiven(Setting<?> setting) {
    return given.contains(setting);
  }

  /** Refuses any setting but these, which are all that mean something to the destination. */
  public void requireOnly(Collection<Setting<?>> allowed, String destination) {
    for (Setting<?> setting : given) {
      if (!allowed.contains(setting)) {
        throw new RowshException(
                "the option "
                    + JsLiteral.quote(setting.name())
                    + " does not apply to "
                    + destination,
                "leave it out")
            .blame(Category.SCRIPT);
      }
    }
  }

  /** Null when the user did not say: tables then append, and files are overwritten. */
  public @Nullable Mode mode() {
    return find(MODE);
  }

  /** Whether a missing table is created; null if it is, unless its name looks misspelt. */
  public @Nullable Boolean create() {
    return find(CREATE);
  }

  public List<String> key() {
    return get(KEY, List.of());
  }

  public Duplicates duplicates() {
    return get(DUPLICATES, Duplicates.FAIL);
  }

  public boolean matchesRows() {
    return get(MODE, Mode.APPEND).matchesRows();
  }

  public @Nullable String from() {
    return find(FROM);
  }

  public @Nullable Marker to() {
    return find(TO);
  }

  public @Nullable Marker current() {
    return find(CURRENT);
  }

  /** One value: a date, or text that names a column or spells a date. Null stands for now. */
  public @Nullable Vector asOf() {
    return find(AS_OF);
  }

  public List<String> overwrite() {
    return get(OVERWRITE, List.of());
  }

  public @Nullable Missing missing() {
    return find(MISSING);
  }

  public long maxMissing() {
    return get(MAX_MISSING, 0L);
  }

  /** The columns to return, as the user named them, of a table that has these. */
  public List<String> returning(List<String> columns) {
    return get(RETURNING, all -> List.of()).apply(columns);
  }

  /** Whether a flow without rows would take all that the table has, and that is not allowed. */
  public boolean needsRows() {
    return (mode() == Mode.REPLACE || missing() != null) && !allowEmpty();
  }

  /** Target column to flow column. */
  public Map<String, String> map() {
    return get(MAP, Map.of());
  }

  /** The flow columns that may go unloaded. */
  public List<String> extra() {
    return get(EXTRA, Extra.NONE).columns();
  }

  public boolean ignoreExtra() {
    return get(EXTRA, Extra.NONE).all();
  }

  public boolean round() {
    return get(ROUND, false);
  }

  public boolean keepIdentity() {
    return get(KEEP_IDENTITY, false);
  }

  public boolean keepNulls() {
    return get(KEEP_NULLS, true);
  }

  public boolean tableLock() {
    return get(TABLE_LOCK, false);
  }

  public boolean bulk() {
    return get(BULK, true);
  }

  public boolean allowEmpty() {
    return get(ALLOW_EMPTY, false);
  }

  public Formulas formulas() {
    return get(FORMULAS, Formulas.FAIL);
  }

  /** Where failed rows go; without it, one failed row fails the load. */
  public @Nullable Destination rejects() {
    return find(REJECTS);
  }

  public @Nullable Long maxRejects() {
    return find(MAX_REJECTS);
  }

  @SuppressWarnings("unchecked") // Builder.set takes only a T for a Setting<T>.
  private <T> @Nullable T find(Setting<T> setting) {
    return (T) values.get(setting);
  }

  private <T> T get(Setting<T> setting, T fallback) {
    return Objects.requireNonNullElse(find(setting), fallback);
  }
}
