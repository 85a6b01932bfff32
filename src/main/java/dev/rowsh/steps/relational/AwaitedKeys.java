package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import dev.rowsh.flow.StandIns;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Stands in for the reference rows that a write which a dry run left out may have added. Each key
 * gets its own number, above those of the reference, as it would from an identity column.
 */
final class AwaitedKeys {
  private final List<Integer> wanted;
  private final long[] highest;
  private final Map<ByteBuffer, Integer> serials = new HashMap<>();

  AwaitedKeys(List<Integer> wanted) {
    this.wanted = wanted;
    highest = new long[wanted.size()];
  }

  void see(Batch reference) {
    for (int i = 0; i < highest.length; i++) {
      if (reference.column(wanted.get(i)) instanceof LongVector numbers
          && numbers.type().family() == TypeKind.Family.INTEGER) {
        for (int row = 0; row < numbers.size(); row++) {
          highest[i] =
              numbers.isNull(row) ? highest[i] : Math.max(highest[i], numbers.getLong(row));
        }
      }
    }
  }

  void fill(byte[] key, List<Vector> found, int row) {
    int serial = serials.computeIfAbsent(ByteBuffer.wrap(key), unused -> serials.size() + 1);
    for (int i = 0; i < highest.length; i++) {
      StandIns.set(found.get(i), row, highest[i] + serial);
    }
  }
}
