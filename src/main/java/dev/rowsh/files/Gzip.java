package dev.rowsh.files;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Compressed files: known by their content when read, and by their name when made. */
public final class Gzip {
  private static final String SUFFIX = ".gz";
  private static final int BUFFER = 1 << 16;

  private Gzip() {}

  /** The content of a stream, which may or may not be compressed. */
  public static InputStream unwrap(InputStream raw) throws IOException {
    InputStream in = new BufferedInputStream(raw);
    in.mark(2);
    boolean compressed = startsCompressed(in);
    in.reset();
    return compressed ? new GZIPInputStream(in, BUFFER) : in;
  }

  /**
   * The stream for a load's content, compressed if the file appended to is, or if a new file's name
   * says so. Closing it ends the compression.
   */
  public static OutputStream wrap(OutputStream out, String name, @Nullable Path appendTo)
      throws IOException {
    boolean compress = name.toLowerCase(Locale.ROOT).endsWith(SUFFIX);
    if (appendTo != null) {
      try (InputStream old = Files.newInputStream(appendTo)) {
        compress = startsCompressed(old);
      }
    }
    return compress ? new GZIPOutputStream(out, BUFFER) : out;
  }

  /** Whether the name has one of these extensions, whatever its case and before any {@code .gz}. */
  public static boolean hasExtension(String path, String... extensions) {
    String name = path.toLowerCase(Locale.ROOT);
    return Stream.of(extensions).anyMatch(end -> name.endsWith(end) || name.endsWith(end + SUFFIX));
  }

  private static boolean startsCompressed(InputStream in) throws IOException {
    return in.read() == 0x1F && in.read() == 0x8B;
  }
}
