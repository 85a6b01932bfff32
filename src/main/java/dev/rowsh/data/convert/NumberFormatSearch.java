package dev.rowsh.data.convert;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TypeKind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the formats of percentages, and of amounts that are marked DR or CR. */
final class NumberFormatSearch extends FormatSearch {
  /** A mark in front counts only before a fraction, since CR1001 is more likely a code. */
  private static final Pattern MARK =
      Pattern.compile("(?i)^[DC]R(?=\\P{L}*[.,]\\d)|(%|[DC]R\\.?)$");

  private static final String DIGITS = "#,##0.##";

  /** The values as one locale reads them. */
  private static final class Reading {
    final Locale locale;
    final NumberSyntax syntax;
    long rows;
    int wholeDigits;
    int scale;
    int percentScale;

    Reading(Locale locale) {
      this.locale = locale;
      syntax = NumberSyntax.of(locale);
    }
  }

  private final ConversionOptions given;
  private final List<Reading> readings = new ArrayList<>();
  private final MutableDecimal figure = new MutableDecimal();

  /** The formats with DR as the negative, such as {@code 0.00 CR;0.00 DR}. */
  private final Set<String> debits = new LinkedHashSet<>();

  private boolean anyPercent;
  private boolean anyPlain;

  NumberFormatSearch(ConversionOptions given) {
    this.given = given;
    Locale locale = given.locale();
    if (locale != null) {
      readings.add(new Reading(locale));
    }
    NumberSyntax.COMMON.forEach(
        common -> readings.add(new Reading(Locales.parse(common.getKey()))));
  }

  static boolean isMarked(String text) {
    return MARK.matcher(text.strip()).find();
  }

  @Override
  public boolean add(String value, long rows) {
    String text = value.strip();
    Matcher matcher = MARK.matcher(text);
    String mark = matcher.find() ? matcher.group() : "";
    boolean leads = !mark.isEmpty() && matcher.start() == 0;
    char[] chars = text.toCharArray();
    int start = leads ? mark.length() : 0;
    boolean percent = mark.equals("%");
    boolean read = false;
    for (Reading reading : readings) {
      if (reading.syntax.read(chars, start, start + chars.length - mark.length(), figure)) {
        BigDecimal number = figure.toDecimal();
        read = true;
        reading.rows += rows;
        reading.wholeDigits = Math.max(reading.wholeDigits, number.precision() - number.scale());
        reading.scale = Math.max(reading.scale, number.scale());
        reading.percentScale = Math.max(reading.percentScale, number.scale() + (percent ? 2 : 0));
      }
    }
    anyPercent |= read && percent;
    anyPlain |= read && mark.isEmpty();
    if (read && !percent && !mark.isEmpty()) {
      String credit = mark.replace('D', 'C').replace('d', 'c').replace(".", "'.'");
      String positive = leads ? credit + " " + DIGITS : DIGITS + " " + credit;
      debits.add(positive + ";" + swapSides(positive));
    }
    return read;
  }

  @Override
  public List<Offer> offers() {
    return offers(DataType.I4);
  }

  @Override
  List<Offer> offers(DataType target) {
    // Formats that were given have settled what a mark means.
    boolean settled =
        given.formats().stream().anyMatch(format -> format.matches("(?i).*(%|[DC]R).*"));
    if (settled) {
      Offer wider = offer(target, List.of(), true, null);
      return wider.spec().options().equals(given) ? List.of() : List.of(wider);
    }
    if (!debits.isEmpty()) {
      List<String> credits = debits.stream().map(NumberFormatSearch::swapSides).toList();
      return List.of(
          offer(target, List.copyOf(debits), true, "DR negative"),
          offer(target, credits, true, "CR negative"));
    }
    return anyPercent
        ? List.of(
            offer(target, List.of(), true, "50% as 0.5"),
            offer(target, List.of(), false, "50% as 50"))
        : List.of();
  }

  private Offer offer(
      DataType target, List<String> marked, boolean hundredths, @Nullable String assumption) {
    Reading best = readings.get(0);
    for (Reading reading : readings) {
      best = reading.rows > best.rows ? reading : best;
    }
    Set<String> formats = new LinkedHashSet<>(given.formats());
    formats.addAll(marked);
    if (anyPercent && formats.stream().noneMatch(format -> format.contains("%"))) {
      formats.add(hundredths ? "0.##%" : "0.##'%'");
    }
    if (anyPlain) {
      formats.add(DIGITS);
    }
    int scale = Math.min(hundredths ? best.percentScale : best.scale, DataType.MAX_PRECISION);
    boolean holds =
        target.family() == TypeKind.Family.FLOAT
            || given.round()
            || (scale <= target.scale() && (target.scale() > 0 || best.wholeDigits <= 9));
    int precision = best.wholeDigits + scale <= 15 ? 18 : DataType.MAX_PRECISION;
    Locale locale = best.locale.equals(Locale.US) ? null : best.locale;
    return offer(
        holds ? target : DataType.numeric(precision, scale),
        given,
        List.copyOf(formats),
        given.locale() == null ? locale : best.locale,
        assumption);
  }

  /** The format with DR for CR, and CR for DR. */
  private static String swapSides(String format) {
    return Pattern.compile("[CDcd]")
        .matcher(format)
        .replaceAll(side -> String.valueOf("DCdc".charAt("CDcd".indexOf(side.group()))));
  }
}
