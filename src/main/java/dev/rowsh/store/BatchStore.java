package dev.rowsh.store;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchCodec;
import dev.rowsh.data.BatchReader;
import java.lang.ref.Cleaner;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Batches kept for reading again: in memory while the process's budget lasts, then in a private
 * file. Each batch keeps its own column types. One thread appends; any may read meanwhile.
 */
public final class BatchStore implements AutoCloseable {
  private static final Cleaner CLEANER = Cleaner.create();

  private final Pages pages;
  private final Cleaner.Cleanable cleanable;
  private final AtomicLong rows = new AtomicLong();
  private final AtomicLong failedRows = new AtomicLong();

  public BatchStore() {
    this(Pages.PROCESS_BUDGET);
  }

  BatchStore(AtomicLong budget) {
    pages = new Pages(budget);
    // Scripts never close their flows, so the garbage collector frees the pages.
    cleanable = CLEANER.register(this, pages::release);
  }

  public void append(Batch batch) {
    pages.add(BatchCodec.encode(batch));
    rows.addAndGet(batch.size());
    failedRows.addAndGet(batch.failed().size());
  }

  public long rows() {
    return rows.get();
  }

  public long failedRows() {
    return failedRows.get();
  }

  public int batches() {
    return pages.size();
  }

  /** A fresh copy of the batch appended at this index. */
  public Batch batch(int index) {
    try {
      return BatchCodec.decode(pages.get(index));
    } finally {
      java.lang.ref.Reference.reachabilityFence(this);
    }
  }

  public BatchReader read() {
    AtomicInteger next = new AtomicInteger();
    return () -> next.get() < batches() ? batch(next.getAndIncrement()) : null;
  }

  /** Frees the memory and the file now, without waiting for the garbage collector. */
  @Override
  public void close() {
    cleanable.clean();
  }
}
