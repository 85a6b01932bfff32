package dev.rowsh.flow;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * What a flow's rows depend on, as far as a write can change it. Each set is in the order of the
 * steps.
 *
 * @param sources what each run reads again
 * @param references those that each run reads again
 * @param versions those of the references that its kept rows were made from
 * @param splits those that each run goes through, and whose rows are not yet kept
 * @param earlierSplits the same, of those that its kept rows came through
 * @param keptAt the {@link #nextMoment} at which the last of its kept rows were made
 */
public record Basis(
    Set<Resource> sources,
    Set<WatchedReference> references,
    Set<WatchedReference.Version> versions,
    Set<SplitRows> splits,
    Set<SplitRows> earlierSplits,
    long keptAt) {
  private static final AtomicLong MOMENTS = new AtomicLong();

  /** A number that is greater at each call, to tell which of two events came first. */
  public static long nextMoment() {
    return MOMENTS.incrementAndGet();
  }

  static Basis reading(Set<Resource> sources) {
    return new Basis(sources, Set.of(), Set.of(), Set.of(), Set.of(), 0);
  }

  public static Basis of(List<? extends Flow> flows) {
    List<Basis> all = flows.stream().map(Flow::basis).toList();
    return new Basis(
        union(all, Basis::sources),
        union(all, Basis::references),
        union(all, Basis::versions),
        union(all, Basis::splits),
        union(all, Basis::earlierSplits),
        all.stream().mapToLong(Basis::keptAt).max().orElse(0));
  }

  Basis with(WatchedReference reference) {
    Set<WatchedReference> all = new LinkedHashSet<>(references);
    all.add(reference);
    return new Basis(sources, all, versions, splits, earlierSplits, keptAt);
  }

  Basis with(SplitRows split) {
    Set<SplitRows> all = new LinkedHashSet<>(splits);
    all.add(split);
    return new Basis(sources, references, versions, all, earlierSplits, keptAt);
  }

  /** The basis of the rows of the run that has just ended. */
  public Basis kept() {
    Set<WatchedReference.Version> seen = new LinkedHashSet<>(versions);
    references.forEach(reference -> reference.latest().ifPresent(seen::add));
    Set<SplitRows> passed = new LinkedHashSet<>(earlierSplits);
    passed.addAll(splits);
    return new Basis(Set.of(), Set.of(), seen, Set.of(), passed, nextMoment());
  }

  boolean readsDatabase() {
    return sources.stream().anyMatch(Resource::isDatabase);
  }

  private static <T> Set<T> union(List<Basis> all, Function<Basis, Set<T>> part) {
    Set<T> union = new LinkedHashSet<>();
    all.forEach(basis -> union.addAll(part.apply(basis)));
    return union;
  }
}
