package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.BytesVector;
import dev.rowsh.data.Column;
import dev.rowsh.data.Schema;
import dev.rowsh.data.SourceText;
import dev.rowsh.data.Vector;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.runtime.Workspace;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Tells the user, once for a step, that it took two spellings for one number. That is right for the
 * amounts 10 and 10.00 and wrong for the codes 250.1 and 250.10, and only the user knows which.
 */
final class SpellingNote {
  private final String step;
  private final Workspace workspace;
  private final AtomicBoolean given = new AtomicBoolean();

  SpellingNote(StepOptions options, Workspace workspace) {
    step = options.name();
    this.workspace = workspace;
  }

  boolean isGiven() {
    return given.get();
  }

  /** Gives the note if two equal keys were spelt differently. Null is a key without a spelling. */
  void compare(Column column, @Nullable String one, @Nullable String other) {
    if (one == null || other == null || one.equals(other) || !column.type().isNumber()) {
      return;
    }
    if (!given.getAndSet(true)) {
      workspace.note(
          "%s took %s and %s in %s for the same number; if they are different codes, %s"
              .formatted(
                  step,
                  one.strip(),
                  other.strip(),
                  JsLiteral.quote(column.name()),
                  SourceText.howToReadAsText(column)));
    }
  }

  /** Compares the spellings of the rows that have the same key as the first one. */
  void compareGroup(BatchReader rows, Keys keys, Schema schema) {
    byte[] key = null;
    @Nullable String[] seen = new String[schema.size()];
    for (Batch batch = rows.next(); batch != null && !isGiven(); batch = rows.next()) {
      BytesVector encoded = keys.encode(batch);
      for (int row = 0; row < batch.size(); row++) {
        key = key == null ? encoded.getBytes(row) : key;
        if (Arrays.equals(key, encoded.getBytes(row))) {
          for (int column : keys.columns()) {
            Vector values = batch.column(column);
            compare(schema.column(column), seen[column], SourceText.at(values, row));
            seen[column] = seen[column] == null ? SourceText.at(values, row) : seen[column];
          }
        }
      }
    }
  }
}
