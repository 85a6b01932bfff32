package dev.rowsh.text;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Writes, and perhaps compresses, one buffer on another thread while the next is being filled. */
final class WriteBehind implements AutoCloseable {
  private static final int CAPACITY = 1 << 19;

  private final OutputStream out;
  private final ExecutorService thread = Executors.newSingleThreadExecutor(WriteBehind::daemon);
  private ByteBuffer filling = ByteBuffer.allocate(CAPACITY);
  private @Nullable CompletableFuture<ByteBuffer> writing;

  WriteBehind(OutputStream out) {
    this.out = out;
  }

  /** Where the next bytes go. It is another after each {@link #send}. */
  ByteBuffer buffer() {
    return filling;
  }

  /** Starts writing the buffer. A failure to write the one before is thrown here. */
  void send() throws IOException {
    ByteBuffer full = filling;
    filling = writing == null ? ByteBuffer.allocate(CAPACITY) : await(writing);
    writing = CompletableFuture.supplyAsync(() -> write(full), thread);
  }

  /** Writes all that is left, and closes the stream. */
  void finish() throws IOException {
    try (out) {
      if (writing != null) {
        await(writing);
      }
      out.write(filling.array(), 0, filling.position());
      out.flush();
    }
  }

  /** Waits for a write that has started, so that none follows the end of a failed load. */
  @Override
  public void close() {
    thread.shutdown();
    if (writing != null) {
      writing.exceptionally(failure -> filling).join();
    }
  }

  private ByteBuffer write(ByteBuffer full) {
    try {
      out.write(full.array(), full.arrayOffset(), full.position());
      return full.clear();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ByteBuffer await(CompletableFuture<ByteBuffer> write) throws IOException {
    try {
      return write.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof UncheckedIOException failure) {
        throw failure.getCause();
      }
      throw e;
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "rowsh-write");
    thread.setDaemon(true);
    return thread;
  }
}
