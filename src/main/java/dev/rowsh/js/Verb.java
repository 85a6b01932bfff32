package dev.rowsh.js;

import dev.rowsh.message.Diagnosis.Category;
import dev.rowsh.message.SearchWords;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A function of the scripting API. Calls, help, completion, the reference page, the TypeScript
 * declarations and the example tests all read this one declaration.
 *
 * @param options the keys of the options object, which comes last; empty if it takes none
 * @param returns the result's TypeScript type
 * @param extensions the kinds of file that {@code rowsh FILE} opens with it, such as {@code xlsx}
 */
public record Verb(
    Owner owner,
    String name,
    String summary,
    List<Parameter> parameters,
    List<Parameter> options,
    String returns,
    Set<Trait> traits,
    List<String> extensions,
    List<SearchWords> searchWords,
    List<Example> examples,
    Body body) {

  /**
   * Code that runs in an empty folder, and what {@code rowsh -e CODE --format csv} prints for it.
   */
  public record Example(String code, String output) {}

  /** What a verb does. */
  @FunctionalInterface
  public interface Body {
    /**
     * Returns null for nothing, a flow, an object that an {@link Owner} stands for, a boxed column
     * value, an {@link JsValue}, or a List or Map of these, which becomes an array or an object.
     */
    @Nullable Object run(Call call);
  }

  public static Builder on(Owner owner, String name, String summary) {
    return new Builder(owner, name, summary);
  }

  public static Builder global(String name, String summary) {
    return on(Owner.GLOBAL, name, summary);
  }

  /** A step, which gives a flow. */
  public static Builder step(String name, String summary) {
    return on(Owner.STEP, name, summary).returns("this");
  }

  /** A global function that gives rows, which Tab may call to learn their columns. */
  public static Builder source(String name, String summary) {
    return global(name, summary).is(Trait.SOURCE, Trait.SAFE_FOR_TAB);
  }

  /** The same verb, with a category for the failures that have none. */
  public Verb blaming(Category category) {
    Body blamed = call -> category.<@Nullable Object>blame(() -> body.run(call));
    return new Verb(
        owner,
        name,
        summary,
        parameters,
        options,
        returns,
        traits,
        extensions,
        searchWords,
        examples,
        blamed);
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  public boolean writes() {
    return is(Trait.WRITES);
  }

  /** Whether it is called on a flow. */
  public boolean readsFlow() {
    return owner == Owner.STEP || owner == Owner.FLOW;
  }

  /** Whether its input's columns are the best guess at its result's, short of calling it. */
  public boolean keepsColumns() {
    return owner == Owner.STEP || is(Trait.SPLITS);
  }

  /** Its arguments and options of these kinds. */
  public List<Parameter> taking(ArgumentKind... kinds) {
    return Stream.concat(parameters.stream(), options.stream())
        .filter(parameter -> List.of(kinds).contains(parameter.kind()))
        .toList();
  }

  /** Whether an argument or an option is of one of these kinds, such as a password or a path. */
  public boolean takes(ArgumentKind... kinds) {
    return !taking(kinds).isEmpty();
  }

  /** The call as the docs write it, such as {@code excel(path, table?, options?)}. */
  public String signature() {
    StringJoiner arguments = new StringJoiner(", ", name + "(", ")");
    for (Parameter parameter : parameters) {
      arguments.add(
          switch (parameter.presence()) {
            case REQUIRED -> parameter.name();
            case OPTIONAL -> parameter.name() + "?";
            case REPEATED -> "..." + parameter.name();
          });
    }
    return (options.isEmpty() ? arguments : arguments.add("options?")).toString();
  }

  /** What it is called on, as help writes it: {@code flow.}, {@code db.} or nothing. */
  public String receiver() {
    return switch (owner) {
      case GLOBAL -> "";
      case STEP, FLOW -> "flow.";
      case DATABASE -> "db.";
      default -> owner.name().toLowerCase(Locale.ROOT) + ".";
    };
  }

  public String qualifiedSignature() {
    return receiver() + signature();
  }

  /** Collects a declaration. */
  public static final class Builder {
    private final Owner owner;
    private final String name;
    private final String summary;
    private final List<Parameter> parameters = new ArrayList<>();
    private final List<Parameter> options = new ArrayList<>();
    private final List<Example> examples = new ArrayList<>();
    private final List<SearchWords> searchWords = new ArrayList<>();
    private String returns = "Flow";
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private List<String> extensions = List.of();

    private Builder(Owner owner, String name, String summary) {
      this.owner = owner;
      this.name = name;
      this.summary = summary;
    }

    public Builder required(Option<?>... arguments) {
      return add(parameters, Parameter.Presence.REQUIRED, List.of(arguments));
    }

    public Builder optional(Option<?>... arguments) {
      return add(parameters, Parameter.Presence.OPTIONAL, List.of(arguments));
    }

    /** The last argument, which takes all the remaining values and is read as a list of them. */
    public Builder repeated(Option<?> argument) {
      return add(parameters, Parameter.Presence.REPEATED, List.of(argument));
    }

    public Builder options(Option<?>... more) {
      return options(List.of(more));
    }

    public Builder options(List<Option<?>> more) {
      return add(options, Parameter.Presence.OPTIONAL, more);
    }

    private Builder add(List<Parameter> list, Parameter.Presence presence, List<Option<?>> more) {
      more.forEach(option -> list.add(new Parameter(option, presence)));
      return this;
    }

    public Builder returns(String typeScript) {
      returns = typeScript;
      return this;
    }

    public Builder is(Trait... more) {
      traits.addAll(List.of(more));
      return this;
    }

    public Builder opens(String... fileExtensions) {
      extensions = List.of(fileExtensions);
      return this;
    }

    /** What SQL, pandas, dplyr and Power Query call it, separated by spaces. */
    public Builder foundBy(String words) {
      return foundBy(words, "");
    }

    /** The same for one use of it, which {@code way} shows. */
    public Builder foundBy(String words, String way) {
      searchWords.add(new SearchWords(words, way));
      return this;
    }

    public Builder example(String code, String... outputLines) {
      examples.add(new Example(code, String.join("\n", outputLines)));
      return this;
    }

    /** Finishes a verb that has no result. */
    public Verb does(Consumer<Call> action) {
      return returns("void")
          .runs(
              call -> {
                action.accept(call);
                return null;
              });
    }

    public Verb runs(Body body) {
      return new Verb(
          owner,
          name,
          summary,
          List.copyOf(parameters),
          List.copyOf(options),
          returns,
          Set.copyOf(traits),
          extensions,
          List.copyOf(searchWords),
          List.copyOf(examples),
          body);
    }
  }
}
