package dev.rowsh.expr.functions;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every function of the language. */
public final class Functions {
  private static final List<Group> GROUPS =
      List.of(
          new Group("Numbers", MathFunctions.all()),
          new Group("Text", TextFunctions.all()),
          new Group("Dates", DateFunctions.all()),
          new Group("NULL", NullFunctions.all()));

  /** The functions of one section of the reference. */
  public record Group(String title, List<Builtin> functions) {}

  private Functions() {}

  public static List<Group> groups() {
    return GROUPS;
  }

  public static List<Builtin> all() {
    return GROUPS.stream().flatMap(group -> group.functions().stream()).toList();
  }

  /** The function with this name, in any case. */
  public static @Nullable Builtin find(String name) {
    return all().stream()
        .filter(function -> function.name().equalsIgnoreCase(name))
        .findFirst()
        .orElse(null);
  }
}
