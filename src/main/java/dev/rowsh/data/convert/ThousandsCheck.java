package dev.rowsh.data.convert;

import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Notation;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.AmbiguousNumbers.Point;
import dev.rowsh.data.convert.AmbiguousNumbers.Sources;
import dev.rowsh.message.Excerpt;
import dev.rowsh.message.JsLiteral;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Fails text such as 1.200 where a conversion may read its point otherwise than its file means. */
public final class ThousandsCheck implements Conversion {
  /** A type with so many decimals says that 1.200 is expected to be 1.2. */
  public static final int GROUP_DIGITS = 3;

  private static final Conversion NONE = (values, problems) -> values;
  private static final String MAY_GROUP = "in its file, the point may mark thousands";
  private static final String OR_DECIMALS = " if the point marks thousands, or 'en-US' if decimals";

  private final Sources sources;
  private final BiPredicate<AmbiguousNumbers, Integer> refuses;
  private final DataType to;
  private final String reason;
  private final String fix;

  private ThousandsCheck(
      Sources sources,
      BiPredicate<AmbiguousNumbers, Integer> refuses,
      DataType to,
      String reason,
      String fix) {
    this.sources = sources;
    this.refuses = refuses;
    this.to = to;
    this.reason = reason;
    this.fix = fix;
  }

  /** For {@code convert} and {@code types}, whose options may say how the text is written. */
  public static Conversion of(Sources sources, TypeSpec target) {
    DataType to = target.type();
    Locale locale = target.options().locale();
    if (!to.isNumber()) {
      return NONE;
    } else if (Notation.hasDecimalComma(locale)) {
      return new ThousandsCheck(
          sources,
          AmbiguousNumbers::isNumberCell,
          to,
          "it is a sheet's number cell, and this locale would take its decimal point for thousands",
          "convert the column where the sheet is read, by " + german(to) + " in its types option");
    } else if (locale != null || target.options().format() != null) {
      return NONE;
    }
    Point least = to.scale() == GROUP_DIGITS ? Point.THOUSANDS : Point.UNKNOWN;
    return doubting(sources, least, to, "say how it is written: " + german(to));
  }

  /** For a load, whose table says nothing about the file. */
  public static Conversion forLoad(Sources sources, Column source, DataType to) {
    if (!source.type().isText() || !to.isNumber()) {
      return NONE;
    }
    String step =
        "first use .convert({%s: %s})".formatted(JsLiteral.key(source.name()), german(to));
    return doubting(sources, Point.UNKNOWN, to, step);
  }

  /** For a cast, which has the locale of its step. */
  public static Conversion forCast(Sources sources, DataType to, @Nullable Locale locale) {
    return locale == null && to.isNumber()
        ? doubting(sources, Point.UNKNOWN, to, "give the step {locale: 'de-DE'}")
        : of(sources, new TypeSpec(to, ConversionOptions.NONE.withLocale(locale)));
  }

  private static Conversion doubting(Sources sources, Point least, DataType to, String step) {
    return new ThousandsCheck(
        sources, (file, digits) -> file.doubts(digits, least), to, MAY_GROUP, step + OR_DECIMALS);
  }

  private static String german(DataType to) {
    return "{type: '" + to + "', locale: 'de-DE'}";
  }

  @Override
  public Vector apply(Vector input, Problems problems) {
    if (!(input instanceof TextVector texts)) {
      return input;
    }
    BitSet refused = new BitSet();
    List<AmbiguousNumbers> files = null;
    for (int row = 0; row < texts.size(); row++) {
      int digits = AmbiguousNumbers.digits(texts, row);
      if (digits > 0) {
        files = files != null ? files : sources.ambiguousNumbers();
        if (isRefused(files, digits)) {
          String text = texts.getString(row);
          String message =
              "cannot convert %s to %s: %s".formatted(Excerpt.quoted(text), to, reason);
          problems.add(row, Problem.invalid(message, text, fix));
          refused.set(row);
        }
      }
    }
    return refused.isEmpty() ? texts : texts.withNullWhere(refused::get);
  }

  private boolean isRefused(List<AmbiguousNumbers> files, int digits) {
    for (AmbiguousNumbers file : files) {
      if (refuses.test(file, digits)) {
        return true;
      }
    }
    return false;
  }
}
