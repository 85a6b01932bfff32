package dev.rowsh.dtsx;

import dev.rowsh.message.RowshException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The property expressions of one object. One that no translation uses is reported. */
public final class Overrides {
  private static final Set<String> WITHOUT_EFFECT =
      Set.of(
          "Description",
          "Name",
          "DelayValidation",
          "DefaultBufferMaxRows",
          "DefaultBufferSize",
          "TimeOut",
          "CommandTimeout",
          "BatchSize",
          "FastLoadMaxInsertCommitSize",
          "BLOBTempStoragePath",
          "BufferTempStoragePath");

  private final Context context;
  private final Map<String, String> expressions;

  public Overrides(Element owner, Context context) {
    this.context = context;
    expressions = of(owner);
  }

  /** An object's expressions, by the name of the property that each sets. */
  public static Map<String, String> of(Element owner) {
    Map<String, String> found = new LinkedHashMap<>();
    for (Element expression : owner.all("PropertyExpression")) {
      if (!expression.text().isBlank()) {
        found.put(expression.name(), expression.text());
      }
    }
    return found;
  }

  /** Takes those of one component, which its data flow names {@code [Component].[Property]}. */
  public Overrides ofComponent(String name) {
    Overrides own = new Overrides(Element.MISSING, context);
    String prefix = "[" + name + "].[";
    for (String key : List.copyOf(expressions.keySet())) {
      if (key.startsWith(prefix) && key.endsWith("]")) {
        own.expressions.put(
            key.substring(prefix.length(), key.length() - 1), expressions.remove(key));
      }
    }
    return own;
  }

  /** Takes a property's expression, if it has one. */
  public @Nullable String expression(String property) {
    return expressions.remove(property);
  }

  /** Takes the code for a property's value, if it has an expression. */
  public @Nullable String code(String property) {
    String expression = expression(property);
    return expression == null ? null : context.expressions().value(expression);
  }

  public String codeOr(String property, String stored) {
    return Objects.requireNonNullElse(code(property), stored);
  }

  public void requireAllTaken() {
    for (String property : expressions.keySet()) {
      if (!WITHOUT_EFFECT.contains(property)) {
        throw new RowshException("its property " + property + " is set by an expression");
      }
    }
  }
}
