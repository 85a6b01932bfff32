package dev.rowsh.files.grid;

import dev.rowsh.flow.ErrorOutput;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.data.infer.Inference;
import dev.rowsh.files.ColumnTypes;
import dev.rowsh.files.FileOptions;
import dev.rowsh.files.GlobOptions;
import dev.rowsh.message.RowshException;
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
    List<ColumnSurvey> commas =
        surveys.stream().filter(survey -> survey.texts().showsDecimalComma()).toList();
    boolean points = showsPoints(grids.get(0).layout(), surveys);
    // A column is no witness for its own commas.
    return surveys.stream()
        .map(
            survey ->
                new GridEvidence(
                    survey,
                    points && (commas.isEmpty() || commas.equals(List.of(survey))),
                    options.types().flatFile() == null))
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
    survey.texts().refuseCodes(given.type());
    return survey.texts().sized(given);
  }

  @Override
  public @Nullable Locale localeFor(TypeSpec given) {
    Locale locale = survey.texts().localeFor(given, pointIsCustom);
    if (locale == null && refusesDoubt && isInDoubt(given)) {
      throw new RowshException(
          "the mark in numbers such as 1.234 or 1,234 may be for thousands or decimals",
          "add a locale: 'en-US' reads a decimal point, and 'de-DE' a decimal comma");
    }
    return locale;
  }

  // Without a locale the point is read as the decimal mark, which only a large scale asks for.
  private boolean isInDoubt(TypeSpec given) {
    return (given.type().isNumber()
            && given.options().format() == null
            && survey.texts().mayMixMarks())
        || (given.type().scale() < GROUP_DIGITS && survey.texts().localeFor(given, true) != null);
  }

  /** Whether text may spell a number or a date: in a text file, and in a sheet of rejects. */
  static boolean isUntyped(Layout layout, List<String> names) {
    return layout instanceof Layout.Lines || ErrorOutput.hasCauseColumns(names);
  }

  private static List<ColumnSurvey> surveys(
      List<ParsedGrid> grids, List<String> names, @Nullable Locale locale) {
    boolean untyped = isUntyped(grids.get(0).layout(), names);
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
  private static boolean showsPoints(Layout layout, List<ColumnSurvey> surveys) {
    boolean points = surveys.stream().anyMatch(survey -> survey.texts().showsDecimalPoint());
    boolean commaSeparated =
        layout instanceof Layout.Lines lines
            && lines.delimiter().startsWith(",")
            && surveys.size() > 1;
    return points || commaSeparated;
  }
}
