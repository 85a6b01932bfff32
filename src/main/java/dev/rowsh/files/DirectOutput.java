package dev.rowsh.files;

import dev.rowsh.message.RowshException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/** Output that cannot be taken back: standard output, a pipe or a device, or nowhere at all. */
final class DirectOutput implements Output {
  private final OutputStream out;
  private final boolean discards;
  private final boolean owned;

  private DirectOutput(OutputStream out, boolean discards, boolean owned) {
    this.out = out;
    this.discards = discards;
    this.owned = owned;
  }

  static Output nowhere() {
    return new DirectOutput(OutputStream.nullOutputStream(), true, false);
  }

  static Output of(OutputStream out) {
    return new DirectOutput(out, false, false);
  }

  static Output device(Path path) throws IOException {
    return new DirectOutput(Files.newOutputStream(path, StandardOpenOption.WRITE), false, true);
  }

  @Override
  public OutputStream stream() {
    return CloseShieldOutputStream.wrap(out);
  }

  @Override
  public @Nullable Path path() {
    if (discards) {
      return null;
    }
    throw new RowshException("this format can only be written to an ordinary file");
  }

  @Override
  public void prepare() throws IOException {
    out.flush();
  }

  @Override
  public void close() throws IOException {
    if (owned) {
      out.close();
    }
  }
}
