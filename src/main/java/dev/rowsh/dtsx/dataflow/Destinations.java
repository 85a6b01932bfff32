package dev.rowsh.dtsx.dataflow;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.convert.CommonType;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.dtsx.Element;
import dev.rowsh.dtsx.Js;
import dev.rowsh.dtsx.PackageTypes;
import dev.rowsh.dtsx.Script;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The components that write to a table or a sheet, run a command for each row, or keep rows in a
 * variable.
 */
final class Destinations {
  private static final Pattern WHOLE_TABLE =
      Pattern.compile("(?is)\\s*select\\s+\\*\\s+from\\s+(\\S+)\\s*");

  private Destinations() {}

  static void table(Component component) {
    Element destination = component.element();
    Element input = component.input();
    boolean isSheet =
        component.kind() == Kind.EXCEL_DESTINATION || component.connection().isExcel();
    Chain chain = entering(component);
    Map<String, String> names = new LinkedHashMap<>();
    Map<String, DataType> casts = new LinkedHashMap<>();
    boolean rounds = false;
    for (Element column : component.inputColumns()) {
      Element external = Component.external(input, column);
      if (external.exists()) {
        String id = column.get("lineageId");
        DataType from = chain.field(id).type();
        DataType to = PackageTypes.of(external);
        names.put(id, external.name());
        if (needsCast(from, to)) {
          casts.put(id, to);
        }
        // SQL Server's datetime and smalldatetime are coarser than their SSIS type.
        rounds |= !isSheet && to.isTemporal() && to.kind() != TypeKind.DBDATE;
      }
    }
    Map<String, String> options = new LinkedHashMap<>();
    List<String> passengers = addPassengers(component, chain, names);
    if (!passengers.isEmpty()) {
      options.put("extra", Js.array(Js.strings(passengers)));
    }
    chain.project(names);
    Chain entering = chain.copy();
    chain.cast(casts, component.locale());
    if (rounds) {
      options.put("round", "true");
    }
    if (!isSheet
        && (destination.flag("BulkInsertKeepIdentity")
            || (destination.flag("FastLoadKeepIdentity")
                && destination.number("AccessMode", 0) >= 3))) {
      options.put("keepIdentity", "true");
    }
    if (isSheet) {
      options.put("mode", "'append'");
    } else if (SimilarTables.include(component)) {
      options.put("create", "true");
    }
    String table = tableCode(component);
    String target =
        isSheet
            ? Js.call("excel", component.connection().path(), table)
            : Js.call(component.connection().database() + ".table", table);
    load(component, entering, chain, target, options);
  }

  private static String tableCode(Component component) {
    if (component.element().number("AccessMode", 0) != 2) {
      return component.tableCode();
    }
    Matcher whole = WHOLE_TABLE.matcher(component.element().get("SqlCommand"));
    if (!whole.matches()) {
      throw new RowshException("it loads through a query; name its table");
    }
    return Js.string(Component.plainName(whole.group(1)));
  }

  /**
   * A load converts exactly; a provider converts as a cast does, where the value may not fit as it
   * is.
   */
  private static boolean needsCast(DataType from, DataType to) {
    if (to.isText()
        ? from.isText() || from.family() == TypeKind.Family.INTEGER
        : CommonType.of(from, to).equals(to)
            || (from.isTemporal() && to.isTemporal() && to.kind() != TypeKind.DBDATE)) {
      return false;
    }
    try {
      Conversions.cast(from, to, null);
      return true;
    } catch (RowshException illegal) {
      return false;
    }
  }

  /**
   * Adds the columns that are not loaded but that the error path reads, and returns their names.
   */
  private static List<String> addPassengers(
      Component component, Chain chain, Map<String, String> names) {
    List<String> taken =
        new ArrayList<>(
            component.input().all("externalMetadataColumn").stream().map(Element::name).toList());
    List<String> passengers = new ArrayList<>();
    Set<String> needed = component.needed();
    chain
        .fields()
        .forEach(
            (id, field) -> {
              if (needed.contains(id) && !names.containsKey(id)) {
                String name = Chain.freeName(field.name(), taken);
                taken.add(name);
                passengers.add(name);
                names.put(id, name);
              }
            });
    return passengers;
  }

