package dev.rowsh.profile;

import dev.rowsh.data.Batch;
import dev.rowsh.data.FailedRow;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Plural;
import dev.rowsh.runtime.Workspace;
import org.jspecify.annotations.Nullable;

/** Counts the failed rows that a report leaves out, so that it can say so. */
public final class FailedRowCount {
  private long rows;
  private @Nullable FailedRow first;

  public void add(Batch batch) {
    rows += batch.failed().size();
    if (first == null && rows > 0) {
      first = batch.failed().get(0);
    }
  }

  public void note(String verb, Workspace workspace) {
    if (first != null) {
      workspace.note(
          verb
              + ": left out "
              + Plural.count(rows, "failed row")
              + ", which .errors() gives, such as "
              + JsLiteral.visible(first.describe()));
    }
  }
}
