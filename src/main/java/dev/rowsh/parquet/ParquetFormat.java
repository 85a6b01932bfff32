package dev.rowsh.parquet;

import dev.rowsh.files.FileFormat;
import dev.rowsh.files.FileLoad;
import dev.rowsh.files.FormatWriter;
import dev.rowsh.files.SourceFile;
import dev.rowsh.flow.GoodRows;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.runtime.Workspace;
import java.nio.file.Path;
import java.util.List;

/** Parquet as the format of a file destination. */
public record ParquetFormat(Workspace workspace) implements FileFormat {
  @Override
  public List<String> existingColumns(Path file) {
    return read(file, file.toString()).schema().names();
  }

  @Override
  public FormatWriter open(FileLoad load) {
    Path old = load.appendTo();
    if (old == null) {
      return new ParquetWriter(load, load.schema(), workspace);
    }
    // A Parquet file ends with an index of all that it holds, so appending writes it anew.
    ParquetFile existing = read(old, load.label());
    ParquetWriter writer = new ParquetWriter(load, existing.schemaForAppending(), workspace);
    GoodRows.read(
        existing,
        "appending to " + load.label(),
        workspace,
        batch -> writer.write(batch.columns(), batch.size()));
    return writer;
  }

  private ParquetFile read(Path file, String label) {
    return new ParquetFile(
        new SourceFile(file, label, label, workspace), StepOptions.named("parquet"));
  }
}
