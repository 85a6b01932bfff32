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

/** One component of a data flow, as its translation sees it. */
final class Component {
  private final Element element;
  private final Kind kind;
  private final Overrides overrides;
  private final DataFlow flow;
  private final Set<String> outputIds;
  private final List<String> feeders;

  Component(Element element, Kind kind, Overrides overrides, DataFlow flow) {
    this.element = element;
    this.kind = kind;
    this.overrides = overrides;
    this.flow = flow;
    outputIds = element.all("output").stream().map(Element::id).collect(Collectors.toSet());
    feeders = element.all("input").stream().map(flow::feederOf).filter(Objects::nonNull).toList();
  }

  Element element() {
    return element;
  }

  Kind kind() {
    return kind;
  }

  Overrides overrides() {
    return overrides;
  }

  DataFlow flow() {
    return flow;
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
    return element.all("output").stream()
        .filter(output -> output.flag("isErrorOut"))
        .findFirst()
        .orElse(Element.MISSING);
  }

  /** The lineage ids of the columns that later components read. */
  Set<String> needed() {
    return readBy(flow.downstream(this).stream());
  }

  /** The lineage ids of the columns whose exact type decides a later result. */
  Set<String> computedOn() {
    Set<Kind> computing =
        EnumSet.of(Kind.DERIVED_COLUMN, Kind.CONDITIONAL_SPLIT, Kind.AGGREGATE, Kind.LOOKUP);
    List<Component> later = flow.downstream(this);
    boolean computes =
        later.stream()
            .anyMatch(
                other -> other.kind == Kind.DERIVED_COLUMN || other.kind == Kind.CONDITIONAL_SPLIT);
    // Past a sort, a union or a join, columns have other ids.
    return readBy(
        later.stream()
            .filter(
                other -> computing.contains(other.kind) || (computes && other.kind.isPassive())));
  }

  private static Set<String> readBy(Stream<Component> components) {
    Set<String> ids = new HashSet<>();
    components
        .flatMap(component -> component.element.tree())
        .forEach(
            part -> {
              if (part.tag().equals("inputColumn")) {
                ids.add(part.get("lineageId"));
              } else if (part.tag().equals("property") && part.name().equals("Expression")) {
                Lexer.tokenize(part.text()).stream()
                    .filter(token -> token.kind() == Token.Kind.LINEAGE)
                    .forEach(token -> ids.add(token.value()));
              }
            });
    return ids;
  }

  /** The column of the table or file that an input or output column is mapped to. */
  static Element external(Element side, Element column) {
    String id = column.get("externalMetadataColumnId");
    return side.all("externalMetadataColumn").stream()
        .filter(external -> external.id().equals(id))
        .findFirst()
        .orElse(Element.MISSING);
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
    String computed =
        Stream.of("OpenRowset", "TableOrViewName", "TableName")
            .map(overrides::code)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    if (computed == null && tableName().isBlank()) {
      throw new RowshException("it names no table");
    }
    return computed != null ? computed : Js.string(plainName(tableName()));
  }

  /** A table's or sheet's name without the quotes and brackets that it does not need. */
  static String plainName(String name) {
    return name.replaceAll("\\[([\\p{L}_][\\p{L}\\d_]*)]", "$1")
        .replaceFirst("^['`](.*)['`]$", "$1");
  }

  /** A step's options: its name, then these. */
  Map<String, String> options(Dispositions dispositions, boolean usesLocale) {
    Map<String, String> options = new LinkedHashMap<>(Map.of("name", Js.string(name())));
    if (usesLocale && !locale().equals(Locale.US)) {
      options.put("locale", Js.string(locale().toLanguageTag()));
    }
    options.putAll(dispositions.options());
    return options;
  }

  /** Declares the component's constant, as its one output. */
  void finish(Chain chain) {
    flow.publish(output(), chain.define(script(), name()));
  }
}
