package dev.rowsh.dtsx.dataflow;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.convert.ConversionOptions;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.dtsx.Element;
import dev.rowsh.dtsx.Js;
import dev.rowsh.dtsx.PackageTypes;
import dev.rowsh.dtsx.Script;
import dev.rowsh.dtsx.Variable;
import dev.rowsh.expr.syntax.Lexer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The components that work on one row at a time. */
final class RowTransforms {
  private RowTransforms() {}

  static void derive(Component component) {
    List<Element> replaced =
        component.inputColumns().stream()
            .filter(column -> !column.first("Expression", "FriendlyExpression").isBlank())
            .toList();
    List<Element> columns =
        Stream.concat(replaced.stream(), component.outputColumns().stream()).toList();
    Chain entering = entering(component, columns);
    Chain chain = entering.copy();
    Set<String> needed = new HashSet<>(component.needed());
    Map<String, String> rules = new LinkedHashMap<>();
    Map<String, Element> holders = new LinkedHashMap<>();
    for (Element column : columns) {
      String id = column.lineageId();
      boolean replaces = replaced.contains(column);
      Element origin = replaces ? component.flow().origin(id) : column;
      DataType stored = PackageTypes.of(origin);
      String text = component.context().expressions().ofColumns(column, entering::name);
      DataType computed =
          component.context().expressions().typeOf(text, entering.schema(), component.locale());
      boolean fits = holds(stored, computed, text);
      String name = replaces ? entering.name(id) : chain.add(column, stored, needed);
      needed.add(id);
      chain.put(id, name, fits ? computed : stored);
      rules.put(name, fits ? text : cast(component, text, computed, stored, entering));
      holders.put(name, column);
    }
    Dispositions dispositions = new Dispositions(holders);
    if (!rules.isEmpty()) {
      boolean usesLocale = dependOnLocale(rules);
      rules.replaceAll((name, rule) -> Js.rule(rule));
      chain.then(
          "derive", Js.object(rules), Js.object(component.options(dispositions, usesLocale)));
    }
    ErrorPath.finish(component, entering, chain, dispositions.redirects());
  }

  private static boolean dependOnLocale(Map<String, String> rules) {
    return rules.values().stream()
        .anyMatch(rule -> rule.matches("(?is).*(DT_|[<>]|UPPER|LOWER).*"));
  }

  /** Whether the stored type holds every result. A variable's text may have any length. */
  private static boolean holds(DataType stored, DataType computed, String text) {
    if (stored.kind() != TypeKind.WSTR || computed.kind() != TypeKind.WSTR) {
      return stored.equals(computed);
    }
    return stored.length() >= computed.length() || (stored.length() == 0 && text.contains("@"));
  }

  private static String cast(
      Component component, String text, DataType computed, DataType stored, Chain entering) {
    boolean changesPage =
        computed.codePage() != 0
            && stored.codePage() != 0
            && computed.codePage() != stored.codePage();
    String cast =
        "("
            + stored
            + ")"
            + (changesPage ? "(DT_NTEXT)" : "")
            + (Lexer.tokenize(text).size() == 2 ? text : "(" + text + ")");
    component.context().expressions().typeOf(cast, entering.schema(), component.locale());
    return cast;
  }

  private static Chain entering(Component component, List<Element> holders) {
    Chain chain = component.arriving();
    return Dispositions.redirects(holders.stream()) ? chain.stopOnErrors() : chain;
  }

