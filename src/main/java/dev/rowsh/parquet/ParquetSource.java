package dev.rowsh.parquet;

import dev.rowsh.data.Schema;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.files.FileOptions;
import dev.rowsh.files.FileUnion;
import dev.rowsh.files.GivenTypes;
import dev.rowsh.flow.Flow;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.steps.Computation;
import dev.rowsh.steps.Derive;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Parquet files as a flow, under the options that file sources share. */
public final class ParquetSource {
  private ParquetSource() {}

  public static Flow of(Workspace workspace, String path, FileOptions options) {
    Flow files =
        FileUnion.of(
            workspace, path, options.glob(), file -> new ParquetFile(file, options.step()));
    Flow flow = options.nulls().isEmpty() ? files : withNulls(files, options);
    Schema schema = flow.schema();
    List<Computation> conversions = new ArrayList<>();
    GivenTypes types = options.types().forColumns(schema.names());
    types
        .specs()
        .forEach(
            (name, type) -> {
              if (!types.inferred().contains(name)) {
                conversions.add(Computation.converting(flow, name, type, null));
              }
            });
    if (types.allText()) {
      schema
          .names()
          .forEach(
              name -> conversions.add(Computation.converting(flow, name, GivenTypes.TEXT, null)));
    }
    return conversions.isEmpty() ? flow : new Derive(flow, conversions, options.step());
  }

  private static Flow withNulls(Flow flow, FileOptions options) {
    Set<String> nulls = Set.copyOf(options.nulls());
    List<Computation> computations =
        IntStream.range(0, flow.schema().size())
            .filter(index -> flow.schema().type(index).isText())
            .mapToObj(
                index ->
                    new Computation(
                        flow.schema().column(index),
                        List.of(index),
                        (batch, problems) -> without(nulls, (TextVector) batch.column(index))))
            .toList();
    return new Derive(flow, computations, options.step());
  }

  private static Vector without(Set<String> nulls, TextVector texts) {
    return texts.withNullWhere(row -> nulls.contains(texts.getString(row)));
  }
}
