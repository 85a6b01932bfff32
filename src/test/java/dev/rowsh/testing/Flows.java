package dev.rowsh.testing;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.flow.Flow;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Flows as short texts, for assertions. */
public final class Flows {
  private Flows() {}

  /** The names, the good rows and the failed ones, with a bar between values and ~ for NULL. */
  public static List<String> lines(Flow flow) {
    List<String> lines = new ArrayList<>(List.of(String.join("|", flow.schema().names())));
    try (BatchReader reader = flow.open(Batch.ROWS)) {
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
        for (int row = 0; row < batch.size(); row++) {
          StringJoiner line = new StringJoiner("|");
          for (Vector column : batch.columns()) {
            line.add(Objects.toString(ValueText.of(column, row), "~"));
          }
          lines.add(line.toString());
        }
        batch.failed().forEach(row -> lines.add("failed " + row.source()));
      }
    }
    return lines;
  }

  public static String types(Flow flow) {
    return flow.schema().columns().stream()
        .map(column -> column.type().toString())
        .collect(Collectors.joining(" "));
  }
}
