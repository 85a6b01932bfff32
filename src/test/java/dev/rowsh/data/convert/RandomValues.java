package dev.rowsh.data.convert;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Dates;
import dev.rowsh.data.Ticks;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.UUID;

/** Random vectors with NULLs, the ends of each range, and texts that casts can read. */
public final class RandomValues {
  private static final List<String> TEXTS =
      List.of(
          "",
          " ",
          "a",
          "a,b,,c",
          " caf\u00e9 ",
          "12",
          "-1.50",
          "1e400",
          "true",
          "2020-02-29",
          "3/4/2021",
          "10:30");

  private RandomValues() {}

  public static Vector of(DataType type, int size, Random random) {
    Vector vector = Vector.allocate(type, size);
    for (int row = 0; row < size; row++) {
      vector.set(row, random.nextInt(8) == 0 ? null : value(type, random));
    }
    return vector;
  }

  private static Object value(DataType type, Random random) {
    return switch (type.family()) {
      case BOOLEAN -> random.nextBoolean();
      case INTEGER, DECIMAL -> exact(type, random);
      case FLOAT -> real(type, random);
      case TEXT -> TEXTS.get(random.nextInt(TEXTS.size()));
      case GUID -> new UUID(random.nextLong(), random.nextLong());
      case BINARY -> BigInteger.valueOf(random.nextLong()).toByteArray();
      case DATE, TIME -> moment(type, random);
    };
  }

  private static BigDecimal exact(DataType type, Random random) {
    while (true) {
      BigInteger digits =
          switch (random.nextInt(8)) {
            case 0 ->
                BigInteger.valueOf(random.nextBoolean() ? Ranges.max(type) : Ranges.min(type));
            case 1, 2, 3 -> BigInteger.valueOf(random.nextInt(9) - 2);
            default ->
                new BigInteger(random.nextInt(128), random)
                    .multiply(BigInteger.valueOf(random.nextBoolean() ? 1 : -1));
          };
      BigDecimal value = new BigDecimal(digits, type.scale());
      if (Ranges.holds(type, value)) {
        return value;
      }
    }
  }

  private static double real(DataType type, Random random) {
    double value =
        switch (random.nextInt(3)) {
          case 0 -> Double.longBitsToDouble(random.nextLong());
          case 1 -> random.nextInt(100_000) / 100.0;
          default -> random.nextGaussian() * Math.pow(10, random.nextInt(40) - 15);
        };
    double narrowed = type.kind() == TypeKind.R4 ? (float) value : value;
    return Double.isFinite(narrowed) && narrowed != 0 ? narrowed : 0;
  }

  private static Object moment(DataType type, Random random) {
    long any = random.nextLong(Dates.ticks(1601, 1, 2), Ticks.MAX - Ticks.PER_DAY);
    long ticks =
        any - any % (random.nextBoolean() ? Dates.resolution(type.scale()) : Ticks.PER_DAY);
    return switch (type.kind()) {
      case DBDATE -> Ticks.toDate(ticks);
      case DBTIME, DBTIME2 -> Ticks.toTime(ticks);
      case DBTIMESTAMPOFFSET ->
          Ticks.toDateTime(ticks)
              .atOffset(ZoneOffset.ofTotalSeconds(random.nextInt(-56, 57) * 900));
      default -> Ticks.toDateTime(ticks);
    };
  }
}
