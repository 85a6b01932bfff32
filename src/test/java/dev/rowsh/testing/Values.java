package dev.rowsh.testing;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Ticks;
import dev.rowsh.data.TypeKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** Random values of every type, as {@link Vector#get} gives them. */
public final class Values {
  /** One type of each kind, with the widest parameters, and some narrow ones. */
  public static final List<DataType> TYPES =
      Stream.concat(
              Stream.of(TypeKind.values()).map(Values::widest),
              Stream.of(
                  DataType.numeric(9, 2),
                  DataType.numeric(38, 0),
                  DataType.numeric(15, 15),
                  DataType.temporal(TypeKind.DBTIME2, 3)))
          .toList();

  private static final List<String> AWKWARD_TEXT =
      List.of(
          ",", ";", "\t", "|", "\"", "'", "\n", "\r", "\r\n", " ", "=", "-", "<", "&", "\\",
          "_x000D_", "_x0041", "007", "1E5", "NULL", "true", "é", "a");

  private Values() {}

  private static DataType widest(TypeKind kind) {
    return switch (kind) {
      case DECIMAL -> DataType.decimal(8);
      case NUMERIC -> DataType.numeric(38, 10);
      case STR -> DataType.str(100, 1252);
      case WSTR -> DataType.wstr(100);
      case TEXT -> DataType.text(1252);
      case BYTES -> DataType.bytes(20);
      case DBTIME2, DBTIMESTAMP2, DBTIMESTAMPOFFSET -> DataType.temporal(kind, 7);
      default -> DataType.of(kind);
    };
  }

  public static Arbitrary<?> of(DataType type) {
    return switch (type.kind()) {
      case BOOL -> Arbitraries.of(true, false);
      case I1 -> longs(Byte.MIN_VALUE, Byte.MAX_VALUE);
      case I2 -> longs(Short.MIN_VALUE, Short.MAX_VALUE);
      case I4 -> longs(Integer.MIN_VALUE, Integer.MAX_VALUE);
      case I8 -> Arbitraries.longs();
      case UI1 -> longs(0, 0xFF);
      case UI2 -> longs(0, 0xFFFF);
      case UI4 -> longs(0, 0xFFFF_FFFFL);
      case UI8 -> Arbitraries.longs().map(bits -> new BigInteger(Long.toUnsignedString(bits)));
      case R4 ->
          floats(
              Arbitraries.integers().map(bits -> (double) Float.intBitsToFloat(bits * 0x9E3779B9)));
      case R8 ->
          floats(
              Arbitraries.oneOf(
                  Arbitraries.doubles(),
                  Arbitraries.longs()
                      .map(bits -> Double.longBitsToDouble(bits * 0x9E3779B97F4A7C15L))));
      case CY -> Arbitraries.longs().map(units -> BigDecimal.valueOf(units, 4));
      case DECIMAL, NUMERIC -> decimals(type);
      case STR, TEXT -> text(Arbitraries.of(AWKWARD_TEXT));
      case WSTR, NTEXT -> text(Arbitraries.oneOf(Arbitraries.of(AWKWARD_TEXT), characters()));
      case BYTES, IMAGE -> Arbitraries.bytes().array(byte[].class).ofMaxSize(20);
      case GUID -> Combinators.combine(Arbitraries.longs(), Arbitraries.longs()).as(UUID::new);
      case DBDATE -> moments(type).map(LocalDateTime::toLocalDate);
      case DBTIME, DBTIME2 -> moments(type).map(LocalDateTime::toLocalTime);
      case DATE, DBTIMESTAMP, DBTIMESTAMP2, FILETIME -> moments(type);
      case DBTIMESTAMPOFFSET ->
          Combinators.combine(moments(type), Arbitraries.integers().between(-14 * 60, 14 * 60))
              .as((moment, minutes) -> moment.atOffset(ZoneOffset.ofTotalSeconds(minutes * 60)));
    };
  }

  private static Arbitrary<Long> longs(long least, long most) {
    return Arbitraries.longs().between(least, most);
  }

  // Negative zero is written as 0.
  private static Arbitrary<Double> floats(Arbitrary<Double> any) {
    return any.filter(Double::isFinite).map(value -> value + 0.0);
  }

  private static Arbitrary<BigDecimal> decimals(DataType type) {
    BigInteger most =
        BigInteger.TEN
            .pow(type.kind() == TypeKind.DECIMAL ? 28 : type.precision())
            .subtract(BigInteger.ONE);
    return Arbitraries.bigIntegers()
        .between(most.negate(), most)
        .map(digits -> new BigDecimal(digits, type.scale()));
  }

  private static Arbitrary<String> characters() {
    return Arbitraries.integers()
        .between(1, 0x1FFFF)
        .filter(point -> Character.getType(point) != Character.SURROGATE)
        .map(Character::toString);
  }

  private static Arbitrary<String> text(Arbitrary<String> pieces) {
    return pieces.list().ofMaxSize(6).map(list -> String.join("", list));
  }

  private static Arbitrary<LocalDateTime> moments(DataType type) {
    int firstYear =
        switch (type.kind()) {
          case DATE -> 100;
          case FILETIME -> 1601;
          case DBTIMESTAMP -> 1753;
          default -> 2;
        };
    long unit = (long) Math.pow(10, 7 - type.scale());
    long first = Ticks.of(LocalDate.of(firstYear, 1, 1)) / Ticks.PER_DAY;
    long firstInExcel = Ticks.of(LocalDate.of(1900, 1, 1)) / Ticks.PER_DAY;
    long last = Ticks.MAX / Ticks.PER_DAY - 1;
    Arbitrary<Long> days =
        Arbitraries.frequencyOf(
            net.jqwik.api.Tuple.of(1, longs(first, last)),
            net.jqwik.api.Tuple.of(4, longs(firstInExcel, firstInExcel + 70)),
            net.jqwik.api.Tuple.of(8, longs(firstInExcel, last)));
    return Combinators.combine(days, longs(0, Ticks.PER_DAY / unit - 1))
        .as((day, time) -> Ticks.toDateTime(day * Ticks.PER_DAY + time * unit));
  }
}
