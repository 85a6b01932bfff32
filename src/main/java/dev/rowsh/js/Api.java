package dev.rowsh.js;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The scripting API.
 *
 * @param owners which verbs an object has; none for a plain value
 */
public record Api(List<Verb> verbs, Function<Object, Set<Owner>> owners) {
  /** The names of the verbs that pass a test, as in {@code names(verb -> verb.is(Trait.LOADS))}. */
  public Set<String> names(Predicate<Verb> test) {
    return verbs.stream().filter(test).map(Verb::name).collect(Collectors.toUnmodifiableSet());
  }

  /** The verbs that can be called on an object. */
  public List<Verb> methodsOf(Object target) {
    Set<Owner> all = owners.apply(target);
    return verbs.stream().filter(verb -> all.contains(verb.owner())).toList();
  }
}
