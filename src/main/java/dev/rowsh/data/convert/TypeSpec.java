package dev.rowsh.data.convert;

import dev.rowsh.data.DataType;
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
            options.format(), own == null ? Locale.US : own, options.round(), true));
  }
}
