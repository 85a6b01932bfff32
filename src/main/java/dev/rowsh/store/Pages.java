package dev.rowsh.store;

import dev.rowsh.runtime.Scratch;
import java.io.IOException;
import java.io.RandomAccessFile;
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
      throw Scratch.failure(e);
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
      throw Scratch.failure(e);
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
      throw Scratch.failure(e);
    }
  }

  private RandomAccessFile fileAt(long offset) throws IOException {
    if (file == null) {
      file = Scratch.openUnlinked();
    }
    file.seek(offset);
    return file;
  }
}
