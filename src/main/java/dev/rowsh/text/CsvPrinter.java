package dev.rowsh.text;

import dev.rowsh.data.convert.ConversionOptions;
import dev.rowsh.files.Printing;
import dev.rowsh.flow.Flow;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Prints a flow as {@code into(csv('-'))} would write it. */
public final class CsvPrinter {
  private CsvPrinter() {}

  /** Prints the header and every row as UTF-8; a failed row is an error. The stream stays open. */
  public static void print(Flow flow, OutputStream out) {
    LineLayout layout = new DelimitedLayout(TextDialect.of(TextOptions.DEFAULTS, ","), "");
    TextStyle style =
        new TextStyle(
            layout, StandardCharsets.UTF_8, "", "\n", true, name -> ConversionOptions.NONE);
    Printing.print(
        flow, load -> new TextWriter(load, style, load.output().stream()), out, "--format csv");
  }
}
