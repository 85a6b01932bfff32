package dev.rowsh.dtsx;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes small packages in the 2008 or the current format. Ids are written {@code {Source.Name}},
 * and become numbers in the one and paths in the other.
 */
enum PackageXml {
  OLD,
  NEW;

  private static final Pattern ID = Pattern.compile("(#?)\\{(\\w[\\w ]*\\.[\\w ]+)}");
  private static final Map<String, String> OLD_CLASSES =
      Map.ofEntries(
          Map.entry("FlatFileSource", "5ACD952A-F16A-41D8-A681-713640837664"),
          Map.entry("FlatFileDestination", "D658C424-8CF0-441C-B3C4-955E183B7FBA"),
          Map.entry("OLEDBSource", "BCEFE59B-6819-47F7-A125-63753B33ABB7"),
          Map.entry("OLEDBDestination", "5A0B62E8-D91D-49F5-94A5-7BE58DE508F0"),
          Map.entry("OLEDBCommand", "8E61C8F6-C91D-43B6-97EB-3423C06571CC"),
          Map.entry("ExcelSource", "A4B1E1C8-17F3-46C8-AAD0-34F0C6FE42DE"),
          Map.entry("DerivedColumn", "2932025B-AB99-40F6-B5B8-783A73F80E24"),
          Map.entry("DataConvert", "BD06A22E-BC69-4AF7-A69B-C44C2EF684BB"),
          Map.entry("ConditionalSplit", "3AE878C6-0D6C-4F48-8128-40E00E9C1B7D"),
          Map.entry("Lookup", "27648839-180F-45E6-838D-AFF53DF682D2"),
          Map.entry("Multicast", "1ACA4459-ACE0-496F-814A-8611F9C27E23"),
          Map.entry("UnionAll", "4D9F9B7C-84D9-4335-ADB0-2542A7E35422"),
          Map.entry("Sort", "07127A7C-164B-422A-AD1F-24BE39B4DB38"),
          Map.entry("MergeJoin", "A18A4D58-7C7A-4448-8B98-AE2CEFE81B4C"),
          Map.entry("Aggregate", "9ABE8DF3-0052-42DB-8B18-2089E1D1D1B7"),
          Map.entry("RowCount", "150E6007-7C6A-4CC3-8FF3-FC73783A972E"));

