package dev.rowsh.text;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Schema;
import dev.rowsh.data.TypeKind.Family;
import dev.rowsh.data.convert.ConversionOptions;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.files.GivenTypes;
import dev.rowsh.message.Names;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How each column's numbers and dates are written.
 *
 * @param old how the columns of a file that is appended to are read, by name
 */
record Spellings(GivenTypes types, @Nullable Locale locale, Map<String, TypeSpec> old) {
  /** Whether these columns could be misread in a file with another decimal mark. */
  static boolean hasFractions(Schema schema) {
    return schema.columns().stream().anyMatch(column -> isFractional(column.type()));
  }

  ConversionOptions of(String column) {
    List<String> given = List.copyOf(types.specs().keySet());
    int index = Names.find(given, column);
    ConversionOptions own =
        index < 0
            ? ConversionOptions.NONE
            : Objects.requireNonNull(types.specs().get(given.get(index))).options();
    return new ConversionOptions(
        own.format(), own.locale() != null ? own.locale() : localeOf(column), own.round());
  }

  /** The user's locale, else that of the column's old numbers, else that of the file's others. */
  private @Nullable Locale localeOf(String column) {
    TypeSpec above = old.get(column);
    if (locale != null) {
      return locale;
    }
    if (above != null
        && above.type().isNumber()
        && (isFractional(above.type()) || above.options().locale() != null)) {
      return above.options().locale();
    }
    return old.values().stream()
        .filter(spec -> spec.type().isNumber())
        .map(spec -> spec.options().locale())
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private static boolean isFractional(DataType type) {
    return type.family() == Family.FLOAT || (type.family() == Family.DECIMAL && type.scale() > 0);
  }
}
