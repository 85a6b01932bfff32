package dev.rowsh.profile;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Schema;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.CommonType;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.KeptFlow;
import dev.rowsh.flow.Report;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Progress;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.steps.Branch;
import dev.rowsh.steps.Rewrite;
import dev.rowsh.steps.cleaning.ReportText;
import dev.rowsh.store.BatchStore;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the last step of a flow altered. */
public final class Changes {
  private static final Schema PAIRS =
      Schema.of(
          new Column("column", DataType.NTEXT),
          new Column("before", DataType.NTEXT),
          new Column("after", DataType.NTEXT));

  private final Rewrite step;
  private final BatchStore pairs;
  private final FailedRowCount failed = new FailedRowCount();

  private Changes(Rewrite step, BatchStore pairs) {
    this.step = step;
    this.pairs = pairs;
  }

  /**
   * Each distinct change with its count; after a filter or a split, the rows that were left out.
   */
  public static Flow of(Flow flow, Workspace workspace) {
    if (flow instanceof Branch branch) {
      return branch.others();
    }
    if (!(flow instanceof Rewrite step)) {
      String reason =
          flow.inputs().isEmpty()
              ? "this flow is a source, with no step"
              : "the last step has no before and after";
      throw RowshException.misuse(
          "changes: " + reason + " to compare",
          "call changes() right after derive, convert, script, clean, fillDown, standardize, lookup, filter or split");
    }
    try (BatchStore pairs = new BatchStore();
        Progress.Task task = workspace.progress().start("changes()")) {
      Changes changes = new Changes(step, pairs);
      step.compare(
          (before, after) -> {
            workspace.cancellation().check();
            changes.add(before, after);
            task.addRows(after.size());
          });
      changes.failed.note("changes", workspace);
      Flow counts =
          Frequencies.count(
              new KeptFlow(PAIRS, pairs, List.of(flow), workspace), "changes()", workspace);
      Flow view =
          new MappedRows(
              counts,
              counts.schema(),
              (batch, row) ->
                  Arrays.asList(
                      batch.column(0).get(row),
                      ReportText.shown(ValueText.of(batch.column(1), row)),
                      ReportText.shown(ValueText.of(batch.column(2), row)),
                      batch.column(3).get(row)));
      return new Report(counts, List.of(view));
    }
  }

  private void add(Map<String, Vector> before, Batch after) {
    failed.add(after);
    List<String> namesBefore = step.schemaBefore().names();
    List<String> namesAfter = step.schema().names();
    Vector nulls = Vector.allocate(DataType.NTEXT, after.size());
    for (String name :
        Stream.concat(namesAfter.stream(), namesBefore.stream()).distinct().toList()) {
      if (before.containsKey(name) || !namesBefore.contains(name)) {
        int index = namesAfter.indexOf(name);
        add(name, before.getOrDefault(name, nulls), index < 0 ? nulls : after.column(index));
      }
    }
  }

  private void add(String name, Vector before, Vector after) {
    // In one type, 5 is the same as 5.00, and a date as its midnight.
    DataType common = CommonType.of(before.type(), after.type());
    TextVector was = comparable(before, common);
    TextVector is = comparable(after, common);
    int[] rows = new int[after.size()];
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      if (was.isNull(row) != is.isNull(row)
          || (!is.isNull(row) && !CaseVariants.areEqual(was, row, is, row))) {
        rows[count++] = row;
      }
    }
    if (count > 0) {
      Vector names = Vector.of(DataType.NTEXT, List.of(name)).take(new int[count], count);
      pairs.append(
          new Batch(
              List.of(names, texts(before.take(rows, count)), texts(after.take(rows, count))),
              new long[count]));
    }
  }

  private static TextVector comparable(Vector values, DataType common) {
    if (common.isText()) {
      return texts(values);
    }
    Problems problems = new Problems(values.size());
    Vector converted = Conversions.exact(values.type(), common).apply(values, problems);
    return texts(problems.isEmpty() ? converted : values);
  }

  private static TextVector texts(Vector values) {
    return ValueText.of(values).as(DataType.NTEXT);
  }
}
