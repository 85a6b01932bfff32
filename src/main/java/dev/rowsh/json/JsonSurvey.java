package dev.rowsh.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.data.infer.Inference;
import dev.rowsh.data.infer.TextSurvey;
import dev.rowsh.message.Plural;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the values of one key are, and the type that holds them all. */
final class JsonSurvey {
  private enum Kind {
    STRING("string"),
    NUMBER("number"),
    BOOLEAN("Boolean"),
    NESTED("nested value");

    final String noun;

    Kind(String noun) {
      this.noun = noun;
    }
  }

  private final long[] counts = new long[Kind.values().length];
  private final TextSurvey texts;

  /** The same values without the locale, since a JSON number has one spelling. */
  private final TextSurvey numbers;

  /** {@code locale} is how strings spell their dates, if the user said. */
  JsonSurvey(@Nullable Locale locale) {
    texts = new TextSurvey(locale);
    numbers = locale == null ? texts : new TextSurvey(null);
  }

  void count(JsonToken token) {
    Kind kind =
        token.isNumeric()
            ? Kind.NUMBER
            : token.isBoolean() ? Kind.BOOLEAN : token.isStructStart() ? Kind.NESTED : Kind.STRING;
    counts[kind.ordinal()]++;
  }

  void add(TextVector values) {
    texts.add(values);
    if (numbers != texts) {
      numbers.add(values);
    }
  }

  void add(JsonSurvey other) {
    Arrays.setAll(counts, kind -> counts[kind] + other.counts[kind]);
    texts.add(other.texts);
    if (numbers != texts) {
      numbers.add(other.numbers);
    }
  }

  /** The locale under which to read the values as a given type. JSON's own numbers have none. */
  @Nullable Locale localeFor(TypeSpec given, boolean besideCommas) {
    return kinds().contains(Kind.NUMBER) ? null : texts.sureLocaleFor(given, !besideCommas);
  }

  boolean showsDecimalComma() {
    return texts.showsDecimalComma();
  }

  TypeSpec sized(TypeSpec given) {
    if (kinds().contains(Kind.STRING)) {
      numbers.refuseCodes(given.type());
    }
    return numbers.sized(given);
  }

  private DataType textType() {
    return texts.textType();
  }

  /**
   * The column's type. JSON says what is a number, so a string stays one unless it is a date.
   *
   * @param fitsFloat whether every value reads back from a float as it is written
   * @param untyped whether strings are typed like a text file's fields, as those in rejects must be
   */
  Inference infer(BooleanSupplier fitsFloat, boolean untyped) {
    List<Kind> kinds = kinds();
    String found =
        kinds.stream()
            .map(kind -> Plural.count(counts[kind.ordinal()], kind.noun))
            .collect(Collectors.joining(", "));
    if (kinds.size() != 1) {
      return Inference.of(
          textType(), kinds.isEmpty() ? "no values" : "mixed, so all kept as text: " + found);
    }
    return switch (kinds.get(0)) {
      case BOOLEAN -> Inference.of(DataType.BOOL, found);
      case NESTED -> Inference.of(textType(), found + Column.JSON_TEXT);
      case STRING -> {
        Inference dates = texts.infer(true);
        boolean noneEmpty = texts.values() == counts[Kind.STRING.ordinal()];
        yield untyped || (noneEmpty && dates.spec().type().isTemporal())
            ? dates
            : Inference.of(textType(), found);
      }
      case NUMBER -> {
        Inference exact = numbers.infer(true);
        if (exact.spec().type().isNumber()) {
          yield exact;
        }
        yield fitsFloat.getAsBoolean()
            ? Inference.of(DataType.R8, found)
            : Inference.of(textType(), found + ", kept as text as no type holds them all exactly");
      }
    };
  }

  private List<Kind> kinds() {
    return Stream.of(Kind.values()).filter(kind -> counts[kind.ordinal()] > 0).toList();
  }

  boolean isEmpty() {
    return kinds().isEmpty();
  }
}
