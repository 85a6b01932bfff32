package dev.rowsh.shell;

import dev.rowsh.files.Glob;
import dev.rowsh.js.Trait;
import dev.rowsh.js.Verb;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.verbs.Verbs;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** The statements that {@code rowsh FILE} begins its session with. */
public final class Opening {
  private Opening() {}

  /** They name the file {@code data} and show it. */
  public static String of(Path directory, String file) {
    String extension = extension(file);
    if (extension.equals("js")) {
      throw new RowshException(file + " is a script", "use rowsh run " + file);
    }
    if (extension.equals("dtsx")) {
      throw new RowshException(file + " is an SSIS package", "use rowsh import " + file);
    }
    // A file of no known kind is read as .csv files are.
    Verb verb =
        (extension.equals("zip") ? openingMember(directory, file) : opening(extension))
            .or(() -> opening("csv"))
            .orElseThrow();
    String call = verb.name() + "(" + JsLiteral.quote(file) + ")";
    return "const data = " + call + (verb.is(Trait.SOURCE) ? "\ndata" : "\ndata.tables()");
  }

  private static String extension(String file) {
    return file.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "").replaceFirst(".*\\.", "");
  }

  private static Optional<Verb> openingMember(Path directory, String archive) {
    try (Workspace workspace = Workspace.in(directory, note -> {})) {
      // A database cannot be opened inside an archive.
      return opening(extension(Glob.files(workspace, archive).get(0).label()))
          .filter(verb -> verb.is(Trait.SOURCE));
    } catch (RowshException e) {
      // The opening statement reports it, as when there are several members.
      return Optional.empty();
    }
  }

  private static Optional<Verb> opening(String extension) {
    return Verbs.api().verbs().stream()
        .filter(verb -> verb.extensions().contains(extension))
        .findFirst();
  }
}
