package dev.rowsh.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.data.Batch;
import dev.rowsh.data.DataType;
import dev.rowsh.data.FailedRow;
import dev.rowsh.data.Problem;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BatchStoreTest {
  private static final Vector SHARED = vector(DataType.NTEXT, "twice");
  private static final List<Vector> COLUMNS =
      List.of(
          vector(DataType.I8, Long.MIN_VALUE),
          SHARED,
          SHARED,
          vector(DataType.NTEXT, "é".repeat(300)),
          Vector.of(DataType.NTEXT, List.of("mostly unused", "a")).take(new int[] {-1, 1}, 2),
          vector(DataType.R8, -0.1),
          vector(DataType.wstr(9), "café"),
          vector(DataType.NTEXT, "黒\uD800"),
          vector(DataType.numeric(38, 2), new BigDecimal("123456789012345678901234567890.12")),
          vector(DataType.GUID, new UUID(1, -2)),
          vector(
              DataType.temporal(TypeKind.DBTIMESTAMPOFFSET, 7),
              OffsetDateTime.parse("2024-03-10T02:30:00.1234567-03:30")));
  private static final FailedRow FAILED =
      new FailedRow(
          List.of("A", "B"),
          Arrays.asList("x", null),
          "convert",
          "A",
          Problem.invalid("bad", "x", null),
          "a.csv:2",
          1);

  private static Vector vector(DataType type, Object value) {
    return Vector.of(type, Arrays.asList(null, value));
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 1000, 1_000_000})
  void batchesComeBackWholeFromMemoryAndDisk(long bytes) {
    AtomicLong budget = new AtomicLong(bytes);
    try (BatchStore store = new BatchStore(budget)) {
      for (long i = 0; i < 5; i++) {
        store.append(new Batch(COLUMNS, new long[] {i, 7}, List.of(FAILED)));
      }
      // An interrupt must not cost a session its kept rows.
      Thread.currentThread().interrupt();
      for (int i = 4; i >= 0; i--) {
        Batch batch = store.batch(i);
        assertThat(batch.positions()).containsExactly(i, 7);
        assertThat(batch.failed()).containsExactly(FAILED);
        for (int column = 0; column < COLUMNS.size(); column++) {
          assertThat(batch.column(column).type()).isEqualTo(COLUMNS.get(column).type());
          assertThat(batch.column(column).get(0)).isNull();
          assertThat(batch.column(column).get(1)).isEqualTo(COLUMNS.get(column).get(1));
        }
      }
    } finally {
      Thread.interrupted();
    }
    assertThat(budget).hasValue(bytes);
  }
}
