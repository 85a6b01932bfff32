package dev.rowsh.shell;

import dev.rowsh.data.Schema;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.convert.AmbiguousNumbers;
import dev.rowsh.expr.Expression;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.js.SsisText;
import dev.rowsh.message.RowshException;
import dev.rowsh.steps.Computation;
import dev.rowsh.steps.Derive;
import dev.rowsh.steps.Project;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Shows an SSIS expression's value and type, or its values beside the columns of the last flow that
 * it uses.
 */
final class ExpressionPreview {
  private static final String RESULT = "result";

  private ExpressionPreview() {}

  static void show(String text, Evaluator evaluator, Printer printer) {
    if (text.isEmpty()) {
      throw new RowshException("an SSIS expression must follow the =", "try = UPPER(\"a\")");
    }
    Flow flow = evaluator.lastFlow();
    Function<Schema, Expression> compile =
        schema ->
            new SsisText(text, List.of())
                .compile(
                    evaluator.engine(),
                    schema,
                    flow != null ? flow : AmbiguousNumbers.Sources.NONE,
                    null,
                    Set.of());
    Expression constant;
    try {
      // Tried first because it needs no file to be read.
      constant = compile.apply(Schema.of());
    } catch (RowshException e) {
      if (flow == null) {
        throw e;
      }
      printer.table(beside(flow, compile));
      return;
    }
    printer.value(ValueText.of(SsisText.valueOf(constant), 0), constant.type());
  }

  private static Flow beside(Flow flow, Function<Schema, Expression> compile) {
    List<String> names = flow.schema().names();
    Flow used =
        Project.select(
            flow,
            compile.apply(flow.schema()).columns().stream().distinct().map(names::get).toList());
    String name = RESULT;
    while (used.schema().find(name) >= 0) {
      name += "_";
    }
    return new Derive(
        used,
        List.of(Computation.of(used.schema(), name, compile.apply(used.schema()))),
        StepOptions.named("expression"));
  }
}
