package dev.rowsh.files;

import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Schema;
import dev.rowsh.data.convert.AmbiguousNumbers;
import dev.rowsh.flow.Basis;
import dev.rowsh.flow.Destination;
import dev.rowsh.flow.Findings;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.flow.Resource;
import dev.rowsh.flow.Sink;
import dev.rowsh.message.Diagnosis.Category;
import dev.rowsh.runtime.Journal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A file as both a flow and a destination. It touches nothing until it is used as one or the other.
 */
public final class FileTable implements Flow, Destination, Inferred {
  private final Supplier<? extends Flow> reading;
  private final Supplier<? extends Destination> writing;
  private final String label;
  private @Nullable Flow source;
  private Map<Resource, Object> versions = Map.of();
  private long builtAt = Long.MAX_VALUE;

  public FileTable(
      Supplier<? extends Flow> reading, Supplier<? extends Destination> writing, String label) {
    this.reading = reading;
    this.writing = writing;
    this.label = label;
  }

  @Override
  public synchronized PinnedOptions pinnedOptions() {
    return source instanceof Inferred inferred ? inferred.pinnedOptions() : PinnedOptions.NONE;
  }

  @Override
  public Flow current() {
    FileTable current = new FileTable(this::currentSource, writing, label);
    current.builtAt = Basis.nextMoment();
    return current;
  }

  @Override
  public long builtAt() {
    return builtAt;
  }

  @Override
  public Schema schema() {
    return source().schema();
  }

  @Override
  public BatchReader open(int batchRows) {
    return BatchReader.blaming(Category.FILE, () -> source().open(batchRows));
  }

  @Override
  public boolean isSnapshot() {
    return source().isSnapshot();
  }

  @Override
  public List<Schema> failedSchemas() {
    return Category.FILE.blame(source()::failedSchemas);
  }

  @Override
  public Set<Resource> reads() {
    return Category.FILE.blame(source()::reads);
  }

  @Override
  public List<AmbiguousNumbers> ambiguousNumbers() {
    return source().ambiguousNumbers();
  }

  @Override
  public String label() {
    return label;
  }

  @Override
  public Sink begin(Flow flow, LoadOptions options) {
    return writing.get().begin(flow, options);
  }

  @Override
  public Sink check(Flow flow, LoadOptions options, Findings findings) {
    return writing.get().check(flow, options, findings);
  }

  @Override
  public void reported(Journal.Entry load) {
    writing.get().reported(load);
  }

  @Override
  public @Nullable Resource writes() {
    return Category.FILE.<@Nullable Resource>blame(() -> writing.get().writes());
  }

  private synchronized Flow currentSource() {
    if (source != null && !versions.equals(versions(source))) {
      source = null;
    }
    Flow flow = source();
    versions = versions(flow);
    return flow;
  }

  private static Map<Resource, Object> versions(Flow flow) {
    return Category.FILE.blame(flow::reads).stream()
        .collect(Collectors.toMap(file -> file, file -> version(flow, Path.of(file.container()))));
  }

  private static Object version(Flow flow, Path file) {
    try {
      return SourceFile.version(flow instanceof FileFlow<?> files ? files.content(file) : file);
    } catch (IOException standardInput) {
      return List.of();
    }
  }

  /** The flow that reads it. */
  public synchronized Flow source() {
    if (source == null) {
      source = Category.FILE.blame(reading);
    }
    return source;
  }
}
