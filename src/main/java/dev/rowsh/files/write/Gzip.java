package dev.rowsh.files.write;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** Compresses the files whose names end in {@code .gz}. */
public final class Gzip {
  private static final String SUFFIX = ".gz";

  private Gzip() {}

  /** The stream to write this file's content to. Closing it ends the compression. */
  public static OutputStream wrap(String path, OutputStream out) throws IOException {
    return path.toLowerCase(Locale.ROOT).endsWith(SUFFIX)
        ? new GZIPOutputStream(out, 1 << 16)
        : out;
  }

  /** Whether the name has one of these extensions, whatever its case and before any {@code .gz}. */
  public static boolean hasExtension(String path, String... extensions) {
    String name = path.toLowerCase(Locale.ROOT);
    return Stream.of(extensions).anyMatch(end -> name.endsWith(end) || name.endsWith(end + SUFFIX));
  }
}
