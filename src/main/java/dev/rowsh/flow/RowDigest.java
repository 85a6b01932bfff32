package dev.rowsh.flow;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BytesVector;
import dev.rowsh.data.DecimalVector;
import dev.rowsh.data.DoubleVector;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import java.util.List;

/** A 64-bit hash of rows that ignores their order, which a database is free to change. */
final class RowDigest {
  private static final long ODD = 0x9E3779B97F4A7C15L;

  private RowDigest() {}

  /** The digests of several batches add up to that of all their rows. */
  static long of(Batch batch, List<Integer> columns) {
    long[] hashes = new long[batch.size()];
    for (int column : columns) {
      Vector values = batch.column(column);
      for (int row = 0; row < hashes.length; row++) {
        hashes[row] =
            values.isNull(row) ? mix(hashes[row], 1) : add(mix(hashes[row], 2), values, row);
      }
    }
    long sum = 0;
    for (long hash : hashes) {
      sum += mix(hash, 3);
    }
    return sum;
  }

  private static long add(long start, Vector values, int row) {
    long hash = start;
    if (values instanceof TextVector texts) {
      char[] chars = texts.chars();
      for (int at = texts.start(row); at < texts.end(row); at++) {
        hash = mix(hash, chars[at]);
      }
      return mix(hash, -1);
    } else if (values instanceof LongVector longs) {
      return mix(hash, longs.getLong(row));
    } else if (values instanceof DoubleVector doubles) {
      return mix(hash, Double.doubleToLongBits(doubles.getDouble(row)));
    } else if (values instanceof DecimalVector decimals && !decimals.isWide(row)) {
      return mix(hash, decimals.getUnscaled(row));
    } else if (values instanceof BytesVector bytes) {
      for (byte each : bytes.getBytes(row)) {
        hash = mix(hash, each & 0xFF);
      }
      return mix(hash, -1);
    }
    return String.valueOf(values.get(row)).chars().asLongStream().reduce(hash, RowDigest::mix);
  }

  private static long mix(long hash, long value) {
    long mixed = (hash ^ value) * ODD;
    return (mixed ^ (mixed >>> 32)) * ODD + 1;
  }
}
