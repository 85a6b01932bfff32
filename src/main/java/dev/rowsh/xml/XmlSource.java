package dev.rowsh.xml;

import dev.rowsh.data.BatchReader;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.data.infer.Inference;
import dev.rowsh.data.infer.TextSurvey;
import dev.rowsh.files.ColumnTypes;
import dev.rowsh.files.FileOptions;
import dev.rowsh.files.GivenTypes;
import dev.rowsh.files.GlobOptions;
import dev.rowsh.files.ParsedFile;
import dev.rowsh.files.RecordFormat;
import dev.rowsh.files.SourceFile;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads XML files whose record {@link XmlFlow} has settled. */
record XmlSource(XmlOptions xml, FileOptions options) implements RecordFormat<XmlRows> {
  private record Key(
      SourceFile file,
      XmlOptions xml,
      List<String> expected,
      GivenTypes types,
      List<String> nulls,
      @Nullable Locale locale) {}

  @Override
  public Object cacheKey(SourceFile file) {
    return new Key(
        file, xml, expected(), options.types(), options.nulls(), options.step().locale());
  }

  /** The columns of a file with no records: those that the options name. */
  private List<String> expected() {
    return Stream.concat(
            xml.columns().stream().map(Map.Entry::getKey),
            options.types().specs().keySet().stream())
        .distinct()
        .toList();
  }

  @Override
  public ParsedFile<XmlRows> parse(SourceFile file) {
    XmlDocument document = XmlDocument.of(file, xml.encoding());
    RecordSearch search = new RecordSearch(document.label(), document.outline);
    XmlNode record = xml.at() == null ? search.find() : search.at(xml.at(), true);
    List<String> names = expected();
    XmlRows rows;
    if (record == null) {
      file.workspace().note(document.label() + " has no records");
      rows = XmlRows.empty(names.size(), options);
    } else {
      List<XmlColumn> found = XmlColumn.of(document.label(), record, xml);
      List<XmlColumn> columns = SavedColumns.of(options.types(), found).arrange(found, record, xml);
      names = columns.stream().map(XmlColumn::name).toList();
      rows = XmlRows.read(document, record, columns, options);
    }
    return new ParsedFile<>(
        file, document.label(), file.resource(null), names, rows.store().rows(), rows);
  }

  @Override
  public BatchReader texts(XmlRows content) {
    return content.store().read();
  }

  @Override
  public List<ColumnTypes.Choice> chooseTypes(List<ParsedFile<XmlRows>> files, List<String> names) {
    if (names.isEmpty()) {
      return List.of();
    }
    options.step().requireColumns(names);
    List<TextSurvey> surveys =
        names.stream().map(name -> new TextSurvey(options.step().locale())).toList();
    for (ParsedFile<XmlRows> file : files) {
      int[] places = GlobOptions.places(file.names(), names);
      for (int column = 0; column < places.length; column++) {
        if (places[column] >= 0) {
          surveys.get(column).add(file.content().surveys().get(places[column]));
        }
      }
    }
    // XML's own numbers have a decimal point, but 1,5 in another column puts 1.234 in doubt.
    List<TextSurvey> commas = surveys.stream().filter(TextSurvey::showsDecimalComma).toList();
    List<Evidence> columns =
        surveys.stream()
            .map(texts -> new Evidence(texts, commas.isEmpty() || commas.equals(List.of(texts))))
            .toList();
    return ColumnTypes.choose(files.get(0).label(), names, columns, options);
  }

  private record Evidence(TextSurvey texts, boolean decimalPoint) implements ColumnTypes.Evidence {
    @Override
    public Inference infer() {
      return texts.infer(decimalPoint);
    }

    @Override
    public boolean isEmpty() {
      return texts.isEmpty();
    }

    @Override
    public TypeSpec sized(TypeSpec given) {
      texts.refuseCodes(given.type());
      return texts.sized(given);
    }

    @Override
    public @Nullable Locale localeFor(TypeSpec given) {
      return texts.sureLocaleFor(given, decimalPoint);
    }
  }
}
