package dev.rowsh.files.grid;

import dev.rowsh.data.RowshException;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.data.infer.Inference;
import dev.rowsh.files.ColumnTypes;
import dev.rowsh.files.FileOptions;
import dev.rowsh.files.GlobOptions;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What one column of one or more parsed files shows.
 *
 * @param pointIsCustom whether {@code 1.234} is a decimal when the column does not settle it
 * @param refusesDoubt whether a given number type is refused where the decimal mark is in doubt
 */
record GridEvidence(ColumnSurvey survey, boolean pointIsCustom, boolean refusesDoubt)
    implements ColumnTypes.Evidence {
  private static final int GROUP_DIGITS = 3;

  static List<GridEvidence> of(List<ParsedGrid> grids, List<String> names, FileOptions options) {
    List<ColumnSurvey> surveys = surveys(grids, names, options.step().locale());
    boolean pointIsCustom = pointIsCustom(grids.get(0).layout(), surveys);
    return surveys.stream()
        .map(survey -> new GridEvidence(survey, pointIsCustom, options.types().flatFile() == null))
        .toList();
  }

  @Override
  public Inference infer() {
    return survey.infer(pointIsCustom);
  }

  @Override
  public boolean isEmpty() {
    return survey.isEmpty();
  }

  @Override
  public TypeSpec sized(TypeSpec given) {
    if (given.type().isNumber()) {
      survey.texts().refuseCodes();
    }
    return survey.texts().sized(given);
  }

  @Override
  public @Nullable Locale localeFor(TypeSpec given) {
    Locale locale = survey.texts().localeFor(given, pointIsCustom);
    // Without a locale the point is read as the decimal mark, which only such a scale asks for.
    if (locale == null
        && refusesDoubt
        && given.type().scale() < GROUP_DIGITS
        && given.options().format() == null
        && survey.texts().doubtsPoint(given)) {
      throw new RowshException(
          "the point in numbers such as 1.234 may mark thousands or decimals",
          "add a locale: 'en-US' reads a decimal point, and 'de-DE' a decimal comma");
    }
    return locale;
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

  // 1.234 is a decimal where another column shows a decimal point, or commas part the fields.
  private static boolean pointIsCustom(Layout layout, List<ColumnSurvey> surveys) {
    boolean commas = surveys.stream().anyMatch(survey -> survey.texts().showsDecimalComma());
    boolean points = surveys.stream().anyMatch(survey -> survey.texts().showsDecimalPoint());
    boolean commaSeparated =
        layout instanceof Layout.Lines lines
            && lines.delimiter().startsWith(",")
            && surveys.size() > 1;
    return !commas && (points || commaSeparated);
  }
}
