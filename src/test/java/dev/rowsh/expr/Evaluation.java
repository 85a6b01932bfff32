package dev.rowsh.expr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Column;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Schema;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.TypeNames;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compiles and evaluates expressions for tests. */
final class Evaluation {
  private Evaluation() {}

  /** The one value of an expression and its problem, if any. */
  record Result(Vector value, @Nullable Problem problem) {
    @Nullable String text() {
      return ValueText.of(value, 0);
    }
  }

  static Result of(String expression) {
    return of(expression, Scope.of(Schema.of()));
  }

  static Result of(String expression, Scope scope) {
    Problems problems = new Problems(1);
    Expression compiled = Expression.compile(expression, scope);
    Vector value = compiled.evaluate(new Batch(List.of(), new long[1]), problems);
    assertThat(value.type()).isEqualTo(compiled.type());
    return new Result(value, problems.get(0));
  }

  /** A schema from pairs such as {@code Name:DT_WSTR,10}. */
  static Schema schema(String... columns) {
    return new Schema(
        Arrays.stream(columns)
            .map(column -> column.split(":", -1))
            .map(pair -> new Column(pair[0], TypeNames.parse(pair[1])))
            .toList());
  }
}
