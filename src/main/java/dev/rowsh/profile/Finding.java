package dev.rowsh.profile;

import dev.rowsh.steps.cleaning.ReportText;
import java.util.List;

/**
 * One kind of problem in one column.
 *
 * @param examples some of the values at fault, as they are shown
 * @param more whether there are others
 * @param fix steps that remove it, with no help from the other findings' fixes
 */
record Finding(String problem, long rows, List<String> examples, boolean more, String fix) {
  static Finding of(String problem, TopValues values, String fix) {
    return new Finding(problem, values.rows(), values.quoted(), !values.isComplete(), fix);
  }

  /** The problem with as many examples as fit a width. */
  String describe(int width) {
    return examples.isEmpty()
        ? problem
        : problem + ": " + ReportText.fitted(examples, more, width - problem.length() - 2);
  }
}
