package dev.rowsh.data.infer;

import dev.rowsh.data.DataType;
import dev.rowsh.data.convert.ConversionOptions;
import dev.rowsh.data.convert.TypeSpec;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A column's type and how its text is read.
 *
 * @param note why, and which option settles what the values leave open
 */
public record Inference(TypeSpec spec, String note) {
  public static Inference of(DataType type, String note) {
    return of(type, null, note);
  }

  static Inference of(DataType type, @Nullable Locale locale, String note) {
    return new Inference(new TypeSpec(type, new ConversionOptions(null, locale, false)), note);
  }
}
