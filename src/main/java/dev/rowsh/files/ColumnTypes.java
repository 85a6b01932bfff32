package dev.rowsh.files;

import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Notation;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.ConversionOptions;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.data.infer.Inference;
import dev.rowsh.message.Diagnosis;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses the type of each column of one or more parsed files. */
public final class ColumnTypes {
  private static final String GIVEN = "given in types";

  private ColumnTypes() {}

  /**
   * One column's type.
   *
   * @param given whether the user set it, so that values may not fit
   * @param allText whether the user asked for text in every column
   * @param empty whether every row has NULL
   */
  public record Choice(
      String name,
      Inference inference,
      boolean given,
      boolean allText,
      boolean empty,
      Notation notation) {
    public Column column() {
      DataType type = inference.spec().type();
      return new Column(
          name, type, name, inference.note(), empty && type.isText(), given || allText, notation);
    }

    /** The values with their spellings, except those that were rounded or failed. */
    public Vector spelt(Vector values, TextVector texts, Problems problems) {
      if (values.type().isText() || inference.spec().options().round()) {
        return values;
      }
      if (problems.isEmpty()) {
        return values.withSpellings(texts);
      }
      int[] rows = new int[texts.size()];
      Arrays.setAll(rows, row -> problems.get(row) == null ? row : -1);
      return values.withSpellings(texts.take(rows, rows.length));
    }
  }

  /** What the values of one column show. */
  public interface Evidence {
    Inference infer();

    /** Whether every row has NULL. */
    boolean isEmpty();

    /** What a type that leaves its size to the values, such as {@code 'whole'}, comes to. */
    TypeSpec sized(TypeSpec given);

    /** The locale under which to read the values as this type; null if they show none. */
    @Nullable Locale localeFor(TypeSpec given);

    /** How the values are written, if the file is read with this locale. */
    default Notation notation(@Nullable Locale locale) {
      return Notation.PLAIN;
    }
  }

  /** A choice for each name: the type that the options give it, or else its inferred one. */
  public static List<Choice> choose(
      String label, List<String> names, List<? extends Evidence> columns, FileOptions options) {
    GivenTypes types = options.types().forColumns(names);
    String place = options.step().name() + ": types for " + label;
    Map<Integer, String> givenAs = new HashMap<>();
    types.specs().keySet().forEach(name -> givenAs.put(indexOf(names, name, place), name));
    List<Choice> choices = new ArrayList<>();
    for (String name : names) {
      Evidence column = columns.get(choices.size());
      String key = givenAs.get(choices.size());
      TypeSpec given =
          key == null || types.inferred().contains(key) ? null : types.specs().get(key);
      Locale locale = options.step().locale();
      if (given != null) {
        try {
          TypeSpec spelt = withSpelling(given, column);
          TypeSpec spec = types.sized().contains(key) ? column.sized(spelt) : spelt;
          Locale own = given.options().locale();
          // A rounded value has no spelling, so as text it is written plainly.
          Notation notation =
              spec.options().round()
                  ? Notation.PLAIN
                  : column.notation(locale == null || own == null ? locale : own);
          choices.add(
              new Choice(
                  name, new Inference(spec, GIVEN), true, false, column.isEmpty(), notation));
        } catch (RowshException e) {
          throw e.within(place + ", column " + JsLiteral.quote(name));
        }
      } else {
        choices.add(
            new Choice(
                name,
                types.allText()
                    ? new Inference(column.sized(GivenTypes.TEXT), GIVEN)
                    : column.infer(),
                false,
                types.allText(),
                column.isEmpty(),
                column.notation(locale)));
      }
    }
    return choices;
  }

  /** The options that give these choices again. */
  public static PinnedOptions pin(List<Choice> choices, GivenTypes option) {
    GivenTypes given = option.forColumns(choices.stream().map(Choice::name).toList());
    if (given.allText()
        && (choices.isEmpty()
            || choices.stream().anyMatch(choice -> choice.name().equals(GivenTypes.OTHERS)))) {
      return PinnedOptions.NONE;
    }
    Map<String, PinnedType> types = new LinkedHashMap<>();
    for (Choice choice : choices) {
      // Sized types give the same type for this file, and leave room for the next.
      boolean sized = !choice.given() || Names.find(List.copyOf(given.sized()), choice.name()) >= 0;
      types.put(
          choice.name(),
          choice.column().untyped()
              ? PinnedType.ANY
              : new PinnedType(choice.inference().spec(), sized));
    }
    if (given.allText()) {
      types.put(GivenTypes.OTHERS, PinnedType.OTHERS_AS_TEXT);
    }
    return PinnedOptions.ofColumns(types);
  }

  private static int indexOf(List<String> names, String name, String place) {
    int column = Names.find(names, name);
    if (column < 0) {
      throw Names.unknown("column", name, names)
          .diagnosed(Diagnosis.of(Diagnosis.Category.FILE))
          .within(place);
    }
    return column;
  }

  // A type given alone still takes the date order and decimal mark that the column's values show.
  private static TypeSpec withSpelling(TypeSpec spec, Evidence column) {
    ConversionOptions options = spec.options();
    if (options.locale() != null || spec.type().isText()) {
      return spec;
    }
    return new TypeSpec(spec.type(), options.withLocale(column.localeFor(spec)));
  }
}
