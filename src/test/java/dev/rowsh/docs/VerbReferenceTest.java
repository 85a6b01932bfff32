package dev.rowsh.docs;

import dev.rowsh.js.Owner;
import dev.rowsh.js.Parameter;
import dev.rowsh.js.StepParameters;
import dev.rowsh.js.Verb;
import dev.rowsh.testing.Generated;
import dev.rowsh.verbs.Verbs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Holds docs/verbs.md equal to the verbs' declarations. */
class VerbReferenceTest {
  private static final String OPENING =
      """
      # Verb reference

      <!-- VerbReferenceTest generates this page from the verbs' declarations. -->

      Every function of the scripting API; `.help NAME` shows the same at the prompt. Each example runs in an
      empty folder, and shows what `rowsh -e CODE --format csv` prints. An option that is not listed is an error.
      """;

  @Test
  void thePageIsCurrent() throws IOException {
    StringBuilder page = new StringBuilder(OPENING);
    for (Owner owner : Owner.values()) {
      List<Verb> verbs =
          Verbs.api().verbs().stream().filter(verb -> verb.owner() == owner).toList();
      if (!verbs.isEmpty()) {
        page.append("\n## ").append(title(owner)).append('\n');
        verbs.forEach(verb -> describe(verb, page));
      }
    }
    Generated.assertCurrent(Path.of("docs", "verbs.md"), page.toString());
  }

  private static String title(Owner owner) {
    return switch (owner) {
      case GLOBAL -> "Globals";
      case STEP -> "Steps, on a flow or a transform";
      case FLOW -> "On a flow";
      case DATABASE -> "On a database";
      case TABLE -> "On a database table";
      case COMMAND -> "On a command";
      case WORKBOOK -> "On a workbook";
      case EXPRESSION, SSIS -> "On `ssis`";
    };
  }

  private static void describe(Verb verb, StringBuilder page) {
    page.append("\n### `")
        .append(verb.signature())
        .append("`\n\n")
        .append(verb.summary())
        .append("\n\n");
    verb.parameters()
        .forEach(parameter -> page.append(item("`" + parameter.name() + "`", parameter)));
    List<Parameter> shared =
        verb.options().stream()
            .filter(option -> StepParameters.ALL.contains(option.option()))
            .toList();
    verb.options().stream()
        .filter(option -> !shared.contains(option))
        .forEach(option -> page.append(item("Option `" + option.name() + "`", option)));
    if (!shared.isEmpty()) {
      page.append(
          shared.stream()
              .map(option -> "`" + option.name() + "`")
              .collect(
                  Collectors.joining(", ", "- [Step options](scripting.md#step-options): ", "\n")));
    }
    page.append(verb.parameters().isEmpty() && verb.options().isEmpty() ? "" : "\n")
        .append("```javascript\n");
    for (Verb.Example example : verb.examples()) {
      page.append(example.code().strip()).append('\n');
      example
          .output()
          .lines()
          .forEach(line -> page.append(("// " + line).stripTrailing()).append('\n'));
    }
    page.append("```\n");
  }

  private static String item(String label, Parameter parameter) {
    String choices =
        parameter.choices().stream()
            .map(choice -> "`'" + choice + "'`")
            .collect(Collectors.joining(", "));
    return "- "
        + label
        + (choices.isEmpty() ? "" : " (" + choices + ")")
        + ": "
        + parameter.help()
        + "\n";
  }
}
