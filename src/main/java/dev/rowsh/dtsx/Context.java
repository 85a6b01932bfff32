package dev.rowsh.dtsx;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where in a package a translation is: the task or container, and all that it can refer to. */
public final class Context {
  private final Script script;
  private final VariableTable table;
  private final Connections connections;
  private final Element owner;
  private final Locale locale;
  private final @Nullable Context parent;
  private final Map<String, Variable> own = new LinkedHashMap<>();

  /** The context of a package, given its project's connection managers and parameters. */
  public Context(
      Element root, List<Element> projectManagers, List<Element> projectParameters, Script script) {
    this.script = script;
    owner = root;
    parent = null;
    locale = PackageTypes.locale(root, Locale.US);
    table = new VariableTable(root, projectManagers, script);
    connections = new Connections(root.all("ConnectionManager"), projectManagers, script);
    for (Element parameter : projectParameters) {
      own.put("$Project::" + parameter.name(), table.addProjectParameter(parameter));
    }
    for (Element parameter : root.all("PackageParameter")) {
      own.put("$Package::" + parameter.name(), table.addPackageParameter(parameter));
    }
    addVariables();
  }

  private Context(Context parent, Element owner) {
    this.parent = parent;
    this.owner = owner;
    script = parent.script;
    table = parent.table;
    connections = parent.connections;
    locale = PackageTypes.locale(owner, parent.locale);
    addVariables();
  }

  private void addVariables() {
    for (Element variable : owner.all("Variable")) {
      if (!variable.get("Namespace").equals("System")) {
        own.put(
            variable.get("Namespace") + "::" + variable.name(), table.addVariable(variable, this));
      }
    }
  }

  /** The context of a task or container in this one. */
  public Context within(Element executable) {
    return new Context(this, executable);
  }

  public Context root() {
    return parent == null ? this : parent.root();
  }

  public Element owner() {
    return owner;
  }

  public Script script() {
    return script;
  }

  public Locale locale() {
    return locale;
  }

  public Expressions expressions() {
    return new Expressions(this);
  }

  VariableTable table() {
    return table;
  }

  /** A connection manager, by its id, its path or its name. */
  public ConnectionManager connection(String... references) {
    return connections.find(root(), references);
  }

  /** The code for the {@code --set} value of each source file whose path uses these variables. */
  public List<String> settingsThatFollow(List<Variable> variables) {
    return owner
        .tree("component")
        .filter(component -> component.all("input").isEmpty())
        .flatMap(component -> component.all("connection").stream())
        .filter(use -> !use.get("connectionManagerID").isEmpty())
        .map(use -> connection(use.get("connectionManagerID"), use.get("connectionManagerRefId")))
        .filter(manager -> manager.isFileThatFollows(variables))
        .map(ConnectionManager::override)
        .distinct()
        .toList();
  }

  /** The variable that a name, with or without its namespace, means here. */
  public Variable variable(String name) {
    Variable found = find(name);
    if (found == null && name.startsWith("$Project::")) {
      found = table.missingParameter(name.substring("$Project::".length()));
    }
    if (found == null) {
      throw new RowshException(
          name.startsWith("System::")
              ? "a script has nothing like the variable " + name
              : "there is no variable " + JsLiteral.quote(name));
    }
    return found;
  }

  public Variable variableWithId(String id) {
    Variable found = table.withId(id);
    if (found == null) {
      throw new RowshException(
          "a parameter is bound to the variable " + id + ", which the package does not define");
    }
    return found;
  }

  @Nullable Variable find(String name) {
    for (Map.Entry<String, Variable> entry : own.entrySet()) {
      if (entry.getKey().equals(name) || entry.getKey().endsWith("::" + name)) {
        return entry.getValue();
      }
    }
    return parent != null ? parent.find(name) : table.system(name.replaceFirst("^System::", ""));
  }

  /** The code for a variable's value. */
  public String read(String name) {
    String fixed = taskProperty(name);
    return fixed != null ? Js.string(fixed) : variable(name).read(script);
  }

  /** The value of a system variable that differs from task to task, or null for any other. */
  @Nullable String taskProperty(String name) {
    return switch (name) {
      case "System::TaskName" -> owner.name();
      case "System::TaskID" -> owner.get("DTSID");
      default -> null;
    };
  }

  /** The code that declares the variables and then the connections, once the tasks are written. */
  public String declarations() {
    String opened = script.capture(() -> connections.declare(this));
    return script.capture(() -> table.declare(connections.names())) + "\n" + opened;
  }
}
