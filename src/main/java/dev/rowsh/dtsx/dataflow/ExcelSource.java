package dev.rowsh.dtsx.dataflow;

import dev.rowsh.data.DataType;
import dev.rowsh.dtsx.ConnectionManager;
import dev.rowsh.dtsx.Element;
import dev.rowsh.dtsx.Js;
import dev.rowsh.dtsx.PackageTypes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Excel source, which SSIS reads through the Jet or ACE driver. */
final class ExcelSource {
  private static final Pattern WHOLE_TABLE =
      Pattern.compile("(?is)\\s*SELECT\\s+\\*\\s+FROM\\s+(\\[[^\\]]+]|`[^`]+`|\\w+)\\s*;?\\s*");

  /**
   * Jet writes # for a dot and parentheses for brackets, cuts at 64 characters, and numbers blank
   * and repeated headers.
   */
  private static final Pattern RESPELT = Pattern.compile("(?s).*[#()].*|F\\d+|.{64}");

  private ExcelSource() {}

  static void translate(Component component) {
    ConnectionManager connection = component.connection();
    String path = connection.path();
    Map<String, String> options = new LinkedHashMap<>();
    boolean hasHeader = !connection.setting("HDR").equalsIgnoreCase("NO");
    if (!hasHeader) {
      options.put("header", "false");
    }
    // The driver reads totals and footnotes as rows, and the package may count on them.
    options.put("totals", "'keep'");
    options.put("skipFooter", "0");
    List<String> query = DatabaseSource.query(component);
    String sql = component.element().get("SqlCommand");
    boolean isStored =
        !query.isEmpty() && query.get(0).equals(component.script().secrets().sql(sql));
    Matcher whole = WHOLE_TABLE.matcher(isStored ? sql : "");
    if (query.isEmpty() || whole.matches()) {
      String table = query.isEmpty() ? component.tableCode() : Js.string(unquoted(whole.group(1)));
      readTable(component, path, table, options, hasHeader);
      return;
    }
    JetQuery jet = JetQuery.of(sql);
    String difference = isStored ? jet.difference() : "the query is made at run time";
    List<String> arguments = new ArrayList<>(query);
    if (isStored) {
      arguments.set(0, component.script().secrets().sql(jet.sql()));
    }
    if (difference != null) {
      component
          .script()
          .todo(
              "Query of " + component.title(),
              "Jet may answer it differently (%s); it ignores letter case, and has its own functions and operators"
                  .formatted(difference),
              List.of());
    }
    Chain chain = new Chain(Js.call("workbook", path, Js.object(options))).then("query", arguments);
    DatabaseSource.adopt(component, chain.withOtherColumns(), Set.of());
  }

  private static void readTable(
      Component component,
      String path,
      String table,
      Map<String, String> options,
      boolean hasHeader) {
    List<String> names =
        component.output().all("externalMetadataColumn").stream().map(Element::name).toList();
    Predicate<String> isNumberedCopy =
        name -> name.endsWith("1") && names.contains(name.substring(0, name.length() - 1));
    if (hasHeader && names.stream().anyMatch(RESPELT.asMatchPredicate().or(isNumberedCopy))) {
      options.put("columns", Js.array(Js.strings(names)));
    }
    Map<String, DataType> types = new LinkedHashMap<>();
    Map<String, String> ignored = new LinkedHashMap<>();
    Set<String> typed = new HashSet<>();
    for (Element column : component.outputColumns()) {
      Element external = Component.external(component.output(), column);
      if (external.exists()) {
        types.put(external.name(), PackageTypes.of(external));
        typed.add(column.lineageId());
        if (column.get("truncationRowDisposition").equals("IgnoreFailure")) {
          ignored.put(external.name(), "{ onTruncation: 'ignore' }");
        }
      }
    }
    options.put("types", Js.texts(types));
    if (!ignored.isEmpty()) {
      options.put("perColumn", Js.object(ignored));
    }
    if (!types.values().stream().allMatch(DataType::isText)) {
      component
          .script()
          .comment(
              "As in Jet, a cell that is not of its column's type is read as NULL; without onError it fails its row.");
      options.put("onError", "'ignore'");
    }
    Chain chain = new Chain(Js.call("excel", path, table, Js.object(options)));
    DatabaseSource.adopt(component, chain.withOtherColumns(), typed);
  }

  private static String unquoted(String table) {
    return table.replaceFirst("(?s)^[\\[`](.*).$", "$1").replaceFirst("^'(.*)'$", "$1");
  }
}
