package dev.rowsh.flow.cleanup.profile;

import dev.rowsh.data.Batch;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Names;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.data.convert.ConversionOptions;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.data.convert.Locales;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.data.infer.Inference;
import dev.rowsh.data.infer.TextSurvey;
import dev.rowsh.flow.cleanup.Wording;
import dev.rowsh.flow.cleanup.tally.Counted;
import dev.rowsh.flow.cleanup.tally.Counts;
import dev.rowsh.flow.cleanup.tally.Tally;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The type that nearly all of a text column's values have.
 *
 * @param isGuess whether the values leave their locale open, so that it is only assumed
 * @param amounts an example of a number with a currency symbol, if there is one
 * @param misfits the values that do not convert, tidied
 */
record HiddenType(
    TypeSpec spec, boolean isGuess, long rows, List<String> amounts, Commonest misfits) {
  private static final double NEARLY_ALL = 0.75;
  private static final int MOST_MISFITS = 8;

  String noun() {
    return spec.type().isNumber()
        ? "numbers"
        : spec.type().kind() == TypeKind.BOOL
            ? "Booleans"
            : spec.type().family() == TypeKind.Family.TIME ? "times" : "dates";
  }

  /** The type as {@code convert} takes it. */
  String code() {
    String type = Names.quote(spec.type().toString());
    Locale locale = spec.options().locale();
    return locale == null
        ? type
        : "{type: " + type + ", locale: " + Names.quote(locale.toLanguageTag()) + "}";
  }

  /** Looks for such a type: first in what the values spell, and then by converting them. */
  static final class Search {
    private final TextSurvey neutral = new TextSurvey(null);
    private final TextSurvey american = new TextSurvey(Locale.US);
    private char currency;
    private List<String> amounts = List.of();

    /** Takes tidy values, with NULL in the place of words that mean it. */
    void add(TextVector values) {
      for (int first = 0; first < values.size(); first += Batch.ROWS) {
        TextVector bare =
            withoutCurrency(values, first, Math.min(Batch.ROWS, values.size() - first));
        neutral.add(bare);
        american.add(bare);
      }
    }

    /** {@code meaningful} gives a part's values as {@link #add} took them. */
    @Nullable HiddenType find(Tally tally, Function<Counts, TextVector> meaningful) {
      // The surveys saw each distinct value once, so only the rows can tell whether a type is
      // common.
      Inference shown = neutral.nearlyAll(0.1);
      Inference inferred = shown != null ? shown : american.nearlyAll(0.1);
      if (inferred == null) {
        return null;
      }
      TypeSpec spec = withCurrency(inferred.spec());
      Conversion conversion = Conversions.exact(DataType.NTEXT, spec.type(), spec.options());
      Commonest misfits = new Commonest(MOST_MISFITS);
      long[] fitting = {0};
      tally.forEachPart(
          part -> {
            TextVector values = meaningful.apply(part);
            Problems problems = new Problems(values.size());
            conversion.apply(values, problems);
            for (int entry = 0; entry < values.size(); entry++) {
              if (problems.get(entry) != null) {
                misfits.add(new Counted(values.getString(entry), part.rows(entry)));
              } else if (!values.isNull(entry)) {
                fitting[0] += part.rows(entry);
              }
            }
          });
      return (double) fitting[0] >= NEARLY_ALL * (double) (fitting[0] + misfits.rows())
          ? new HiddenType(spec, shown == null, fitting[0], amounts, misfits)
          : null;
    }

    private TextVector withoutCurrency(TextVector values, int first, int count) {
      char[] text = values.chars();
      TextVector bare = TextVector.over(values.type(), count, text);
      for (int row = 0; row < count; row++) {
        int start = values.start(first + row);
        int end = values.end(first + row);
        if (!values.isNull(first + row)) {
          boolean before = end - start > 1 && isCurrency(text[start]);
          boolean after = end - start > 1 && isCurrency(text[end - 1]);
          if (currency == 0 && (before || after)) {
            currency = text[before ? start : end - 1];
            amounts = List.of(Wording.quoted(values.getString(first + row)));
          }
          bare.setRange(row, before ? start + 1 : start, after ? end - 1 : end);
        }
      }
      return bare;
    }

    private static boolean isCurrency(char unit) {
      return unit == '$' || unit == '£' || unit == '€';
    }

    // A conversion reads the currency symbol of its locale.
    private TypeSpec withCurrency(TypeSpec spec) {
      Locale shown = spec.options().locale();
      if (currency == 0 || !spec.type().isNumber() || (shown != null && !shown.equals(Locale.US))) {
        return spec;
      }
      Locale locale =
          Locales.parse(currency == '$' ? "en-US" : currency == '£' ? "en-GB" : "en-IE");
      return new TypeSpec(spec.type(), new ConversionOptions(null, locale, false));
    }
  }
}
