package dev.rowsh.message;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a script needs to know of a failure to decide what to do next.
 *
 * @param code the database's number or SQLSTATE, or a program's exit status
 * @param isTransient whether the same call may work if it is tried again
 */
public record Diagnosis(Category category, @Nullable Object code, boolean isTransient) {
  /** What is at fault. */
  public enum Category {
    FILE,
    DATA,
    CONNECTION,
    SQL,
    SCRIPT;

    /** Does some work, whose failure has this category unless it already has one. */
    public <T extends @Nullable Object> T blame(Supplier<T> work) {
      try {
        return work.get();
      } catch (RowshException e) {
        throw e.blame(this);
      }
    }
  }

  public static Diagnosis of(Category category) {
    return new Diagnosis(category, null, false);
  }
}
