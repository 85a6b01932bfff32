package dev.rowsh.store;

import dev.rowsh.message.RowshException;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A list of byte arrays that moves to a temporary file once a shared memory budget is spent. */
final class Pages {
  static final AtomicLong PROCESS_BUDGET =
      new AtomicLong(Math.min(Runtime.getRuntime().maxMemory() / 4, 128L << 20));

  private record Page(byte @Nullable [] bytes, long offset, int length) {}

  private final AtomicLong budget;
  private final List<Page> pages = new ArrayList<>();
  private long heldBytes;
  private long fileBytes;
  // Not a FileChannel, which closes for good when a thread that uses it is interrupted.
  private @Nullable RandomAccessFile file;

  Pages(AtomicLong budget) {
    this.budget = budget;
  }

  synchronized int size() {
    return pages.size();
  }

  synchronized void add(byte[] bytes) {
    int length = bytes.length;
    if (budget.addAndGet(-length) >= 0) {
      heldBytes += length;
      pages.add(new Page(bytes, 0, length));
      return;
    }
    budget.addAndGet(length);
    try {
      fileAt(fileBytes).write(bytes);
    } catch (IOException e) {
      throw failure(e);
    }
    pages.add(new Page(null, fileBytes, length));
    fileBytes += length;
  }

  synchronized byte[] get(int index) {
    Page page = pages.get(index);
    if (page.bytes() != null) {
      return page.bytes();
    }
    byte[] bytes = new byte[page.length()];
    try {
      fileAt(page.offset()).readFully(bytes);
    } catch (IOException e) {
      throw failure(e);
    }
    return bytes;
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

  private RandomAccessFile fileAt(long offset) throws IOException {
    if (file == null) {
      // Owner-only from its creation, and unlinked at once so that even a kill leaves nothing.
      File path = Files.createTempFile("rowsh-", ".spill").toFile();
      file = new RandomAccessFile(path, "rw");
      if (!path.delete()) {
        deleteOnExit(file, path);
      }
    }
    file.seek(offset);
    return file;
  }

  // Windows deletes a file only after it is closed.
  private static void deleteOnExit(RandomAccessFile open, File path) {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  try {
                    open.close();
                    Files.deleteIfExists(path.toPath());
                  } catch (IOException e) {
                    throw failure(e);
                  }
                }));
  }

  private static RowshException failure(IOException cause) {
    return new RowshException(
        "cannot keep rows in " + System.getProperty("java.io.tmpdir") + ": " + cause.getMessage(),
        "free some space there, or name another folder: ROWSH_OPTS=-Djava.io.tmpdir=FOLDER",
        cause);
  }
}
