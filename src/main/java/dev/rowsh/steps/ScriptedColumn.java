package dev.rowsh.steps;

import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Notation;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.AmbiguousNumbers;
import dev.rowsh.data.convert.ConversionOptions;
import dev.rowsh.data.convert.ThousandsCheck;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.flow.RowFailures;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One output column of a scripted step, while its type is still open. */
final class ScriptedColumn {
  private final Column original;
  private final boolean keepsType;
  private final ValueSurvey survey = new ValueSurvey();
  private @Nullable TypeSpec declared;
  private AmbiguousNumbers.Sources sources = AmbiguousNumbers.Sources.NONE;
  private boolean fitsOriginal = true;
  private boolean keepsValues;
  private boolean assigned;
  private long deletedRows;

  /**
   * Starts as {@code original}. With {@code keepsType} it stays so for as long as its values fit;
   * without, only until it has a value.
   */
  ScriptedColumn(Column original, boolean keepsType) {
    this.original = original;
    this.keepsType = keepsType;
  }

  String name() {
    return original.name();
  }

  void declare(TypeSpec type, AmbiguousNumbers.Sources files) {
    sources = files;
    declared = type;
  }

  void touch() {
    assigned = true;
  }

  boolean isDeclared() {
    return declared != null;
  }

  boolean isTouched() {
    return assigned || declared != null || !keepsType;
  }

  long deletedRows() {
    return deletedRows;
  }

  /** The vector to keep for one batch. Null {@code values} leave every row as it was. */
  Vector accept(
      @Nullable Object @Nullable [] values,
      @Nullable Vector before,
      int size,
      RowFailures failures) {
    Vector packed;
    if (values == null) {
      packed = before != null ? before : Vector.allocate(DataType.NTEXT, size);
      for (int row = 0; row < size && !keepsValues; row++) {
        keepsValues = !packed.isNull(row);
      }
    } else {
      survey(values, before, failures);
      packed = LooseValues.pack(values, before);
    }
    Problems problems = new Problems(size);
    if (declared != null) {
      Vector checked = ThousandsCheck.of(sources, declared).apply(packed, problems);
      Vector converted = LooseValues.convert(checked.withSpellings(null), declared, problems);
      failures.report(problems, column());
      return converted;
    }
    if (values != null && fitsOriginal && !survey.isEmpty()) {
      fitsOriginal =
          keepsType && survey.isOfSort(original.type()) && fits(packed, original.type(), problems);
    }
    return packed;
  }

  private static boolean fits(Vector packed, DataType type, Problems problems) {
    LooseValues.convert(packed, new TypeSpec(type, ConversionOptions.NONE), problems);
    return problems.isEmpty();
  }

  private void survey(@Nullable Object[] values, @Nullable Vector before, RowFailures failures) {
    assigned = true;
    for (int row = 0; row < values.length; row++) {
      Object value = values[row];
      if (failures.hasFailed(row)) {
        values[row] = null;
      } else if (value == Cell.UNCHANGED) {
        keepsValues |= before != null && !before.isNull(row);
      } else if (value == Cell.DELETED) {
        deletedRows++;
      } else if (value != null) {
        survey.add(value);
      }
    }
  }

  /** The column as the values so far make it. */
  private Column column() {
    if (declared != null) {
      return original.withType(declared.type());
    }
    Column column =
        fitsOriginal
            ? original
            : original.withType(keepsValues ? survey.typeWith(original.type()) : survey.type());
    return column
        .withNotation(assigned ? Notation.PLAIN : column.notation())
        .knownToBeEmpty(survey.isEmpty() && !keepsValues && (original.valueless() || !keepsType));
  }

  /** As {@link #column()}, but numbers become text only if no number type holds these batches. */
  Column column(Stream<Vector> batches) {
    Column column = column();
    if (declared != null
        || !column.type().isText()
        || !original.type().isNumber()
        || !survey.isOfSort(original.type())) {
      return column;
    }
    StoredNumbers numbers = new StoredNumbers();
    batches.forEach(numbers::add);
    return numbers.type().map(column::withType).orElse(column);
  }

  /** Reports the results that are problems, such as NaN, and puts NULL in their place. */
  void reportProblems(@Nullable Object[] values, RowFailures failures) {
    for (int row = 0; row < values.length; row++) {
      if (values[row] instanceof Problem problem) {
        failures.report(row, problem, original);
        values[row] = null;
      }
    }
  }
}
