package dev.rowsh.flow;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.FailedRow;
import dev.rowsh.data.Schema;
import dev.rowsh.data.convert.AmbiguousNumbers;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.store.BatchStore;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds a load's failed rows for the script to go on with, in memory or spilled to disk. */
public final class KeptRejects implements Destination {
  private final Workspace workspace;
  private @Nullable Flow rows;

  public KeptRejects(Workspace workspace) {
    this.workspace = workspace;
  }

  /** The failed rows of this flow's load, once that has ended. */
  public Flow rows(Flow loaded) {
    return new Rows(Objects.requireNonNull(rows), loaded);
  }

  /** They have no input, as they are never read again, but their text is still their files'. */
  private record Rows(Flow kept, AmbiguousNumbers.Sources sources) implements Flow {
    @Override
    public Schema schema() {
      return kept.schema();
    }

    @Override
    public BatchReader open(int batchRows) {
      return kept.open(batchRows);
    }

    @Override
    public Basis basis() {
      return kept.basis();
    }

    @Override
    public List<AmbiguousNumbers> ambiguousNumbers() {
      return sources.ambiguousNumbers();
    }
  }

  @Override
  public String label() {
    return "its error output";
  }

  @Override
  public boolean appendsByDefault() {
    return true;
  }

  @Override
  public Sink begin(Flow flow, LoadOptions options) {
    BatchStore store = new BatchStore();
    rows = new KeptFlow(flow.schema(), store, List.of(), workspace);
    return new Sink() {
      @Override
      public void write(Batch batch, FittedColumns converted, Consumer<FailedRow> refused) {
        store.append(batch);
      }

      @Override
      public LoadCounts prepare(Consumer<FailedRow> refused) {
        return LoadCounts.written(store.rows());
      }

      @Override
      public void commit() {}

      @Override
      public void close() {}
    };
  }
}
