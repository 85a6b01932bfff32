package dev.rowsh.dtsx;

import dev.rowsh.message.JsLiteral;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Pieces of JavaScript. Methods that take text escape it; the others take code. */
public final class Js {
  /** A line break inside a template literal, which indenting must leave alone. */
  static final String FIXED_BREAK = "\r";

  private static final int WIDTH = 76;

  private Js() {}

  public static String string(String text) {
    char quote = text.contains("'") && !text.contains("\"") ? '"' : '\'';
    return quote + JsLiteral.escape(text, "\\" + quote, "") + quote;
  }

  /** Text that may run over several lines, such as SQL. */
  public static String lines(String text) {
    String plain = text.replace("\r\n", "\n");
    if (!plain.contains("\n")) {
      return string(plain);
    }
    String escaped = JsLiteral.escape(plain, "\\`", "\n\t").replace("${", "\\${");
    return "`" + escaped.replace("\n", FIXED_BREAK) + "`";
  }

  /** An SSIS expression, in a template where that keeps its backslashes as they were written. */
  public static String rule(String expression) {
    boolean fitsTemplate =
        !expression.contains("`")
            && !expression.contains("${")
            && !expression.endsWith("\\")
            && JsLiteral.escape(expression, "", "").equals(expression);
    boolean needsEscapes =
        expression.contains("\\") || (expression.contains("'") && expression.contains("\""));
    return fitsTemplate && needsEscapes ? "ssis`" + expression + "`" : string(expression);
  }

  /** An SSIS expression as an object that is not a string. */
  public static String template(String expression) {
    String rule = rule(expression);
    boolean isPlain =
        rule.equals("'" + expression + "'") && !expression.matches("(?s).*(`|\\$\\{).*");
    return rule.startsWith("ssis`") || isPlain ? "ssis`" + expression + "`" : "ssis(" + rule + ")";
  }

  /** Any text as line comments. */
  public static String comment(String text) {
    return text.lines()
        .map(line -> ("// " + JsLiteral.escape(line.replace("\t", "  "), "", "")).stripTrailing())
        .collect(Collectors.joining("\n"));
  }

  public static String member(String object, String name) {
    return object + (JsLiteral.isIdentifier(name) ? "." + name : "[" + string(name) + "]");
  }

  /** An object of code by name. */
  public static String object(Map<String, String> entries) {
    List<String> items =
        entries.entrySet().stream()
            .map(entry -> JsLiteral.key(entry.getKey()) + ": " + entry.getValue())
            .toList();
    String line = String.join(", ", items);
    return items.isEmpty()
        ? "{}"
        : fits(line) ? "{ " + line + " }" : "{\n" + indent(fill(items)) + ",\n}";
  }

  /** An object of texts by name. */
  public static String texts(Map<String, ?> entries) {
    Map<String, String> code = new LinkedHashMap<>();
    entries.forEach((name, value) -> code.put(name, string(value.toString())));
    return object(code);
  }

  public static List<String> strings(Collection<String> texts) {
    return texts.stream().map(Js::string).toList();
  }

  public static String array(List<String> items) {
    String line = String.join(", ", items);
    return fits(line) ? "[" + line + "]" : "[\n" + indent(fill(items)) + ",\n]";
  }

  /** A call, less any arguments that are empty objects. */
  public static String call(String function, String... arguments) {
    return call(function, List.of(arguments));
  }

  public static String call(String function, List<String> arguments) {
    List<String> given = arguments.stream().filter(argument -> !argument.equals("{}")).toList();
    String line = String.join(", ", given);
    boolean isList =
        given.size() > 2
            && given.stream().allMatch(Js::fits)
            && !fits(line)
            && !line.contains("{ ");
    return function + "(" + (isList ? "\n" + indent(fill(given)) + ",\n" : line) + ")";
  }

  public static String block(String head, String body) {
    return head + " {\n" + (body.isBlank() ? "" : indent(body.strip()) + "\n") + "}";
  }

  public static String indent(String code) {
    return "  " + code.replaceAll("\n(?!\n)", "\n  ");
  }

  /** Short items share lines; if any is long, each has its own. */
  private static String fill(List<String> items) {
    boolean shares =
        items.stream().allMatch(item -> item.length() <= WIDTH * 2 / 3 || item.contains("\n"));
    List<String> lines = new ArrayList<>();
    for (String item : items) {
      int last = lines.size() - 1;
      if (shares && last >= 0 && fits(lines.get(last) + item)) {
        lines.set(last, lines.get(last) + ", " + item);
      } else {
        lines.add(item);
      }
    }
    return String.join(",\n", lines);
  }

  private static boolean fits(String code) {
    return code.length() <= WIDTH && !code.contains("\n") && !code.contains(FIXED_BREAK);
  }
}
