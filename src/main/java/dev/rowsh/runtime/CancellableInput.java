package dev.rowsh.runtime;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** A stream, such as an idle pipe, whose reader can be woken by a cancellation. */
final class CancellableInput extends FilterInputStream {
  private final Cancellation cancellation;

  CancellableInput(InputStream input, Cancellation cancellation) {
    super(input);
    this.cancellation = cancellation;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    if (length == 0 || in.available() > 0) {
      return in.read(target, offset, length);
    }
    // No read can be interrupted, so another thread waits for the next byte.
    try (BackgroundProducer<Integer> waiting =
            new BackgroundProducer<>("input", out -> out.accept(nextByte()));
        Cancellation.Registration waking = cancellation.onCancel(waiting::close)) {
      Integer next = waiting.next();
      if (next == null) {
        throw new CancelledException();
      }
      if (next < 0) {
        return -1;
      }
      target[offset] = next.byteValue();
      return 1;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private int nextByte() {
    try {
      return in.read();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
