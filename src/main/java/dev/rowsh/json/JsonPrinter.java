package dev.rowsh.json;

import dev.rowsh.files.Printing;
import dev.rowsh.flow.Flow;
import java.io.OutputStream;

/** Prints a flow as {@code into(json('-'))} would write it. */
public final class JsonPrinter {
  private JsonPrinter() {}

  /** Prints an array of objects as UTF-8; a failed row is an error. The stream stays open. */
  public static void print(Flow flow, OutputStream out) {
    Printing.print(
        flow,
        load -> new JsonWriter(load.schema(), load.output().stream(), JsonWriter.Start.NOTHING),
        out,
        "--format json");
  }
}
