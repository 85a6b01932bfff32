package dev.rowsh.shell;

import dev.rowsh.js.Trait;
import dev.rowsh.js.Verb;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.verbs.Verbs;
import java.util.Locale;
import java.util.Optional;

/** The statements that {@code rowsh FILE} begins its session with. */
public final class Opening {
  private Opening() {}

  /** They name the file {@code data} and show it. */
  public static String of(String file) {
    String extension =
        file.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "").replaceFirst(".*\\.", "");
    if (extension.equals("js")) {
      throw new RowshException(file + " is a script", "use rowsh run " + file);
    }
    if (extension.equals("dtsx")) {
      throw new RowshException(file + " is an SSIS package", "use rowsh import " + file);
    }
    // A file of no known kind is read as .csv files are.
    Verb verb = opening(extension).or(() -> opening("csv")).orElseThrow();
    String call = verb.name() + "(" + JsLiteral.quote(file) + ")";
    return "const data = " + call + (verb.is(Trait.SOURCE) ? "\ndata" : "\ndata.tables()");
  }

  private static Optional<Verb> opening(String extension) {
    return Verbs.api().verbs().stream()
        .filter(verb -> verb.extensions().contains(extension))
        .findFirst();
  }
}