  static void convert(Component component) {
    Chain entering = entering(component, component.outputColumns());
    Chain chain = entering.copy();
    Set<String> needed = new HashSet<>(component.needed());
    Map<String, List<String>> targets = new LinkedHashMap<>();
    Map<String, Element> holders = new LinkedHashMap<>();
    boolean onlyText = true;
    for (Element column : component.outputColumns()) {
      Chain.Field source = entering.field(column.columnId("SourceInputColumnLineageID"));
      DataType type = PackageTypes.parsed(column);
      Conversions.exact(source.type(), type, new ConversionOptions(null, null, false, true));
      String name = chain.add(column, type, needed);
      needed.add(column.lineageId());
      String typeName = Js.string(type.toString());
      String aliased = "{ type: " + typeName + ", as: " + Js.string(name) + " }";
      targets
          .computeIfAbsent(source.name(), key -> new ArrayList<>())
          .add(name.equals(source.name()) ? typeName : aliased);
      holders.put(name, column);
      onlyText &= type.isText() && source.type().isText();
    }
    Map<String, String> code = new LinkedHashMap<>();
    targets.forEach(
        (name, list) -> code.put(name, list.size() == 1 ? list.get(0) : Js.array(list)));
    Dispositions dispositions = new Dispositions(holders);
    Map<String, String> options = component.options(dispositions, !onlyText);
    if (!onlyText) {
      options.put("cast", "true");
    }
    if (!code.isEmpty()) {
      chain.then("convert", Js.object(code), Js.object(options));
    }
    ErrorPath.finish(component, entering, chain, dispositions.redirects());
  }

  static void copy(Component component) {
    Chain chain = component.arriving();
    Map<String, String> copies = new LinkedHashMap<>();
    for (Element column : component.outputColumns()) {
      Chain.Field source = chain.field(column.columnId("copyColumnId"));
      // A bare DT_STR column gives DT_WSTR.
      DataType type =
          source.type().kind() == TypeKind.STR
              ? DataType.wstr(source.type().length())
              : source.type();
      copies.put(chain.add(column, type, chain.fields().keySet()), Lexer.reference(source.name()));
    }
    component.finish(copies.isEmpty() ? chain : chain.then("derive", Js.texts(copies)));
  }

  static void split(Component component) {
    Script script = component.script();
    List<Element> cases =
        component.outputs().stream()
            .filter(output -> !output.flag("IsDefaultOut"))
            .sorted(Comparator.comparingInt(output -> output.number("EvaluationOrder", 0)))
            .toList();
    Chain chain = entering(component, cases);
    Map<String, String> rules = new LinkedHashMap<>();
    Map<String, Element> holders = new LinkedHashMap<>();
    for (Element output : cases) {
      String text = component.context().expressions().ofColumns(output, chain::name);
      component.context().expressions().typeOf(text, chain.schema(), component.locale());
      String name = script.name(output.name());
      rules.put(name, Js.rule(text));
      holders.put(name, output);
    }
    Dispositions dispositions = new Dispositions(holders);
    if (cases.isEmpty()) {
      component.finish(chain);
      return;
    }
    if (component.attachedOutputs().size() > 1) {
      chain.cache();
    }
    Map<String, String> options = component.options(dispositions, dependOnLocale(rules));
    chain.then("split", Js.object(rules), Js.object(options));
    String branches = chain.define(script, component.name()).code();
    component.outputs().stream()
        .filter(output -> output.flag("IsDefaultOut"))
        .forEach(output -> holders.put("rest", output));
    holders.forEach(
        (name, output) -> {
          Chain branch = chain.withHead(branches + "." + name).mayFail();
          component.publish(output, dispositions.redirects() ? branch.clear("dropErrors") : branch);
        });
    if (component.hasErrorPath()) {
      Chain failed = chain.withHead(branches + ".rest").mayFail();
      ErrorPath.publish(
          component,
          (dispositions.redirects() ? failed : failed.stopOnErrors()).clear("errors"),
          chain);
    }
  }

  static void multicast(Component component) {
    Chain chain = component.arriving();
    if (component.outputs().stream().filter(component.flow()::isAttached).count() > 1) {
      chain.cache();
    }
    chain.define(component.script(), component.name());
    component.outputs().forEach(output -> component.publish(output, chain));
  }

  static void count(Component component) {
    Variable variable = component.context().variable(component.element().get("VariableName"));
    Chain chain = component.arriving().cache();
    component.finish(chain);
    component.flow().atEnd(variable.set(chain.code() + ".count()", component.script()));
  }
}
