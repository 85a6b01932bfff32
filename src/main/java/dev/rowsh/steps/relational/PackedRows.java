package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.BytesVector;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.DecimalVector;
import dev.rowsh.data.DoubleVector;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.OffsetVector;
import dev.rowsh.data.Schema;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.store.Duck;
import dev.rowsh.store.ResultReader;
import dev.rowsh.store.TableWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;

/**
 * Whole rows as bytes. DuckDB moves them without looking inside, so every type, digit, spelling and
 * source position comes back as it went in.
 */
final class PackedRows {
  private static final int NULL = 0;
  private static final int VALUE = 1;
  private static final int WIDE_DECIMAL = 2;

  /** Comes with a spelling before a value in one of the other forms. */
  private static final int SPELT = 3;

  private PackedRows() {}

  static BytesVector pack(List<Vector> columns, long[] positions) {
    Vector[] vectors = columns.toArray(Vector[]::new);
    BytesVector packed = new BytesVector(DataType.IMAGE, positions.length);
    ByteWriter out = new ByteWriter();
    for (int row = 0; row < positions.length; row++) {
      out.putLong(positions[row]);
      for (Vector vector : vectors) {
        put(out, vector, row);
      }
      packed.setBytes(row, out.take());
    }
    return packed;
  }

  /** The rows again; where {@code packed} is NULL, a row of NULLs from nowhere. */
  static Batch unpack(Vector packed, List<Column> columns) {
    int size = packed.size();
    Vector[] vectors = new Vector[columns.size()];
    Arrays.setAll(vectors, column -> Vector.allocate(columns.get(column).type(), size));
    long[] positions = new long[size];
    ByteReader in = new ByteReader();
    for (int row = 0; row < size; row++) {
      if (!packed.isNull(row)) {
        in.start(((BytesVector) packed).getBytes(row), 0);
        positions[row] = in.getLong();
        for (Vector vector : vectors) {
          get(in, vector, row);
        }
      }
    }
    return new Batch(List.of(vectors), positions);
  }

  /** The batches of a result whose first column holds packed rows. */
  static BatchReader read(ResultReader result, Schema schema) {
    return result.map(rows -> unpack(rows.columns().get(0), schema.columns()));
  }

  /** Creates a table of packed rows and their keys, in which {@code rowid} is the rows' order. */
  static TableWriter createTable(Duck duck, String name) {
    return duck.create(
        name, Schema.of(new Column("key", DataType.IMAGE), new Column("packed", DataType.IMAGE)));
  }

  /** A batch as the columns of a {@link #createTable} table. */
  static List<Vector> withKeys(Keys keys, Batch batch) {
    return List.of(keys.encode(batch), pack(batch.columns(), batch.positions()));
  }

  static void put(ByteWriter out, Vector vector, int row) {
    if (vector.isNull(row)) {
      out.put(NULL);
      return;
    }
    TextVector spellings = vector.spellings();
    if (spellings != null && !spellings.isNull(row)) {
      out.put(SPELT);
      out.putText(spellings.chars(), spellings.start(row), spellings.end(row), false);
    }
    if (vector instanceof DecimalVector decimals && decimals.isWide(row)) {
      out.put(WIDE_DECIMAL);
      putSized(out, decimals.getDecimal(row).unscaledValue().toByteArray());
      return;
    }
    out.put(VALUE);
    if (vector instanceof TextVector texts) {
      out.putText(texts.chars(), texts.start(row), texts.end(row), false);
    } else if (vector instanceof LongVector longs) {
      out.putLong(longs.getLong(row));
    } else if (vector instanceof DoubleVector doubles) {
      out.putLong(Double.doubleToRawLongBits(doubles.getDouble(row)));
    } else if (vector instanceof DecimalVector decimals) {
      out.putLong(decimals.getUnscaled(row));
    } else if (vector instanceof OffsetVector moments) {
      out.putLong(moments.getLocalTicks(row));
      out.putLong(moments.getOffsetMinutes(row));
    } else {
      putSized(out, ((BytesVector) vector).getBytes(row));
    }
  }

  static void get(ByteReader in, Vector vector, int row) {
    int form = in.get();
    if (form == SPELT) {
      in.getText(vector.spellingsToSet(), row);
      form = in.get();
    }
    if (form == NULL) {
      return;
    }
    if (form == WIDE_DECIMAL) {
      vector.set(row, new BigDecimal(new BigInteger(getSized(in)), vector.type().scale()));
    } else if (vector instanceof TextVector texts) {
      in.getText(texts, row);
    } else if (vector instanceof LongVector longs) {
      longs.setLong(row, in.getLong());
    } else if (vector instanceof DoubleVector doubles) {
      doubles.setDouble(row, Double.longBitsToDouble(in.getLong()));
    } else if (vector instanceof DecimalVector decimals) {
      decimals.setUnscaled(row, in.getLong());
    } else if (vector instanceof OffsetVector moments) {
      moments.setLocal(row, in.getLong(), (int) in.getLong());
    } else {
      ((BytesVector) vector).setBytes(row, getSized(in));
    }
  }

  private static void putSized(ByteWriter out, byte[] bytes) {
    out.putLong(bytes.length);
    out.put(bytes);
  }

  private static byte[] getSized(ByteReader in) {
    return in.get((int) in.getLong());
  }
}