  static void command(Component component) {
    Element input = component.input();
    Chain chain = entering(component);
    List<Element> parameters = new ArrayList<>(input.all("externalMetadataColumn"));
    if (parameters.stream().allMatch(parameter -> parameter.name().matches("Param_\\d{1,4}"))) {
      parameters.sort(
          Comparator.comparingInt(
              parameter -> Integer.parseInt(parameter.name().substring("Param_".length()))));
    }
    String sql = component.element().get("SqlCommand");
    if (sql.matches("(?is).*(\\?\\s+OUT(PUT)?\\b|\\?\\s*=\\s*\\[?\\w).*")
        && sql.matches("(?is).*\\b(EXEC(UTE)?|CALL)\\b.*")) {
      throw new RowshException("its command has an output parameter");
    }
    List<String> arguments =
        new ArrayList<>(
            List.of(
                component.overrides().codeOr("SqlCommand", component.script().secrets().sql(sql))));
    for (Element parameter : parameters) {
      Optional<Element> column =
          component.inputColumns().stream()
              .filter(each -> Component.external(input, each).equals(parameter))
              .findFirst();
      if (column.isPresent()) {
        arguments.add(Js.string(chain.name(column.get().get("lineageId"))));
      } else if (!parameter.name().equals("@RETURN_VALUE")) {
        throw new RowshException("no column is mapped to its parameter " + parameter.name());
      }
    }
    if (component.flow().isAttached(component.output())) {
      if (Dispositions.redirects(Stream.of(input))) {
        throw new RowshException("it passes rows on as well as redirecting them");
      }
      component.finish(chain.cache());
    }
    String command =
        component
            .script()
            .define(
                component.name()
                    + (component.flow().isAttached(component.output()) ? " statement" : ""),
                Js.call(component.connection().database() + ".command", arguments));
    load(component, chain.copy(), chain.copy(), command, new LinkedHashMap<>());
  }

  static void recordset(Component component) {
    Chain chain = component.arriving();
    Map<String, String> names = new LinkedHashMap<>();
    component
        .inputColumns()
        .forEach(column -> names.put(column.get("lineageId"), chain.name(column.get("lineageId"))));
    component
        .script()
        .line(
            component
                .context()
                .variable(component.element().get("VariableName"))
                .set(chain.project(names).then("toArray").code(), component.script()));
  }

  private static boolean goesOnAfterFailure(Component component) {
    return component.input().get("errorRowDisposition").matches("RedirectRow|IgnoreFailure");
  }

  private static Chain entering(Component component) {
    Chain chain = component.arriving();
    return goesOnAfterFailure(component) ? chain.stopOnErrors() : chain;
  }

  private static void load(
      Component component,
      Chain entering,
      Chain chain,
      String target,
      Map<String, String> options) {
    Script script = component.script();
    boolean hasPath = component.flow().isAttached(component.errorOutput());
    boolean redirects = hasPath && Dispositions.redirects(Stream.of(component.input()));
    if (goesOnAfterFailure(component)) {
      options.put("rejects", "'keep'");
      if (!redirects) {
        script.comment("The package loses the rows that fail here; they are the result's errors.");
      }
    }
    Chain none = entering.copy().then("limit", "0").clear("errors");
    chain.then("into", target, Js.object(options));
    if (redirects) {
      ErrorPath.publish(
          component,
          entering.withHead(script.define(component.name(), chain.code()) + ".errors"),
          entering);
      return;
    }
    script.line(chain.code());
    if (hasPath) {
      ErrorPath.publish(component, none, entering);
    }
  }
}
