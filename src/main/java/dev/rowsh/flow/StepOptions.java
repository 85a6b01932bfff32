package dev.rowsh.flow;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The options that every step, source and load takes.
 *
 * @param name the step's label in errors
 * @param locale how text is read as numbers and dates, if the user said
 */
public record StepOptions(
    String name, Disposition onError, Disposition onTruncation, @Nullable Locale locale) {
  public static StepOptions named(String name) {
    return new StepOptions(name, Disposition.REDIRECT, Disposition.REDIRECT, null);
  }
}
