package dev.rowsh.data.convert;

import dev.rowsh.data.DataType;
import dev.rowsh.message.JsLiteral;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A type that the user asked for, and how to convert to it. */
public record TypeSpec(DataType type, ConversionOptions options) {
  /** This type, reached as by a cast that follows a locale unless it has its own. */
  public TypeSpec casting(@Nullable Locale locale) {
    Locale own = options.locale() != null ? options.locale() : locale;
    return new TypeSpec(
        type,
        new ConversionOptions(
            own == null ? Locale.US : own, options.round(), true, options.formats()));
  }

  /** As {@code convert} takes it: {@code 'DT_I4'} or {@code {type: 'DT_I4', locale: 'de-DE'}}. */
  public String literal() {
    String name = JsLiteral.quote(type.toString());
    List<String> entries = options.entries();
    return entries.isEmpty() ? name : "{type: " + name + ", " + String.join(", ", entries) + "}";
  }
}
