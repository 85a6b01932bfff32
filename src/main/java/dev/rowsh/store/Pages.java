package dev.rowsh.store;

import dev.rowsh.data.RowshException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A list of byte arrays that moves to a temporary file once a shared memory budget is spent. */
final class Pages {
  static final AtomicLong PROCESS_BUDGET =
      new AtomicLong(Math.min(Runtime.getRuntime().maxMemory() / 4, 512L << 20));

  private record Page(byte @Nullable [] bytes, long offset, int length) {}

  private final AtomicLong budget;
  private final List<Page> pages = new ArrayList<>();
  private long heldBytes;
  private long fileBytes;
  private @Nullable FileChannel file;

  Pages(AtomicLong budget) {
    this.budget = budget;
  }

  synchronized int size() {
    return pages.size();
  }

  synchronized void add(ByteBuffer page) {
    int length = page.remaining();
    if (budget.addAndGet(-length) >= 0) {
      heldBytes += length;
      byte[] bytes = new byte[length];
      page.get(bytes);
      pages.add(new Page(bytes, 0, length));
      return;
    }
    budget.addAndGet(length);
    try {
      while (page.hasRemaining()) {
        file().write(page, fileBytes + page.position());
      }
    } catch (IOException e) {
      throw failure(e);
    }
    pages.add(new Page(null, fileBytes, length));
    fileBytes += length;
  }

  synchronized ByteBuffer get(int index) {
    Page page = pages.get(index);
    if (page.bytes() != null) {
      return ByteBuffer.wrap(page.bytes());
    }
    ByteBuffer buffer = ByteBuffer.allocate(page.length());
    try {
      while (buffer.hasRemaining()) {
        if (file().read(buffer, page.offset() + buffer.position()) < 0) {
          throw new EOFException("the spill file is cut short");
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return buffer.flip();
  }

  synchronized void release() {
    pages.clear();
    budget.addAndGet(heldBytes);
    heldBytes = 0;
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private FileChannel file() throws IOException {
    if (file == null) {
      // Owner-only from its creation, and gone even after a kill: Unix unlinks it on opening.
      file =
          FileChannel.open(
              Files.createTempFile("rowsh-", ".spill"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    return file;
  }

  private static RowshException failure(IOException cause) {
    return new RowshException(
        "cannot keep rows in " + System.getProperty("java.io.tmpdir") + ": " + cause.getMessage(),
        "free some space there, or name another folder: ROWSH_OPTS=-Djava.io.tmpdir=FOLDER",
        cause);
  }
}
