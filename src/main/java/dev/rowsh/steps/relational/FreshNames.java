package dev.rowsh.steps.relational;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** Gives a column whose name is taken the first free one of {@code Name_1}, {@code Name_2}... */
public final class FreshNames {
  private final Set<String> taken = new HashSet<>();
  private final Set<String> toCome;

  /** No name is made up that is among those {@code toCome}. */
  public FreshNames(Collection<String> taken, Collection<String> toCome) {
    this.taken.addAll(taken);
    this.toCome = Set.copyOf(toCome);
  }

  public String claim(String wanted) {
    String name = wanted;
    for (int copy = 1; taken.contains(name) || (copy > 1 && toCome.contains(name)); copy++) {
      name = wanted + "_" + copy;
    }
    taken.add(name);
    return name;
  }
}
