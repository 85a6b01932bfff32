package dev.rowsh.text;

import dev.rowsh.data.Problem;
import dev.rowsh.data.infer.TextSurvey;
import dev.rowsh.files.grid.CellWriter;
import dev.rowsh.message.Excerpt;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import dev.rowsh.text.FieldScanner.Closing;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds where a row with a bad quote ends, and notices stray quotes that swallow rows. */
final class BadQuotes {
  private static final int LINES_COMPARED = 20;
  private static final String NO_QUOTES =
      "if quotes are ordinary characters in this file, pass {quote: false}";

  private final TextWindow text;
  private final TextDialect dialect;
  private final FieldScanner scanner;
  private final String quote;
  private final Fields line = new Fields();
  private @Nullable Boolean quotesValues;

  BadQuotes(TextWindow text, TextDialect dialect) {
    this.text = text;
    this.dialect = dialect;
    scanner = new FieldScanner(text, dialect);
    quote = String.valueOf(dialect.quote());
  }

  /** Scans a bad record again, as far as its row goes. Stops the read if that is not certain. */
  Problem recover(Fields record) {
    int field = record.badField;
    int shown = record.end;
    boolean oneLine = shown <= text.endOfLine(field);
    String what =
        !record.unclosed
            ? oneLine
                ? "text follows a closing quote"
                : "a quote is not closed, or text follows a closing quote"
            : record.length > CellWriter.MAX_ROW_CHARS
                ? "a quote is not closed, or a field is longer than the limit of "
                    + Plural.count(CellWriter.MAX_ROW_CHARS, "character")
                : "a quote is never closed";
    scanner.scan(0, field, Closing.ON_THE_LINE, record);
    if (!(isWhole(record) && dialect.fields() > 1) && !isFollowedByRows(record.end, shown)) {
      scanner.scan(0, field, Closing.ON_ANY_LINE, record);
      if (!isWhole(record) || !isFollowedByRows(record.end, record.end)) {
        throw new RowshException(
            text.place() + ": " + what + ", so it is not certain where the next row starts",
            fix(text.text(0, shown)));
      }
    }
    String raw = text.text(0, record.end);
    return Problem.invalid(what + ": " + Excerpt.quoted(raw), raw, fix(raw));
  }

  /**
   * Asks about a record of several lines, each of which may be a row. Two ditto marks in a column
   * look just like the quotes around one value.
   */
  void refuseJoinedRows(int endOfRecord) {
    if (dialect.fields() < 2
        || dialect.rules().quoteGiven()
        || !dialect.knowsSpellings()
        || text.endOfLine(0) >= endOfRecord) {
      return;
    }
    List<List<String>> rows = new ArrayList<>();
    List<String> last = List.of();
    for (int at = 0; at < endOfRecord; at = text.nextLine(line.end)) {
      if (scanLine(at).count == dialect.fields()) {
        last = line.texts();
        if (rows.size() < LINES_COMPARED) {
          rows.add(last);
        }
      } else if (!line.isBlank()) {
        return;
      }
    }
    if (rows.size() < 2
        || !(hasNumberColumn(rows)
            || (((rows.get(0).contains(quote) && last.contains(quote)) || enclosesFields())
                && !quotesValues()))) {
      return;
    }
    throw new RowshException(
        text.place()
            + ": a quote joins this line and those below it into one row, though each has "
            + Plural.count(dialect.fields(), "field"),
        NO_QUOTES
            + "; if a value does span these lines, pass {quote: "
            + JsLiteral.quote(quote)
            + "}");
  }

  // The delimiters in a real value are punctuation, as in "12, High Street" or "1,5 kg", and only a
  // program doubles the quotes in one.
  private boolean enclosesFields() {
    String mark = dialect.separator().isBlank() ? dialect.separator() : dialect.separator().strip();
    return scanner.scan(0, line).texts().stream()
        .filter(value -> value.lines().count() > 1 && !value.contains(quote))
        .map(value -> (value + " ").replaceAll("[\r\n]", " ").replace(mark + " ", ""))
        .anyMatch(value -> Delimiters.isNoPunctuation(mark, value));
  }

  // A program that puts quotes around some values would have doubled a ditto mark.
  private boolean quotesValues() {
    if (quotesValues == null) {
      quotesValues =
          new FirstLines(text.input(), dialect.options())
              .records(dialect).stream()
                  .filter(record -> !record.isBad())
                  .anyMatch(BadQuotes::hasQuotedWords);
    }
    return quotesValues;
  }

  private static boolean hasQuotedWords(Fields record) {
    return IntStream.range(0, record.count)
        .filter(record::isQuoted)
        .mapToObj(record::text)
        .anyMatch(value -> value.lines().count() == 1 && !value.isBlank() && value.length() > 1);
  }

  // Two lines of two fields prove little: 1,"Flat 2 above 12, High Street" is one address.
  private boolean hasNumberColumn(List<List<String>> rows) {
    return rows.size() * dialect.fields() > 4
        && IntStream.range(0, rows.size() > 2 ? dialect.fields() : 1)
            .anyMatch(
                column ->
                    rows.stream()
                        .map(row -> row.get(column))
                        .allMatch(value -> !value.isBlank() && !TextSurvey.isWord(value)));
  }

  private boolean isWhole(Fields record) {
    return record.count == dialect.fields()
        && record.hasQuoted()
        && !record.unclosed
        && !closesValue(record);
  }

  // The lines below are rows unless they may be the rest of a value. The next quote tells: if it
  // ends a value, or the fault showed only further down, every line up to there must fit.
  private boolean isFollowedByRows(int endOfRow, int shown) {
    boolean fit = dialect.fields() > 1;
    int at = text.nextLine(endOfRow);
    for (int lines = 0; lines < LINES_COMPARED && text.at(at) != TextWindow.END; lines++) {
      scanLine(at);
      fit &= line.count == dialect.fields() || line.isBlank();
      if (closesValue(line)) {
        return fit && dialect.fields() > 2;
      }
      if (text.text(at, line.end).contains(quote)) {
        break;
      }
      at = text.nextLine(line.end);
    }
    return fit || shown <= endOfRow;
  }

  private boolean closesValue(Fields fields) {
    return IntStream.range(0, fields.count)
        .filter(field -> !fields.isQuoted(field))
        .mapToObj(fields::text)
        .anyMatch(value -> value.endsWith(quote) && !value.startsWith(quote));
  }

  private Fields scanLine(int at) {
    return scanner.scan(at, at, Closing.ON_THE_LINE, line);
  }

  private String fix(String raw) {
    return dialect.escape() == TextDialect.NONE && raw.contains("\\" + quote)
        ? "if a backslash escapes the character after it in this file, pass {escape: '\\\\'}"
        : "close the quote, and double any quote inside a quoted field; " + NO_QUOTES;
  }
}
