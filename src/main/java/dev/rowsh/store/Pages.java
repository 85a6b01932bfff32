package dev.rowsh.store;

import dev.rowsh.runtime.Scratch;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A list of byte arrays that moves to a temporary file once a shared memory budget is spent. */
final class Pages {
  static final AtomicLong PROCESS_BUDGET =
      new AtomicLong(Math.min(Runtime.getRuntime().maxMemory() / 4, 128L << 20));

  /** Past {@code PretenureSizeThreshold} in jvm.options, so that no collection copies one. */
  private static final int LARGEST_SLAB = 8 << 20;

  /** A range of a slab or, without one, of the file. */
  private record Page(byte @Nullable [] slab, long offset, int length) {}

  private final AtomicLong budget;
  private final List<Page> pages = new ArrayList<>();
  private ByteBuffer slab = ByteBuffer.allocate(0);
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

  synchronized void add(ByteBuffer bytes) {
    int length = bytes.remaining();
    if (length <= slab.remaining() || addSlab(length)) {
      pages.add(new Page(slab.array(), slab.position(), length));
      slab.put(bytes);
      return;
    }
    try {
      fileAt(fileBytes).write(bytes.array(), bytes.arrayOffset() + bytes.position(), length);
    } catch (IOException e) {
      throw Scratch.failure(e);
    }
    pages.add(new Page(null, fileBytes, length));
    fileBytes += length;
  }

  /** Doubles what is held, if the budget allows, so that a small store stays small. */
  private boolean addSlab(int least) {
    int size = (int) Math.max(least, Math.min(Math.min(heldBytes, LARGEST_SLAB), budget.get()));
    if (budget.addAndGet(-size) < 0) {
      budget.addAndGet(size);
      return false;
    }
    heldBytes += size;
    slab = ByteBuffer.allocate(size);
    return true;
  }

  synchronized ByteBuffer get(int index) {
    Page page = pages.get(index);
    if (page.slab() != null) {
      return ByteBuffer.wrap(page.slab(), (int) page.offset(), page.length());
    }
    byte[] bytes = new byte[page.length()];
    try {
      fileAt(page.offset()).readFully(bytes);
    } catch (IOException e) {
      throw Scratch.failure(e);
    }
    return ByteBuffer.wrap(bytes);
  }

  synchronized void release() {
    pages.clear();
    slab = ByteBuffer.allocate(0);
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
