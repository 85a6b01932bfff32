package dev.rowsh.flow;

import dev.rowsh.data.Problem;
import dev.rowsh.message.Names;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The options that every step, source and load takes.
 *
 * @param name the step's label in errors
 * @param locale how text is read as numbers and dates, if the user said
 * @param perColumn the columns, or rules of a split, whose dispositions differ from the step's
 */
public record StepOptions(
    String name,
    Disposition onError,
    Disposition onTruncation,
    @Nullable Locale locale,
    Map<String, Own> perColumn) {
  /** One column's own dispositions. */
  public record Own(Disposition onError, Disposition onTruncation) {}

  public StepOptions(
      String name, Disposition onError, Disposition onTruncation, @Nullable Locale locale) {
    this(name, onError, onTruncation, locale, Map.of());
  }

  public static StepOptions named(String name) {
    return new StepOptions(name, Disposition.REDIRECT, Disposition.REDIRECT, null);
  }

  /** What becomes of a problem of this column or rule, or of the whole row. */
  public Disposition dispositionOf(Problem problem, @Nullable String column) {
    List<String> names = List.copyOf(perColumn.keySet());
    int index = column == null ? -1 : Names.find(names, column);
    Own own =
        index < 0
            ? new Own(onError, onTruncation)
            : Objects.requireNonNull(perColumn.get(names.get(index)));
    return problem.isTruncation() ? own.onTruncation() : own.onError();
  }

  /** Fails if {@code perColumn} names anything but these. */
  public void requireColumns(Collection<String> names) {
    for (String column : perColumn.keySet()) {
      if (Names.find(List.copyOf(names), column) < 0) {
        throw Names.unknown("column", column, names).within("perColumn");
      }
    }
  }
}
