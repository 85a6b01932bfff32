package dev.rowsh.js;

import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * The scripting API.
 *
 * @param owners which verbs an object has; none for a plain value
 */
public record Api(List<Verb> verbs, Function<Object, Set<Owner>> owners) {
  /** The verbs that can be called on an object. */
  public List<Verb> methodsOf(Object target) {
    Set<Owner> all = owners.apply(target);
    return verbs.stream().filter(verb -> all.contains(verb.owner())).toList();
  }
}
