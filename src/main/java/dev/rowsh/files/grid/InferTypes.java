package dev.rowsh.files.grid;

import dev.rowsh.data.Notation;
import dev.rowsh.data.Schema;
import dev.rowsh.data.SourceText;
import dev.rowsh.data.Spaces;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.AmbiguousNumbers.Point;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.data.convert.ThousandsCheck;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.data.infer.Inference;
import dev.rowsh.files.ColumnTypes;
import dev.rowsh.files.FileOptions;
import dev.rowsh.files.TypedColumns;
import dev.rowsh.flow.Flow;
import dev.rowsh.runtime.Workspace;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Types the text columns of a flow by the rules for the fields of a text file. */
public final class InferTypes {
  private InferTypes() {}

  /** Types those of these columns that are text, or all such, and any that has a type given. */
  public static Flow of(Flow input, List<String> names, FileOptions options, Workspace workspace) {
    Schema schema = input.schema();
    Set<Integer> named = names.stream().map(schema::indexOf).collect(Collectors.toSet());
    Set<Integer> given =
        options
            .types()
            .forColumns(names.isEmpty() ? schema.names() : names)
            .specs()
            .keySet()
            .stream()
            .map(schema::indexOf)
            .collect(Collectors.toSet());
    List<Integer> columns =
        IntStream.range(0, schema.size())
            .filter(
                i ->
                    given.contains(i)
                        || (schema.type(i).isText() && (named.isEmpty() || named.contains(i))))
            .boxed()
            .toList();
    Locale locale = options.step().locale();
    List<ColumnSurvey> surveys =
        columns.stream()
            .map(schema::column)
            .map(
                column ->
                    new ColumnSurvey(true, locale != null ? locale : column.notation().locale()))
            .toList();
    Point[] points = new Point[columns.size()];
    Arrays.fill(points, Point.DECIMAL);
    TypedColumns.survey(
        input,
        workspace,
        batch -> {
          for (int i = 0; i < columns.size(); i++) {
            TextVector texts = texts(batch.column(columns.get(i)), options.nulls());
            surveys.get(i).add(CellKind.TEXT, texts);
            if (points[i] == Point.DECIMAL && locale == null) {
              points[i] = input.pointIn(texts);
            }
          }
        });
    List<String> typed = columns.stream().map(schema.names()::get).toList();
    List<GridEvidence> evidence = GridEvidence.of(surveys, typed, true, true, false);
    return TypedColumns.of(
        input,
        typed,
        IntStream.range(0, typed.size())
            .<ColumnTypes.Evidence>mapToObj(
                i -> points[i] == Point.DECIMAL ? evidence.get(i) : new InDoubt(evidence.get(i)))
            .toList(),
        choice -> reading(input, choice, options.nulls()),
        options,
        workspace);
  }

  /** A column with a 1.200 that its file leaves in doubt, which no 2.25 beside it can settle. */
  private record InDoubt(GridEvidence column) implements ColumnTypes.Evidence {
    @Override
    public Inference infer() {
      Inference own = column.infer();
      return own.spec().type().isText() || Notation.hasDecimalComma(own.spec().options().locale())
          ? own
          : Inference.of(
              column.survey().texts().textType(),
              "kept as text, as the decimal mark of numbers such as 1.200 or 1,200 is ambiguous in their file; {locale: 'en-US'} reads a decimal point, 'de-DE' or 'fr-FR' a comma");
    }

    @Override
    public boolean isEmpty() {
      return column.isEmpty();
    }

    @Override
    public TypeSpec sized(TypeSpec given) {
      return column.sized(given);
    }

    @Override
    public @Nullable Locale localeFor(TypeSpec given) {
      Locale shown = column.localeFor(given);
      return !given.type().isNumber() || Notation.hasDecimalComma(shown) ? shown : null;
    }
  }

  private static Conversion reading(Flow input, ColumnTypes.Choice choice, List<String> nulls) {
    ColumnTyping typing = new ColumnTyping(choice.inference().spec());
    Conversion check = ThousandsCheck.of(input, choice.inference().spec());
    return (values, problems) -> {
      TextVector texts = (TextVector) check.apply(texts(values, nulls), problems);
      List<RawBatch.Layer> layers = List.of(new RawBatch.Layer(0, CellKind.TEXT, texts));
      return choice.spelt(typing.apply(layers, texts.size(), problems), texts, problems);
    };
  }

  // Always a new vector, since typing sets its blanks to NULL.
  private static TextVector texts(Vector values, List<String> nulls) {
    TextVector texts = values instanceof TextVector own ? own : SourceText.of(values);
    return texts.withNullWhere(row -> !nulls.isEmpty() && meansNull(texts, row, nulls));
  }

  private static boolean meansNull(TextVector texts, int row, List<String> nulls) {
    int start = Spaces.skip(texts.chars(), texts.start(row), texts.end(row));
    int end = Spaces.skipBack(texts.chars(), start, texts.end(row));
    return nulls.contains(texts.getString(row))
        || nulls.contains(new String(texts.chars(), start, end - start));
  }
}
