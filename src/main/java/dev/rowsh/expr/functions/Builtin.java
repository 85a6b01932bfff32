package dev.rowsh.expr.functions;

import dev.rowsh.data.DataType;
import dev.rowsh.expr.eval.Node;
import dev.rowsh.expr.eval.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One function: what help says of it, and how a call becomes a node.
 *
 * @param binder is given arguments that already suit the parameters, and the locale, if one is set
 */
public record Builtin(
    String name,
    List<Parameter> parameters,
    String returns,
    String summary,
    List<Example> examples,
    Binder binder) {

  /** What an argument may be. */
  public enum Accepts {
    TEXT,
    TEXT_OR_BYTES,
    INTEGER,
    NUMBER,
    DATE,
    DATE_PART,
    ANY
  }

  /** A named place in a call. */
  public record Parameter(String name, Accepts accepts) {}

  /** An expression, and the text of its value or null for NULL. */
  public record Example(String expression, @Nullable String result) {}

  /** Makes the node for a call. */
  @FunctionalInterface
  public interface Binder {
    Node bind(List<Node> arguments, @Nullable Locale locale);
  }

  static Draft named(String name, String summary) {
    return new Draft(name, summary);
  }

  /** The call with its parameters' names, such as {@code LEFT(text, count)}. */
  public String signature() {
    return name
        + parameters.stream().map(Parameter::name).collect(Collectors.joining(", ", "(", ")"));
  }

  /** A function being declared. */
  static final class Draft {
    private final String name;
    private final String summary;
    private final List<Parameter> parameters = new ArrayList<>();
    private final List<Example> examples = new ArrayList<>();

    private Draft(String name, String summary) {
      this.name = name;
      this.summary = summary;
    }

    Draft takes(String parameter, Accepts accepts) {
      parameters.add(new Parameter(parameter, accepts));
      return this;
    }

    Draft example(String expression, @Nullable String result) {
      examples.add(new Example(expression, result));
      return this;
    }

    Builtin returns(String type, Binder binder) {
      return new Builtin(
          name, List.copyOf(parameters), type, summary, List.copyOf(examples), binder);
    }

    /** Ends a function that does not depend on the locale. */
    Builtin returns(String type, Function<List<Node>, Node> binder) {
      return returns(type, (arguments, locale) -> binder.apply(arguments));
    }

    /** Ends a function of a fixed type that is NULL where any argument is. */
    Builtin returns(DataType type, Operation.Kernel kernel) {
      return returns(type.toString(), (arguments, locale) -> Operation.of(type, arguments, kernel));
    }
  }
}
