package dev.rowsh.data.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.ConversionOptions;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.data.convert.TypeSpec;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextSurveyTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          1|-2147483648|0 => DT_I4 => 1|-2147483648|0
          2147483648|1 => DT_I8 => 2147483648|1
          9223372036854775807|-9223372036854775808 => DT_I8 => 9223372036854775807|-9223372036854775808
          9223372036854775808 => DT_NUMERIC,28,0 => 9223372036854775808
          1.5| 2 |.25||  => DT_NUMERIC,18,2 => 1.50|2.00|0.25|null|null
          1.234|2.345 => DT_NUMERIC,18,3 => 1.234|2.345
          1,234.5|12 => DT_NUMERIC,18,1 => 1234.5|12.0
          1.234,5|1.000 => DT_NUMERIC,18,1 => 1234.5|1000.0
          1 234,5|7 => DT_NUMERIC,18,1 => 1234.5|7.0
          1'234.5 => DT_NUMERIC,18,1 => 1234.5
          1,234,567|1,234 => DT_I4 => 1234567|1234
          (7.25)|3.5-|1 => DT_NUMERIC,18,2 => -7.25|-3.50|1.00
          +1|-2 => DT_I4 => 1|-2
          1e-05|1.5E3 => DT_NUMERIC,18,5 => 0.00001|1500.00000
          1.5E+100|2 => DT_R8 => 1.5E+100|2
          TRUE|false => DT_BOOL => true|false
          2024-02-29|2024/1/5|5 Jan 2024 => DT_DBDATE => 2024-02-29|2024-01-05|2024-01-05
          03/04/2021|13/04/2021 => DT_DBDATE => 2021-04-03|2021-04-13
          03/04/2021|4/13/2021 => DT_DBDATE => 2021-03-04|2021-04-13
          2024-01-31T10:00:00|2024-02-01 => DT_DBTIMESTAMP2,0 => 2024-01-31 10:00:00|2024-02-01 00:00:00
          12/31/2020 1:05 PM => DT_DBTIMESTAMP2,0 => 2020-12-31 13:05:00
          01.13.2024|02.03.2024 => DT_DBDATE => 2024-01-13|2024-02-03
          1,234|2.5 => DT_NUMERIC,18,1 => 1234.0|2.5
          09:30|23:59:59 => DT_DBTIME => 09:30:00|23:59:59
          """)
  void choosesATypeThatHoldsEveryValue(String values, String type, String read) {
    TextVector texts = texts(values);
    TypeSpec spec = survey(texts, null).infer(true).spec();
    assertThat(spec.type()).hasToString(type);
    assertThat(String.join("|", convert(texts, spec))).isEqualTo(read);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          1|007 => '007' has a leading zero
          +4420794600 => phone number
          +1|+44 => plus sign
          1E5|2 => '1E5' may be a code
          (1)|(2) => may be no amount
          1,234|12 => {locale: 'en-US'}
          192.168.100.200 => ambiguous
          555 123 456 => ambiguous
          1.234|2.500|1,5 => ambiguous
          01/13/2024|02.03.2024 => '02.03.2024' may not
          1,5|1.5 => mix decimal marks
          123456789012345678901234567890123456789 => so many digits
          $5|$6.50 => its symbol
          1|2|n/a => if 'n/a' means NULL
          03/04/2021|05/06/2021 => {locale: 'en-GB'}
          13/04/2021|04/13/2021 => has the day first
          13/04/21 => no century
          2024-01-31T10:00Z|2024-01-31T10:00 => offset
          2023-02-29 => text of up to
          12-10-1234 => text of up to
          3:45|1:2 => text of up to
          yes|no => text of up to
          """)
  void keepsTextAndSaysWhy(String values, String reason) {
    Inference inference = survey(texts(values), null).infer(true);
    assertThat(inference.spec().type()).isEqualTo(DataType.wstr(255));
    assertThat(inference.note()).contains(reason);
  }

  @Test
  void aLocaleSettlesWhatTheValuesLeaveOpen() {
    for (String[] pair :
        new String[][] {
          {"1.234", "1234"}, {"03.04.21", "2021-04-03"}, {"3. März 2021", "2021-03-03"}
        }) {
      TextVector texts = texts(pair[0]);
      assertThat(convert(texts, survey(texts, Locale.GERMANY).infer(true).spec()))
          .containsExactly(pair[1]);
    }
    assertThat(survey(texts("1.234"), null).infer(false).spec().type().isText()).isTrue();
  }

  @Test
  void oneLateValueDecides() {
    TextSurvey survey = survey(texts("1|".repeat(5000) + "1"), null);
    survey.add(texts("x".repeat(256)));
    assertThat(survey.infer(true).spec().type()).isEqualTo(DataType.NTEXT);
    assertThat(survey.nearlyAll(0.99).spec().type()).isEqualTo(DataType.I4);
  }

  @Provide
  Arbitrary<List<String>> columns() {
    Arbitrary<String> numbers =
        Arbitraries.of(
                "0",
                "1",
                "12",
                "234",
                "567",
                "9999999999",
                ".",
                ",",
                " ",
                "'",
                "-",
                "+",
                "E",
                "e-3",
                "(",
                ")",
                "\u00a0")
            .list()
            .ofMinSize(1)
            .ofMaxSize(5)
            .map(pieces -> String.join("", pieces));
    Arbitrary<String> dates =
        Arbitraries.of(
                "2024-02-29",
                "1/2/2021",
                "13.2.2021",
                "2-13-2021",
                "5 Mar 21",
                "9999-12-31",
                "0001-01-01",
                "")
            .flatMap(
                day ->
                    Arbitraries.of(
                            "",
                            " 10:20",
                            "T23:59:59.9999999",
                            " 1:02:03.5 pm",
                            " 23:00-05:00",
                            " 00:00 +01:00",
                            " 5 PM",
                            " 24:00")
                        .map(time -> day + time));
    return Arbitraries.oneOf(
        numbers.list().ofMinSize(1).ofMaxSize(2), dates.list().ofMinSize(1).ofMaxSize(2));
  }

  @Property(seed = "4", tries = 5000)
  void everyValueConvertsToTheTypeChosen(
      @ForAll("columns") List<String> values,
      @ForAll boolean assumeDecimalPoint,
      @ForAll boolean french) {
    TextVector texts = texts(String.join("|", values));
    Inference inference = survey(texts, french ? Locale.FRANCE : null).infer(assumeDecimalPoint);
    assertThat(convert(texts, inference.spec()).stream().map("null"::equals))
        .isEqualTo(values.stream().map(value -> value.matches("\\h*")).toList());
  }

  @Provide
  Arbitrary<List<String>> alikeValues() {
    Arbitrary<String> shapes =
        Arbitraries.of(
            "#",
            "##",
            "-##",
            "##-",
            "#.###",
            "#,###",
            "##.##",
            "#,###.#",
            "#.###.###",
            "#########",
            "##########",
            "########.##",
            "200#-0#-2#",
            "000#-##-##");
    return shapes
        .list()
        .ofMinSize(1)
        .ofMaxSize(2)
        .flatMap(
            few ->
                Arbitraries.of(few)
                    .flatMap(TextSurveyTest::withDigits)
                    .list()
                    .ofMinSize(2)
                    .ofMaxSize(6));
  }

  private static Arbitrary<String> withDigits(String shape) {
    return Arbitraries.of(0, 1, 2, 9)
        .list()
        .ofSize(shape.length())
        .map(digits -> shape.replace("#", "%d").formatted(digits.toArray()));
  }

  // A space before a value keeps it from the short cuts for familiar numbers and ISO dates.
  @Property(seed = "5", tries = 3000)
  void shortCutsChangeNoInferenceOrValue(
      @ForAll("alikeValues") List<String> values, @ForAll boolean assumeDecimalPoint) {
    TextVector bare = texts(String.join("|", values));
    TextVector spaced = texts(" " + String.join("| ", values));
    TypeSpec spec = survey(bare, null).infer(assumeDecimalPoint).spec();
    assertThat(spec).isEqualTo(survey(spaced, null).infer(assumeDecimalPoint).spec());
    if (!spec.type().isText()) {
      assertThat(convert(bare, spec)).isEqualTo(convert(spaced, spec));
    }
  }

  private static TextVector texts(String values) {
    return (TextVector) Vector.of(DataType.NTEXT, List.of(values.split("\\|", -1)));
  }

  private static TextSurvey survey(TextVector texts, Locale locale) {
    TextSurvey survey = new TextSurvey(locale);
    survey.add(texts);
    return survey;
  }

  private static List<String> convert(TextVector texts, TypeSpec spec) {
    int[] rows =
        IntStream.range(0, texts.size())
            .map(row -> TextSurvey.isBlank(texts, row) ? -1 : row)
            .toArray();
    Problems problems = new Problems(rows.length);
    ConversionOptions options = spec.type().isText() ? ConversionOptions.NONE : spec.options();
    Vector typed =
        Conversions.exact(DataType.NTEXT, spec.type(), options)
            .apply(texts.take(rows, rows.length), problems);
    assertThat(IntStream.range(0, rows.length).mapToObj(problems::get)).containsOnlyNulls();
    return IntStream.range(0, rows.length)
        .mapToObj(row -> String.valueOf(ValueText.of(typed, row)))
        .toList();
  }
}
