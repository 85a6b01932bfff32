package dev.rowsh.dtsx.dataflow;

import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Schema;
import dev.rowsh.data.TypeKind;
import dev.rowsh.dtsx.Element;
import dev.rowsh.dtsx.Js;
import dev.rowsh.dtsx.Script;
import dev.rowsh.expr.syntax.Lexer;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** The code for a flow as far as it is built, and which of its columns each lineage id is. */
final class Chain {
  private static final int WIDTH = 80;

  /** A column, by its name in the script. */
  record Field(String name, DataType type) {}

  private String head;
  private final List<String> steps = new ArrayList<>();
  private final Map<String, Field> fields = new LinkedHashMap<>();
  private boolean hasOtherColumns;
  private boolean mayHaveFailedRows;
  private boolean cached;

  Chain(String head) {
    this.head = head;
  }

  Chain copy() {
    Chain copy = withHead(head);
    copy.steps.addAll(steps);
    copy.cached = cached;
    return copy;
  }

  /** Another flow with the same columns. */
  Chain withHead(String code) {
    Chain other = new Chain(code);
    other.fields.putAll(fields);
    other.hasOtherColumns = hasOtherColumns;
    other.mayHaveFailedRows = mayHaveFailedRows;
    return other;
  }

  Chain then(String verb, String... arguments) {
    return then(verb, List.of(arguments));
  }

  Chain then(String verb, List<String> arguments) {
    steps.add(Js.call("." + verb, arguments));
    cached = false;
    return this;
  }

  /** Reads the rows now and once, for a flow that is used twice. */
  Chain cache() {
    if (!cached) {
      then("cache");
      cached = true;
    }
    return this;
  }

  /** Says that the last step can fail rows. */
  Chain mayFail() {
    mayHaveFailedRows = true;
    return this;
  }

  /** Adds a step after which there are no failed rows. */
  Chain clear(String verb) {
    boolean wasCached = cached;
    then(verb);
    cached = wasCached;
    mayHaveFailedRows = false;
    return this;
  }

  /** Keeps earlier failures off the error output of the next step. */
  Chain stopOnErrors() {
    return mayHaveFailedRows ? clear("stopOnErrors") : this;
  }

  /** Says that the flow may have columns that the package does not know of. */
  Chain withOtherColumns() {
    hasOtherColumns = true;
    return this;
  }

  /** Converts columns as SSIS would, each given by its lineage id. */
  Chain cast(Map<String, DataType> types, Locale locale) {
    return cast(types, locale, !locale.equals(Locale.US));
  }

  Chain cast(Map<String, DataType> types, Locale locale, boolean statesLocale) {
    Map<String, DataType> byName = new LinkedHashMap<>();
    types.forEach(
        (id, type) -> {
          byName.put(name(id), type);
          put(id, name(id), type);
        });
    Map<String, String> options = new LinkedHashMap<>(Map.of("cast", "true"));
    if (statesLocale && !types.values().stream().allMatch(type -> type.kind() == TypeKind.STR)) {
      options.put("locale", Js.string(locale.toLanguageTag()));
    }
    return types.isEmpty() ? this : then("convert", Js.texts(byName), Js.object(options)).mayFail();
  }

  Map<String, Field> fields() {
    return fields;
  }

  Field field(String id) {
    Field field = fields.get(id);
    if (field == null) {
      throw new RowshException(
          "it reads a column that its input does not have: "
              + id.replaceFirst("(?s).*\\.Columns\\[(.*)]$", "$1"));
    }
    return field;
  }

  String name(String id) {
    return field(id).name();
  }

  void put(String id, String name, DataType type) {
    fields.put(id, new Field(name, type));
  }

