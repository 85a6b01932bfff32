package dev.rowsh.dtsx.dataflow;

import dev.rowsh.dtsx.ConnectionManager;
import dev.rowsh.dtsx.Context;
import dev.rowsh.dtsx.Element;
import dev.rowsh.dtsx.Js;
import dev.rowsh.dtsx.Overrides;
import dev.rowsh.dtsx.PackageTypes;
import dev.rowsh.dtsx.Script;
import dev.rowsh.expr.syntax.Lexer;
import dev.rowsh.expr.syntax.Token;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One component of a data flow, as its translation sees it.
 *
 * @param feeders the ids of the outputs that its inputs are joined to
 */
record Component(
    Element element,
    Kind kind,
    Overrides overrides,
    DataFlow flow,
    Set<String> outputIds,
    List<String> feeders) {
  static Component of(Element element, Overrides overrides, DataFlow flow) {
    return new Component(
        element,
        Kind.of(element),
        overrides.ofComponent(element.name()),
        flow,
        element.all("output").stream().map(Element::id).collect(Collectors.toSet()),
        element.all("input").stream().map(flow::feederOf).filter(Objects::nonNull).toList());
  }

  Context context() {
    return flow.context();
  }

  Script script() {
    return context().script();
  }

  String name() {
    return element.name();
  }

  String title() {
    return kind.title() + " " + JsLiteral.quote(name());
  }

  Locale locale() {
    return PackageTypes.locale(element, context().locale());
  }

  boolean feeds(Component other) {
    return other.feeders.stream().anyMatch(outputIds::contains);
  }

  ConnectionManager connection() {
    Element use = element.child("connections").child("connection");
    return context().connection(use.get("connectionManagerID"), use.get("connectionManagerRefId"));
  }

  /** The inputs that a path leads to. */
  List<Element> inputs() {
    return element.all("input").stream().filter(input -> flow.feederOf(input) != null).toList();
  }

  Element input() {
    if (inputs().isEmpty()) {
      throw new RowshException("no path leads to it");
    }
    return inputs().get(0);
  }

  List<Element> inputColumns() {
    return input().all("inputColumn");
  }

  Chain arriving() {
    return arriving(input());
  }

  Chain arriving(Element input) {
    Chain chain = flow.arriving(input);
    if (chain == null) {
      throw new RowshException("the path that leads to it gives no rows");
    }
    return chain;
  }

  /** The outputs but for the error output. */
  List<Element> outputs() {
    return element.all("output").stream().filter(output -> !output.flag("isErrorOut")).toList();
  }

  Element output() {
    return outputs().isEmpty() ? Element.MISSING : outputs().get(0);
  }

  List<Element> outputColumns() {
    return output().all("outputColumn");
  }

  Element errorOutput() {
    return Element.find(element.all("output"), output -> output.flag("isErrorOut"));
  }

  /** The lineage ids of the columns that later components read. */
  Set<String> needed() {
    return readBy(flow.downstream(this).stream());
  }

  /** The lineage ids of the columns whose exact type decides a later result. */
  Set<String> computedOn() {

    List<Component> later = flow.downstream(this);
    Set<Kind> withRules =
        EnumSet.of(
            Kind.DERIVED_COLUMN, Kind.CONDITIONAL_SPLIT, Kind.CHANGING_DIMENSION, Kind.UNPIVOT);
    boolean computes = later.stream().map(Component::kind).anyMatch(withRules::contains);
    Set<Kind> computing =
        EnumSet.of(
            Kind.DERIVED_COLUMN,
            Kind.CONDITIONAL_SPLIT,
            Kind.AGGREGATE,
            Kind.LOOKUP,
            Kind.PIVOT,
            Kind.CACHE);
    // Past a sort, a union or a join, columns have other ids.
    return readBy(
        later.stream()
            .filter(
                other -> computing.contains(other.kind) || (computes && other.kind.isPassive())));
  }

  private static Set<String> readBy(Stream<Component> components) {
    Set<String> ids = new HashSet<>();
    for (Element part : components.flatMap(component -> component.element.tree()).toList()) {
      if (part.tag().equals("inputColumn")) {
        ids.add(part.lineageId());
      } else if (part.tag().equals("property") && part.name().equals("Expression")) {
        ids.addAll(Lexer.values(part.text(), Token.Kind.LINEAGE));
      }
    }
    return ids;
  }

  /** The column of the table or file that an input or output column is mapped to. */
  static Element external(Element side, Element column) {
    String id = column.get("externalMetadataColumnId");
    return Element.find(side.all("externalMetadataColumn"), external -> external.id().equals(id));
  }

  /** The table that it reads or loads, as it was when the package was saved. */
  String tableName() {
    return tableName(element);
  }

  static String tableName(Element component) {
    return component.first("OpenRowset", "TableOrViewName", "BulkInsertTableName", "TableName");
  }

  /** The code for the name of its table, which may come from a variable or an expression. */
  String tableCode() {
    int mode = element.number("AccessMode", 0);
    String variable = element.get("OpenRowsetVariable");
    if ((mode == 1 || mode == 4) && !variable.isEmpty()) {
      return context().read(variable);
    }
    for (String property : List.of("OpenRowset", "TableOrViewName", "TableName")) {
      String computed = overrides.code(property);
      if (computed != null) {
        return computed;
      }
    }
    if (tableName().isBlank()) {
      throw new RowshException("it names no table");
    }
    return Js.string(plainName(tableName()));
  }

  /** A table's or sheet's name without the quotes and brackets that it does not need. */
  /** Casts use en-US anyway, but unless told so they refuse a sheet's text such as 1,200. */
  boolean statesLocale() {
    return !locale().equals(Locale.US) || flow.readsSheet();
  }

  static String plainName(String name) {
    return name.replaceAll("\\[([\\p{L}_][\\p{L}\\d_]*)]", "$1")
        .replaceFirst("^['`](.*)['`]$", "$1");
  }

  /** A step's options: its name, then these. */
  Map<String, String> options(Dispositions dispositions, boolean usesLocale) {
    Map<String, String> options = new LinkedHashMap<>(Map.of("name", Js.string(name())));
    if (usesLocale && statesLocale()) {
      options.put("locale", Js.string(locale().toLanguageTag()));
    }
    options.putAll(dispositions.options());
    return options;
  }

  /** Declares the component's constant, as its one output. */
  void finish(Chain chain) {
    publish(output(), chain.define(script(), name()));
  }

  /** Makes a flow the rows of one of its outputs. */
  void publish(Element output, Chain chain) {
    flow.publish(output, chain);
  }

  /** Its outputs that a path leaves, the error output too. */
  List<Element> attachedOutputs() {
    return element.all("output").stream().filter(flow::isAttached).toList();
  }

  boolean hasErrorPath() {
    return flow.isAttached(errorOutput());
  }
}
