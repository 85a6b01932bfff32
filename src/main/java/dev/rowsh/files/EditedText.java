package dev.rowsh.files;

import dev.rowsh.data.Batch;
import dev.rowsh.data.TextVector;
import org.jspecify.annotations.Nullable;

/** Changes a few values of a text vector, copying it only when the first one changes. */
public final class EditedText {

  private final TextVector original;
  private @Nullable TextVector edited;

  public EditedText(TextVector original) {
    this.original = original;
  }

  public void set(int row, @Nullable String value) {
    if (edited == null) {
      edited = original.take(Batch.firstRows(original.size()), original.size());
    }
    edited.set(row, value);
  }

  public TextVector result() {
    return edited == null ? original : edited;
  }
}
