package dev.rowsh.data;

import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The batches of several readers in turn, each opened when the one before it ends. */
public final class ChainedReader<T> implements BatchReader {
  private final Iterator<T> sources;
  private final Function<T, BatchReader> opener;
  private @Nullable BatchReader current;

  public ChainedReader(List<T> sources, Function<T, BatchReader> opener) {
    this.sources = sources.iterator();
    this.opener = opener;
  }

  @Override
  public @Nullable Batch next() {
    while (true) {
      Batch batch = current == null ? null : current.next();
      if (batch != null) {
        return batch;
      }
      close();
      if (!sources.hasNext()) {
        return null;
      }
      current = opener.apply(sources.next());
    }
  }

  @Override
  public void close() {
    if (current != null) {
      current.close();
      current = null;
    }
  }
}
