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
import dev.rowsh.data.infer.TextSurvey;
import dev.rowsh.files.FileLoad;
import dev.rowsh.files.FormatWriter;
import dev.rowsh.message.RowshException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.util.List;
import java.util.function.Supplier;

/** Writes rows as lines, straight from their vectors' characters. */
final class TextWriter implements FormatWriter {
  /** Few enough characters to stay in the processor's cache until they are encoded. */
  private static final int CHUNK = 1 << 13;

  private final FileLoad load;
  private final TextStyle style;
  private final LineLayout layout;
  private final WriteBehind out;
  private final CharsetEncoder encoder;
  private final Slices slices = new Slices();
  private final Chars pending = new Chars();

  TextWriter(FileLoad load, TextStyle style, OutputStream out) {
    this.load = load;
    this.style = style;
    layout = style.layout();
    pending.add(style.start());
    this.out = new WriteBehind(out);
    encoder = style.charset().newEncoder();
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

  /** In a file of one column, an empty line is a NULL. Empty text is in quotes. */
  @Override
  public boolean isBlank(Vector values, int row) {
    TextVector texts = (TextVector) values;
    return (texts.isNull(row)
            || (TextSurvey.isBlank(texts, row)
                && (texts.length(row) > 0 || !(layout instanceof DelimitedLayout))))
        && load.schema().size() > 1;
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
    CharBuffer text = pending.take();
    encode(() -> slices.encode(encoder, text, out.buffer()));
  }

  /** Repeats a call of the encoder for as long as it fills the buffer. */
  private void encode(Supplier<CoderResult> call) throws IOException {
    for (CoderResult result = call.get(); !result.isUnderflow(); result = call.get()) {
      if (result.isError()) {
        result.throwException();
      }
      out.send();
    }
  }

  private void addLine(TextVector[] columns, int row) {
    layout.write(columns, row, pending);
    pending.add(style.lineEnd());
  }

  @Override
  public void finish() throws IOException {
    CharBuffer text = pending.take();
    encode(() -> encoder.encode(text, out.buffer(), true));
    encode(() -> encoder.flush(out.buffer()));
    out.finish();
  }

  @Override
  public void close() {
    out.close();
  }
}
