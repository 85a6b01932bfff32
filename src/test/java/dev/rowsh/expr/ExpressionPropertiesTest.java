package dev.rowsh.expr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Column;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Schema;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.RandomValues;
import dev.rowsh.expr.functions.Builtin;
import dev.rowsh.expr.functions.DatePart;
import dev.rowsh.expr.functions.Functions;
import dev.rowsh.expr.syntax.Lexer;
import dev.rowsh.message.RowshException;
import dev.rowsh.testing.Table;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import org.jspecify.annotations.Nullable;

class ExpressionPropertiesTest {
  private static final int ROWS = 12;
  private static final List<String> OPERATORS =
      List.of("+ - * / % & | ^ == != < > <= >= && ||".split(" "));
  private static final List<String> LITERALS =
      List.of(
          "0",
          "1",
          "2",
          "-3",
          "2.50",
          "1.5L",
          "7UL",
          "\"\"",
          "\"a\"",
          "\",\"",
          "\"dd\"",
          "\"mm\"",
          "TRUE",
          "NULL(DT_I4)");
  private static final Schema SCHEMA =
      new Schema(
          IntStream.range(0, Table.TYPES.size())
              .mapToObj(i -> new Column("c" + i, Table.TYPES.get(i)))
              .toList());

  /** Builds expressions from the parts that have compiled so far, so that they grow deep. */
  @Property(seed = "1", tries = 25)
  void aBatchGivesWhatItsRowsGiveOneByOne(@ForAll long seed) {
    Random random = new Random(seed);
    Batch batch =
        new Batch(
            Table.TYPES.stream().map(type -> RandomValues.of(type, ROWS, random)).toList(),
            new long[ROWS]);
    List<String> parts = new ArrayList<>(SCHEMA.names());
    parts.addAll(LITERALS);
    while (parts.size() < 250) {
      String text = combine(parts, random);
      Expression expression = compileOrLocate(text);
      if (expression != null) {
        parts.add("(" + text + ")");
        assertRowsAgree(text, expression, batch);
      }
    }
  }

  @Property(seed = "2", tries = 3000)
  void anyTextGivesAResultOrALocatedError(@ForAll("nearExpressions") String text) {
    Expression expression = compileOrLocate(text);
    if (expression != null) {
      List<Vector> columns =
          Table.TYPES.stream().map(type -> RandomValues.of(type, 1, new Random(1))).toList();
      assertThat(expression.evaluate(new Batch(columns, new long[1]), new Problems(1)).size())
          .isOne();
    }
    assertThat(Lexer.tokenize(text))
        .allMatch(token -> token.start() <= token.end() && token.end() <= text.length());
  }

  @Property(seed = "3", tries = 40)
  void decimalArithmeticIsExact(@ForAll long seed) {
    Random random = new Random(seed);
    Schema schema = Evaluation.schema("a:DT_NUMERIC,19,2", "b:DT_NUMERIC,12,5");
    Batch batch =
        new Batch(
            List.of(
                RandomValues.of(schema.type(0), 50, random),
                RandomValues.of(schema.type(1), 50, random)),
            new long[50]);
    for (String operator : List.of("+", "-", "*", "/")) {
      Vector result =
          Expression.compile("a " + operator + " b", Scope.of(schema))
              .evaluate(batch, new Problems(50));
      for (int row = 0; row < 50; row++) {
        if (batch.column(0).get(row) instanceof BigDecimal a
            && batch.column(1).get(row) instanceof BigDecimal b
            && b.signum() != 0) {
          assertThat((BigDecimal) result.get(row))
              .isEqualByComparingTo(
                  switch (operator) {
                    case "+" -> a.add(b);
                    case "-" -> a.subtract(b);
                    case "*" -> a.multiply(b);
                    default -> a.divide(b, result.type().scale(), RoundingMode.DOWN);
                  });
        }
      }
    }
  }

  @Provide
  Arbitrary<String> nearExpressions() {
    List<String> pieces = new ArrayList<>(OPERATORS);
    pieces.addAll(LITERALS);
    pieces.addAll(
        List.of(
            "( ) ( ) , ? : ! ~ . = [ ] @ # { ' \" \\ \\x \n 1e 0x c3 c17 NULL DT_WSTR (DT_I4) LEN( LEFT( AND"
                .split(" ")));
    return Arbitraries.frequencyOf(
            Tuple.of(9, Arbitraries.of(pieces)), Tuple.of(1, Arbitraries.strings().ofMaxLength(3)))
        .list()
        .ofMaxSize(8)
        .map(chosen -> String.join("", chosen));
  }

  private static String combine(List<String> parts, Random random) {
    Builtin function =
        pick(
            Functions.all().stream().filter(other -> !other.parameters().isEmpty()).toList(),
            random);
    return switch (random.nextInt(12)) {
      case 0 -> "(" + pick(Table.TYPES, random) + ")" + pick(parts, random);
      case 1 -> pick(List.of("-", "!", "~"), random) + pick(parts, random);
      case 2, 3 ->
          "ISNULL("
              + pick(parts, random)
              + ") ? "
              + pick(parts, random)
              + " : "
              + pick(parts, random);
      case 4, 5, 6 ->
          pick(parts, random) + " " + pick(OPERATORS, random) + " " + pick(parts, random);
      default ->
          function.parameters().stream()
              .map(
                  parameter ->
                      parameter.accepts() == Builtin.Accepts.DATE_PART
                          ? '"' + pick(List.of(DatePart.values()), random).name() + '"'
                          : pick(parts, random))
              .collect(Collectors.joining(", ", function.name() + "(", ")"));
    };
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static @Nullable Expression compileOrLocate(String text) {
    try {
      return Expression.compile(text, Scope.of(SCHEMA));
    } catch (RowshException e) {
      assertThat(e.kind()).isEqualTo(RowshException.Kind.COMPILE);
      assertThat(e.getMessage()).as(text).endsWith("^").hasLineCount(3);
      return null;
    }
  }

  private static void assertRowsAgree(String text, Expression expression, Batch batch) {
    Problems problems = new Problems(ROWS);
    Vector together = expression.evaluate(batch, problems);
    assertThat(together.type()).as(text).isEqualTo(expression.type());
    for (int row = 0; row < ROWS; row++) {
      Problems own = new Problems(1);
      Vector alone = expression.evaluate(batch.take(new int[] {row}, 1), own);
      assertThat(together.get(row)).as(text).isEqualTo(alone.get(0));
      assertThat(problems.get(row)).as(text).isEqualTo(own.get(0));
      if (!alone.isNull(0)) {
        assertThat(ValueText.of(alone, 0).length())
            .as(text)
            .isLessThanOrEqualTo(ValueText.longest(alone.type()));
      }
    }
  }
}
