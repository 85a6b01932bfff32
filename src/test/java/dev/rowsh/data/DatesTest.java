package dev.rowsh.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatesTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 4, 100, 400, 1582, 1900, 2000, 2023, 2024, 9999})
  void readsJustTheDaysThatAYearHas(int year) {
    for (int month = 0; month <= 13; month++) {
      for (int day = 0; day <= 32; day++) {
        String text = String.format(Locale.ROOT, "%04d-%02d-%02d", year, month, day);
        assertThat(read(text)).as(text).isEqualTo(readByJava(text));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"0000-01-01", "2:24-01-01", "202/-01-01", "2024-0:-01", "2024-01- 1"})
  void readsNothingElse(String text) {
    assertThat(read(text)).isEqualTo(-1);
  }

  private static long read(String text) {
    return Dates.readDate(text.toCharArray(), 0, text.length());
  }

  private static long readByJava(String text) {
    try {
      return Ticks.of(LocalDate.parse(text));
    } catch (DateTimeParseException e) {
      return -1;
    }
  }
}
