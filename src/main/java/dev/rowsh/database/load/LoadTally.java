package dev.rowsh.database.load;

import dev.rowsh.flow.LoadCounts;
import dev.rowsh.flow.LoadCounts.Count;
import dev.rowsh.flow.LoadOptions;
import org.jspecify.annotations.Nullable;

/** Works out the counts that a load reports, so that each row is in one of them. */
record LoadTally(LoadPlan plan, RowConverter converter, @Nullable ConstraintCheck check) {
  /** For a load that wrote nothing; {@code matched} of its rows have a key that the table has. */
  LoadCounts predicted(long rows, long matched, long deleted) {
    long inserted = plan.mode() == LoadOptions.Mode.UPDATE ? 0 : rows - matched;
    long updated = plan.mode() == LoadOptions.Mode.INSERT_MISSING ? 0 : matched;
    return of(
        new TracedWrites.Counts(rows, matched, inserted, updated),
        new RowCountAudit.Inserts(inserted, 0),
        deleted);
  }

  LoadCounts of(TracedWrites.Counts done, RowCountAudit.Inserts inserts, long deleted) {
    LoadOptions.Mode mode = plan.mode();
    long skipped =
        switch (mode) {
          case UPDATE -> done.rows() - done.matched();
          case INSERT_MISSING -> done.matched();
          default -> 0;
        };
    long inserted = Math.min(inserts.kept(), done.rows() - skipped);
    // A row that a conflict rule removed after its update is inserted again, and counts once.
    long updated = Math.min(done.updated(), done.rows() - skipped - inserted);
    LoadCounts counts =
        LoadCounts.written(inserted + updated).setIfAny(Count.CREATED, plan.isNew() ? 1 : 0);
    if (mode == LoadOptions.Mode.REPLACE) {
      counts.set(Count.DELETED, deleted);
    }
    if (check != null && !plan.key().isEmpty()) {
      counts.set(Count.INSERTED, inserted).set(Count.UPDATED, updated);
      if (mode != LoadOptions.Mode.UPSERT) {
        counts.set(Count.SKIPPED, skipped + check.leftOut("skipped"));
      }
      if (plan.options().duplicates() != LoadOptions.Duplicates.FAIL) {
        counts.set(Count.DUPLICATES, check.leftOut("duplicates"));
      }
    }
    return counts
        .setIfAny(Count.DISCARDED, done.rows() - skipped - inserted - updated)
        .setIfAny(Count.DISPLACED, inserts.displaced())
        .setIfAny(Count.IGNORED, converter.ignored());
  }
}
