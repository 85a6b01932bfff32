package dev.rowsh.flow;

import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.CallStack;
import dev.rowsh.runtime.CancelledException;
import dev.rowsh.runtime.Journal;
import dev.rowsh.runtime.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Follows a script's own writes, so that they do not quietly change what a second load of one flow
 * gets. Only a load that succeeds counts: a look, a failure and a rollback do not.
 */
public final class Writes {
  /** A loop over a flow, which is a load of it if the script writes meanwhile. */
  public final class Loop implements AutoCloseable {
    private final Flow flow;
    private final OwnChanges.Use use;
    private Runnable noteChanges = () -> {};

    private Loop(Flow flow, OwnChanges.Use use) {
      this.flow = flow;
      this.use = use;
    }

    private void becomeLoad(@Nullable Resource target) {
      Basis basis = flow.basis();
      Undo undo = new Undo(null, new ArrayList<>());
      keepSplits(basis.kept(), target, undo);
      undo.steps().addAll(ownChanges.note(flow, use));
      noteVersions(basis, undo);
      noteChanges = ownChanges.watch(flow, use, null, source -> source.basis().readsDatabase());
      loops.remove(this);
    }

    @Override
    public void close() {
      loops.remove(this);
      noteChanges.run();
      noteChanges = () -> {};
    }
  }

  /** What takes back a load's marks, if the load is undone. */
  private record Undo(@Nullable Resource target, List<Runnable> steps) {
    void run() {
      for (int i = steps.size() - 1; i >= 0; i--) {
        steps.get(i).run();
      }
    }
  }

  private final Map<String, Long> toFile = new HashMap<>();
  private long toAnyFile;
  // Not told apart, as one database has many addresses and can show another's tables.
  private long toDatabases;
  private final List<Loop> loops = new ArrayList<>();
  private final List<Undo> uncommitted = new ArrayList<>();
  private final OwnChanges ownChanges;
  private final TakenRows takenRows = new TakenRows(this);
  private final CallStack calls;
  private final Journal journal;
  private final Map<Flow, List<CallStack.Place>> firstLoops = new WeakHashMap<>();
  private int transactions;

  private Writes(Workspace workspace) {
    ownChanges = new OwnChanges(workspace);
    calls = CallStack.of(workspace);
    journal = Journal.of(workspace);
  }

  /** Runs a load, whose {@code rejects} are null if they are no file or table. */
  public <T> T load(
      Flow flow,
      Destination destination,
      boolean appends,
      @Nullable Resource rejects,
      Supplier<T> work) {
    Resource target = destination.writes();
    boolean mayBeQueue = flow.reads().stream().anyMatch(Resource::isDatabase);
    OwnChanges.Use use =
        new OwnChanges.Use(
            destination.identity(), flow.reads().isEmpty() ? List.of() : calls.now(), mayBeQueue);
    Resource replaced = appends || target == null || target.isDatabase() ? null : target;
    beforeWriting(target);
    requireSameReferences(flow);
    ownChanges.check(flow, use);
    takenRows.check(flow);
    Basis basis = flow.basis();
    Undo undo = new Undo(target, new ArrayList<>());
    Runnable noteChanges;
    T result;
    try {
      keepSplits(basis, target, undo);
      noteChanges =
          ownChanges.watch(flow, use, replaced, source -> mayChange(destination, flow, source));
      result = work.get();
    } catch (RuntimeException e) {
      undo.run();
      throw e;
    }
    count(target);
    count(rejects);
    undo.steps().addAll(ownChanges.note(flow, use));
    noteVersions(basis, undo);
    basis.references().forEach(WatchedReference::afterLoad);

    noteChanges.run();
    return result;
  }

  private static boolean mayChange(Destination destination, Flow flow, Flow source) {
    Resource written = destination.mayWrite();
    // After t.into(t), t still stands for the table, whatever is in it.
    boolean isIntoItself = flow instanceof Destination && destination.writes() != null;
    return written != null && !isIntoItself && source.mayRead(written);
  }

  /**
   * Is called before each run whose result a script can act on, such as a load or {@code count()}.
   * It leaves no mark.
   */
  public void requireSameReferences(Flow flow) {
    Basis basis = flow.basis();
    basis.references().forEach(WatchedReference::beforeRun);
    basis.versions().forEach(version -> version.reference().requireAsLoaded(version));
  }

