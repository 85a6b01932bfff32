package dev.rowsh.dtsx;

import dev.rowsh.message.RowshException;
import dev.rowsh.syntax.PasswordNames;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The connection managers of a package and its project. */
final class Connections {
  private final List<Element> own;
  private final List<Element> project;
  private final Map<String, ConnectionManager> used = new LinkedHashMap<>();

  Connections(List<Element> own, List<Element> project, Script script) {
    this.own = own;
    this.project = project;
    for (Element element : managers().flatMap(Element::tree).toList()) {
      script.secrets().learnWithin(element.get("ConnectionString"));
      String setting = element.tag().equals("Property") ? element.name() : element.tag();
      if (PasswordNames.isName(setting)) {
        script.secrets().learn(element.text());
      }
    }
  }

  private Stream<Element> managers() {
    return Stream.concat(own.stream(), project.stream());
  }

  ConnectionManager find(Context root, String... references) {
    String name = "";
    for (String reference : references) {
      String key =
          reference
              .replaceFirst(":(external|invalid)$", "")
              .replaceFirst("(?s)^(?:Package|Project)\\.ConnectionManagers\\[(.*)]$", "$1");
      Optional<Element> manager =
          managers()
              .filter(each -> key.equalsIgnoreCase(each.get("DTSID")) || key.equals(each.name()))
              .findFirst();
      if (!key.isEmpty() && manager.isPresent()) {
        return of(manager.get(), root);
      }
      name = key.isEmpty() ? name : key;
    }
    if (name.isEmpty()) {
      throw new RowshException("it has no connection manager");
    }
    return used.computeIfAbsent(
        nameOfMissing(name, root), key -> new ConnectionManager(key, Element.MISSING, root));
  }

  // A task knows a project's manager only by its id, but a data flow may have its name too.
  private static String nameOfMissing(String key, Context root) {
    return root.owner()
        .tree("connection")
        .filter(use -> use.get("connectionManagerID").equals(key + ":external"))
        .map(use -> use.get("connectionManagerRefId"))
        .map(path -> path.replaceFirst("(?s)^Project\\.ConnectionManagers\\[(.*)]$", "$1"))
        .findFirst()
        .orElse(key.replaceFirst("^\\{(\\p{XDigit}{8})-.*}$", "Connection $1"));
  }

  private ConnectionManager of(Element manager, Context root) {
    return used.computeIfAbsent(manager.name(), name -> new ConnectionManager(name, manager, root));
  }

  Set<String> names() {
    return used.keySet();
  }

  void declare(Context root) {
    own.forEach(manager -> of(manager, root));
    used.values().forEach(ConnectionManager::declare);
  }
}
