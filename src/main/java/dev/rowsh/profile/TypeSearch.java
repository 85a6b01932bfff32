package dev.rowsh.profile;

import dev.rowsh.data.Batch;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Notation;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.convert.AmbiguousNumbers;
import dev.rowsh.data.convert.AmbiguousNumbers.Point;
import dev.rowsh.data.convert.ConversionOptions;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.data.convert.DateProbe;
import dev.rowsh.data.convert.DateReading;
import dev.rowsh.data.convert.FormatSearch;
import dev.rowsh.data.convert.Locales;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.data.infer.Inference;
import dev.rowsh.data.infer.TextSurvey;
import dev.rowsh.steps.cleaning.Counts;
import dev.rowsh.steps.cleaning.ReportText;
import dev.rowsh.steps.cleaning.ValueCount;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Looks for a {@link HiddenType}: first in what the values spell, and then by converting them. */
final class TypeSearch {
  private static final double NEARLY_ALL = 0.75;
  private static final int MOST_MISFITS = 8;
  private static final int SAMPLE = 200;

  /** A survey sees each distinct value once, so only the rows can tell whether a type is common. */
  private static final double SOME = 0.1;

  private static final DataType ANY_NUMBER = DataType.numeric(DataType.MAX_PRECISION, 18);
  private static final DataType ANY_DATE = DataType.temporal(TypeKind.DBTIMESTAMP2, 7);

  private final Tally tally;
  private final Notation notation;
  private final Function<Counts, TextVector> meaningful;
  private final TextSurvey neutral = new TextSurvey(null);
  private final AmbiguousNumbers.Sources sources;
  private Point point = Point.DECIMAL;
  private char currency;
  private List<String> amounts = List.of();

  /** {@code meaningful} gives the values of a part of the tally as {@link #add} takes them. */
  TypeSearch(
      Tally tally,
      Notation notation,
      AmbiguousNumbers.Sources sources,
      Function<Counts, TextVector> meaningful) {
    this.notation = notation;
    this.sources = sources;
    this.tally = tally;
    this.meaningful = meaningful;
  }

  /** Takes tidy values, with NULL in the place of words that mean it. */
  void add(TextVector values) {
    feed(neutral, values);
    point = point != Point.DECIMAL ? point : sources.pointIn(values);
  }

  /** The type, or null if there is none. The sample holds some of the values that were added. */
  @Nullable HiddenType find(Counts sample) {
    HiddenType best = withoutFormats(sample);
    for (Supplier<FormatSearch> kind :
        List.<Supplier<FormatSearch>>of(FormatSearch::ofDates, FormatSearch::ofNumbers)) {
      // Formats are tried for the misfits, or if they read nearly all of the sample.
      if (best != null
          ? !mayRead(kind.get(), best.misfits())
          : !readsNearlyAll(kind.get(), sample)) {
        continue;
      }
      FormatSearch search = kind.get();
      tally.forEachPart(part -> addAll(search, part, meaningful.apply(part)));
      for (FormatSearch.Offer offer : search.offers()) {
        HiddenType found = trial(offer.spec(), offer.assumption(), List.of());
        best = found != null && (best == null || found.rows() > best.rows()) ? found : best;
      }
    }
    return best;
  }

  private @Nullable HiddenType withoutFormats(Counts sample) {
    Inference inferred = neutral.nearlyAll(SOME);
    if (inferred != null && !restsOnDoubtfulPoint(inferred.spec())) {
      return trial(withCurrency(inferred.spec()), null, amounts);
    }
    TypeSpec likeliest = likeliest(sample);
    if (likeliest == null) {
      return null;
    }
    Locale locale = likeliest.options().locale();
    boolean numbers = likeliest.type().isNumber();
    TextSurvey local = new TextSurvey(locale);
    OddNumbers odd = new OddNumbers();
    tally.forEachPart(part -> feed(local, converting(meaningful.apply(part), likeliest)));
    inferred = local.nearlyAll(SOME);
    List<String> examples = amounts;
    if (inferred == null && numbers) {
      TextSurvey usual = new TextSurvey(locale);
      tally.forEachPart(
          part -> feed(usual, odd.remove(part, converting(meaningful.apply(part), likeliest))));
      inferred = odd.areStrays() ? usual.nearlyAll(SOME) : null;
      examples = odd.values().quoted();
    }
    if (inferred == null) {
      return null;
    }
    TypeSpec spec = withCurrency(inferred.spec());
    String assumption;
    if (odd.values().rows() > 0) {
      assumption = "no codes";
    } else if (numbers) {
      assumption =
          DecimalFormatSymbols.getInstance(locale).getDecimalSeparator() == ','
              ? "decimal comma"
              : "decimal point";
    } else if (needsOnlyCentury(sample.texts())) {
      assumption = "years from 1950 to 2049";
    } else if (Objects.equals(locale, notation.locale())) {
      assumption = "the file's locale";
    } else {
      assumption =
          Locale.UK.equals(locale) || Locale.GERMANY.equals(locale) ? "day first" : "month first";
    }
    return trial(spec, assumption, examples);
  }

  // The neutral survey reads 1.200 as 1.2 unless another value rules that out.
  private boolean restsOnDoubtfulPoint(TypeSpec spec) {
    return point != Point.DECIMAL
        && spec.type().isNumber()
        && spec.type().scale() == 3
        && !neutral.showsDecimalComma();
  }

