package dev.rowsh.files.grid;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Names;
import dev.rowsh.data.convert.ConversionOptions;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.data.infer.Inference;
import dev.rowsh.files.FileOptions;
import dev.rowsh.files.GivenTypes;
import dev.rowsh.files.GlobOptions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses the type of each column of one or more parsed files. */
public final class ColumnTypes {
  private ColumnTypes() {}

  /**
   * One column's type.
   *
   * @param given whether the user set it, so that values may not fit
   */
  public record Choice(String name, Inference inference, boolean given) {}

  static List<Choice> choose(List<ParsedGrid> grids, List<String> names, FileOptions options) {
    List<ColumnSurvey> surveys = surveys(grids, names, options.step().locale());
    boolean pointIsCustom = pointIsCustom(grids.get(0).layout(), surveys);
    GivenTypes types = options.types();
    Map<Integer, Choice> given = new HashMap<>();
    types
        .specs()
        .forEach(
            (name, spec) -> {
              int column =
                  indexOf(
                      names,
                      name,
                      options.step().name() + ": types for " + grids.get(0).layout().label());
              TypeSpec spelt = withSpelling(spec, surveys.get(column), pointIsCustom);
              TypeSpec chosen =
                  types.sized().contains(name) ? surveys.get(column).texts().sized(spelt) : spelt;
              given.put(
                  column,
                  new Choice(names.get(column), new Inference(chosen, "given in types"), true));
            });
    List<Choice> choices = new ArrayList<>();
    for (int column = 0; column < names.size(); column++) {
      ColumnSurvey survey = surveys.get(column);
      Choice choice = given.get(column);
      if (choice == null) {
        Inference inference =
            types.allText()
                ? Inference.of(survey.texts().textType(), "given in types")
                : survey.infer(pointIsCustom);
        choice = new Choice(names.get(column), inference, false);
      }
      choices.add(choice);
    }
    return choices;
  }

  /** The {@code types} option that gives these choices again. */
  public static Map<String, Object> pin(List<Choice> choices, GivenTypes given) {
    Map<String, Object> types = new LinkedHashMap<>();
    for (Choice choice : choices) {
      TypeSpec spec = choice.inference().spec();
      // These two give the same type for this file, and leave room for the next.
      boolean sized = !choice.given() || Names.find(List.copyOf(given.sized()), choice.name()) >= 0;
      String type =
          sized && spec.type().isText()
              ? "text"
              : sized && spec.type().equals(DataType.I4) ? "whole" : spec.type().toString();
      Map<String, Object> entry = new LinkedHashMap<>();
      entry.put("type", type);
      ConversionOptions options = spec.options();
      if (options.format() != null) {
        entry.put("format", options.format());
      }
      if (options.locale() != null) {
        entry.put("locale", options.locale().toLanguageTag());
      }
      if (options.round()) {
        entry.put("round", true);
      }
      types.put(choice.name(), entry.size() == 1 ? type : entry);
    }
    return types;
  }

  private static int indexOf(List<String> names, String name, String place) {
    int column = Names.find(names, name);
    if (column < 0) {
      throw Names.unknown("column", name, names).within(place);
    }
    return column;
  }

  // A type given alone still takes the date order and decimal mark that the column's values show.
  private static TypeSpec withSpelling(TypeSpec spec, ColumnSurvey survey, boolean pointIsCustom) {
    ConversionOptions options = spec.options();
    if (options.locale() != null || spec.type().isText()) {
      return spec;
    }
    Locale locale = survey.texts().localeFor(spec, pointIsCustom);
    return new TypeSpec(
        spec.type(), new ConversionOptions(options.format(), locale, options.round()));
  }

  private static List<ColumnSurvey> surveys(
      List<ParsedGrid> grids, List<String> names, @Nullable Locale locale) {
    boolean untyped = grids.get(0).layout() instanceof Layout.Lines;
    List<ColumnSurvey> all = names.stream().map(name -> new ColumnSurvey(untyped, locale)).toList();
    for (ParsedGrid grid : grids) {
      int[] places = GlobOptions.places(grid.names(), names);
      for (int column = 0; column < places.length; column++) {
        if (places[column] >= 0) {
          all.get(column).add(grid.surveys().get(places[column]));
        }
      }
    }
    return all;
  }

  // 1.234 is a decimal where points are the custom. Semicolons or a decimal comma say they are not.
  private static boolean pointIsCustom(Layout layout, List<ColumnSurvey> surveys) {
    boolean commas = surveys.stream().anyMatch(survey -> survey.texts().showsDecimalComma());
    boolean points = surveys.stream().anyMatch(survey -> survey.texts().showsDecimalPoint());
    boolean semicolons = layout instanceof Layout.Lines lines && lines.delimiter().startsWith(";");
    return !commas && (points || !semicolons);
  }
}
