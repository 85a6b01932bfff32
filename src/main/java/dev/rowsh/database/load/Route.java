package dev.rowsh.database.load;

import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.flow.Flow;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.List;

/**
 * Which steps a load's rows take on their way to the table.
 *
 * @param writes false for a check, and for a dry run on a server
 * @param screensKey whether the load's own key is tested for repeats
 * @param screensAll whether the table's constraints are tested before any write
 * @param screensDeferred whether its deferred foreign keys are
 * @param keepsRows whether the flow is read to its end first
 */
record Route(
    boolean writes,
    boolean screensKey,
    boolean screensAll,
    boolean screensDeferred,
    boolean keepsRows) {
  static Route choose(
      DatabaseHandle link, LoadPlan plan, Flow flow, boolean isCheck, boolean nested) {
    Dialect dialect = link.dialect();
    TableInfo table = plan.table();
    boolean writes = !isCheck && !link.skipsWrites();
    boolean mayStage =
        dialect.sql().canStage()
            && !(nested && dialect.commitsOnDdl())
            && plan.names().containsAll(plan.key())
            && !plan.columns().isEmpty();
    if (!isCheck && !plan.key().isEmpty() && !mayStage) {
      throw new RowshException(
          "rowsh cannot create the temporary table that this mode needs in "
              + link.label()
              + (nested ? " without committing the transaction" : ""),
          "append to a table of your own, and merge from there with exec");
    }
    boolean key = mayStage && !plan.key().isEmpty();
    boolean isThere = !plan.isNew() && link.dryRun().created(table.name()) == null;
    // Without savepoints each refusal costs the whole transaction, and a deferred one comes too
    // late to trace.
    boolean all =
        mayStage && isThere && (!writes || (!dialect.hasSavepoints() && table.hasConstraints()));
    boolean deferred =
        mayStage
            && !nested
            && table.foreignKeys().stream().anyMatch(TableInfo.ForeignKey::deferred);
    boolean readsDatabase = flow.reads().stream().anyMatch(link.resource(null)::overlaps);
    return new Route(
        writes, key, all, deferred, !writes || key || all || deferred || readsDatabase);
  }

  /** The tests to run, in order. */
  List<ConstraintQueries.Screen> tests(ConstraintQueries screens) {
    List<ConstraintQueries.Screen> tests = new ArrayList<>();
    if (screensKey) {
      ConstraintQueries.Screen ambiguous = screens.ambiguousKey();
      if (ambiguous != null) {
        tests.add(ambiguous);
      }
      tests.add(screens.repeatedKey());
    }
    if (screensAll) {
      tests.addAll(screens.constraints(screensDeferred));
    } else if (screensDeferred) {
      tests.addAll(screens.foreignKeys(TableInfo.ForeignKey::deferred));
    }
    return tests;
  }
}
