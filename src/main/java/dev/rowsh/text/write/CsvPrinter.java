package dev.rowsh.text.write;

import dev.rowsh.files.write.Printing;
import dev.rowsh.flow.Flow;
import java.io.OutputStream;

/** Prints a flow as {@code into(csv('-'))} would write it. */
public final class CsvPrinter {
  private CsvPrinter() {}

  /** Prints the header and every row as UTF-8; a failed row is an error. The stream stays open. */
  public static void print(Flow flow, OutputStream out) {
    Printing.print(
        flow,
        load -> new TextWriter(load, TextStyle.PLAIN, load.output().stream()),
        out,
        "--format csv");
  }
}