  /** Is called once a script has all the rows of a flow in an array. */
  public void tookRows(Flow flow, long rows) {
    takenRows.note(flow, rows);
  }

  /** Starts a loop, unless it would get other rows than an earlier load did. */
  public Loop loop(Flow flow) {
    requireSameReferences(flow);
    List<CallStack.Place> place = placeOfLoop(flow);
    // A loop's code stands for its destination, once it writes. Until then it may be only a look,
    // which lets no loop through but itself.
    OwnChanges.Use use =
        new OwnChanges.Use(place.isEmpty() ? Loop.class : place.get(0).code(), place, true);
    ownChanges.check(flow, use);
    ownChanges.note(flow, new OwnChanges.Use(place.isEmpty() ? Loop.class : place, place, true));
    Loop loop = new Loop(flow, use);
    loops.add(loop);
    return loop;
  }

  // Finding a place is slow, so an inner loop over kept rows does it only the first time.
  private List<CallStack.Place> placeOfLoop(Flow flow) {
    if (flow.reads().isEmpty()) {
      return List.of();
    }
    Function<Flow, List<CallStack.Place>> find = unused -> calls.now().stream().limit(1).toList();
    return flow.basis().sources().isEmpty()
        ? firstLoops.computeIfAbsent(flow, find)
        : find.apply(flow);
  }

  /** Runs a transaction on a database; if it throws, its loads count as never made. */
  public <T> T transaction(Resource database, Supplier<T> work) {
    int start = uncommitted.size();
    transactions++;
    try {
      return work.get();
    } catch (RuntimeException e) {
      for (int i = uncommitted.size() - 1; i >= start; i--) {
        Resource target = uncommitted.get(i).target();
        if (target == null || target.overlaps(database)) {
          uncommitted.remove(i).run();
        }
      }
      count(database);
      journal.transactionFailed();
      throw e;
    } finally {
      if (--transactions == 0) {
        uncommitted.clear();
      }
    }
  }

  /** Is called before a command that may change a database. */
  public void toDatabase(Resource database) {
    beforeWriting(database);
    count(database);
  }

  /** Is called before files are copied, moved or deleted. */
  public synchronized void toFiles() {
    toAnyFile++;
  }

  /** A number that grows with each write that may have changed one of these. */
  public synchronized long countTo(Set<Resource> sources) {
    long count = sources.stream().anyMatch(Resource::isDatabase) ? toDatabases : 0;
    count += sources.stream().allMatch(Resource::isDatabase) ? 0 : toAnyFile;
    return count
        + sources.stream().mapToLong(file -> toFile.getOrDefault(file.container(), 0L)).sum();
  }

  /** Notes a write that {@link #load} cannot know of. */
  public synchronized void count(@Nullable Resource written) {
    if (written != null && written.isDatabase()) {
      toDatabases++;
    } else if (written != null) {
      toFile.merge(written.container(), 1L, Long::sum);
    }
  }

  private void beforeWriting(@Nullable Resource target) {
    List.copyOf(loops).forEach(loop -> loop.becomeLoad(target));
  }

  private static void keepSplits(Basis basis, @Nullable Resource target, Undo undo) {
    for (SplitRows split : basis.earlierSplits()) {
      try {
        keep(split, target, undo);
      } catch (CancelledException e) {
        throw e;
      } catch (RowshException unreadable) {
        // This load has its rows already, as after cache() and DROP TABLE.
      }
    }
    basis.splits().forEach(split -> keep(split, target, undo));
  }

  private static void keep(SplitRows split, @Nullable Resource target, Undo undo) {
    if (split.keepFor(target)) {
      undo.steps().add(split::forget);
    }
  }

  private void noteVersions(Basis basis, Undo undo) {
    for (WatchedReference.Version version : basis.kept().versions()) {
      undo.steps().add(version.reference().noteLoaded(version));
    }
    if (transactions > 0 && !undo.steps().isEmpty()) {
      uncommitted.add(undo);
    }
  }

  /** The writes of this workspace's script. */
  public static Writes of(Workspace workspace) {
    return workspace.shared(Writes.class, () -> new Writes(workspace));
  }
}
