package dev.rowsh.dtsx;

import dev.rowsh.dtsx.control.ControlFlow;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A package as a script.
 *
 * @param untranslated the parts that are marked in the script, each with the reason
 * @param notes what its owner should know, but need not act on before it runs
 */
public record PackageImport(String script, List<String> untranslated, List<String> notes) {
  /** Translates a package with the project files beside it; errors call it {@code label}. */
  public static PackageImport of(Path file, String label) {
    Element root = XmlFile.read(file, label);
    if (root.tag().equals("EncryptedData")) {
      throw new RowshException(
          label + " is encrypted",
          "open it in Visual Studio, set its ProtectionLevel to DontSaveSensitive, and save a copy");
    }
    if (!root.tag().equals("Executable") || root.get("PackageFormatVersion").isEmpty()) {
      throw new RowshException(
          label
              + " is not an SSIS package: its root element is "
              + JsLiteral.quote(root.tag())
              + (root.tag().equals("Executable") ? ", with no PackageFormatVersion" : ""),
          "give a .dtsx file");
    }
    Script script = new Script();
    List<Element> project = new ArrayList<>();
    String unread = script.capture(() -> project.addAll(projectFiles(file, script)));
    Context context =
        new Context(
            root,
            project.stream().filter(element -> element.tag().equals("ConnectionManager")).toList(),
            project.stream().flatMap(element -> element.all("Parameter").stream()).toList(),
            script);
    String tasks = script.capture(() -> ControlFlow.translate(context));
    String declarations = context.declarations();
    String title =
        "The SSIS package %s, imported from %s."
            .formatted(JsLiteral.quote(root.name()), file.getFileName());
    return new PackageImport(
        script.finish(title, unread, declarations, tasks), script.marks(), script.notes());
  }

  private static List<Element> projectFiles(Path file, Script script) {
    List<Element> roots = new ArrayList<>();
    try (Stream<Path> siblings = Files.list(file.toAbsolutePath().getParent())) {
      for (Path sibling : siblings.sorted().toList()) {
        String name = sibling.getFileName().toString();
        if (name.matches("(?is).*\\.conmgr|Project\\.params")) {
          String fault = script.attempt(() -> roots.add(XmlFile.read(sibling, name)));
          if (fault != null) {
            script.note("A project file was left out: " + fault + ".");
          }
        }
      }
    } catch (IOException e) {
      throw new RowshException(
          "cannot list the files beside " + file.getFileName() + ": " + e.getMessage(), null, e);
    }
    return roots;
  }
}
