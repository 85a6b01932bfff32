package dev.rowsh.text;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.rowsh.data.Batch;
import dev.rowsh.files.grid.CellWriter;
import dev.rowsh.message.RowshException;
import java.io.UncheckedIOException;
import java.util.Iterator;

/**
 * Reads with FastCSV for as long as the records are ordinary CSV. It follows the parser through the
 * window, so that {@link Records} can take over at the start of the first odd one.
 */
final class PlainRecords extends CsvCallbackHandler<Boolean> {
  private static final char[] NOTHING = {};

  private final TextWindow text;
  private final TextDialect dialect;
  private final LineWriter out;
  private final char quote;
  private final BadQuotes badQuotes;
  private int count;
  private int next;
  private int breaks;
  private boolean odd;
  private boolean inTable;

  PlainRecords(TextWindow text, TextDialect dialect, LineWriter out) {
    this.text = text;
    this.dialect = dialect;
    this.out = out;
    quote = dialect.quote();
    badQuotes = new BadQuotes(text, dialect);
  }

  static boolean canRead(TextDialect dialect) {
    return dialect.delimiter().length() == 1
        && dialect.escape() == TextDialect.NONE
        && dialect.frame() == TextDialect.Frame.NONE
        && dialect.rules().comment() == null
        && dialect.rules().lineEnd() == null;
  }

  /** Reads up to the end or an odd record, and tells whether a line had all the fields. */
  boolean read(Runnable progress) {
    Iterator<Boolean> records =
        CsvReader.builder()
            .fieldSeparator(dialect.delimiter())
            .quoteCharacter(quote)
            .skipEmptyLines(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .maxBufferSize(CellWriter.MAX_ROW_CHARS)
            .build(this, text.reader())
            .iterator();
    try {
      while (records.hasNext() && records.next()) {
        if (text.row() % Batch.ROWS == 0) {
          progress.run();
        }
      }
    } catch (CsvParseException e) {
      // FastCSV wraps what its reader and handler throw. Its own refusal is of an odd record.
      if (e.getCause() instanceof RowshException || e.getCause() instanceof UncheckedIOException) {
        throw (RuntimeException) e.getCause();
      }
    }
    return inTable;
  }

  @Override
  protected void beginRecord(long startingLine) {
    count = 0;
    next = 0;
    breaks = 0;
    out.start(text);
  }

  @Override
  protected void addField(char[] chars, int offset, int length, boolean quoted) {
    if (quoted) {
      passQuoted(chars, offset, length);
    } else if (length > 0
        && (chars[offset] <= ' '
            || chars[offset] == '='
            || chars[offset] == TextStyle.BYTE_ORDER_MARK)) {
      odd |= isSpelt(chars, offset, offset + length);
    }
    next += length + 1;
    count++;
    if (!odd) {
      out.add(chars, offset, length, quoted);
    }
  }

  private void passQuoted(char[] chars, int offset, int length) {
    int quotes = 2;
    for (int i = offset; i < offset + length; i++) {
      char unit = chars[i];
      if (unit == quote) {
        quotes++;
      } else if (unit == '\r' || (unit == '\n' && (i == offset || chars[i - 1] != '\r'))) {
        breaks++;
      }
    }
    // FastCSV takes an unclosed quote for a field that runs to the end of the file.
    odd |= text.at(next + length + quotes - 1) != quote;
    odd |=
        count == 0
            && inTable
            && text.endsLine(length + quotes)
            && Records.mayBeWrapped(new String(chars, offset, length), dialect);
    next += quotes;
  }

  /**
   * Whether an unquoted field may be {@code ="1"}, a quote after spaces, a NUL or a file's start.
   */
  private boolean isSpelt(char[] chars, int start, int end) {
    int at = start;
    while (at < end - 1 && (chars[at] == ' ' || chars[at] == '=')) {
      at++;
    }
    char unit = chars[at];
    return unit == quote
        || unit == 0
        || unit == TextWindow.CTRL_Z
        || unit == TextStyle.BYTE_ORDER_MARK;
  }

  @Override
  protected void setEmpty() {
    next = 1;
    count = 1;
    out.add(NOTHING, 0, 0, false);
  }

  @Override
  protected Boolean buildRecord() {
    if (odd) {
      return false;
    }
    if (breaks > 0) {
      badQuotes.refuseJoinedRows(next - 1);
    }
    inTable |= count == dialect.fields();
    out.end(null);
    text.passRow(next - 1, breaks);
    return true;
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
