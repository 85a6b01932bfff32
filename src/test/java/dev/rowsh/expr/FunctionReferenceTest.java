package dev.rowsh.expr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.expr.functions.Builtin;
import dev.rowsh.expr.functions.DatePart;
import dev.rowsh.expr.functions.Functions;
import dev.rowsh.testing.Generated;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Holds the function table's examples true, and docs/functions.md equal to the table. */
class FunctionReferenceTest {
  private static final Path PAGE = Path.of("docs", "functions.md");
  private static final String OPENING =
      """
      # Expression functions

      <!-- FunctionReferenceTest generates this page from the function table. -->

      The functions of [SSIS expressions](expressions.md). Their names ignore case. A NULL argument gives
      NULL, except where the description says otherwise.
      """;

  @Test
  void everyFunctionHasExamplesThatHold() {
    for (Builtin function : Functions.all()) {
      assertThat(function.examples()).as(function.name()).isNotEmpty();
      for (Builtin.Example example : function.examples()) {
        Evaluation.Result result = Evaluation.of(example.expression());
        assertThat(result.problem()).as(example.expression()).isNull();
        assertThat(result.text()).as(example.expression()).isEqualTo(example.result());
      }
    }
  }

  @Test
  void thePageIsCurrent() throws IOException {
    Generated.assertCurrent(PAGE, page());
  }

  private static String page() {
    StringBuilder page = new StringBuilder(OPENING);
    for (Functions.Group group : Functions.groups()) {
      page.append("\n## ")
          .append(group.title())
          .append("\n\n| Call | Does | Type | Examples |\n|---|---|---|---|\n");
      for (Builtin function : group.functions()) {
        String examples =
            function.examples().stream()
                .map(
                    example ->
                        code(example.expression())
                            + " is "
                            + (example.result() == null ? "NULL" : code(example.result())))
                .collect(Collectors.joining("<br>"));
        page.append(
            row(code(function.signature()), function.summary(), function.returns(), examples));
      }
    }
    page.append(
        "\n## Date parts\n\nA part is written in double quotes, in any case.\n\n| Part | Short forms |\n|---|---|\n");
    for (DatePart part : DatePart.values()) {
      List<String> names = part.names().stream().map(FunctionReferenceTest::code).toList();
      page.append(row(names.get(0), String.join(", ", names.subList(1, names.size()))));
    }
    return page.toString();
  }

  private static String row(String... cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }

  private static String code(String text) {
    return "`" + text + "`";
  }
}
