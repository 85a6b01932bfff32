package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BytesVector;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.Notation;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Schema;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.data.convert.Ranges;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.store.BatchStore;
import dev.rowsh.store.DecimalSql;
import dev.rowsh.store.Duck;
import dev.rowsh.store.FineTimestamps;
import dev.rowsh.store.ResultReader;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How DuckDB computes one {@link Measure}: what it is sent, what it runs, and what comes back. */
final class Total {
  private final Measure measure;
  private final int source;
  private final DataType sourceType;
  private final DataType type;
  private final boolean valueless;
  private final Notation notation;

  Total(Measure measure, Schema input) {
    this.measure = measure;
    String column = measure.column();
    source = column == null ? -1 : input.indexOf(column);
    sourceType = column == null ? DataType.BOOL : input.type(source);
    valueless =
        column != null
            && measure.kind() != Measure.Kind.STRING_AGG
            && input.column(source).untyped();
    notation =
        sourceType.isText() && measure.kind() != Measure.Kind.STRING_AGG
            ? input.column(source).notation()
            : Notation.PLAIN;
    if (needsNumbers(measure) && column != null && !sourceType.isNumber()) {
      throw RowshException.misuse(
          (isFolded() ? "cannot take the " + measure.kind() + " of " : "cannot add up ")
              + JsLiteral.quote(column)
              + ", which is "
              + sourceType,
          sourceType.isTemporal()
              ? "it takes numbers; MIN, MAX, FIRST and LAST take dates and times too"
              : "make it a number first, as in .convert({%s: 'DT_NUMERIC,18,2'})"
                  .formatted(JsLiteral.quote(column)));
    }
    type =
        switch (measure.kind()) {
          case COUNT, COUNT_DISTINCT -> DataType.I8;
          case SUM -> sumType(sourceType);
          case AVERAGE -> isDecimal() ? DecimalSql.averageType(sourceType) : DataType.R8;
          case MINIMUM, MAXIMUM, FIRST, LAST -> sourceType;
          case MEDIAN -> medianType(sourceType);
          case STDEV -> DataType.R8;
          case STRING_AGG -> DataType.NTEXT;
        };
  }

  static boolean needsNumbers(Measure measure) {
    return switch (measure.kind()) {
      case SUM, AVERAGE, MEDIAN, STDEV -> true;
      default -> false;
    };
  }

  private static DataType sumType(DataType number) {
    return switch (number.kind()) {
      case R4, R8 -> DataType.R8;
      case CY, UI8 -> number;
      case DECIMAL, NUMERIC -> DataType.numeric(DataType.MAX_PRECISION, number.scale());
      default -> DataType.I8;
    };
  }

  /** One more decimal holds the middle of any two exact numbers. */
  private static DataType medianType(DataType number) {
    return number.family() == TypeKind.Family.FLOAT
        ? DataType.R8
        : DataType.numeric(
            Math.min(DataType.MAX_PRECISION, Ranges.precision(number) + 1),
            Math.min(DataType.MAX_PRECISION, number.scale() + 1));
  }

  Column column() {
    return new Column(measure.name(), type)
        .withNotation(type.isText() ? notation : Notation.PLAIN)
        .knownToBeEmpty(valueless);
  }

  DataType sentType() {
    return switch (measure.kind()) {
      case COUNT -> DataType.BOOL;
      case COUNT_DISTINCT, MEDIAN, STDEV, STRING_AGG, FIRST, LAST -> DataType.IMAGE;
      case SUM, AVERAGE -> sourceType;
      case MINIMUM, MAXIMUM -> isRankedByKey() ? DataType.IMAGE : sourceType;
    };
  }

  Vector send(Batch batch, Matching matching) {
    if (measure.kind() == Measure.Kind.COUNT) {
      LongVector counted = new LongVector(DataType.BOOL, batch.size());
      for (int row = 0; row < batch.size(); row++) {
        if (source < 0 || !batch.column(source).isNull(row)) {
          counted.setLong(row, 1);
        }
      }
      return counted;
    }
    if (isFolded()) {
      // Only a median needs its values ranked; the others get an empty key.
      Vector values = batch.column(source);
      boolean ranked = measure.kind() == Measure.Kind.MEDIAN;
      return withValues(
          Keys.of(ranked ? List.of(source) : List.of(), matching).encode(batch), values);
    }
    if (measure.kind() != Measure.Kind.COUNT_DISTINCT && !isRankedByKey()) {
      return batch.column(source);
    }
    BytesVector keys = Keys.of(List.of(source), matching).encodeUnlessNull(batch);
    return isRankedByKey() ? withValues(keys, batch.column(source).withSpellings(null)) : keys;
  }

