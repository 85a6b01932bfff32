package dev.rowsh.flow;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversions;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.UUID;

/** Values for what only a real run can know, so that a dry run can go on to check the rest. */
public final class StandIns {
  private StandIns() {}

  /** Sets a row to a value that differs with the serial, as far as its type has room. */
  public static void set(Vector values, int row, long serial) {
    Vector given =
        switch (values.type().family()) {
          case GUID -> Vector.of(DataType.GUID, List.of(new UUID(0, serial)));
          case DATE -> Vector.of(DataType.DBDATE, List.of(LocalDate.of(2000, 1, 1)));
          case TIME -> Vector.of(values.type(), List.of(LocalTime.MIDNIGHT));
          case BOOLEAN -> Vector.of(DataType.BOOL, List.of(true));
          case BINARY -> Vector.of(values.type(), List.of(new byte[] {(byte) serial}));
          default -> Vector.of(DataType.I8, List.of(serial));
        };
    Problems problems = new Problems(1);
    values.copy(row, Conversions.exact(given.type(), values.type()).apply(given, problems), 0);
    if (!problems.isEmpty() && serial != 0) {
      set(values, row, 0);
    }
  }
}
