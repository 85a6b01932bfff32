package dev.rowsh.text;

import dev.rowsh.data.Notation;
import dev.rowsh.data.Schema;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.files.FileDestination;
import dev.rowsh.files.FileFormat;
import dev.rowsh.files.FileLoad;
import dev.rowsh.files.FileOptions;
import dev.rowsh.files.FormatWriter;
import dev.rowsh.files.Gzip;
import dev.rowsh.files.SourceFile;
import dev.rowsh.files.grid.GridFlow;
import dev.rowsh.files.grid.TableTop;
import dev.rowsh.flow.Destination;
import dev.rowsh.flow.Disposition;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A delimited or fixed-width text file as a destination. */
public final class CsvDestination implements FileFormat {
  /** In a file of one column, a reader could take any of these for the delimiter. */
  private static final String USUAL_DELIMITERS = ",;|\t";

  private final Workspace workspace;
  private final String path;
  private final TextOptions text;
  private final FileOptions options;
  private final LineMarks marks;

  private CsvDestination(
      Workspace workspace, String path, TextOptions text, FileOptions options, LineMarks marks) {
    this.workspace = workspace;
    this.path = path;
    this.text = text;
    this.options = options;
    this.marks = marks;
  }

  public static Destination of(
      Workspace workspace, String path, TextOptions text, FileOptions options, LineMarks marks) {
    return new FileDestination(
        workspace, path, new CsvDestination(workspace, path, text, options, marks));
  }

  @Override
  public Set<LoadOptions.Setting<?>> loadSettings() {
    return Set.of(LoadOptions.FORMULAS);
  }

  @Override
  public List<String> fixedColumns() {
    return text.names();
  }

  @Override
  public List<String> existingColumns(Path file) {
    return List.copyOf(top().names().values());
  }

  private TableTop top() {
    return TableTop.read(text, SourceFile.of(workspace, path), options.header());
  }

  @Override
  public FormatWriter open(FileLoad load) throws IOException {
    load.requirePlainTable(options);
    if (text.rules().comment() != null) {
      throw load.onlyForReading("comment");
    }
    if (text.rules().shortLines() && options.step().onError() != Disposition.IGNORE) {
      throw load.onlyForReading("shortLines");
    }
    if (TextOptions.SPACES.equals(text.delimiter())) {
      throw load.onlyForReading("delimiter: 'spaces'");
    }
    if (Gzip.hasExtension(path, ".xlsx", ".xlsm", ".xlsb")) {
      throw new RowshException(
          "csv writes text, but " + JsLiteral.quote(path) + " is the name of a workbook",
          "write it with excel(...), or end the name in .csv");
    }
    Path old = load.appendTo();
    int oldFields = old == null ? 0 : top().fields();
    if (oldFields > 0 && oldFields != load.schema().size()) {
      throw new RowshException(
          path
              + " has "
              + Plural.count(oldFields, "field")
              + " in a line, but the flow has "
              + Plural.count(load.schema().size(), "column"),
          "without a header, columns go by position: select the same ones, in the file's order");
    }
    TextOptions dialect = old == null ? text : text.detect(SourceFile.of(workspace, path));
    Charset charset = charset(dialect);
    Locale locale =
        load.options().step().locale() != null
            ? load.options().step().locale()
            : options.step().locale();
    // In a file with decimal commas, an appended 1.234 would be read back as 1234.
    boolean markMatters = locale == null && oldFields > 0 && Spellings.hasFractions(load.schema());
    Spellings spellings =
        new Spellings(
            options.types().forColumns(load.schema().names()),
            locale,
            markMatters ? oldSpecs() : Map.of());
    LineLayout layout = layout(dialect, load.schema(), locale);
    OutputStream bytes = Gzip.wrap(load.output().stream(), path, old);
    OldText copied =
        old == null
            ? OldText.NONE
            : OldText.copy(old, charset, text.rules(), bytes, workspace.cancellation());
    String lineEnd =
        Objects.requireNonNullElse(
            text.rules().hasTerminator() && old != null ? null : marks.lineEnd(),
            Objects.requireNonNullElse(copied.lineEnd(), "\n"));
    String start = old == null ? byteOrderMark(charset) : copied.endsInLine() ? lineEnd : "";
    boolean header = options.header().present() && oldFields == 0;
    return new TextWriter(
        load, new TextStyle(layout, charset, start, lineEnd, header, spellings::of), bytes);
  }

  private Map<String, TypeSpec> oldSpecs() {
    GridFlow old = new GridFlow(workspace, path, text, options);
    if (old.mayHaveDecimalCommas()
        && old.specs().values().stream()
            .noneMatch(spec -> spec.type().isNumber() && spec.options().locale() != null)) {
      throw new RowshException(
          "cannot append fractions to "
              + path
              + ": its numbers leave open whether the decimal mark is a comma",
          "add a locale: 'en-US' writes a decimal point, and 'de-DE' a decimal comma");
    }
    return old.specs();
  }

  private static Charset charset(TextOptions dialect) {
    Charset charset = Objects.requireNonNullElse(dialect.encoding(), StandardCharsets.UTF_8);
    if (!charset.canEncode()) {
      throw new RowshException(
          "the encoding " + charset.name() + " can only be read", "choose another");
    }
    // Java's plain UTF-16 would add a byte order mark of its own, also in the middle of a file.
    return charset.equals(StandardCharsets.UTF_16) ? StandardCharsets.UTF_16LE : charset;
  }

  private String byteOrderMark(Charset charset) {
    boolean unicode = charset.name().startsWith("UTF-");
    if (!Objects.requireNonNullElse(
        marks.byteOrderMark(), unicode && !charset.equals(StandardCharsets.UTF_8))) {
      return "";
    }
    if (!unicode) {
      throw new RowshException(
          charset.name() + " has no byte order mark", "leave out the bom option");
    }
    return String.valueOf(TextStyle.BYTE_ORDER_MARK);
  }

  private LineLayout layout(TextOptions dialect, Schema schema, @Nullable Locale locale) {
    if (!dialect.widths().isEmpty()) {
      return new FixedLayout(dialect.widths(), schema);
    }
    String delimiter = dialect.delimiter();
    if (delimiter == null) {
      // Where the comma is the decimal mark, Excel expects semicolons.
      boolean decimalComma = Notation.hasDecimalComma(locale);
      delimiter = Gzip.hasExtension(path, ".tsv", ".tab") ? "\t" : decimalComma ? ";" : ",";
    }
    boolean mistakable = schema.size() == 1 && !path.equals("-");
    return new DelimitedLayout(
        TextDialect.of(dialect, delimiter), mistakable ? USUAL_DELIMITERS : "");
  }
}
