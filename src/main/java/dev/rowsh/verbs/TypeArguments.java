package dev.rowsh.verbs;

import dev.rowsh.data.convert.ConversionOptions;
import dev.rowsh.data.convert.Locales;
import dev.rowsh.data.convert.TypeNames;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.files.GivenTypes;
import dev.rowsh.js.Argument;
import dev.rowsh.js.ArgumentKind;
import dev.rowsh.js.Parameter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads column types as scripts write them. */
final class TypeArguments {
  static final Parameter TYPES =
      Parameter.option(
          "types",
          ArgumentKind.TYPES,
          "Types for some columns, in place of the ones that their values suggest.");

  private TypeArguments() {}

  /** Reads {@code {column: type | {type, format, locale, round}}}. */
  static Map<String, TypeSpec> types(Argument argument) {
    return types(argument, "type", "format", "locale", "round");
  }

  /** The same for a file, whose types may widen, and may say that they are complete. */
  static Map<String, TypeSpec> fileTypes(Argument argument) {
    Map<String, Argument> entries = new LinkedHashMap<>(argument.asEntries());
    if (isComplete(argument)) {
      entries.remove(GivenTypes.OTHERS);
    }
    return types(entries, "type", "format", "locale", "round", "widen");
  }

  /** Whether a file's types have the entry {@code '*': 'unexpected'}. */
  static boolean isComplete(Argument argument) {
    Argument others = argument.asEntries().get(GivenTypes.OTHERS);
    return others != null && others.isText() && others.asText().equals(GivenTypes.UNEXPECTED);
  }

  /** The same, where the object form may have these keys. */
  static Map<String, TypeSpec> types(Argument argument, String... keys) {
    return types(argument.asEntries(), keys);
  }

  private static Map<String, TypeSpec> types(Map<String, Argument> entries, String... keys) {
    Map<String, TypeSpec> types = new LinkedHashMap<>();
    entries.forEach((name, type) -> types.put(name, type(type, null, keys)));
    return types;
  }

  /** Reads one type, whose object form may have these keys. */
  static TypeSpec type(Argument argument, @Nullable Locale defaultLocale, String... keys) {
    if (argument.isText()) {
      return new TypeSpec(
          TypeNames.parse(argument.asText()), new ConversionOptions(null, defaultLocale, false));
    }
    Map<String, Argument> entries = argument.isObject() ? argument.asEntries(keys) : Map.of();
    Argument type = entries.get("type");
    if (type == null) {
      throw argument.mustBe(
          "a type such as 'DT_I4', or an object with one, such as {type: 'DT_DBDATE', format: 'dd/MM/yyyy'}");
    }
    Argument format = entries.get("format");
    Argument locale = entries.get("locale");
    Argument round = entries.get("round");
    return new TypeSpec(
        TypeNames.parse(type.asText()),
        new ConversionOptions(
            format == null ? null : format.asTextOrNull(),
            locale == null || !locale.isPresent() ? defaultLocale : Locales.parse(locale.asText()),
            round != null && round.asBoolean(false)));
  }
}
