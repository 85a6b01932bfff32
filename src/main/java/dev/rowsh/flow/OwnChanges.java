package dev.rowsh.flow;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.CallStack;
import dev.rowsh.runtime.CancelledException;
import dev.rowsh.runtime.Workspace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Stops a flow whose own load changed its source from giving other rows to a second destination:
 * after {@code live.into(expire)}, {@code live.into(history)} would get none. A load that repeats
 * an earlier one is let through, as that is a loop that drains a queue.
 *
 * <p>A replaced file has lost its old rows, so that also stops the other flows that were already
 * built on it.
 */
final class OwnChanges {
  /**
   * One load of a flow. It repeats another if it has the same destination or, as with {@code
   * into(csv(n + '.csv'))} in a loop, if it is the same call running again.
   *
   * @param call where the script made it; empty if that is not known
   * @param mayBeQueue whether the same call is a repeat even after the flow's own load
   */
  record Use(Object destination, List<CallStack.Place> call, boolean mayBeQueue) {}

  /** What is known of a step from the loads that ran it. */
  private static final class History {
    final Set<Object> destinationsAndCalls = new HashSet<>();
    @Nullable Change change;
    long replacedFileAt;

    boolean isRepeat(Use use, Change since) {
      return isRepeat(use, use.mayBeQueue() ? since.call() : use.call());
    }

    // The call that made the change does not count: for (d of [expire, history]) live.into(d).
    boolean isRepeat(Use use, List<CallStack.Place> changingCall) {
      return destinationsAndCalls.contains(use.destination())
          || (destinationsAndCalls.contains(use.call()) && !use.call().equals(changingCall));
    }
  }

  /** A load that gave other rows to a file or sheet that it read. */
  private record Replacement(Resource file, long moment, List<CallStack.Place> call) {}

  /**
   * A load that changed its source.
   *
   * @param digests of the rows that the load was made from
   */
  private record Change(long moment, List<CallStack.Place> call, Map<Flow, OptionalLong> digests) {}

  private final Map<Flow, History> histories = new WeakHashMap<>();
  private final List<Replacement> replacements = new ArrayList<>();
  private final Workspace workspace;

