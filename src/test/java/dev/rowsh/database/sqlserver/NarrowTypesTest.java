package dev.rowsh.database.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Problems;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.database.spi.TableColumn;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NarrowTypesTest {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          datetime,      2024-01-01 10:00:00.997, false, 2024-01-01 10:00:00.997
          datetime,      2024-01-01 10:00:00.001, false, INEXACT
          datetime,      2024-01-01 10:00:00.002, true,  2024-01-01 10:00:00.003
          datetime,      2024-01-01 10:00:00.995, true,  2024-01-01 10:00:00.997
          datetime,      2024-01-01 23:59:59.999, true,  2024-01-02 00:00:00
          datetime,      1752-12-31 00:00:00,     true,  OVERFLOW
          datetime,      9999-12-31 23:59:59.999, true,  OVERFLOW
          smalldatetime, 2024-01-01 10:00:30,     false, INEXACT
          smalldatetime, 2024-01-01 10:00:30,     true,  2024-01-01 10:01:00
          smalldatetime, 2079-06-07 00:00:00,     false, OVERFLOW
          smallmoney,    -214748.3648,            false, -214748.3648
          smallmoney,    214748.3648,             false, OVERFLOW
          datetimeoffset(0), 0001-01-01 00:00:00 +01:00, false, OVERFLOW
          """)
  void refusesWhatTheServerWouldChange(
      String sqlType, String text, boolean round, String expected) {
    DataType type = SqlServerTypes.map(sqlType, 1252).type();
    Problems problems = new Problems(1);
    Vector value =
        Conversions.exact(DataType.NTEXT, type)
            .apply(Vector.of(DataType.NTEXT, List.of(text)), problems);

    Vector fitted = NarrowTypes.fit(value, TableColumn.plain("v", sqlType, type), round, problems);

    assertThat(fitted.isNull(0) ? problems.get(0).kind().name() : ValueText.of(fitted, 0))
        .isEqualTo(expected);
  }
}
