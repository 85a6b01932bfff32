package dev.rowsh.profile;

import dev.rowsh.data.Column;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.convert.AmbiguousNumbers;
import dev.rowsh.data.infer.NullWords;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.profile.Finding.Kind;
import dev.rowsh.runtime.Cancellation;
import dev.rowsh.steps.cleaning.CleanText;
import dev.rowsh.steps.cleaning.Counts;
import dev.rowsh.steps.cleaning.ValueCount;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** What is wrong with the values of a text column, found from its distinct values. */
final class TextProblems {
  private static final int EXAMPLES = 6;

  private static final int LONGEST_REGION = 5;

  /** Near spellings are sought among categories: a few values, or more that each come often. */
  private static final int FEW_VALUES = 50;

  private static final int MOST_CATEGORIES = 2000;
  private static final int LONGEST_CATEGORY = 255;
  private static final int ROWS_PER_CATEGORY = 3;

  private final String column;
  private final Cancellation cancellation;
  private final TopValues stray = new TopValues(EXAMPLES);
  private final TopValues blanks = new TopValues(EXAMPLES);
  private final Map<String, Long> nullWords = new LinkedHashMap<>();
  private final Variants cases = new Variants(Clusters.Difference.CASE);
  private final TypeSearch search;
  private final Counts categories = new Counts();
  private boolean onlyCodes = true;

  TextProblems(
      Column column, AmbiguousNumbers.Sources sources, Tally tally, Cancellation cancellation) {
    this.column = column.name();
    this.cancellation = cancellation;
    search =
        new TypeSearch(
            tally,
            column.notation(),
            sources,
            part -> withoutNullWords(CleanText.of(part.texts())));
  }

  void add(Counts part, TextVector texts) {
    TextVector tidy = CleanText.of(texts);
    TextVector meaningful = withoutNullWords(tidy);
    for (int entry = 0; entry < part.size(); entry++) {
      if (tidy.isNull(entry)) {
        blanks.add(part, entry);
        continue;
      }
      if (tidy != texts && !CaseVariants.areEqual(texts, entry, tidy, entry)) {
        stray.add(part, entry);
      }
      if (meaningful.isNull(entry)) {
        nullWords.merge(tidy.getString(entry), part.rows(entry), Long::sum);
      } else if (tidy.length(entry) > LONGEST_CATEGORY) {
        onlyCodes = false;
      } else if (categories.size() <= MOST_CATEGORIES) {
        categories.add(tidy, entry, part.rows(entry), 0);
        onlyCodes &=
            tidy.length(entry) <= LONGEST_REGION
                && Character.isLetter(tidy.chars()[tidy.start(entry)]);
      }
    }
    CaseVariants.find(part, tidy, cases::add);
    search.add(meaningful);
  }

  long blankRows() {
    return blanks.rows();
  }

  /** {@code copy} is a free name, for a fix that has to keep the column's text. */
  void report(ColumnFindings findings, String copy) {
    HiddenType hidden = search.find(categories);
    // In a column of codes, NA is Namibia or North America, not NULL.
    if (hidden == null && onlyCodes && categories.size() > 0) {
      nullWords.remove("NA");
    }
    if (stray.rows() > 0) {
      findings.add(Finding.of(Kind.SPACES, strayProblem(), stray, clean(List.of())));
    }
    if (blanks.rows() > 0) {
      findings.add(Finding.of(Kind.BLANKS, "blank, but not NULL", blanks, clean(List.of())));
    }
    if (!nullWords.isEmpty()) {
      TopValues words = new TopValues(EXAMPLES);
      nullWords.forEach((word, rows) -> words.add(new ValueCount(word, rows)));
      findings.add(Finding.of(Kind.NULL_WORDS, "may mean NULL", words, clean(nullWords.keySet())));
    }

    if (hidden != null) {
      reportType(hidden, findings, copy);
      return;
    }
    findings.addToFix(FixStep.chain(cleanIfNeeded(nullWords.keySet())));
    List<FixStep> tidying = stray.rows() > 0 ? clean(List.of()) : List.of();
    cases.report(column, tidying, findings);
    nearSpellings().report(column, tidying, findings);
  }

  private String strayProblem() {
    boolean spaces =
        stray.kept().stream()
            .flatMapToInt(value -> value.value().chars())
            .allMatch(unit -> CleanText.isKept((char) unit) || Character.isSpaceChar(unit));
    // Read in the wrong encoding, an accented letter may turn into one of these controls.
    boolean misread =
        stray.kept().stream()
            .flatMapToInt(value -> value.value().chars())
            .anyMatch(unit -> unit >= 0x80 && unit <= 0x9F);
    return misread
        ? "stray controls (check the encoding first)"
        : spaces ? "stray spaces" : "stray spaces or controls";
  }

  private void reportType(HiddenType hidden, ColumnFindings findings, String copy) {
    TopValues misfits = hidden.misfits();
    Set<String> nulls = new LinkedHashSet<>(nullWords.keySet());
    // The fix names the bad values, so that a new one in next month's file still fails.
    if (misfits.isComplete()) {
      misfits.kept().forEach(misfit -> nulls.add(misfit.value()));
    }
    String onError = misfits.isComplete() ? "" : ", {onError: 'ignore'}";
    List<FixStep> fix = new ArrayList<>(cleanIfNeeded(nulls));
    // A misfit such as '977 combined' or '<=5' says something, which NULL alone would lose.
    if (misfits.rows() > 0) {
      fix.add(FixStep.copy(column, copy));
    }
    String spec = JsLiteral.key(column) + ": " + hidden.spec().literal();
    fix.add(new FixStep(".convert({", spec, "}" + onError + ")"));
    String kind = hidden.describe();
    List<String> examples = hidden.examples();
    findings.add(
        misfits.rows() == 0
            ? new Finding(
                Kind.TYPE,
                kind + " held as text",
                hidden.rows(),
                examples,
                !examples.isEmpty(),
                fix)
            : Finding.of(Kind.TYPE, "not " + kind + "; the fix keeps a copy", misfits, fix));
    findings.addToFix(FixStep.chain(fix));
  }

  private Variants nearSpellings() {
    Variants near = new Variants(Clusters.Difference.SPELLING);
    int values = categories.size();
    long rows = IntStream.range(0, values).mapToLong(categories::rows).sum();
    if (values < rows
        && (values <= FEW_VALUES
            || (values <= MOST_CATEGORIES && (long) values * ROWS_PER_CATEGORY <= rows))) {
      NearSpellings.of(categories, cancellation).forEach(near::add);
    }
    return near;
  }

  private List<FixStep> cleanIfNeeded(Collection<String> nulls) {
    return stray.rows() + blanks.rows() == 0 && nulls.isEmpty() ? List.of() : clean(nulls);
  }

  private List<FixStep> clean(Collection<String> nulls) {
    String options = nulls.isEmpty() ? "" : ", {nulls: " + JsLiteral.array(nulls) + "}";
    return List.of(FixStep.on("clean", column, options));
  }

  private static TextVector withoutNullWords(TextVector tidy) {
    return tidy.withNullWhere(row -> NullWords.contains(tidy, row));
  }
}
