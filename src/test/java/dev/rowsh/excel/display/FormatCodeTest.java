package dev.rowsh.excel.display;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatCodeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          (000) 000-0000                             | 2125551234   | (212) 555-1234
          000-00-0000                                | 12345678     | 012-34-5678
          00000\\-0000                               | 21340001     | 02134-0001
          [<=9999999]###-####;(###) ###-####         | 5551234      | 555-1234
          [<=9999999]###-####;(###) ###-####         | 2125551234   | (212) 555-1234
          ;;;                                        | -5           | ''
          0;-0;;@                                    | 0            | ''
          0;;                                        | -5           | ''
          0.00;[Red](0.00);"nil"                     | -1.005       | (1.01)
          0.00;[Red](0.00);"nil"                     | 0            | nil
          0.00                                       | -0.001       | 0.00
          _($* #,##0.00_);_($* (#,##0.00);_($* "-"??_) | -1234.5    | $(1,234.50)
          _($* #,##0.00_);_($* (#,##0.00);_($* "-"??_) | 0          | $-
          \\ #,##0.00 [$€-407]                       | 999.999      | 1,000.00 €
          [>=1000000]0.0,,"M";[>=1000]0.0,"K";0      | 1250000      | 1.3M
          [>=1000000]0.0,,"M";[>=1000]0.0,"K";0      | -5           | -5
          [<0](0);0                                  | -5           | (5)
          0.0%                                       | 0.125        | 12.5%
          0.0"%"                                     | 12.5         | 12.5%
          0.00E+00                                   | 999.96       | 1.00E+03
          0.0E-0                                     | 0.00012      | 1.2E-4
          '##0.0E+0'                                 | 12345        | 12.3E+3
          '# ?/?'                                    | -1.75        | -1 3/4
          '# ?/?'                                    | 1.99         | 2
          '# ??/16'                                  | 0.5          | 8/16
          ?/?                                        | 1.5          | 3/2
          .00                                        | 12.5         | 12.50
          0.0#                                       | 2            | 2.0
          General" kg"                               | -2.5         | -2.5 kg
          General                                    | 123456789012 | 1.23457E+11
          @                                          | 7            | 7
          dddd, mmmm d, yyyy                         | 45322        | Wednesday, January 31, 2024
          [$-F800]dd/mm/yy                           | 45322        | Wednesday, January 31, 2024
          [$-407]d. mmmm yyyy;@                      | 45322        | 31. Januar 2024
          yyyy-mm-dd"T"hh:mm:ss.000                  | 45322.5623   | 2024-01-31T13:29:42.720
          m/d/yyyy h:mm:ss AM/PM                     | 45322.999999 | 2/1/2024 12:00:00 AM
          m/d/yyyy                                   | 60           | 2/29/1900
          m/d/yyyy                                   | -1           | ########
          mm:ss.0                                    | 0.001        | 01:26.4
          [h]:mm                                     | 1.5          | 36:00
          [DBNum1]0                                  | 1            |
          [$-411]ggge                                | 45322        |
          """)
  void showsANumber(String code, double value, String shown) {
    assertThat(new FormatCode(code).show(value, false)).isEqualTo(shown);
  }

  @Test
  void countsFrom1904() {
    assertThat(new FormatCode("ddd yyyy-mm-dd").show(0, true)).isEqualTo("Fri 1904-01-01");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ;;;            | ''
          0;0;0;"<"@">"  | < a>
          @" Ltd"        | ' a Ltd'
          0_);0;0;_(@_)  | ' a'
          ;;             | ' a'
          """)
  void showsText(String code, String shown) {
    assertThat(new FormatCode(code).show(" a")).isEqualTo(shown);
  }
}
