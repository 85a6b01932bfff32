package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BytesVector;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Schema;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.store.DecimalSql;
import dev.rowsh.store.FineTimestamps;
import java.nio.ByteBuffer;
import java.util.List;

/** How DuckDB computes one {@link Measure}: what it is sent, what it runs, and what comes back. */
final class Total {
  private final Measure measure;
  private final int source;
  private final DataType sourceType;
  private final DataType type;

  Total(Measure measure, Schema input) {
    this.measure = measure;
    String column = measure.column();
    source = column == null ? -1 : input.indexOf(column);
    sourceType = column == null ? DataType.BOOL : input.type(source);
    boolean arithmetic =
        measure.kind() == Measure.Kind.SUM || measure.kind() == Measure.Kind.AVERAGE;
    if (arithmetic && column != null && !sourceType.isNumber()) {
      throw RowshException.misuse(
          "cannot add up " + JsLiteral.quote(column) + ", which is " + sourceType,
          "make it a number first, as in .convert({%s: 'DT_NUMERIC,18,2'})"
              .formatted(JsLiteral.quote(column)));
    }
    type =
        switch (measure.kind()) {
          case COUNT, COUNT_DISTINCT -> DataType.I8;
          case SUM -> sumType(sourceType);
          case AVERAGE -> isDecimal() ? DecimalSql.averageType(sourceType) : DataType.R8;
          case MINIMUM, MAXIMUM -> sourceType;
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

  Column column() {
    return new Column(measure.name(), type);
  }

  DataType sentType() {
    return switch (measure.kind()) {
      case COUNT -> DataType.BOOL;
      case COUNT_DISTINCT -> DataType.IMAGE;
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
      case COUNT -> count;
      case COUNT_DISTINCT -> "count(DISTINCT " + sent + ")";
      case SUM -> sum;
      case AVERAGE ->
          isDecimal() ? DecimalSql.average(sum, count, sourceType) : sum + " / " + count;
      case MINIMUM -> "min(" + sent + ")";
      case MAXIMUM -> "max(" + sent + ")";
    };
  }

  /** The totals in their type. One that does not fit stops the run, as no one row is at fault. */
  Vector receive(Vector result, Problems problems, String step) {
    Vector totals =
        isRankedByKey()
            ? values(result)
            : Conversions.exact(result.type(), type).apply(result, problems);
    for (int row = 0; !problems.isEmpty() && row < totals.size(); row++) {
      Problem problem = problems.get(row);
      if (problem != null) {
        throw new RowshException(
            step + ", column " + JsLiteral.quote(measure.name()) + ": " + problem.message(),
            "convert the values to a wider type first, such as DT_NUMERIC,38," + type.scale());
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
      if (!keys.isNull(row)) {
        out.put(keys.getBytes(row));
        PackedRows.put(out, values, row);
        out.put(ByteBuffer.allocate(Integer.BYTES).putInt(keys.getBytes(row).length).array());
        keys.setBytes(row, out.take());
      }
    }
    return keys;
  }

  private Vector values(Vector winners) {
    Vector values = Vector.allocate(type, winners.size());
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
