package dev.rowsh.dtsx.dataflow;

import dev.rowsh.data.DataType;
import dev.rowsh.dtsx.Element;
import dev.rowsh.dtsx.Js;
import dev.rowsh.dtsx.PackageTypes;
import dev.rowsh.message.RowshException;
import dev.rowsh.syntax.SqlTokens;
import dev.rowsh.syntax.SqlWrites;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** OLE DB, ADO NET and ODBC sources. */
final class DatabaseSource {
  private static final Pattern PARAMETER = Pattern.compile("\"([^\"]*)\",(\\{[^}]+})");

  private DatabaseSource() {}

  static void translate(Component component) {
    Element source = component.element();
    String database = component.connection().database();
    List<String> query = query(component);
    String written =
        query.isEmpty() ? null : SqlWrites.table(source.get("SqlCommand"), SqlTokens.Syntax.TSQL);
    if (written != null) {
      throw new RowshException(
          "its query also changes " + written + ", which needs a db.exec of its own");
    }
    Chain chain =
        new Chain(
            query.isEmpty()
                ? Js.call(database + ".table", component.tableCode())
                : Js.call(database + ".query", query));
    String read = query.isEmpty() ? component.tableName() : source.get("SqlCommand");
    if (component.flow().mayChange(read)) {
      chain.cache();
    }
    if (query.isEmpty() || !query.get(0).matches("(?is)['\"`]\\s*SELECT[^*]*")) {
      chain.withOtherColumns();
    }
    adopt(component, chain.mayFail(), Set.of());
  }

  /** The code for the SQL and its parameters; empty if the source reads a table. */
  static List<String> query(Component component) {
    Element source = component.element();
    int mode = source.number("AccessMode", 2);
    String computed = component.overrides().code("SqlCommand");
    if (component.kind() == Kind.ODBC_SOURCE ? mode == 0 : mode < 2) {
      return List.of();
    }
    List<String> arguments = new ArrayList<>();
    arguments.add(
        mode == 3
            ? component.context().read(source.get("SqlCommandVariable"))
            : computed != null
                ? computed
                : component.script().secrets().sql(source.get("SqlCommand")));
    boolean hasParameters = mode == 3 || computed != null || source.get("SqlCommand").contains("?");
    Matcher parameter = PARAMETER.matcher(hasParameters ? source.get("ParameterMapping") : "");
    while (parameter.find()) {
      if (parameter.group(1).matches(".*:(Output|InputOutput)")) {
        throw new RowshException("its query has an output parameter");
      }
      arguments.add(
          component.context().variableWithId(parameter.group(2)).read(component.script()));
    }
    return arguments;
  }

  /**
   * Gives a source's columns the names and types of its output, and publishes it.
   *
   * @param typed the lineage ids of the columns that are already read as their external type
   */
  static void adopt(Component component, Chain chain, Set<String> typed) {
    Element output = component.output();
    Map<String, String> names = new LinkedHashMap<>();
    Map<String, DataType> casts = new LinkedHashMap<>();
    Map<String, Element> holders = new LinkedHashMap<>();
    Set<String> computedOn = component.computedOn();
    for (Element column : component.outputColumns()) {
      String id = column.lineageId();
      Element external = Component.external(output, column);
      DataType type = PackageTypes.of(column);
      String name = Chain.freeName(Chain.usable(column.name()), names.values());
      String stored = external.exists() ? external.name() : column.name();
      chain.put(id, Chain.freeName(stored, chain.names()), type);
      names.put(id, name);
      // Another database, such as SQLite, may give a column another type than the package saw.
      if ((computedOn.contains(id) && !typed.contains(id))
          || (external.exists() && !PackageTypes.of(external).equals(type))) {
        casts.put(name, type);
        holders.put(name, column);
      }
    }
    if (names.size() != output.all("externalMetadataColumn").size()) {
      chain.withOtherColumns();
    }
    if (!List.copyOf(names.values()).equals(chain.names())) {
      chain.project(names);
    }
    Dispositions dispositions = new Dispositions(holders);
    Chain entering = chain.copy();
    if (!casts.isEmpty()) {
      Map<String, String> options = component.options(dispositions, false);
      options.put("cast", "true");
      chain.then("convert", Js.texts(casts), Js.object(options));
    }
    ErrorPath.finish(
        component, entering, chain, Dispositions.redirects(component.outputColumns().stream()));
  }
}