  static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace("\"", "&quot;")
        .replace("\n", "&#10;");
  }

  /**
   * An element with properties, each {@code Name=value}; a part that starts with {@code <} is a
   * child.
   */
  String element(String tag, String... parts) {
    StringBuilder attributes = new StringBuilder();
    StringBuilder children = new StringBuilder();
    for (String part : parts) {
      String[] pair = part.split("=", 2);
      if (part.isEmpty() || part.startsWith("<")) {
        children.append(part);
      } else if (this == NEW || pair[0].equals("ExecutableType")) {
        attributes.append(" DTS:%s=\"%s\"".formatted(pair[0], escape(pair[1])));
      } else {
        children.append(
            "<DTS:Property DTS:Name=\"%s\">%s</DTS:Property>"
                .formatted(pair[0], pair[1].equals("True") ? "-1" : escape(pair[1])));
      }
    }
    String element = "<DTS:" + tag + attributes + ">" + children + "</DTS:" + tag + ">";
    return this == NEW
            && !tag.equals("ForEachEnumerator")
            && !parts[0].startsWith("ConnectionString")
        ? "<DTS:" + tag + "s>" + element + "</DTS:" + tag + "s>"
        : element;
  }

  private static String[] with(String[] rest, String... first) {
    return Stream.concat(Stream.of(first), Stream.of(rest)).toArray(String[]::new);
  }

  String ssisPackage(String... parts) {
    String version =
        "<DTS:Property DTS:Name=\"PackageFormatVersion\">"
            + (this == OLD ? 3 : 8)
            + "</DTS:Property>";
    return element("Executable", with(parts, "ObjectName=Test", version))
        .replaceAll("^<DTS:Executables>|</DTS:Executables>$", "")
        .replaceFirst(
            "<DTS:Executable", "<DTS:Executable xmlns:DTS=\"www.microsoft.com/SqlServer/Dts\"");
  }

  String task(String type, String name, String... parts) {
    return element(
        "Executable",
        with(
            parts,
            "ExecutableType=" + type,
            "ObjectName=" + name,
            (this == OLD ? "DTSID=" : "refId=") + name));
  }

  String after(String from, String to, String... parts) {
    return this == NEW
        ? element("PrecedenceConstraint", with(parts, "From=" + from, "To=" + to))
        : element(
            "PrecedenceConstraint",
            with(
                parts,
                "<DTS:Executable IDREF=\"%s\" DTS:IsFrom=\"0\"/><DTS:Executable IDREF=\"%s\" DTS:IsFrom=\"-1\"/>"
                    .formatted(to, from)));
  }

  String variable(String name, int type, String value, String... parts) {
    return element(
        "Variable",
        with(
            parts,
            "Namespace=User",
            "ObjectName=" + name,
            "<DTS:VariableValue DTS:DataType=\"%s\">%s</DTS:VariableValue>"
                .formatted(type, escape(value))));
  }

  static String override(String property, String expression) {
    return "<DTS:PropertyExpression DTS:Name=\"%s\">%s</DTS:PropertyExpression>"
        .formatted(property, escape(expression));
  }

  static String data(String xml) {
    return "<DTS:ObjectData>" + xml + "</DTS:ObjectData>";
  }

  String manager(String kind, String name, String override, String target, String... settings) {
    return element(
        "ConnectionManager",
        "CreationName=" + kind,
        "ObjectName=" + name,
        "DTSID={" + name + "}",
        override,
        data(element("ConnectionManager", with(settings, "ConnectionString=" + target))));
  }

  /** The connection manager {@code Db}. */
  String database() {
    return manager(
        "OLEDB",
        "Db",
        "",
        "Data Source=sql01;Initial Catalog=Shop;Provider=SQLNCLI10.1;User ID=etl;");
  }

  /** A file with a header, semicolons and no text qualifier. */
  String flatFile(String name, String override, String... columns) {
    List<String> settings =
        new ArrayList<>(
            List.of(
                "Format=Delimited",
                "CodePage=65001",
                "ColumnNamesInFirstDataRow=True",
                "TextQualifier=_x003C_none_x003E_"));
    for (int i = 0; i < columns.length; i++) {
      settings.add(
          element(
              "FlatFileColumn",
              "ObjectName=" + columns[i],
              "ColumnDelimiter=" + (i + 1 < columns.length ? "_x003B_" : "_x000D__x000A_")));
    }
    return manager("FLATFILE", name, override, name + ".csv", settings.toArray(String[]::new));
  }

  /** An Execute SQL task on {@code Db}, with a variable for each {@code ?}. */
  String sql(String name, String sql, String... variables) {
    String bindings =
        IntStream.range(0, variables.length)
            .mapToObj(
                i ->
                    "<ParameterBinding ParameterName=\"%s\" DtsVariableName=\"%s\" ParameterDirection=\"Input\"/>"
                        .formatted(i, variables[i]))
            .collect(Collectors.joining());
    return task(
        "Microsoft.ExecuteSQLTask",
        name,
        data(
            "<SqlTaskData Connection=\"{Db}\" SqlStatementSource=\"%s\">%s</SqlTaskData>"
                .formatted(escape(sql), bindings)));
  }

  /**
   * A data flow. Each path is {@code From>To}, with {@code :Output} or {@code :Input} where not the
   * first.
   */
  String flow(String paths, Part... components) {
    String xml =
        Stream.of(components)
            .map(part -> part.xml(classId(part.kind)))
            .collect(Collectors.joining("", "<components>", "</components><paths>"));
    for (String path : paths.split(",", -1)) {
      String[] ends = path.strip().split(">", -1);
      xml +=
          "<path startId=\"{%s}\" endId=\"{%s}\"/>"
              .formatted(port(ends[0], "out"), port(ends[1], "in"));
    }
    Map<String, Integer> numbers = new HashMap<>();
    xml =
        ID.matcher(xml)
            .replaceAll(
                id ->
                    this == OLD
                        ? id.group(1)
                            + numbers.computeIfAbsent(id.group(2), key -> numbers.size() + 1)
                        : id.group(1).isEmpty()
                            ? "Package/" + id.group(2)
                            : "#{Package/" + id.group(2) + "}");
    xml =
        this == OLD
            ? xml.replace(" refId=", " id=").replaceAll("(?<!Expression\")>#(\\d+)<", ">$1<")
            : xml;
    return task("Microsoft.Pipeline", "Flow", data("<pipeline>" + xml + "</paths></pipeline>"));
  }

  private static String port(String end, String first) {
    return end.contains(":") ? end.replace(':', '.') : end + "." + first;
  }

  private String classId(String kind) {
    return this == OLD && OLD_CLASSES.containsKey(kind)
        ? "{" + OLD_CLASSES.get(kind) + "}"
        : "Microsoft." + kind;
  }
}
