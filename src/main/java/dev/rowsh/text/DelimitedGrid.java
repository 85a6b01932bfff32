package dev.rowsh.text;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.rowsh.data.Batch;
import dev.rowsh.files.grid.CellKind;
import dev.rowsh.files.grid.CellWriter;
import dev.rowsh.files.grid.Grid;
import dev.rowsh.files.grid.Layout;
import dev.rowsh.flow.ErrorOutput;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** The fields of delimited text. */
final class DelimitedGrid implements Grid {
  // Lone surrogates, which no decoder gives.
  private static final char END = '\uDC00';
  private static final char NO_QUOTE = '\uDC01';

  private final TextInput input;
  private final TextOptions options;
  private final String delimiter;

  DelimitedGrid(TextInput input, TextOptions options) {
    this.input = input;
    this.options = options;
    delimiter = Delimiters.of(input.label(), input.sample(), options);
  }

  static CsvReader.CsvReaderBuilder parser(String delimiter, TextOptions options) {
    return CsvReader.builder()
        .fieldSeparator(delimiter)
        .quoteCharacter(quote(options))
        .skipEmptyLines(false)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .maxBufferSize(CellWriter.MAX_ROW_CHARS);
  }

  private static char quote(TextOptions options) {
    return Objects.requireNonNullElse(options.quote(), NO_QUOTE);
  }

  @Override
  public Layout layout() {
    return new Layout.Lines(input.label(), List.of(), delimiter, quote(options), 0);
  }

  @Override
  public void read(CellWriter out, DoubleConsumer progress) throws IOException {
    long declaration = input.skip(Delimiters.declarationLength(input.sample()));
    Fields fields =
        new Fields(
            out, declaration > 0 ? 1 : 0, isRejects(input.sample().substring((int) declaration)));
    Ended text = new Ended(input);
    try {
      Iterator<Boolean> lines = parser(delimiter, options).build(fields, text).iterator();
      while (lines.hasNext() && lines.next()) {
        if (fields.records % Batch.ROWS == 0) {
          progress.accept(input.fraction());
        }
      }
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof CharacterCodingException) {
        throw input.undecodable(fields.line);
      }
      throw e.getCause();
    } catch (CsvParseException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      if (cause instanceof RowshException refusal) {
        throw refusal;
      }
      throw badQuote(
          fields.line,
          String.valueOf(cause.getMessage()).contains("buffer size")
              ? "a quote is not closed, or a field is longer than the limit of "
                  + Plural.count(CellWriter.MAX_ROW_CHARS, "character")
              : "a quote is not closed, or text follows a closing quote");
    }
  }

  private boolean isRejects(String text) {
    try {
      Iterator<CsvRecord> lines = parser(delimiter, options).ofCsvRecord(text).iterator();
      return lines.hasNext() && ErrorOutput.hasCauseColumns(lines.next().getFields());
    } catch (CsvParseException e) {
      // Reading reports it, with its line.
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    input.close();
  }

  private RowshException badQuote(long line, String what) {
    return new RowshException(
        input.label() + ":" + line + ": " + what,
        "close the quote, and double any quote inside a quoted field; if quotes are ordinary"
            + " characters in this file, pass {quote: false}");
  }

  /** Passes on each line's fields, and gives false at the end mark. */
  private final class Fields extends CsvCallbackHandler<Boolean> {
    private final CellWriter out;
    private final int skippedLines;
    private final boolean isRejects;
    private final @Nullable FittedLine fitted;
    private long line;
    private long records;
    private int count;
    private boolean ended;

    Fields(CellWriter out, int skippedLines, boolean isRejects) {
      this.isRejects = isRejects;
      this.out = out;
      this.skippedLines = skippedLines;
      TextOptions.Fitting fitting = options.fitting();
      fitted =
          fitting == null || fitting.fields() == 0
              ? null
              : new FittedLine(fitting, delimiter, quote(options), out);
    }

    @Override
    protected void beginRecord(long startingLine) {
      line = startingLine + skippedLines;
      count = 0;
      out.startRow(++records, line);
    }

    @Override
    protected void addField(char[] chars, int offset, int length, boolean quoted) {
      if (length > 0 && chars[offset + length - 1] == END && isEndMark(chars, offset, length)) {
        if (quoted) {
          throw badQuote(line, "a quote is never closed");
        }
        ended = true;
      } else if (fitted != null) {
        fitted.add(chars, offset, length, quoted);
      } else if (length > 0 || quoted) {
        int escape = isRejects && FormulaText.isEscaped(chars, offset, offset + length) ? 1 : 0;
        out.text(
            count,
            quoted ? CellKind.QUOTED : CellKind.TEXT,
            chars,
            offset + escape,
            length - escape);
      }
      count++;
    }

    private static boolean isEndMark(char[] chars, int offset, int length) {
      return length == 1 || !Character.isHighSurrogate(chars[offset + length - 2]);
    }

    @Override
    protected void setEmpty() {
      count = 1;
    }

    @Override
    protected Boolean buildRecord() {
      if (!ended) {
        out.endRow(fitted == null ? count : fitted.end());
      }
      return !ended;
    }

    @Override
    protected void setComment(char[] chars, int offset, int length) {
      throw new IllegalStateException("comments are turned off");
    }

    @Override
    protected RecordType getRecordType() {
      return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
      return count;
    }
  }

  /**
   * The text, then a line that holds only the end mark. FastCSV takes an unclosed quote for a field
   * that runs to the end of the file; finding the mark inside a field shows that this happened.
   */
  private static final class Ended extends FilterReader {
    private boolean atLineStart = true;
    private boolean marked;

    Ended(Reader text) {
      super(text);
    }

    @Override
    public int read(char[] target, int offset, int length) throws IOException {
      int count = in.read(target, offset, length);
      if (count < 0 && !marked) {
        marked = atLineStart;
        target[offset] = atLineStart ? END : '\n';
        count = 1;
      }
      if (count > 0) {
        atLineStart = target[offset + count - 1] == '\n' || target[offset + count - 1] == '\r';
      }
      return count;
    }
  }
}
