package dev.rowsh.flow;

import dev.rowsh.data.BatchReader;
import dev.rowsh.runtime.Workspace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The marked rows that the branches of a split share. If they come from a database, the first load
 * keeps them, since loading one branch may change what the others would get.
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
    return basis.readsDatabase() ? basis.with(this) : basis;
  }

  /** Returns whether it is this call that kept them. */
  boolean keep() {
    if (kept != null) {
      return false;
    }
    kept = KeptFlow.keep(marked, workspace);
    return true;
  }

  void forget() {
    kept = null;
  }
}
