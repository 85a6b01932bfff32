package dev.rowsh.files;

import dev.rowsh.flow.Writes;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.AtomicFile;
import dev.rowsh.runtime.Drafts;
import dev.rowsh.runtime.Scratch;
import dev.rowsh.runtime.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import org.apache.commons.io.function.IOFunction;

/** A file as one thing, not as rows: its text, size, age and checksum. */
public record WholeFile(Workspace workspace, String name) {
  private static final int MOST_MEGABYTES = 256;

  public String readText(Charset encoding) {
    if (size() > (long) MOST_MEGABYTES << 20) {
      throw new RowshException(
          JsLiteral.quote(name) + " is over " + MOST_MEGABYTES + " MB, too much for one text",
          "read it as rows, with csv, json or xml");
    }
    return read(file -> Files.readString(file, encoding).replaceFirst("^\uFEFF", ""));
  }

  /** Replaces or creates it, all or nothing, as UTF-8. */
  public void writeText(String text) {
    FileDestination.requireFileName(name, workspace);
    Writes.of(workspace).toFiles();
    Path file = workspace.resolve(name);
    try {
      if (workspace.isDryRun()) {
        workspace.note("dry run: would write " + JsLiteral.quote(name));
        Path copy = Scratch.newPath();
        AtomicFile.write(copy, text);
        Drafts.of(workspace).plan(file, copy);
      } else {
        AtomicFile.write(file, text);
      }
    } catch (IOException e) {
      throw FileDestination.failure(JsLiteral.quote(name), e);
    }
  }

  public long size() {
    return read(Files::size);
  }

  /** By the machine's wall clock, as {@code now()} is. */
  public LocalDateTime modified() {
    return LocalDateTime.ofInstant(
            read(Files::getLastModifiedTime).toInstant(), ZoneId.systemDefault())
        .truncatedTo(ChronoUnit.MILLIS);
  }

  public String sha256() {
    return read(
        file -> {
          try (InputStream in = Files.newInputStream(file)) {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (byte[] part = in.readNBytes(1 << 20);
                part.length > 0;
                part = in.readNBytes(1 << 20)) {
              workspace.cancellation().check();
              digest.update(part);
            }
            return HexFormat.of().formatHex(digest.digest());
          } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
          }
        });
  }

  private <T> T read(IOFunction<Path, T> reading) {
    Path file = Drafts.of(workspace).current(workspace.resolve(name));
    if (!Files.exists(file) || Files.isDirectory(file)) {
      throw new RowshException(
          "there is no file " + JsLiteral.quote(name),
          "files(folder, pattern) lists what is there");
    }
    try {
      return reading.apply(file);
    } catch (CharacterCodingException e) {
      throw new RowshException(
          JsLiteral.quote(name) + " is not text in the encoding that it was read with",
          "name its encoding, such as {encoding: 'windows-1252'} or {encoding: 'UTF-16'}",
          e);
    } catch (IOException e) {
      throw new RowshException("cannot read " + JsLiteral.quote(name), "check its permissions", e);
    }
  }
}
