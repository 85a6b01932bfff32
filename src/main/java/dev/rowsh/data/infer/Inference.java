package dev.rowsh.data.infer;

import dev.rowsh.data.DataType;
import dev.rowsh.data.convert.ConversionOptions;
import dev.rowsh.data.convert.TypeSpec;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A column's type and how its text is read.
 *
 * @param pinned a type that gives the same values, with room for those of a later file
 * @param note why, and which option settles what the values leave open
 */
public record Inference(TypeSpec spec, TypeSpec pinned, String note) {
  public static Inference of(DataType type, String note) {
    return of(type, null, note);
  }

  static Inference of(DataType type, @Nullable Locale locale, String note) {
    ConversionOptions options = new ConversionOptions(null, locale, false);
    return new Inference(
        new TypeSpec(type, options),
        new TypeSpec(type.equals(DataType.I4) ? DataType.I8 : type, options),
        note);
  }
}