  String sql(String sent) {
    // fsum carries each addition's rounding error, so ten times 0.1 is 1.
    String sum = (sourceType.family() == TypeKind.Family.FLOAT ? "fsum(" : "sum(") + sent + ")";
    String count = "count(" + sent + ")";
    return switch (measure.kind()) {
      case COUNT, MEDIAN, STDEV, STRING_AGG, FIRST, LAST -> count;
      case COUNT_DISTINCT -> "count(DISTINCT " + sent + ")";
      case SUM -> sum;
      case AVERAGE ->
          isDecimal() ? DecimalSql.average(sum, count, sourceType) : sum + " / " + count;
      case MINIMUM -> "min(" + sent + ")";
      case MAXIMUM -> "max(" + sent + ")";
    };
  }

  /** Whether a {@link Fold} computes it, and DuckDB only counts each group's values. */
  boolean isFolded() {
    return switch (measure.kind()) {
      case MEDIAN, STDEV, STRING_AGG, FIRST, LAST -> true;
      default -> false;
    };
  }

  /** Keeps the values in the column {@code sent} of {@code every} in a store, group by group. */
  Fold fold(Duck duck, String sent, BatchStore store) {
    String rows =
        "every JOIN (SELECT key, min(rowid) AS number FROM every GROUP BY key) USING (key) WHERE %s IS NOT NULL"
            .formatted(sent);
    String order = measure.kind() == Measure.Kind.MEDIAN ? sent : "every.rowid";
    ResultReader result =
        duck.stream(
            "SELECT " + sent + " FROM " + rows + " ORDER BY number, " + order, duck.count(rows));
    for (ResultReader.Rows some = result.next(); some != null; some = result.next()) {
      store.append(new Batch(List.of(values(some.columns().get(0))), new long[some.size()]));
    }
    return new Fold(measure, sourceType, type, store.read());
  }

  /** The totals in their type. One that does not fit stops the run, as no one row is at fault. */
  Vector receive(Vector result, @Nullable Fold fold, Problems problems, String step) {
    Vector totals =
        fold != null
            ? fold.next((LongVector) result, problems)
            : isRankedByKey()
                ? values(result)
                : Conversions.exact(result.type(), type).apply(result, problems);
    for (int row = 0; !problems.isEmpty() && row < totals.size(); row++) {
      Problem problem = problems.get(row);
      if (problem != null) {
        throw RowshException.inData(
            step + ", column " + JsLiteral.quote(measure.name()) + ": " + problem.message(),
            fold != null
                ? "convert the values to DT_R8 first, or divide them"
                : "convert the values to a wider type first, such as DT_NUMERIC,38,"
                    + type.scale());
      }
    }
    return totals;
  }

  private boolean isDecimal() {
    return sourceType.family() == TypeKind.Family.DECIMAL;
  }

  /** Whether it picks a value that DuckDB would alter, or would rank unlike {@link Sort}. */
  boolean isRankedByKey() {
    return (measure.kind() == Measure.Kind.MINIMUM || measure.kind() == Measure.Kind.MAXIMUM)
        && (sourceType.isText() || FineTimestamps.concern(sourceType));
  }

  // Each key is followed by its value, and then by the key's length to tell the two apart.
  private static Vector withValues(BytesVector keys, Vector values) {
    ByteWriter out = new ByteWriter();
    for (int row = 0; row < keys.size(); row++) {
      if (values.isNull(row)) {
        keys.setNull(row);
      } else {
        out.put(keys.getBytes(row));
        PackedRows.put(out, values, row);
        out.put(ByteBuffer.allocate(Integer.BYTES).putInt(keys.getBytes(row).length).array());
        keys.setBytes(row, out.take());
      }
    }
    return keys;
  }

  private Vector values(Vector winners) {
    Vector values = Vector.allocate(sourceType, winners.size());
    ByteReader in = new ByteReader();
    for (int row = 0; row < winners.size(); row++) {
      if (!winners.isNull(row)) {
        byte[] bytes = ((BytesVector) winners).getBytes(row);
        in.start(bytes, ByteBuffer.wrap(bytes).getInt(bytes.length - Integer.BYTES));
        PackedRows.get(in, values, row);
      }
    }
    return values;
  }
}
