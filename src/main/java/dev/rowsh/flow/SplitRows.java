package dev.rowsh.flow;

import dev.rowsh.data.BatchReader;
import dev.rowsh.runtime.Workspace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The marked rows that the branches of a split share. Loading one branch may change what the others
 * would get, so a load keeps them if they come from a database or from the file it writes.
 */
public final class SplitRows implements SameColumns {
  private final Flow marked;
  private final Workspace workspace;
  private volatile @Nullable KeptFlow kept;

  public SplitRows(Flow marked, Workspace workspace) {
    this.marked = marked;
    this.workspace = workspace;
  }

  @Override
  public Flow input() {
    KeptFlow rows = kept;
    return rows == null ? marked : rows;
  }

  @Override
  public BatchReader open(int batchRows) {
    return input().open(batchRows);
  }

  @Override
  public Basis basis() {
    Basis basis = Basis.of(List.of(input()));
    return basis.sources().isEmpty() ? basis : basis.with(this);
  }

  /** Keeps the rows if a load into {@code target} needs it, and returns whether this call did. */
  boolean keepFor(@Nullable Resource target) {
    Basis basis = marked.basis();
    boolean isAtRisk =
        basis.readsDatabase()
            || (target != null && basis.sources().stream().anyMatch(target::overlaps));
    if (kept != null || !isAtRisk) {
      return false;
    }
    kept = KeptFlow.keep(marked, workspace);
    return true;
  }

  void forget() {
    kept = null;
  }
}
