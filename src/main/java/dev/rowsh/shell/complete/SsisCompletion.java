package dev.rowsh.shell.complete;

import dev.rowsh.data.TypeKind;
import dev.rowsh.expr.functions.Builtin;
import dev.rowsh.expr.functions.DatePart;
import dev.rowsh.expr.functions.Functions;
import dev.rowsh.expr.syntax.Lexer;
import dev.rowsh.shell.complete.Completion.Suggestion;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Completes inside an SSIS expression. */
final class SsisCompletion {
  private static final Pattern STRING_OR_NAME =
      Pattern.compile("\"(?:\\\\.|[^\"\\\\])*+(\"|\\\\?$)|@?\\[[^]]*+]?|@?[\\p{L}\\p{N}_]++|@");
  private static final Pattern BEFORE_DATE_PART =
      Pattern.compile("(?is).*\\bDATE(ADD|DIFF|PART)\\s*\\(\\s*");

  private SsisCompletion() {}

  static Completion of(String text, Supplier<List<Suggestion>> columns, Set<String> variables) {
    String last =
        STRING_OR_NAME
            .matcher(text)
            .results()
            .filter(match -> match.end() == text.length())
            .map(match -> match.group())
            .findFirst()
            .orElse("");
    int start = text.length() - last.length();
    if (last.startsWith("\"")) {
      Stream<String> parts =
          BEFORE_DATE_PART.matcher(text.substring(0, start)).matches()
              ? Stream.of(DatePart.values()).map(part -> part.names().get(0))
              : Stream.empty();
      return Completion.of(start + 1, last.substring(1), parts.map(Suggestion::of));
    }
    if (last.startsWith("@")) {
      String typed = last.replaceFirst("@\\[?", "");
      List<Suggestion> choices = new ArrayList<>();
      for (String name : variables) {
        // What is typed may leave out the namespace.
        choices.add(new Suggestion("@[" + name + "]", name, ""));
        choices.add(new Suggestion("@[" + name + "]", name.replaceFirst(".*::", ""), ""));
      }
      return Completion.of(start, typed, choices.stream());
    }
    if (last.startsWith("[")) {
      return Completion.of(
          start,
          last.substring(1),
          columns.get().stream().map(column -> column.inserting("[" + column.name() + "]")));
    }
    List<Suggestion> choices = new ArrayList<>(columns.get());
    choices.replaceAll(column -> column.inserting(Lexer.reference(column.name())));
    // With nothing typed, the columns are what is wanted; seventy more names would bury them.
    if (!last.isEmpty() || choices.isEmpty()) {
      for (Builtin function : Functions.all()) {
        String name = function.name();
        choices.add(
            new Suggestion(name + "(", name, function.signature().substring(name.length())));
      }
      Stream.of("TRUE", "FALSE", "NULL").map(Suggestion::of).forEach(choices::add);
      types().forEach(choices::add);
    }
    return Completion.of(start, last, choices.stream());
  }

  static Stream<Suggestion> types() {
    return Stream.of(TypeKind.values()).map(TypeKind::ssisName).map(Suggestion::of);
  }
}
