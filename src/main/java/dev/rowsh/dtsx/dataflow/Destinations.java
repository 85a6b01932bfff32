package dev.rowsh.dtsx.dataflow;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.convert.CommonType;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.dtsx.Element;
import dev.rowsh.dtsx.Js;
import dev.rowsh.dtsx.PackageTypes;
import dev.rowsh.dtsx.Script;
import dev.rowsh.dtsx.Variable;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The components that write to a table, a sheet or a variable, or run a command for each row. */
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
        String id = column.lineageId();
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
    List<String> extras = addExtras(component, chain, names);
    if (!extras.isEmpty()) {
      options.put("extra", Js.array(Js.strings(extras)));
    }
    chain.project(names);
    Chain entering = chain.copy();
    chain.cast(casts, component.locale(), component.statesLocale());
    if (rounds) {
      options.put("round", "true");
    }
    if (!isSheet
        && (destination.flag("BulkInsertKeepIdentity")
            || (destination.flag("FastLoadKeepIdentity")
                && destination.number("AccessMode", 0) >= 3))) {
      options.put("keepIdentity", "true");
    }
    if (!isSheet
        && (isOff(destination, "BulkInsertKeepNulls")
            || (isOff(destination, "FastLoadKeepNulls")
                && destination.number("AccessMode", 0) >= 3))) {
      options.put("keepNulls", "false");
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

  /** A destination of a kind that lacks the property does not have it off. */
  private static boolean isOff(Element destination, String property) {
    return !destination.get(property).isEmpty() && !destination.flag(property);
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

  /** Whether a value may not fit. SSIS would cast it, but a load converts only exactly. */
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

  /** Adds the columns that only the error path reads, and returns their names. */
  private static List<String> addExtras(
      Component component, Chain chain, Map<String, String> names) {
    List<String> taken =
        new ArrayList<>(
            component.input().all("externalMetadataColumn").stream().map(Element::name).toList());
    List<String> extras = new ArrayList<>();
    Set<String> needed = component.needed();
    for (String id : chain.fields().keySet()) {
      if (needed.contains(id) && !names.containsKey(id)) {
        String name = Chain.claim(chain.name(id), taken);
        extras.add(name);
        names.put(id, name);
      }
    }
    return extras;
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
    List<String> arguments = new ArrayList<>();
    arguments.add(
        component.overrides().codeOr("SqlCommand", component.script().secrets().sql(sql)));
    for (Element parameter : parameters) {
      Element column =
          Element.find(
              component.inputColumns(), each -> Component.external(input, each).equals(parameter));
      if (column.exists()) {
        arguments.add(Js.string(chain.name(column.lineageId())));
      } else if (!parameter.name().equals("@RETURN_VALUE")) {
        throw new RowshException("no column is mapped to its parameter " + parameter.name());
      }
    }
    boolean passesOn = component.flow().isAttached(component.output());
    if (passesOn) {
      if (Dispositions.redirects(Stream.of(input))) {
        throw new RowshException("it passes rows on as well as redirecting them");
      }
      component.finish(chain.cache());
    }
    String code = Js.call(component.connection().database() + ".command", arguments);
    String command =
        component.script().define(component.name() + (passesOn ? " statement" : ""), code);
    load(component, chain.copy(), chain.copy(), command, new LinkedHashMap<>());
  }

  static void recordset(Component component) {
    Chain chain = component.arriving();
    Map<String, String> names = new LinkedHashMap<>();
    for (Element column : component.inputColumns()) {
      names.put(column.lineageId(), chain.name(column.lineageId()));
    }
    Variable variable = component.context().variable(component.element().get("VariableName"));
    Script script = component.script();
    script.line(variable.set(chain.project(names).then("toArray").code(), script));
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
    boolean hasPath = component.hasErrorPath();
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
      String result = script.define(component.name(), chain.code());
      ErrorPath.publish(component, entering.withHead(result + ".errors"), entering);
      return;
    }
    script.line(chain.code());
    if (hasPath) {
      ErrorPath.publish(component, none, entering);
    }
  }
}
