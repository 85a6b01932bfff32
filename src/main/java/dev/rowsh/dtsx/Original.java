package dev.rowsh.dtsx;

import dev.rowsh.syntax.PasswordNames;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Describes a part that was not translated, so that its owner can write it by hand. */
public final class Original {
  private static final Pattern CODE_FILE =
      Pattern.compile("(?i).*\\.(cs|vb)|dts://.*/ScriptMain(\\.vsaitem)?");
  private static final Pattern GENERATED =
      Pattern.compile("(?i).*(Designer\\.|AssemblyInfo|Wrapper\\.).*");
  private static final Pattern NOISE =
      Pattern.compile(
          "(?i)BinaryCode|PreCompile|BreakpointCollection|MetadataChecksum\\w*|VSTA\\w*|VSAProjectName|DTSID|CreationName|refId|ParameterSize");
  private static final Pattern BOILERPLATE =
      Pattern.compile("(?is)#region \"?(Help:|VSTA generated).*?#end ?region");

  private Original() {}

  /** The properties of a component, and the source files among them. */
  public static List<String> ofProperties(Element component) {
    List<String> lines = new ArrayList<>();
    for (Element property : component.all("property")) {
      List<String> items = property.tree("arrayElement").map(Element::text).toList();
      if (property.name().equals("SourceCode")) {
        lines.addAll(sourceFiles(items));
      } else {
        String value = items.isEmpty() ? property.text() : String.join(", ", items);
        addSetting(lines, property, property.name(), value);
      }
    }
    return lines;
  }

  // A file's name is followed by its text, with its encoding between them since 2012.
  private static List<String> sourceFiles(List<String> items) {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i + 1 < items.size(); i++) {
      int text = i + 2 < items.size() && items.get(i + 1).matches("UTF\\w{1,6}") ? i + 2 : i + 1;
      addCode(lines, items.get(i), items.get(text));
      i = text;
    }
    return lines;
  }

  /** The settings, property expressions and source files of a task. */
  public static List<String> ofTask(Element task) {
    List<String> lines = new ArrayList<>();
    for (Element expression : task.all("PropertyExpression")) {
      addSetting(lines, expression, expression.name() + " (expression)", expression.text());
    }
    Stream<Element> roots = Stream.of(task.child("ForEachEnumerator"), task.child("ObjectData"));
    for (Element part : roots.flatMap(Element::tree).toList()) {
      if (part.tag().equals("ProjectItem")) {
        addCode(lines, part.name(), part.text());
      } else if (part.tag().equals("Property")) {
        addSetting(lines, part, part.name(), part.text());
      } else if (!part.tag().equals("BinaryItem")) {
        List<String> settings = new ArrayList<>();
        part.attributes().forEach((name, value) -> addSetting(settings, part, name, value));
        String line = String.join("; ", settings);
        boolean isSplit = line.isEmpty() || line.length() > 160 || PasswordNames.isMentioned(line);
        lines.addAll(isSplit ? settings : List.of(line));
        addSetting(lines, part, part.tag(), part.text());
      }
    }
    return lines;
  }

  private static void addCode(List<String> lines, String file, String code) {
    if (CODE_FILE.matcher(file).matches() && !GENERATED.matcher(file).matches()) {
      lines.add("--- " + file + " ---");
      String own = BOILERPLATE.matcher(code).replaceAll("").replace("\r\n", "\n");
      lines.add(own.replaceAll("\n\\s*\n", "\n").strip());
    }
  }

  private static void addSetting(List<String> lines, Element holder, String name, String value) {
    if (!value.isBlank() && !NOISE.matcher(name).matches()) {
      boolean secret =
          PasswordNames.isName(name) || holder.flag("Sensitive") || holder.flag("Encrypted");
      lines.add(name + ": " + (secret ? "***" : value.strip()));
    }
  }
}
