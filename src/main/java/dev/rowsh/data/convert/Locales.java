package dev.rowsh.data.convert;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.Arrays;
import java.util.Locale;

/** Reads the names of locales. */
public final class Locales {
  private Locales() {}

  /** The locale of a tag such as {@code de-DE}, {@code de_DE} or {@code de}, in any case. */
  public static Locale parse(String name) {
    Locale locale = Locale.forLanguageTag(name.strip().replace('_', '-'));
    boolean known =
        Arrays.asList(Locale.getISOLanguages()).contains(locale.getLanguage())
            && (locale.getCountry().isEmpty()
                || Arrays.asList(Locale.getISOCountries()).contains(locale.getCountry()))
            && locale.toLanguageTag().length() == name.strip().length();
    if (!known) {
      throw new RowshException(
          "there is no locale " + JsLiteral.quote(name),
          "write a language and a country, such as 'en-US', 'en-GB' or 'de-DE'");
    }
    return locale;
  }
}
