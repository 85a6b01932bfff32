package dev.rowsh.cli;

import dev.rowsh.dtsx.PackageImport;
import dev.rowsh.files.FileDestination;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.shell.terminal.Streams;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** {@code rowsh import}. */
record ImportCommand(Path directory, Streams streams, PrintStream out, Arguments arguments) {
  int run() {
    String name = arguments.subject();
    Path file = directory.resolve(name);
    if (!Files.isRegularFile(file)) {
      throw new WrongCall("there is no package " + JsLiteral.quote(name), null);
    }
    PackageImport imported = PackageImport.of(file, name);
    String output = arguments.output();
    if (output == null || output.equals("-")) {
      out.writeBytes(imported.script().getBytes(StandardCharsets.UTF_8));
      out.flush();
    } else {
      write(output, imported.script().getBytes(StandardCharsets.UTF_8));
      say("wrote " + output);
    }
    imported.notes().forEach(note -> say("note: " + note));
    if (imported.untranslated().isEmpty()) {
      return Rowsh.DONE;
    }
    imported.untranslated().forEach(part -> say("not translated: " + part));
    say("the script will not run until each of its TODO marks is dealt with");
    return Rowsh.FAILED;
  }

  private void write(String output, byte[] script) {
    Path target = directory.resolve(output);
    try {
      if (Files.isRegularFile(target)
          && Files.size(target) > 0
          && !Arrays.equals(Files.readAllBytes(target), script)) {
        throw new RowshException(
            JsLiteral.quote(output) + " is already there, and differs from this import",
            "delete it, or choose another name with -o");
      }
      Files.write(target, script);
    } catch (IOException e) {
      throw FileDestination.failure(JsLiteral.quote(output), e);
    }
  }

  private void say(String message) {
    streams.err().print(JsLiteral.visible(message) + "\n");
  }
}
