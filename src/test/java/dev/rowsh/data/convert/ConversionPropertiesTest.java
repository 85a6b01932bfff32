package dev.rowsh.data.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Dates;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Ticks;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.testing.Table;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;

class ConversionPropertiesTest {
  private static final int ROWS = 20;

  @Property(seed = "1", tries = 60)
  void everyValueComesBackFromItsText(@ForAll long seed) {
    Random random = new Random(seed);
    for (DataType type : Table.TYPES) {
      Vector values = RandomValues.of(type, ROWS, random);
      TextVector texts = ValueText.of(values);
      Vector back = flawless(Conversions.exact(texts.type(), type), texts);
      for (int row = 0; row < ROWS; row++) {
        assertThat(texts.get(row)).isEqualTo(ValueText.of(values, row));
        assertThat(back.get(row)).as("%s %s", type, texts.get(row)).isEqualTo(values.get(row));
        assertThat(texts.length(row)).isLessThanOrEqualTo(ValueText.longest(type));
      }
    }
  }

  @Property(seed = "2", tries = 3)
  void theCommonTypeHoldsEveryValueOfBoth(@ForAll long seed) {
    Random random = new Random(seed);
    for (DataType a : Table.TYPES) {
      for (DataType b : Table.TYPES) {
        DataType common = CommonType.of(a, b);
        Vector values = RandomValues.of(a, ROWS, random);
        Vector back =
            flawless(Conversions.exact(common, a), flawless(Conversions.exact(a, common), values));
        assertThat(CommonType.of(b, a)).isEqualTo(common);
        for (int row = 0; row < ROWS; row++) {
          assertThat(back.get(row)).as("%s through %s", a, common).isEqualTo(values.get(row));
        }
      }
    }
  }

  @Property(seed = "3", tries = 20)
  void anExactNumberConvertsUnchangedOrFails(@ForAll long seed) {
    Random random = new Random(seed);
    List<DataType> exact =
        Table.TYPES.stream()
            .filter(type -> type.isNumber() && type.family() != TypeKind.Family.FLOAT)
            .toList();
    for (DataType from : exact) {
      for (DataType to : exact) {
        Vector values = RandomValues.of(from, ROWS, random);
        Vector converted = Conversions.exact(from, to).apply(values, new Problems(ROWS));
        for (int row = 0; row < ROWS; row++) {
          if (!values.isNull(row)) {
            BigDecimal value = new BigDecimal(ValueText.of(values, row));
            BigDecimal scaled = value.setScale(to.scale(), RoundingMode.DOWN);
            boolean fits = scaled.compareTo(value) == 0 && Ranges.holds(to, scaled);
            assertThat(ValueText.of(converted, row))
                .isEqualTo(fits ? scaled.toPlainString() : null);
          }
        }
      }
    }
  }

  @Property(seed = "4", tries = 3000)
  void theCalendarAgreesWithJavas(@ForAll @LongRange(max = 3_652_058) long day) {
    long ticks = day * Ticks.PER_DAY;
    LocalDate date = Ticks.toDate(ticks);

    assertThat(Dates.yearMonthDay(ticks))
        .isEqualTo(date.getYear() * 10_000 + date.getMonthValue() * 100 + date.getDayOfMonth());
    assertThat(Dates.ticks(date.getYear(), date.getMonthValue(), date.getDayOfMonth()))
        .isEqualTo(ticks);
    assertThat(Dates.weekday(ticks)).isEqualTo(date.getDayOfWeek().getValue() % 7);
  }

  private static Vector flawless(Conversion conversion, Vector input) {
    Problems problems = new Problems(input.size());
    Vector output = conversion.apply(input, problems);
    assertThat(IntStream.range(0, input.size()).mapToObj(problems::get)).containsOnlyNulls();
    return output;
  }
}
