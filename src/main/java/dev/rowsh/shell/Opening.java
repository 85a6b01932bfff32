package dev.rowsh.shell;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.Locale;

/** The statements that {@code rowsh FILE} begins its session with. */
public final class Opening {
  private Opening() {}

  /** They name the file {@code data} and show it. */
  public static String of(String file) {
    String extension =
        file.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "").replaceFirst(".*\\.", "");
    String verb =
        switch (extension) {
          case "xlsx", "xlsm", "xlsb", "xls", "xltx", "xltm" -> "excel";
          case "db", "db3", "sqlite", "sqlite3", "duckdb" -> "connect";
          case "json", "jsonl", "ndjson" -> "json";
          case "parquet" -> "parquet";
          case "js" -> throw new RowshException(file + " is a script", "use rowsh run " + file);
          case "dtsx" ->
              throw new RowshException(file + " is an SSIS package", "use rowsh import " + file);
          default -> "csv";
        };
    return "const data = "
        + verb
        + "("
        + JsLiteral.quote(file)
        + ")\n"
        + (verb.equals("connect") ? "data.tables()" : "data");
  }
}
