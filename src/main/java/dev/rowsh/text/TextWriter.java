package dev.rowsh.text;

import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.OwnDecimals;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.SourceText;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.data.convert.ConversionOptions;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.files.FileLoad;
import dev.rowsh.files.FormatWriter;
import dev.rowsh.message.RowshException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Writes rows as lines, straight from their vectors' characters. */
final class TextWriter implements FormatWriter {
  /** Few enough characters to stay in the processor's cache until they are encoded. */
  private static final int CHUNK = 1 << 11;

  private final FileLoad load;
  private final TextStyle style;
  private final LineLayout layout;
  private final OutputStream bytes;
  private final Writer out;
  private final Chars pending = new Chars();

  TextWriter(FileLoad load, TextStyle style, OutputStream bytes) {
    this.load = load;
    this.style = style;
    layout = style.layout();
    pending.add(style.start());
    this.bytes = new BufferedOutputStream(bytes, 1 << 17);
    out = new OutputStreamWriter(this.bytes, style.charset().newEncoder());
    if (style.header() && load.schema().size() > 0) {
      addHeader();
    }
  }

  private void addHeader() {
    TextVector[] names = new TextVector[load.schema().size()];
    for (int column = 0; column < names.length; column++) {
      Problems problems = new Problems(1);
      Vector name = Vector.of(DataType.NTEXT, List.of(load.schema().names().get(column)));
      names[column] = (TextVector) guards(column).apply(name, problems);
      Problem problem = problems.get(0);
      if (problem != null) {
        throw new RowshException(
            "cannot write the header of " + load.label() + ": " + problem.message(),
            "rename the column, or " + problem.fix());
      }
    }
    addLine(names, 0);
  }

  @Override
  public Conversion conversion(int column) {
    Column source = load.schema().column(column);
    Conversion conversion = toText(column);
    if (!source.type().isText() && !OwnDecimals.concern(source.type())) {
      return conversion;
    }
    boolean formatted = style.spellings().apply(source.name()).format() != null;
    return formatted
        ? conversion
        : (input, problems) -> conversion.apply(SourceText.requireAny(source, input), problems);
  }

  private Conversion toText(int column) {
    DataType type = load.schema().type(column);
    if (type.isText()) {
      return guards(column);
    }
    ConversionOptions spelling = style.spellings().apply(load.schema().names().get(column));
    if (spelling.equals(ConversionOptions.NONE) || !(type.isNumber() || type.isTemporal())) {
      Conversion exact = (input, problems) -> OwnDecimals.of(input);
      return exact.then(layout.fit(column, false));
    }
    return Conversions.write(type, spelling)
        .then(new EncodingGuard(style.charset()))
        .then(layout.fit(column, false));
  }

  private Conversion guards(int column) {
    return new FormulaGuard(load)
        .then(new EncodingGuard(style.charset()))
        .then(layout.fit(column, true));
  }

  @Override
  public void write(List<Vector> columns, int rows) throws IOException {
    TextVector[] texts = columns.toArray(new TextVector[0]);
    for (int row = 0; row < rows; row++) {
      addLine(texts, row);
      if (pending.length() >= CHUNK) {
        drain();
      }
    }
  }

  private void drain() throws IOException {
    if (style.charset().equals(StandardCharsets.UTF_8)) {
      // Several times as fast as a Writer on Java 17; the guards have already refused what it would
      // replace.
      bytes.write(pending.take().getBytes(StandardCharsets.UTF_8));
    } else {
      out.write(pending.take());
    }
  }

  private void addLine(TextVector[] columns, int row) {
    layout.write(columns, row, pending);
    pending.add(style.lineEnd());
  }

  @Override
  public void finish() throws IOException {
    drain();
    out.close();
  }
}
