package dev.rowsh.data.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A row's outcome is the text of its result, then {@code !} and the kind of its problem, if any.
 */
class ConversionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          text | ' +007 ' | int | | 7
          text | 1.50 | decimal(3,1) | | 1.5
          text | 1.55 | decimal(3,1) | | !INEXACT
          text | -1.55 | decimal(3,1) | round | -1.6
          text | 99.99 | decimal(3,1) | round | !OVERFLOW
          text | 1.5e3 | int | | 1500
          text | 1e999999999999 | int | | !OVERFLOW
          text | 1e-999 | float | | !INEXACT
          text | '' | int | | !INVALID
          text | 1,234 | int | | !INVALID
          text | 0.10000000000000001 | float | | 0.1
          text | 9007199254740993 | float | | !INEXACT
          text | $1,234.50 | money | en-US | 1234.5000
          text | (1,234.50) | money | en-US | -1234.5000
          text | 0,123 | float | en-US | !INVALID
          text | 1.234,50 | decimal(8,2) | de-DE | 1234.50
          text | 1.5 | float | de-DE | !INVALID
          text | 1 234,5 | float | fr-FR | 1234.5
          text | 1'234.5 | float | de-CH | 1234.5
          text | 12,34,567 | int | en-IN | 1234567
          text | 12.5% | float | format=0.0% | 0.125
          text | -1,234.50 | float | format=#,##0.00 | -1234.5
          text | 1,5 | float | format=#,##0.00 | !INVALID
          text | TRUE | bit | | true
          text | 2 | bit | | !INVALID
          bit | true | int | | 1
          float | 0.30000000000000004 | decimal(8,2) | | 0.30
          float | 0.30000000000000004 | decimal(20,17) | | 0.30000000000000004
          float | 0.30000000000000004 | text | | 0.30000000000000004
          float | 2.675 | decimal(8,2) | round | 2.68
          float | 2.5 | int | | !INEXACT
          float | 2e23 | text | | 2E+23
          float | 1e20 | text | | 100000000000000000000
          float | 0.0000001 | text | | 0.0000001
          float | 1234.5 | text | de-DE | 1234,5
          float | 1234.565 | text | format=#,##0.00 | 1,234.57
          real | 0.1 | float | | 0.1
          text | 2021-03-04T05:06:07.250Z | datetime | | 2021-03-04 05:06:07.25
          text | 2021-03-04T05:06+0530 | datetimeoffset | | 2021-03-04 05:06:00 +05:30
          text | 2021-03-04 05:06 +01:00 | datetime | | !INEXACT
          text | 2021-03-04 05:06 +01:00 | datetime | round | 2021-03-04 04:06:00
          text | 2021/3/4 | date | | 2021-03-04
          text | Thursday, March 4th, 2021 12:05 am | datetime | | 2021-03-04 00:05:00
          text | 04-SEPT-2021 | date | | 2021-09-04
          text | 04MAR2021 | date | | 2021-03-04
          text | 4-Mar-21 | date | | !INVALID
          text | 4-Mar-21 | date | en-US | 2021-03-04
          text | 03/04/2021 | date | | !INVALID
          text | 03/04/2021 | date | en-GB | 2021-04-03
          text | 2021. 03. 04. | date | hu-HU | 2021-03-04
          text | 03/04/21 | date | en-CA | !INVALID
          text | 13/04/2021 | date | en-US | !INVALID
          text | 4. März 2021 | date | de-DE | 2021-03-04
          text | 3/4/2021 | date | format=dd/MM/yyyy | 2021-04-03
          text | 3/4/2021 | date | format=DD/mm/YYYY | 2021-04-03
          text | 3/4/21 | date | format=dd/MM/yyyy | !INVALID
          text | 31/4/2021 | date | format=dd/MM/yyyy | !INVALID
          text | 2021111 | date | format=yyyyMMdd | !INVALID
          text | Mar-55 | date | format=MMM-yy | 1955-03-01
          text | 4.3.2021 1:02:03 | datetime | format=d.M.yyyy HH:mm:ss.SSS | 2021-03-04 01:02:03
          text | 10:30 | datetime | | !INVALID
          text | 1:30 PM | time | | 13:30:00
          int | 20210304 | date | format=yyyyMMdd | 2021-03-04
          int | 4032021 | date | format=ddMMyyyy | 2021-03-04
          int | 930 | time | format=HHmm | 09:30:00
          int | 20210304 | date | | !OVERFLOW
          float | 44259.75 | datetime | | 2021-03-04 18:00:00
          datetime | 2021-03-04 | date | format=dd/MM/yyyy | 2021-03-04
          float | 1234.5 | money | format=#,##0.00 | 1234.5000
          date | 2021-03-04 | int | format=yyyyMMdd | 20210304
          datetime | 2021-03-04 15:06 | text | format=EEE d MMMM yy h:mm a | Thu 4 March 21 3:06 PM
          datetime | 2021-03-04 15:06 | date | | !INEXACT
          datetime | 2021-03-04 15:06 | date | round | 2021-03-04
          time | 10:00:00.126 | time(2) | | 10:00:00.12!FRACTION_CUT
          time | 10:00:00.126 | time(2) | round | 10:00:00.13
          time | 23:59:59.9 | time(0) | round | 23:59:59
          text | 6f9619ff-8b86-d011-b42d-00c04fc964ff | uniqueidentifier | | {6F9619FF-8B86-D011-B42D-00C04FC964FF}
          text | 0x0aff | varbinary(1) | | 0A!TOO_LONG
          text | a😀 | nvarchar(2) | | a!TOO_LONG
          text | café€ | varchar(5) | | café€
          text | Łódź | varchar(9) | | ?ód?!CODE_PAGE
          text | 日本語 | DT_STR,5,932 | | 日本!TOO_LONG
          text | café | DT_STR,4,65001 | | caf!TOO_LONG
          """)
  void convert(String from, String value, String to, String option, String outcome) {
    String given = option == null ? "" : option;
    ConversionOptions options =
        new ConversionOptions(
            given.startsWith("format=") ? given.substring("format=".length()) : null,
            given.matches("..-..") ? Locales.parse(given) : null,
            given.equals("round"));
    Conversion conversion = Conversions.exact(TypeNames.parse(from), TypeNames.parse(to), options);
    assertThat(outcome(conversion, from, value)).isEqualTo(outcome);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0.30000000000000004 | text | 0.3
          0.30000000000000004 | decimal(20,17) | 0.30000000000000000
          1234567890123456 | decimal(20,0) | 1234567890123456
          2.9999999999999996 | int | 3
          0.123 | decimal(8,2) | !INEXACT
          """)
  void aLoadCountsAFloatAsExcelShowsIt(String value, String to, String outcome) {
    assertThat(outcome(Conversions.load(DataType.R8, TypeNames.parse(to), false), "float", value))
        .isEqualTo(outcome);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          x | int | C020907F | nulls option
          -1 | tinyint | C0209081 | 0 to 255
          256 | tinyint | C0209082 | 0 to 255
          abc | nvarchar(2) | C0209080 | at least 3
          1.234,5 | float | C020907F | locale: 'de-DE'
          03/04/2021 | date | C020907F | format: 'dd/MM/yyyy'}, or 'MM/dd/yyyy'
          12-25-2021 | date | C020907F | format: 'MM-dd-yyyy'
          20210304 | date | C020907F | format: 'yyyyMMdd'
          """)
  void problemsHaveANumberAndAFix(String value, String to, String code, String words) {
    Problems problems = new Problems(1);
    Conversions.exact(DataType.NTEXT, TypeNames.parse(to))
        .apply(Vector.of(DataType.NTEXT, List.of(value)), problems);

    Problem problem = problems.get(0);
    assertThat(problem.code()).isEqualTo(Integer.parseUnsignedInt(code, 16));
    assertThat(problem.value()).isEqualTo(value);
    assertThat(problem.message() + " " + problem.fix()).contains(words);
  }

  @ParameterizedTest
  @CsvSource({
    "text, date, dd/MM, no year",
    "text, date, yyyy-qq, the letter q",
    "text, int, yyyyMMdd, not a number format",
    "time, text, yyyy, has no date",
    "text, nvarchar(9), yyyy, does not apply",
    "bit, text, 0, does not apply"
  })
  void aFormatThatCannotServeIsRefusedBeforeAnyRow(
      String from, String to, String format, String words) {
    ConversionOptions options = new ConversionOptions(format, null, false);
    assertThatThrownBy(() -> Conversions.exact(TypeNames.parse(from), TypeNames.parse(to), options))
        .hasMessageContaining(words);
  }

  @Test
  void aLoadNeverTakesANumberForADate() {
    assertThatThrownBy(() -> Conversions.load(DataType.I4, DataType.DBDATE, false))
        .hasMessage("cannot convert DT_I4 to DT_DBDATE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          dt_wstr, 50 | DT_WSTR,50 | nvarchar(50)
          (DT_STR,100,1252) | DT_STR,100,1252 | varchar(100)
          NVARCHAR(MAX) | DT_NTEXT | nvarchar(max)
          numeric (8, 2) | DT_NUMERIC,8,2 | decimal(8,2)
          datetime2 | DT_DBTIMESTAMP2,7 | datetime2(7)
          DT_UI4 | DT_UI4 | bigint
          """)
  void typesHaveTwoNames(String written, String ssis, String sqlServer) {
    assertThat(TypeNames.parse(written)).hasToString(ssis);
    assertThat(TypeNames.sqlServer(TypeNames.parse(written))).isEqualTo(sqlServer);
  }

  @Test
  void wrongNamesAreExplained() {
    assertThatThrownBy(() -> TypeNames.parse("DT_STR,10"))
        .hasMessage("DT_STR takes a length and a code page");
    assertThatThrownBy(() -> TypeNames.parse("DT_STR,10,9")).hasMessage("there is no code page 9");
    assertThatThrownBy(() -> TypeNames.parse("DT_WSTR,4001")).hasMessageContaining("at most 4000");
    assertThatThrownBy(() -> Locales.parse("german")).hasMessage("there is no locale 'german'");
    assertThatThrownBy(() -> Locales.parse("en-UK")).hasMessage("there is no locale 'en-UK'");
  }

  private static String outcome(Conversion conversion, String from, String value) {
    Problems problems = new Problems(1);
    Vector input =
        Conversions.exact(DataType.NTEXT, TypeNames.parse(from))
            .apply(Vector.of(DataType.NTEXT, List.of(value)), problems);
    assertThat(problems.isEmpty()).isTrue();
    String text = ValueText.of(conversion.apply(input, problems), 0);
    return (text == null ? "" : text) + (problems.isEmpty() ? "" : "!" + problems.get(0).kind());
  }
}