  /** Whether the dates are like 15-Jan-24, and none like 01/02/24. */
  private static boolean needsOnlyCentury(TextVector texts) {
    DateProbe probe = new DateProbe(null);
    List<DateReading> readings =
        IntStream.range(0, texts.size())
            .mapToObj(row -> probe.read(texts.chars(), texts.start(row), texts.end(row)))
            .toList();
    return readings.contains(DateReading.NEEDS_CENTURY)
        && !readings.contains(DateReading.NEEDS_ORDER);
  }

  /** Converts every value, and gives the type if nearly all rows have it. */
  private @Nullable HiddenType trial(
      TypeSpec spec, @Nullable String assumption, List<String> examples) {
    TopValues misfits = new TopValues(MOST_MISFITS);
    AtomicLong fitting = new AtomicLong();
    tally.forEachPart(
        part -> {
          TextVector values = meaningful.apply(part);
          TextVector good = converting(values, spec);
          fitting.addAndGet(rows(part, good));
          for (int entry = 0; entry < values.size(); entry++) {
            if (good.isNull(entry) && !values.isNull(entry)) {
              misfits.add(new ValueCount(values.getString(entry), part.rows(entry)));
            }
          }
        });
    long rows = fitting.get();
    return isNearlyAll(rows, rows + misfits.rows())
        ? new HiddenType(spec, assumption, rows, examples, misfits)
        : null;
  }

  /** The way of writing numbers or dates that most rows follow, if nearly all do. */
  private @Nullable TypeSpec likeliest(Counts sample) {
    TextVector values = (TextVector) sample.texts().head(Math.min(SAMPLE, sample.size()));
    TypeSpec best = null;
    long most = 0;
    List<TypeSpec> specs = new ArrayList<>();
    Locale first =
        notation.locale() == null && point == Point.THOUSANDS ? Locale.GERMANY : notation.locale();
    if (first != null) {
      specs.addAll(List.of(spec(ANY_NUMBER, first), spec(ANY_DATE, first)));
    }
    specs.addAll(
        List.of(
            spec(ANY_NUMBER, Locale.US),
            spec(ANY_NUMBER, Locale.GERMANY),
            spec(ANY_DATE, Locale.US),
            spec(ANY_DATE, Locale.UK)));
    for (TypeSpec spec : specs) {
      long rows = rows(sample, converting(values, spec));
      best = rows > most ? spec : best;
      most = Math.max(most, rows);
    }
    return isNearlyAll(most, rows(sample, values)) ? best : null;
  }

  private static boolean mayRead(FormatSearch search, TopValues misfits) {
    return !misfits.isComplete()
        || misfits.kept().stream().anyMatch(misfit -> search.add(misfit.value(), 1));
  }

  private static boolean readsNearlyAll(FormatSearch search, Counts sample) {
    TextVector values = (TextVector) sample.texts().head(Math.min(SAMPLE, sample.size()));
    long all = rows(sample, values);
    return isNearlyAll(addAll(search, sample, values), all);
  }

  /** Gives the number of rows that the search can read. */
  private static long addAll(FormatSearch search, Counts counts, TextVector values) {
    long read = 0;
    for (int entry = 0; entry < values.size(); entry++) {
      if (!values.isNull(entry) && search.add(values.getString(entry), counts.rows(entry))) {
        read += counts.rows(entry);
      }
    }
    return read;
  }

  private static boolean isNearlyAll(long rows, long all) {
    return (double) rows >= NEARLY_ALL * (double) all;
  }

  /** The values, with NULL for each that does not convert. */
  private static TextVector converting(TextVector values, TypeSpec spec) {
    Problems problems = new Problems(values.size());
    Conversions.exact(DataType.NTEXT, spec.type(), spec.options()).apply(values, problems);
    return values.withNullWhere(row -> problems.get(row) != null);
  }

  private static long rows(Counts counts, TextVector values) {
    return IntStream.range(0, values.size())
        .filter(entry -> !values.isNull(entry))
        .mapToLong(counts::rows)
        .sum();
  }

  // In batches, so that the survey can stop early on a column of words.
  private void feed(TextSurvey survey, TextVector values) {
    for (int first = 0; first < values.size(); first += Batch.ROWS) {
      survey.add(withoutCurrency(values, first, Math.min(Batch.ROWS, values.size() - first)));
    }
  }

  private TextVector withoutCurrency(TextVector values, int first, int count) {
    char[] text = values.chars();
    TextVector bare = TextVector.over(values.type(), count, text);
    for (int row = 0; row < count; row++) {
      if (values.isNull(first + row)) {
        continue;
      }
      int start = values.start(first + row);
      int end = values.end(first + row);
      boolean before = end - start > 1 && isCurrency(text[start]);
      boolean after = end - start > 1 && isCurrency(text[end - 1]);
      if (currency == 0 && (before || after)) {
        currency = text[before ? start : end - 1];
        amounts = List.of(ReportText.quoted(values.getString(first + row)));
      }
      bare.setRange(row, before ? start + 1 : start, after ? end - 1 : end);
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
    return spec(
        spec.type(),
        currency == '$' ? Locale.US : currency == '£' ? Locale.UK : Locales.parse("en-IE"));
  }

  private static TypeSpec spec(DataType type, Locale locale) {
    return new TypeSpec(type, new ConversionOptions(null, locale, false));
  }
}
