package dev.rowsh.data.convert;

import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Notation;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.AmbiguousNumbers.Sources;
import dev.rowsh.message.Excerpt;
import dev.rowsh.message.JsLiteral;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Fails text such as 1.200 or 1,200 where a conversion may misread the mark. */
public final class ThousandsCheck implements Conversion {
  private static final Conversion NONE = (values, problems) -> values;

  private final Sources sources;
  private final BiPredicate<AmbiguousNumbers, Integer> refuses;
  private final DataType to;
  private final Advice ofPoint;
  private final Advice ofComma;

  private record Advice(String reason, String fix) {}

  private ThousandsCheck(
      Sources sources,
      BiPredicate<AmbiguousNumbers, Integer> refuses,
      DataType to,
      Advice ofPoint,
      Advice ofComma) {
    this.sources = sources;
    this.refuses = refuses;
    this.to = to;
    this.ofPoint = ofPoint;
    this.ofComma = ofComma;
  }

  /** For {@code convert} and {@code types}, whose options may say how the text is written. */
  public static Conversion of(Sources sources, TypeSpec target) {
    DataType to = target.type();
    Locale locale = target.options().locale();
    if (!to.isNumber()) {
      return NONE;
    } else if (Notation.hasDecimalComma(locale)) {
      Advice advice =
          new Advice(
              "it is a sheet's number cell, and this locale would take its decimal point for thousands",
              "convert the column where the sheet is read, by "
                  + german(to)
                  + " in its types option");
      return new ThousandsCheck(sources, AmbiguousNumbers::isNumberCell, to, advice, advice);
    } else if (locale != null || target.options().format() != null) {
      return NONE;
    }
    return doubting(sources, to, "say how it is written: " + german(to));
  }

  /** For a load, whose table says nothing about the file. */
  public static Conversion forLoad(Sources sources, Column source, DataType to) {
    if (!source.type().isText() || !to.isNumber()) {
      return NONE;
    }
    String step =
        "first use .convert({%s: %s})".formatted(JsLiteral.key(source.name()), german(to));
    return doubting(sources, to, step);
  }

  /** For a cast, which has the locale of its step. */
  public static Conversion forCast(Sources sources, DataType to, @Nullable Locale locale) {
    return locale == null && to.isNumber()
        ? doubting(sources, to, "give the step {locale: 'de-DE'}")
        : of(sources, new TypeSpec(to, ConversionOptions.NONE.withLocale(locale)));
  }

  private static Conversion doubting(Sources sources, DataType to, String step) {
    return new ThousandsCheck(
        sources,
        AmbiguousNumbers::doubts,
        to,
        new Advice(
            "in its file, the point may mark thousands",
            step + " if the point marks thousands, or 'en-US' if decimals"),
        new Advice(
            "in its file, the comma may mark decimals",
            step + " if the comma marks decimals, or 'en-US' if thousands"));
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
      int key = AmbiguousNumbers.key(texts, row);
      if (key > 0) {
        files = files != null ? files : sources.ambiguousNumbers();
        if (isRefused(files, key)) {
          Advice advice = AmbiguousNumbers.hasComma(key) ? ofComma : ofPoint;
          String text = texts.getString(row);
          String message =
              "cannot convert %s to %s: %s".formatted(Excerpt.quoted(text), to, advice.reason());
          problems.add(row, Problem.invalid(message, text, advice.fix()));
          refused.set(row);
        }
      }
    }
    return refused.isEmpty() ? texts : texts.withNullWhere(refused::get);
  }

  private boolean isRefused(List<AmbiguousNumbers> files, int key) {
    for (AmbiguousNumbers file : files) {
      if (refuses.test(file, key)) {
        return true;
      }
    }
    return false;
  }
}
