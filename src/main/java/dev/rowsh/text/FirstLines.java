package dev.rowsh.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file's first lines, on which dialects are tried. */
record FirstLines(TextInput input, TextOptions options) {
  static final int LINES_COMPARED = 200;

  private static final Pattern DECLARED = Pattern.compile("(?i)\"?sep=(.)\"?\\1*(\\R|\\z)");

  String text() {
    return input.sample();
  }

  /** What Excel's {@code sep=} line says, if the file starts with one. */
  @Nullable String declaredDelimiter() {
    Matcher declared = DECLARED.matcher(text());
    return declared.lookingAt() ? declared.group(1) : null;
  }

  /** The first lines that show something and are no comment. */
  List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (TextWindow text = open(); lines.size() < LINES_COMPARED && text.findRow(); ) {
      int end = text.endOfLine(0);
      if (!text.text(0, end).isBlank()) {
        lines.add(text.text(0, end));
      }
      text.passRow(end);
    }
    return lines;
  }

  List<Fields> records(TextDialect dialect) {
    return records(dialect, LINES_COMPARED);
  }

  /** The first records that show something. One with a bad quote ends with its line. */
  List<Fields> records(TextDialect dialect, int most) {
    List<Fields> records = new ArrayList<>();
    TextWindow text = open();
    FieldScanner scanner = new FieldScanner(text, dialect);
    while (records.size() < most && text.findRow()) {
      Fields record = scanner.scan(0, new Fields());
      int bad = record.badField;
      if (record.isBad()) {
        scanner.scan(0, bad, FieldScanner.Closing.ON_THE_LINE, record).badField = bad;
      }
      if (!record.isBlank()) {
        records.add(record);
      }
      text.passRow(record.end);
    }
    return records;
  }

  private TextWindow open() {
    TextWindow text = TextWindow.ofSample(input, options.rules());
    if (declaredDelimiter() != null) {
      text.passDeclaration();
    }
    return text;
  }
}