  OwnChanges(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Refuses a new destination if a step of this flow was in a load that changed its rows. */
  void check(Flow flow, Use use) {
    Map<Flow, Long> readAt = new HashMap<>();
    noteReads(flow, Long.MAX_VALUE, readAt);
    Set<Change> changes = new HashSet<>();
    readAt.forEach(
        (step, moment) -> {
          History history = histories.get(step.original());
          if (history != null
              && history.change != null
              && history.change.moment() < moment
              && !history.isRepeat(use, history.change)) {
            changes.add(history.change);
          }
        });
    if (changes.stream().anyMatch(change -> !changedSince(change.digests()).isEmpty())) {
      throw new RowshException(
          "an earlier load of this flow changed the table or file that it reads, so its rows are"
              + " not those of that load",
          "to give each load the same rows, add .cache() to the flow before the first load; for"
              + " the new rows, build the flow again, starting from its table, query or file");
    }
    for (Replacement replaced : replacements) {
      if (readsAfter(replaced, flow, use, new HashSet<>())) {
        throw new RowshException(
            "an earlier load replaced "
                + JsLiteral.quote(replaced.file().container())
                + " after this flow was built on it, so the flow's rows may be gone",
            "for the old rows, load this flow first, or add .cache() to it before that load; for"
                + " the new rows, build the flow again, starting from its file");
      }
    }
  }

  /** Whether a step was built on a file before it was replaced, and gets the rows from after. */
  private boolean readsAfter(Replacement replaced, Flow step, Use use, Set<Flow> seen) {
    long moment = replaced.moment();
    // The flow that replaced the file has had its rows compared.
    if (!seen.add(step)
        || history(step).replacedFileAt >= moment
        || (isKept(step) && step.basis().keptAt() < moment)) {
      return false;
    }
    boolean isRepeat = history(step).isRepeat(use, replaced.call());
    if (step.inputs().isEmpty()) {
      return !isRepeat && step.builtAt() < moment && step.mayRead(replaced.file());
    }
    List<Flow> main = mainInputs(step);
    return step.inputs().stream()
        .filter(input -> main.contains(input) || !(isRepeat || isBareSource(input)))
        .anyMatch(input -> readsAfter(replaced, input, use, seen));
  }

  /** A file that is itself a reference stands for the file, whatever is in it. */
  private static boolean isBareSource(Flow reference) {
    Flow flow = reference instanceof WatchedReference watched ? watched.input() : reference;
    return flow.inputs().isEmpty();
  }

  /** Remembers a use of a flow, and returns what takes that back. */
  List<Runnable> note(Flow flow, Use use) {
    List<Object> marks =
        use.call().isEmpty() ? List.of(use.destination()) : List.of(use.destination(), use.call());
    List<Runnable> undo = new ArrayList<>();
    for (Flow step : steps(flow, any -> true)) {
      Set<Object> had = history(step).destinationsAndCalls;
      for (Object mark : marks) {
        if (had.add(mark)) {
          undo.add(() -> had.remove(mark));
        }
      }
    }
    return undo;
  }

  /**
   * Is called before a load that may change the sources that are {@code atRisk}, and reads those.
   * The result is to be run once the load has succeeded.
   *
   * @param replaced the file that the load replaces, if it does
   */
  Runnable watch(Flow flow, Use use, @Nullable Resource replaced, Predicate<Flow> atRisk) {
    // A load of a cache() is not one of the flow that was cached.
    Set<Flow> steps = steps(flow, step -> !(step instanceof KeptFlow));
    Map<Flow, OptionalLong> sources = new HashMap<>();
    for (Flow step : replaced == null ? steps : steps(flow, any -> true)) {
      if (step.inputs().isEmpty() && atRisk.test(step)) {
        sources.put(step, digest(step));
      }
    }
    if (sources.isEmpty()) {
      return () -> {};
    }
    Map<Flow, OptionalLong> results = new HashMap<>();
    boolean isOnlyCached = Collections.disjoint(steps, sources.keySet());
    for (Flow step : isOnlyCached ? Set.<Flow>of() : lastUnkept(steps)) {
      results.put(step, sources.containsKey(step) ? sources.get(step) : digest(step));
    }
    return () -> {
      Set<Flow> changed = changedSince(sources);
      Change change = new Change(Basis.nextMoment(), use.call(), results);
      if (replaced != null && !changed.isEmpty()) {
        replacements.add(new Replacement(replaced, change.moment(), use.call()));
        history(flow).replacedFileAt = change.moment();
      }
      changed.retainAll(steps);
      for (Flow step : steps) {
        // A table is not the flow's own: read by itself after the load, it shows the new rows.
        boolean isOwn = step == flow || !step.inputs().isEmpty();
        if (isOwn && !isKept(step) && !Collections.disjoint(steps(step, any -> true), changed)) {
          history(step).change = change;
        }
      }
    };
  }

  private History history(Flow step) {
    return histories.computeIfAbsent(step.original(), unused -> new History());
  }

  private Set<Flow> changedSince(Map<Flow, OptionalLong> digests) {
    Set<Flow> changed = new HashSet<>(digests.keySet());
    changed.removeIf(flow -> digest(flow).equals(digests.get(flow)));
    return changed;
  }

  /** Finds when each step is read: by the coming run, or when a later step's rows were kept. */
  private static void noteReads(Flow step, long latest, Map<Flow, Long> readAt) {
    long moment = isKept(step) ? Math.min(latest, step.basis().keptAt()) : latest;
    if (moment > readAt.getOrDefault(step, -1L)) {
      readAt.put(step, moment);
      mainInputs(step).forEach(input -> noteReads(input, moment, readAt));
    }
  }

  /** The flow itself or, if its rows are kept, the steps that they were made from. */
  private static Set<Flow> lastUnkept(Set<Flow> steps) {
    Set<Flow> last = new HashSet<>(steps);
    last.removeIf(OwnChanges::isKept);
    List.copyOf(last).forEach(step -> step.inputs().forEach(last::remove));
    return last;
  }

  private static boolean isKept(Flow step) {
    return step.basis().sources().isEmpty();
  }

  /** The flow with its steps and sources, as far as they {@code count}. */
  private static Set<Flow> steps(Flow flow, Predicate<Flow> count) {
    Set<Flow> steps = new HashSet<>();
    Deque<Flow> next = new ArrayDeque<>(List.of(flow));
    while (!next.isEmpty()) {
      Flow step = next.pop();
      if (count.test(step) && steps.add(step)) {
        next.addAll(mainInputs(step));
      }
    }
    return steps;
  }

  /** A step's inputs but for its references, which {@link WatchedReference} looks after. */
  private static List<Flow> mainInputs(Flow step) {
    List<Flow> inputs = new ArrayList<>(step.inputs());
    if (inputs.size() > 1) {
      Set<WatchedReference> references = step.basis().references();
      inputs
          .subList(1, inputs.size())
          .removeIf(input -> references.stream().anyMatch(r -> r == input || r.input() == input));
    }
    return inputs;
  }

  /** Is empty if the flow cannot be read, which the load that needs its rows reports. */
  private OptionalLong digest(Flow flow) {
    try (BatchReader reader = flow.open(Batch.ROWS)) {
      List<Integer> columns = IntStream.range(0, flow.schema().size()).boxed().toList();
      long digest = 0;
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
        workspace.cancellation().check();
        digest += RowDigest.of(batch, columns) + batch.failed().size();
      }
      return OptionalLong.of(digest);
    } catch (CancelledException e) {
      throw e;
    } catch (RowshException unreadable) {
      return OptionalLong.empty();
    }
  }
}
