package dev.rowsh.testing;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Ticks;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.convert.TypeNames;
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

/** Values over the whole range of each SSIS type, as {@link Vector#get} gives them. */
public final class AnyValue {
  public static final List<DataType> TYPES =
      Stream.of(
              "BOOL",
              "I1",
              "I2",
              "I4",
              "I8",
              "UI1",
              "UI2",
              "UI4",
              "UI8",
              "R4",
              "R8",
              "CY",
              "DECIMAL,3",
              "NUMERIC,4,1",
              "NUMERIC,9,2",
              "NUMERIC,18,0",
              "NUMERIC,38,10",
              "STR,40,1252",
              "WSTR,40",
              "TEXT,1252",
              "NTEXT",
              "BYTES,20",
              "IMAGE",
              "GUID",
              "DATE",
              "DBDATE",
              "DBTIMESTAMP",
              "DBTIMESTAMP2,5",
              "DBTIMESTAMP2,7",
              "DBTIMESTAMPOFFSET,0",
              "DBTIMESTAMPOFFSET,7",
              "FILETIME",
              "DBTIME",
              "DBTIME2,3",
              "DBTIME2,7")
          .map(name -> TypeNames.parse("DT_" + name))
          .toList();

  private AnyValue() {}

  public static Arbitrary<Object> of(DataType type) {
    Arbitrary<?> values =
        switch (type.kind()) {
          case BOOL -> Arbitraries.of(true, false);
          case I1 -> Arbitraries.bytes().map(Byte::longValue);
          case I2 -> Arbitraries.shorts().map(Short::longValue);
          case I4 -> Arbitraries.integers().map(Integer::longValue);
          case I8 -> Arbitraries.longs();
          case UI1 -> Arbitraries.bytes().map(Byte::toUnsignedLong);
          case UI2 -> Arbitraries.shorts().map(Short::toUnsignedLong);
          case UI4 -> Arbitraries.integers().map(Integer::toUnsignedLong);
          case UI8 -> Arbitraries.longs().map(bits -> new BigInteger(Long.toUnsignedString(bits)));
          case R4 -> Arbitraries.floats().map(Float::doubleValue);
          case R8 -> Arbitraries.doubles();
          case CY -> Arbitraries.longs().map(digits -> BigDecimal.valueOf(digits, 4));
          case DECIMAL -> decimals(28, type.scale());
          case NUMERIC -> decimals(type.precision(), type.scale());
          case STR, TEXT -> texts("a", "A", "é", " ", "'", "€", "a longer piece");
          case WSTR, NTEXT ->
              texts("a", "A", "\0", "\u007f", " ", "\"", "İ", "😀", "\uffff", "a longer piece");
          case BYTES, IMAGE -> Arbitraries.bytes().array(byte[].class).ofMaxSize(20);
          case GUID -> Combinators.combine(Arbitraries.longs(), Arbitraries.longs()).as(UUID::new);
          case DBDATE -> moments(type).map(LocalDateTime::toLocalDate);
          case DBTIME, DBTIME2 -> moments(type).map(LocalDateTime::toLocalTime);
          case DATE, DBTIMESTAMP, DBTIMESTAMP2, FILETIME -> moments(type);
          case DBTIMESTAMPOFFSET ->
              Combinators.combine(moments(type), Arbitraries.of("Z", "-03:30", "+14:00"))
                  .as((moment, offset) -> moment.atOffset(ZoneOffset.of(offset)));
        };
    return values.map(Object.class::cast);
  }

  private static Arbitrary<BigDecimal> decimals(int precision, int scale) {
    BigInteger most = BigInteger.TEN.pow(precision).subtract(BigInteger.ONE);
    return Arbitraries.bigIntegers()
        .between(most.negate(), most)
        .map(digits -> new BigDecimal(digits, scale));
  }

  private static Arbitrary<String> texts(String... pieces) {
    return Arbitraries.of(pieces).list().ofMaxSize(2).map(some -> String.join("", some));
  }

  private static Arbitrary<LocalDateTime> moments(DataType type) {
    long unit = (long) Math.pow(10, 7 - type.scale());
    int firstYear =
        type.kind() == TypeKind.FILETIME ? 1601 : type.kind() == TypeKind.DATE ? 100 : 1;
    return Arbitraries.oneOf(
            Arbitraries.longs()
                .between(Ticks.of(LocalDate.of(firstYear, 1, 2)), Ticks.MAX - Ticks.PER_DAY),
            Arbitraries.longs()
                .between(Ticks.of(LocalDate.of(1900, 1, 1)), Ticks.of(LocalDate.of(2100, 1, 1))))
        .map(ticks -> Ticks.toDateTime(ticks - ticks % unit));
  }
}
