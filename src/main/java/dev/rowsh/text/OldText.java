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
  static OldText copy(Path file, Charset charset, OutputStream out, Cancellation cancellation)
      throws IOException {
    String lineEnd = null;
    char last = '\n';
    try (InputStream raw = Files.newInputStream(file);
        Reader text =
            new InputStreamReader(
                new TeeInputStream(Gzip.unwrap(raw), out), charset.newDecoder())) {
      char[] chars = new char[1 << 16];
      for (int count = text.read(chars); count >= 0; count = text.read(chars)) {
        cancellation.check();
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
          "name the file's encoding, such as {encoding: 'windows-1252'}",
          e);
    }
    return new OldText(lineEnd, last != '\n' && last != '\r');
  }
}