  /** Adds an output column and returns its name. It replaces a namesake that is not needed. */
  String add(Element column, DataType type, Set<String> needed) {
    String name = usable(column.name());
    for (Map.Entry<String, Field> entry : List.copyOf(fields.entrySet())) {
      if (isSame(entry.getValue().name(), name) && !needed.contains(entry.getKey())) {
        put(column.lineageId(), entry.getValue().name(), type);
        return Objects.requireNonNull(fields.remove(entry.getKey())).name();
      }
    }
    String free = freeName(name, names());
    put(column.lineageId(), free, type);
    return free;
  }

  boolean mayHave(String name) {
    return hasOtherColumns || names().contains(name);
  }

  List<String> names() {
    return fields.values().stream().map(Field::name).toList();
  }

  /** A name that an expression can put in brackets. */
  static String usable(String name) {
    return name.isBlank()
        ? "Column"
        : name.contains("]") ? name.replace('[', '(').replace(']', ')') : name;
  }

  static String freeName(String name, Collection<String> taken) {
    return IntStream.iterate(0, copy -> copy + 1)
        .mapToObj(copy -> copy == 0 ? name : name + "_" + copy)
        .filter(candidate -> taken.stream().noneMatch(other -> isSame(other, candidate)))
        .findFirst()
        .orElseThrow();
  }

  /** A {@link #freeName}, which is added to those taken. */
  static String claim(String name, Collection<String> taken) {
    String free = freeName(name, taken);
    taken.add(free);
    return free;
  }

  private static boolean isSame(String name, String other) {
    return name.strip().equalsIgnoreCase(other.strip());
  }

  /** Keeps only these columns, in this order: lineage id to new name. */
  Chain project(Map<String, String> wanted) {
    List<String> current = wanted.keySet().stream().map(this::name).toList();
    if (current.isEmpty()) {
      throw new RowshException("none of its columns is mapped");
    }
    if (hasOtherColumns || !current.equals(names())) {
      then("select", Js.strings(current));
    }
    Map<String, String> renamed = new LinkedHashMap<>();
    Map<String, Field> kept = new LinkedHashMap<>();
    wanted.forEach(
        (id, name) -> {
          kept.put(id, new Field(name, field(id).type()));
          if (!name(id).equals(name)) {
            renamed.put(name(id), name);
          }
        });
    fields.clear();
    fields.putAll(kept);
    hasOtherColumns = false;
    return renamed.isEmpty() ? this : then("rename", Js.texts(renamed));
  }

  /**
   * Makes the columns those of an output that has its own lineage ids.
   *
   * @param sources for each output column, the lineage id of the column that it copies
   */
  Chain become(Map<Element, String> sources) {
    Map<String, String> wanted = new LinkedHashMap<>();
    Map<String, String> copies = new LinkedHashMap<>();
    Map<String, Field> made = new LinkedHashMap<>();
    List<String> taken = new ArrayList<>();
    sources.forEach(
        (column, source) -> {
          String name = claim(usable(column.name()), taken);
          made.put(column.lineageId(), new Field(name, field(source).type()));
          String first = wanted.putIfAbsent(source, name);
          if (first != null) {
            copies.put(name, Lexer.reference(first));
          }
        });
    project(wanted);
    fields.clear();
    fields.putAll(made);
    if (!copies.isEmpty()) {
      then("derive", Js.texts(copies)).withOtherColumns();
    }
    return this;
  }

  Schema schema() {
    return new Schema(
        fields.values().stream().map(field -> new Column(field.name(), field.type())).toList());
  }

  String code() {
    String line = head + String.join("", steps);
    boolean isShort = line.lines().count() == 1 && line.length() <= WIDTH;
    if (isShort
        || (steps.size() == 1
            && !head.contains("(")
            && line.lines().findFirst().orElse("").length() <= WIDTH)) {
      return line;
    }
    if (steps.isEmpty() || (head.contains("\n") && steps.size() == 1)) {
      return line;
    }
    return head + "\n" + Js.indent(String.join("\n", steps));
  }

  /** Declares a constant for the flow so far, and goes on from it. */
  Chain define(Script script, String name) {
    head = script.define(name, code());
    steps.clear();
    return this;
  }
}
