package dev.rowsh.dtsx.control;

import dev.rowsh.data.TypeKind;
import dev.rowsh.dtsx.Context;
import dev.rowsh.dtsx.Element;
import dev.rowsh.dtsx.Expressions;
import dev.rowsh.dtsx.Helper;
import dev.rowsh.dtsx.Js;
import dev.rowsh.dtsx.Overrides;
import dev.rowsh.dtsx.PackageTypes;
import dev.rowsh.dtsx.Script;
import dev.rowsh.dtsx.Secrets;
import dev.rowsh.dtsx.Variable;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Pattern;

/** For Loop and Foreach Loop containers. */
final class Loops {
  private static final Pattern SEEKS_BACKSLASH =
      Pattern.compile("(?is).*(FINDSTRING|TOKEN).*\"\\\\\\\\\".*");

  private Loops() {}

  static void writeFor(Context context, Overrides overrides) {
    overrides.requireAllTaken();
    Element loop = context.owner();
    Expressions expressions = context.expressions();
    String start = loop.get("InitExpression");
    String step = loop.get("AssignExpression");
    String first = start.isBlank() ? "" : expressions.assignment(start);
    String test = expressions.value(loop.get("EvalExpression"));
    String next = step.isBlank() ? "" : expressions.assignment(step);
    write(context, "for (%s; %s; %s)".formatted(first, test, next), List.of());
  }

  static void writeForeach(Context context, Overrides overrides) {
    overrides.requireAllTaken();
    Element enumerator = context.owner().child("ForEachEnumerator");
    Element data = enumerator.child("ObjectData");
    Overrides own = new Overrides(enumerator, context);
    if (data.child("ForEachFileEnumeratorProperties").exists()) {
      writeFiles(context, data, own);
      return;
    }
    own.requireAllTaken();
    Script script = context.script();
    if (data.child("FEEADO").exists()) {
      String rows = context.read(data.child("FEEADO").get("VarName"));
      writeEach(
          context,
          "row of " + rows,
          (variable, index) -> variable.setConverted("Object.values(row)[" + index + "]", script));
    } else if (data.child("FEIEItems").exists()) {
      List<String> items =
          data.all("FEIEItem").stream()
              .map(item -> Js.array(item.all("FEIEItemValue").stream().map(Loops::item).toList()))
              .toList();
      writeEach(
          context,
          "row of " + Js.array(items),
          (variable, index) -> variable.set("row[" + index + "]", script));
    } else {
      throw new RowshException("only files, items and result sets can be enumerated");
    }
  }

  private static String item(Element value) {
    String text = value.get("Value");
    TypeKind kind = PackageTypes.ofVariant(value.number("Type", 8));
    return kind == TypeKind.BOOL
        ? String.valueOf(value.flag("Value"))
        : kind != TypeKind.WSTR && text.matches("-?(0|[1-9]\\d*)(\\.\\d+)?")
            ? text
            : Js.string(Secrets.strip(text));
  }

  private static void writeFiles(Context context, Element data, Overrides overrides) {
    Map<String, String> settings = new HashMap<>();
    data.tree("FEFEProperty").forEach(property -> settings.putAll(property.attributes()));
    String computed = overrides.code("Directory");
    String stored = settings.getOrDefault("Folder", "").replace('\\', '/');
    String folder =
        computed != null
            ? context.script().call(Helper.LOCAL_PATH, computed)
            : Js.call("param", Js.string(context.owner().name()), Js.string(stored));
    // A --set that points the loop's connection at one file makes the loop run for just that file.
    for (String setting :
        context.settingsThatFollow(
            context.owner().all("ForEachVariableMapping").stream()
                .map(mapping -> context.variable(mapping.get("VariableName")))
                .toList())) {
      folder = setting + " || " + folder;
    }
    String pattern =
        overrides.codeOr("FileSpec", Js.string(settings.getOrDefault("FileSpec", "*")));
    overrides.requireAllTaken();
    String name =
        switch (settings.getOrDefault("FileNameRetrievalType", "0")) {
          case "1" -> "file.name";
          case "2" -> "file.stem";
          default ->
              takesPathsApart(context.root().owner())
                  ? "file.path.replaceAll('/', '\\\\')"
                  : "file.path";
        };
    String recurse =
        settings.getOrDefault("Recurse", "0").matches("(?i)-?1|true") ? "{ recurse: true }" : "{}";
    String files = Js.call("files", folder, pattern, recurse);
    writeEach(
        context, "file of " + files, (variable, index) -> variable.set(name, context.script()));
  }

  /** Whether an expression looks for backslashes, and so needs paths as Windows writes them. */
  private static boolean takesPathsApart(Element root) {
    return root.tree()
        .map(part -> part.tag().equals("PropertyExpression") ? part.text() : part.get("Expression"))
        .anyMatch(SEEKS_BACKSLASH.asMatchPredicate());
  }

  /** Writes a for-of loop, which first sets each mapped variable from the value at its index. */
  private static void writeEach(
      Context context, String items, BiFunction<Variable, Integer, String> statement) {
    List<String> assignments = new ArrayList<>();
    for (Element mapping : context.owner().all("ForEachVariableMapping")) {
      Variable variable = context.variable(mapping.get("VariableName"));
      assignments.add(statement.apply(variable, mapping.number("ValueIndex", 0)));
    }
    write(context, "for (const " + items + ")", assignments);
  }

  private static void write(Context context, String head, List<String> assignments) {
    Script script = context.script();
    String body =
        script.capture(
            () -> {
              assignments.forEach(script::line);
              Precedence.writeChildren(context);
            });
    script.line(Js.block(head, body));
  }
}
