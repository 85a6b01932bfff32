package dev.rowsh.data.convert;

import dev.rowsh.data.DataType;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.OwnDecimals;
import dev.rowsh.data.SourceText;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Makes conversions. Each method throws a {@link RowshException} if the pair of types is illegal.
 */
public final class Conversions {
  /** SSIS's error number for a value that was cut short. */
  public static final int TRUNCATED = 0xC0209080;

  private Conversions() {}

  /** What an SSIS cast does, by the rules of a locale or else of en-US. */
  public static Conversion cast(DataType from, DataType to, @Nullable Locale locale) {
    return checked(
        new Rules(Rules.Mode.CAST, from, to, new ConversionOptions(null, locale, false)));
  }

  /** A conversion that fails a value sooner than lose any of it. */
  public static Conversion exact(DataType from, DataType to) {
    return exact(from, to, ConversionOptions.NONE);
  }

  public static Conversion exact(DataType from, DataType to, ConversionOptions options) {
    return checked(
        new Rules(options.cast() ? Rules.Mode.CAST : Rules.Mode.CONVERT, from, to, options));
  }

  /**
   * The exact conversion to a destination's type, which the user did not write: a number is never
   * taken for a date, and a float going to a decimal or text counts as the 15 digits Excel shows.
   */
  public static Conversion load(DataType from, DataType to, boolean round) {
    return checked(new Rules(Rules.Mode.LOAD, from, to, new ConversionOptions(null, null, round)));
  }

  /**
   * The exact conversion to a type that holds the same values, as in a union. They keep their
   * spellings, and as text they are those spellings.
   */
  public static Conversion widen(DataType from, DataType to) {
    Conversion exact = exact(from, to);
    Conversion fromText = exact(DataType.NTEXT, to.isText() ? to : DataType.NTEXT);
    return (input, problems) -> {
      TextVector spellings = input.spellings();
      if (spellings == null) {
        return exact.apply(input, problems);
      }
      if (!to.isText()) {
        return exact.apply(input, problems).withSpellings(spellings);
      }
      Vector texts = fromText.apply(SourceText.of(input), problems);
      for (int row = 0; row < input.size(); row++) {
        if (SourceText.isLost(input, row)) {
          texts.setSpelling(row, spellings.getString(row));
        }
      }
      return texts;
    };
  }

  /** Values as a text file has them: without a format, numbers keep their own decimals. */
  public static Conversion write(DataType from, ConversionOptions options) {
    if (options.format() != null || !OwnDecimals.concern(from)) {
      return exact(from, DataType.NTEXT, options);
    }
    char point = NumberSyntax.of(options.locale()).point();
    return (input, problems) -> ToText.withPoint(OwnDecimals.of(input), point);
  }

  private static Conversion checked(Rules rules) {
    Legality.check(rules);
    DataType from = rules.from();
    DataType to = rules.to();
    if (from.equals(to)) {
      return (input, problems) -> input.withSpellings(null);
    }
    if (to.isText()) {
      return ToText.of(rules);
    }
    if (Legality.isBytesOrGuid(from) || Legality.isBytesOrGuid(to)) {
      return new Binary(rules);
    }
    if (isWiderInteger(from, to)) {
      return (input, problems) -> ((LongVector) input).as(to);
    }
    if (!from.isText() && from.isTemporal() != to.isTemporal()) {
      return betweenNumberAndDate(rules);
    }
    return to.isTemporal() ? new ToTemporal(rules) : new ToNumber(rules);
  }

  private static Conversion betweenNumberAndDate(Rules rules) {
    DataType from = rules.from();
    DataType to = rules.to();
    if (rules.options().format() != null) {
      if (from.isTemporal()) {
        Conversion toDigits = exact(from, DataType.NTEXT, rules.options().withLocale(null));
        ConversionOptions rounding = new ConversionOptions(null, null, rules.options().round());
        return toDigits.then(exact(DataType.NTEXT, to, rounding));
      }
      Conversion digits = (input, problems) -> ValueText.of(input);
      return digits.then(new ToTemporal(rules));
    }
    if (rules.isCast() && (from.kind() == TypeKind.FILETIME || to.kind() == TypeKind.FILETIME)) {
      return Serials.fileTime(rules);
    }
    if (to.isTemporal()) {
      return cast(from, DataType.R8, null).then(new ToTemporal(rules));
    }
    Conversion fromDays = cast(DataType.R8, to, null);
    return (input, problems) -> fromDays.apply(Serials.days(input), problems);
  }

  private static boolean isWiderInteger(DataType from, DataType to) {
    return from.family() == TypeKind.Family.INTEGER
        && to.family() == TypeKind.Family.INTEGER
        && Ranges.bits(from) < Ranges.bits(to)
        && (Ranges.isUnsigned(from) || !Ranges.isUnsigned(to));
  }
}
