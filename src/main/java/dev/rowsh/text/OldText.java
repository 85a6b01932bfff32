package dev.rowsh.text;

import dev.rowsh.files.Gzip;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Cancellation;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.input.TeeInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The line ends of a file that is appended to, found while copying it.
 *
 * @param lineEnd its last line break, or null if it has none
 * @param endsInLine whether its last line lacks one
 */
record OldText(@Nullable String lineEnd, boolean endsInLine) {
  static final OldText NONE = new OldText(null, false);

  /** Copies the bytes as they are, and refuses any that the new rows' encoding would clash with. */
  static OldText copy(
      Path file, Charset charset, LineRules rules, OutputStream out, Cancellation cancellation)
      throws IOException {
    String lineEnd = null;
    char last = '\n';
    String terminator = rules.hasTerminator() ? Objects.requireNonNull(rules.lineEnd()) : "";
    String tail = terminator;
    try (InputStream raw = Files.newInputStream(file);
        Reader text =
            new InputStreamReader(
                new TeeInputStream(Gzip.unwrap(raw), out), charset.newDecoder())) {
      char[] chars = new char[1 << 16];
      for (int count = text.read(chars); count >= 0; count = text.read(chars)) {
        cancellation.check();
        tail += new String(chars, 0, count);
        tail = tail.substring(Math.max(0, tail.length() - terminator.length() - 2));
        for (int i = 0; i < count; i++) {
          if (chars[i] == '\n') {
            lineEnd = last == '\r' ? "\r\n" : "\n";
          } else if (chars[i] == '\r') {
            lineEnd = "\r";
          }
          last = chars[i] == TextStyle.BYTE_ORDER_MARK ? last : chars[i];
        }
      }
    } catch (CharacterCodingException e) {
      throw new RowshException(
          "cannot append to " + file.getFileName() + ": its text is not valid " + charset.name(),
          TextInput.otherEncoding(charset, false),
          e);
    }
    if (last == 0 || last == TextWindow.CTRL_Z) {
      throw new RowshException(
          "cannot append to "
              + file.getFileName()
              + ": it ends in Ctrl-Z or NUL, where other programs stop reading",
          "write its rows and the new ones to another file");
    }
    boolean atBreak = last == '\n' || last == '\r';
    boolean atTerminator = tail.endsWith(terminator) || tail.stripTrailing().endsWith(terminator);
    // A line break after each terminator is kept up, or it would start the first new value.
    return terminator.isEmpty()
        ? new OldText(lineEnd, !atBreak)
        : new OldText(
            terminator
                + tail.substring(
                    atTerminator
                        ? tail.lastIndexOf(terminator) + terminator.length()
                        : tail.length()),
            !atTerminator);
  }
}
