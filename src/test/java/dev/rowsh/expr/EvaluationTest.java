package dev.rowsh.expr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsh.data.Batch;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Locales;
import dev.rowsh.message.RowshException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules that the conformance cases leave open, and evaluation over columns. */
class EvaluationTest {
  private static final Schema COLUMNS =
      Evaluation.schema(
          "a:DT_STR,10,1252",
          "b:DT_WSTR,5",
          "long:DT_NTEXT",
          "i:DT_I4",
          "s:DT_I2",
          "u:DT_UI4",
          "r:DT_R4",
          "n:DT_NUMERIC,9,2",
          "m:DT_NUMERIC,6,4",
          "big:DT_NUMERIC,30,17",
          "cy:DT_CY",
          "d:DT_DECIMAL,3",
          "ts:DT_DBTIMESTAMP",
          "c:DT_BOOL",
          "dt_date:DT_DBDATE",
          "First Name:DT_WSTR,20");

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          a + "-" + b => DT_WSTR,16
          a => DT_WSTR,10
          c ? a : a => DT_WSTR,10
          ROUND(n, 1) => DT_NUMERIC,9,2
          CEILING(-123.45) => DT_NUMERIC,5,2
          REPLACENULL(i, 0.5) => DT_I4
          REPLACENULL(n, r) => DT_NUMERIC,9,2
          REPLACENULL(b, 0) => DT_WSTR,5
          ((DT_STR,8,1250)a) => DT_STR,8,1250
          [UPPER]([First Name]) => DT_WSTR,20
          [Some Lookup].b => DT_WSTR,5
          SUBSTRING(a,2,3) => DT_WSTR,3
          SUBSTRING(a,1,LEN(a) - 1) => DT_WSTR,10
          REPLACE(a,"-","") => DT_WSTR,10
          REPLACE(a,"ab","abc") => DT_WSTR,15
          REPLICATE(a,3) => DT_WSTR,30
          REPLICATE("0",5 - LEN(b)) + b => DT_WSTR,10
          REPLICATE("0",i) => DT_NTEXT
          REPLACENULL(b,"unknown") => DT_WSTR,7
          REPLACENULL(s,0.0) => DT_I2
          TRIM(long) => DT_NTEXT
          LEFT(long,20) => DT_WSTR,20
          c ? "on" : "off" => DT_WSTR,3
          c ? 0.5 : r => DT_R4
          c ? n : m => DT_NUMERIC,11,4
          c ? NULL(DT_DATE) : ts => DT_DBTIMESTAMP
          i / s => DT_I4
          i + u => DT_I8
          i * 0.25 => DT_NUMERIC,14,2
          s * cy => DT_NUMERIC,25,4
          cy / cy => DT_CY
          d * d => DT_NUMERIC,38,6
          big * 0.12345678 => DT_NUMERIC,38,23
          YEAR(dt_date) => DT_I4
          (DT_WSTR,2 * 5)i => DT_WSTR,10
          """)
  void typesAreThoseOfTheDesigner(String expression, String type) {
    assertThat(Expression.compile(expression, Scope.of(COLUMNS)).type()).hasToString(type);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          -2147483648 => -2147483648
          18446744073709551615UL / 2UL => 9223372036854775807
          18446744073709551615UL > 1UL => true
          2.0 / 3.0 => 0.666666
          (DT_CY)2 / (DT_CY)3 => 0.6667
          99999999999999999999.5 + 0.5 => 100000000000000000000.0
          9999999999.99 * 9999999999.99 => 99999999999800000000.0001
          99999999999999999999.5 > 1 => true
          ROUND(2.675L, 2) => 2.68
          ROUND(1.005L * 1000, 0) => 1005
          ROUND(-0.4L, 0) => 0
          ROUND(99999999999999999999.5, 0) => 100000000000000000000.0
          ~(DT_UI1)1 => 254
          "a" < "B" && "B" < "c" && "a" < "A" && "a" < "a " && "a b" < "ab" => true
          "\\x00e9" > "e" && "\\x00e9" < "f" && "\\x00e9" < "\\x00e9 " => true
          UPPER("i\\x00b5") == "I\\x00b5" => true
          REVERSE("a\\xd83d\\xde00") == "\\xd83d\\xde00a" => true
          REPLACE("aaa", "aa", "b") => ba
          REPLACE("abc", "", "x") => abc
          FINDSTRING("abc", "", 1) => 0
          LEFT("abc", 18446744073709551615UL) => abc
          DATEDIFF("yy", (DT_DBDATE)"2020-12-31", (DT_DBDATE)"2021-01-01") => 1
          DATEDIFF("wk", (DT_DBDATE)"2021-01-02", (DT_DBDATE)"2021-01-03") => 1
          DATEPART("hh", (DT_DBTIME)"13:14:15") => 13
          REPLACENULL(NULL(DT_DBDATE), "1900-01-01") => 1900-01-01
          REPLACENULL(NULL(DT_WSTR,1), 12345) => 12345
          REPLACENULL(NULL(DT_I4), 9.00) => 9
          REPLACENULL(1, 1 / 0) => 1
          TRUE ? 1 : 1 / 0 => 1
          FALSE && 1 / 0 == 1 => false
          (DT_WSTR,30)(DT_DATE)"2020-01-02 15:04:05" => 1/2/2020 3:04:05 PM
          (DT_WSTR,30)(DT_DATE)"2020-01-02" => 1/2/2020
          (DT_WSTR,40)(DT_DBTIMESTAMPOFFSET,2)"2020-01-02 03:04:05 + 5:35" => 2020-01-02 03:04:05.00 +05:35
          (DT_WSTR,30)(DT_FILETIME)"2020-01-02 03:04:05:120" => 2020-01-02 03:04:05:120
          (DT_WSTR,20)(0.1L + 0.2L) => 0.3
          (DT_WSTR,20)(DT_CY)100 => 100
          (DT_NUMERIC,5,2)19.99L => 19.99
          (DT_R8)(DT_DATE)-1.25L => -1.25
          (DT_I4)(DT_BYTES,4)-2 => -2
          (DT_I8)(DT_FILETIME)"1601-01-01 00:00:01" => 10000000
          (DT_BYTES,16)(DT_GUID)"{01020304-0506-0708-090A-0B0C0D0E0F10}" => 0403020106050807090A0B0C0D0E0F10
          LEN((DT_WSTR,8)(DT_DBTIME)GETDATE()) => 8
          GETDATE() == GETDATE() => true
          """)
  void values(String expression, String text) {
    Evaluation.Result result = Evaluation.of(expression);
    assertThat(result.problem()).isNull();
    assertThat(result.text()).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          9223372036854775807L * 2 => C0049033 => overflows DT_I8
          -9223372036854775808L / -1 => C0049033 => overflows DT_I8
          1UL - 2UL => C0049033 => overflows DT_UI8
          ABS(-2147483648) => C0049034 => overflows DT_I4
          1E308 * 10 => C0049033 => overflows DT_R8
          1.5 / 0 => C0049030 => division by zero
          ISNULL((DT_I4)"x") => C0049064 => cannot convert 'x' to DT_I4
          (DT_I4)"1.5" => C0049064 => cast it to DT_R8 first
          (DT_DBDATE)"13/1/2003" => C0049064 => format: 'dd/MM/yyyy'
          (DT_GUID)"6F9619FF-8B86-D011-B42D-00C04FC964FF" => C0049064 => (DT_GUID)("{" + x + "}")
          REPLACENULL(NULL(DT_I4), 9.99) => C0049067 => the type of its first argument
          LN(0) => C0049067 => LN(0) is not defined
          SUBSTRING("a", 0, 1) => C0049041 => the first position is 1
          REPLICATE("ab", 2000000000) => C0049034 => at most 1,000,000 characters
          DATEADD("yy", 9000, GETDATE()) => C0049034 => outside the years 1 to 9999
          DATEDIFF("ms", (DT_DATE)0, GETDATE()) => C0049034 => count a larger unit
          """)
  void errorsLeaveNullAndCarryTheirNumber(String expression, String code, String words) {
    Evaluation.Result result = Evaluation.of(expression);
    assertThat(result.text()).isNull();
    assertThat(result.problem().code()).isEqualTo(Integer.parseUnsignedInt(code, 16));
    assertThat(result.problem().message() + " " + result.problem().fix()).contains(words);
  }

  @Test
  void aBranchFailsOnlyTheRowsThatTakeIt() {
    Schema schema = Evaluation.schema("unused:DT_I4", "x:DT_WSTR,5");
    Vector texts = Vector.of(schema.type(1), Arrays.asList("n/a", "4", null, "0", "oops", "2"));
    Expression expression =
        Expression.compile("x == \"n/a\" ? -1 : 8 / (DT_I4)x", Scope.of(schema));
    Problems problems = new Problems(6);

    Vector result =
        expression.evaluate(
            new Batch(List.of(Vector.allocate(DataType.I4, 6), texts), new long[6]), problems);

    assertThat(expression.columns()).containsExactly(1);
    assertThat(IntStream.range(0, 6).mapToObj(result::get))
        .containsExactly(-1L, 2L, null, null, null, 4L);
    assertThat(IntStream.range(0, 6).filter(row -> problems.get(row) != null))
        .containsExactly(3, 4);
    assertThat(problems.error(4).value()).isEqualTo("oops");
  }

  @Test
  void roundingPastAColumnsDigitsFailsOnlyWhereItsTypeIsTheResult() {
    Schema schema = Evaluation.schema("x:DT_NUMERIC,2,1");
    Vector values = Vector.of(schema.type(0), List.of(new BigDecimal("9.5")));
    Batch batch = new Batch(List.of(values), new long[1]);
    Problems problems = new Problems(1);

    Expression inner = Expression.compile("(DT_I4)ROUND(x, 0)", Scope.of(schema));
    assertThat(inner.evaluate(batch, problems).get(0)).isEqualTo(10L);
    Expression.compile("ROUND(x, 0)", Scope.of(schema)).evaluate(batch, problems);
    assertThat(problems.error(0).message()).isEqualTo("rounding 9.5 overflows DT_NUMERIC,2,1");
  }

  @Test
  void aTruncationLeavesTheShortenedValueToGoOn() {
    Evaluation.Result result = Evaluation.of("UPPER((DT_WSTR,3)\"elephant\")");
    assertThat(result.text()).isEqualTo("ELE");
    assertThat(result.problem().kind()).isEqualTo(Problem.Kind.TOO_LONG);
  }

  @Test
  void variablesNeedANamespaceOnlyWhenTwoShareAName() {
    Vector two = Vector.of(DataType.I4, List.of(2));
    Variables variables =
        Variables.of(Map.of("User::Rate", two, "User::Size", two, "$Package::Size", two));
    Scope scope = new Scope(Schema.of(), variables, null, Set.of());

    assertThat(Evaluation.of("@Rate * @[Rate] * @[$Package::Size]", scope).text()).isEqualTo("8");
    assertThatThrownBy(() -> Evaluation.of("@Size", scope))
        .hasMessageContaining("more than one variable");
    assertThatThrownBy(() -> Evaluation.of("@rate", scope))
        .hasMessageContaining("no variable 'rate'");
  }

  @Test
  void theLocaleRulesCastsAndCase() {
    Scope german = new Scope(Schema.of(), Variables.NONE, Locale.GERMANY, Set.of());
    Scope turkish = new Scope(Schema.of(), Variables.NONE, Locales.parse("tr-TR"), Set.of());

    assertThat(Evaluation.of("(DT_WSTR,9)((DT_R8)\"1.234,5\" * 3)", german).text())
        .isEqualTo("3703,5");
    assertThat(Evaluation.of("(DT_WSTR,10)(DT_DATE)\"3.4.2021\"", german).text())
        .isEqualTo("03.04.2021");
    assertThat(Evaluation.of("UPPER(\"i\")", turkish).text()).isEqualTo("\u0130");
  }

  @Test
  void longChainsWorkWithOrWithoutParentheses() {
    Schema schema = Evaluation.schema("x:DT_I4");
    Batch batch = new Batch(List.of(Vector.of(DataType.I4, List.of(499, 0, 500))), new long[3]);
    for (String open : List.of("", "(")) {
      String chain =
          IntStream.range(0, 500)
                  .mapToObj(i -> "x == " + i + " ? \"v" + i + "\" : " + open)
                  .collect(Collectors.joining())
              + "\"none\""
              + ")".repeat(500 * open.length());
      Vector result = Expression.compile(chain, Scope.of(schema)).evaluate(batch, new Problems(3));
      assertThat(IntStream.range(0, 3).mapToObj(result::get)).containsExactly("v499", "v0", "none");
    }
  }

  @ParameterizedTest
  @CsvSource({"(,)", "-,''", "ABS(,)", "(DT_I4),''", "'',+x", "x > 0 ? ,:0"})
  void nestingWorksUpToTheLimitAndIsRefusedPastIt(String before, String after) {
    Scope scope = Scope.of(Evaluation.schema("x:DT_I4"));
    Batch batch = new Batch(List.of(Vector.of(DataType.I4, List.of(1))), new long[1]);

    Expression deep = Expression.compile(before.repeat(990) + "x" + after.repeat(990), scope);

    assertThat(deep.evaluate(batch, new Problems(1)).get(0)).isIn(1L, 991L);
    assertThatThrownBy(
            () -> Expression.compile(before.repeat(9000) + "x" + after.repeat(9000), scope))
        .hasMessageContaining("more than 1,000 levels");
  }

  @Test
  void textThatWouldFillTheMemoryIsRefused() {
    String million = "REPLICATE(\"a\", 1000000)";
    assertThatThrownBy(() -> Evaluation.of("REPLACE(" + million + ", \"a\", " + million + ")"))
        .isInstanceOf(RowshException.class)
        .hasMessageContaining("32,000,000 characters");
  }
}
