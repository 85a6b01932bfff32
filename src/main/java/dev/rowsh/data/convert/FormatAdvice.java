package dev.rowsh.data.convert;

import dev.rowsh.data.Problem;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind;
import org.jspecify.annotations.Nullable;

/**
 * Offers formats as the fix for text that did not convert. They cover the whole batch and not only
 * the value that failed, so that the fix does not just move the failure to the next spelling.
 */
final class FormatAdvice {
  private final Rules rules;
  private @Nullable FormatSearch probe;
  private boolean searched;
  private @Nullable String fix;

  FormatAdvice(Rules rules) {
    this.rules = rules;
  }

  /** The problem, with formats as its fix if they would read the value. */
  Problem improve(Problem problem, TextVector batch, int row) {
    String text = batch.getString(row);
    boolean mayHelp =
        rules.to().isNumber()
            ? NumberFormatSearch.isMarked(text) || rules.options().format() != null
            : rules.to().family() == TypeKind.Family.DATE
                && DateFormatSearch.shapeOf(text.strip()) != null;
    if (!mayHelp) {
      return problem;
    }
    probe = probe == null ? search() : probe;
    boolean helps = probe.add(text, 1);
    if (helps && !searched) {
      searched = true;
      fix = search().advise(batch, rules);
    }
    return helps && fix != null ? problem.withFix(fix) : problem;
  }

  private FormatSearch search() {
    return rules.to().isNumber()
        ? new NumberFormatSearch(rules.options())
        : new DateFormatSearch(rules.options());
  }
}
