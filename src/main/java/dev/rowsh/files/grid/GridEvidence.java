package dev.rowsh.files.grid;

import dev.rowsh.data.Notation;
import dev.rowsh.data.convert.AmbiguousNumbers.Point;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.data.infer.Inference;
import dev.rowsh.files.ColumnTypes;
import dev.rowsh.files.FileOptions;
import dev.rowsh.files.GlobOptions;
import dev.rowsh.flow.ErrorOutput;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The evidence for the type of one column, from one or more parsed files.
 *
 * @param assumeDecimalPoint whether {@code 1.234} is a decimal when the column does not settle it
 * @param besideCommas whether a column of its table shows decimal commas
 * @param lists whether its commas part the items of lists, as in {@code "1,2"}
 * @param refusesDoubt whether a given number type is refused where the decimal mark is in doubt
 * @param displayed whether number cells were read as the text that Excel shows
 */
record GridEvidence(
    ColumnSurvey survey,
    boolean assumeDecimalPoint,
    boolean besideCommas,
    boolean lists,
    boolean refusesDoubt,
    boolean displayed)
    implements ColumnTypes.Evidence {
  /** A name that ends in what is listed, such as OrderIds or Tag list, but not Price list. */
  private static final Pattern LIST_NAME =
      Pattern.compile(
          "(?i:(?<!\\p{L})(%1$s))$|\\p{Ll}(?=\\p{Lu})(?i:%1$s)$"
              .formatted(
                  "(id|tag|code|key|ref|label|group|role|option|choice)(s|[ _]?list)|categories"));

  static List<GridEvidence> of(List<ParsedGrid> grids, List<String> names, FileOptions options) {
    List<ColumnSurvey> surveys = surveys(grids, names, options.step().locale());
    return of(
        surveys,
        names,
        isCommaSeparated(grids.get(0).layout(), surveys),
        options.types().flatFile() == null,
        grids.get(0).layout() instanceof Layout.Cells cells && cells.displayed());
  }

  /** Decimal points are assumed if {@code expectsPoints}, or a column has a value such as 1.5. */
  static List<GridEvidence> of(
      List<ColumnSurvey> surveys,
      List<String> names,
      boolean expectsPoints,
      boolean refusesDoubt,
      boolean displayed) {
    // Where points are expected, "1,2" under a name such as Tags is a list, and not 1.2.
    List<ColumnSurvey> lists =
        IntStream.range(0, surveys.size())
            .filter(column -> expectsPoints && LIST_NAME.matcher(names.get(column)).find())
            .mapToObj(surveys::get)
            .filter(survey -> survey.texts().mayBeLists())
            .toList();
    List<ColumnSurvey> commas =
        surveys.stream()
            .filter(survey -> survey.texts().showsDecimalComma() && !lists.contains(survey))
            .toList();
    boolean points =
        expectsPoints || surveys.stream().anyMatch(survey -> survey.texts().showsDecimalPoint());
    // Decimal commas in another column, such as 1,5, make 1.234 ambiguous in this one. Its own
    // commas are not counted here, because its survey weighs them itself.
    return surveys.stream()
        .map(
            survey ->
                new GridEvidence(
                    survey,
                    points && (commas.isEmpty() || commas.equals(List.of(survey))),
                    !commas.isEmpty(),
                    lists.contains(survey),
                    refusesDoubt,
                    displayed))
        .toList();
  }

  @Override
  public Inference infer() {
    return lists
        ? Inference.of(
            survey.texts().textType(),
            "kept as text, as its name says that the commas part lists; a locale such as 'de-DE' reads decimals")
        : survey.infer(assumeDecimalPoint);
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
    return refusesDoubt
        ? survey.texts().sureLocaleFor(given, assumeDecimalPoint)
        : survey.texts().localeFor(given, assumeDecimalPoint);
  }

  @Override
  public Notation notation(@Nullable Locale locale) {
    // A number cell that becomes text has a decimal point, whatever the text cells have.
    boolean spelt =
        survey.isUntyped()
            || (!displayed && survey.holdsOnlyText() && survey.texts().mayGroupByPoints());
    boolean contradicted = Notation.hasDecimalComma(locale) && survey.texts().showsDecimalPoint();
    return spelt && refusesDoubt && !contradicted ? new Notation(locale) : Notation.PLAIN;
  }

  /** What the file shows of a 1.200 or 1,200 in this column's text; null if it is English. */
  @Nullable Point point(TypeSpec read, @Nullable Locale fileLocale) {
    Locale locale = read.options().locale() != null ? read.options().locale() : fileLocale;
    if (!refusesDoubt || displayed || survey.texts().showsDecimalPoint()) {
      return null;
    } else if (locale != null || !read.type().isText()) {
      return Notation.hasDecimalComma(locale) ? Point.THOUSANDS : null;
    } else if (besideCommas || !assumeDecimalPoint) {
      return besideCommas ? Point.THOUSANDS : Point.UNKNOWN;
    }
    // The survey knows nothing of numbers among words, such as 1.200,50 EUR.
    return survey.texts().words() > 0 ? Point.DECIMAL : null;
  }

  /** Whether text may spell a number or a date: in text, HTML and a sheet of rejects. */
  static boolean isUntyped(Layout layout, List<String> names) {
    return layout.untyped() || ErrorOutput.hasCauseColumns(names);
  }

  private static List<ColumnSurvey> surveys(
      List<ParsedGrid> grids, List<String> names, @Nullable Locale locale) {
    boolean untyped = grids.stream().allMatch(grid -> isUntyped(grid.layout(), names));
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

  private static boolean isCommaSeparated(Layout layout, List<ColumnSurvey> surveys) {
    return layout instanceof Layout.Lines lines
        && lines.delimiter().startsWith(",")
        && surveys.size() > 1;
  }
}
