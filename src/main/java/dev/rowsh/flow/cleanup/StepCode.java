package dev.rowsh.flow.cleanup;

import dev.rowsh.data.Names;
import dev.rowsh.flow.cleanup.tally.Cluster;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes steps as JavaScript that can be pasted, whatever the names and values in them. */
public final class StepCode {
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  private StepCode() {}

  /** A text as the key in an object literal. */
  public static String key(String name) {
    // Unless it is computed, this key sets the object's prototype, even in quotes.
    if (name.equals("__proto__")) {
      return "['__proto__']";
    }
    return PLAIN_NAME.matcher(name).matches() ? name : Names.quote(name);
  }

  public static String list(Collection<String> texts) {
    return texts.stream().map(Names::quote).collect(Collectors.joining(", ", "[", "]"));
  }

  /** The step that gives each spelling in these clusters its proposed value. */
  public static String standardize(String column, List<Cluster> clusters) {
    StringJoiner pairs = new StringJoiner(", ", "{", "}");
    for (Cluster cluster : clusters) {
      cluster
          .others()
          .forEach(other -> pairs.add(key(other.value()) + ": " + Names.quote(cluster.proposed())));
    }
    return ".standardize(" + Names.quote(column) + ", " + pairs + ")";
  }
}
