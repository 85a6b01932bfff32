package dev.rowsh.cli;

import dev.rowsh.cli.Arguments.Format;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.Masked;
import dev.rowsh.js.Display;
import dev.rowsh.js.JsValue;
import dev.rowsh.json.JsonPrinter;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.PasswordMask;
import dev.rowsh.shell.render.Appearance;
import dev.rowsh.shell.terminal.Streams;
import dev.rowsh.steps.Limit;
import dev.rowsh.text.CsvPrinter;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;

/** Standard output, in the format that the command line chose. */
final class ResultPrinter implements Display {
  private final Streams streams;
  private final PrintStream out;
  private final Format format;
  private final PasswordMask mask;
  private volatile boolean hasData;
  private volatile boolean dataFailed;

  ResultPrinter(Streams streams, Format format, PasswordMask mask) {
    this.mask = mask;
    this.streams = streams;
    this.out = streams.out();
    this.format = format;
  }

  /**
   * The stream for {@code csv('-')} and for rows: it fails, where a PrintStream would keep quiet.
   */
  OutputStream dataStream() {
    return new FilterOutputStream(out) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        hasData = true;
        ResultPrinter.this.out.write(bytes, offset, length);
        if (ResultPrinter.this.out.checkError()) {
          dataFailed = true;
          throw new IOException("standard output is closed or full");
        }
      }
    };
  }

  @Override
  public void table(Flow flow, int rows) {
    Flow shown = Masked.forDisplay(flow, mask);
    if (format == Format.TABLE) {
      out.print(streams.appearance().tables().render(shown, rows));
    } else {
      printAll(new Limit(shown, rows));
    }
  }

  @Override
  public void line(String printed) {
    String text = mask.maskValue(printed);
    // Asking about the terminal takes time, and most lines are the same either way.
    out.print(
        (Appearance.inert(text).equals(text) ? text : streams.appearance().printed(text)) + "\n");
  }

  /** Prints the value of {@code -e}, unless a load has used the stream for its rows. */
  void result(JsValue value) {
    if (hasData || value.isUndefined()) {
      return;
    }
    Flow table = value.table();
    if (table != null && format == Format.TABLE) {
      out.print(streams.appearance().tables().render(Masked.forDisplay(table, mask)));
    } else if (value.is(Flow.class)) {
      printAll(value.asFlow());
    } else if (format == Format.JSON) {
      line(value.json());
    } else if (format == Format.CSV && isRows(value)) {
      printAll(value.toRows());
    } else {
      line(value.display());
    }
  }

  /** Is called last, so that a closed pipe does not stop a script between two of its loads. */
  void requirePrinted() {
    if (!dataFailed && out.checkError()) {
      throw new RowshException(
          "the script ran to its end, but what it printed was lost: standard output is closed or full");
    }
  }

  private static boolean isRows(JsValue value) {
    return !value.asList().isEmpty() && value.asList().stream().allMatch(JsValue::isObject);
  }

  private void printAll(Flow flow) {
    if (format == Format.CSV) {
      CsvPrinter.print(flow, dataStream());
    } else {
      JsonPrinter.print(flow, dataStream());
    }
  }
}
