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
    write(
        context,
        "for ("
            + (start.isBlank() ? "" : expressions.assignment(start))
            + "; "
            + expressions.value(loop.get("EvalExpression"))
            + "; "
            + (step.isBlank() ? "" : expressions.assignment(step))
            + ")",
        List.of());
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
    if (data.child("FEEADO").exists()) {
      write(
          context,
          "for (const row of " + context.read(data.child("FEEADO").get("VarName")) + ")",
          mappings(
              context,
              (variable, index) ->
                  variable.setConverted("Object.values(row)[" + index + "]", context.script())));
    } else if (data.child("FEIEItems").exists()) {
      List<String> items =
          data.all("FEIEItem").stream()
              .map(item -> Js.array(item.all("FEIEItemValue").stream().map(Loops::item).toList()))
              .toList();
      write(
          context,
          "for (const row of " + Js.array(items) + ")",
          mappings(
              context, (variable, index) -> variable.set("row[" + index + "]", context.script())));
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
    String folder =
        computed != null
            ? context.script().call(Helper.LOCAL_PATH, computed)
            : Js.call(
                "param",
                Js.string(context.owner().name()),
                Js.string(settings.getOrDefault("Folder", "").replace('\\', '/')));
    // Pointing the loop's connection at one file must not load that file once for each in the
    // folder.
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
    write(
        context,
        "for (const file of " + Js.call("files", folder, pattern, recurse) + ")",
        mappings(context, (variable, index) -> variable.set(name, context.script())));
  }

  /** Whether an expression looks for backslashes, and so needs paths as Windows writes them. */
  private static boolean takesPathsApart(Element root) {
    return root.tree()
        .anyMatch(
            element ->
                SEEKS_BACKSLASH
                    .matcher(
                        element.tag().equals("PropertyExpression")
                            ? element.text()
                            : element.get("Expression"))
                    .matches());
  }

  private static List<String> mappings(
      Context context, BiFunction<Variable, Integer, String> statement) {
    return context.owner().all("ForEachVariableMapping").stream()
        .map(
            mapping ->
                statement.apply(
                    context.variable(mapping.get("VariableName")), mapping.number("ValueIndex", 0)))
        .toList();
  }

  private static void write(Context context, String head, List<String> assignments) {
    Script script = context.script();
    script.line(
        Js.block(
            head,
            script.capture(
                () -> {
                  assignments.forEach(script::line);
                  Precedence.writeChildren(context);
                })));
  }
}
