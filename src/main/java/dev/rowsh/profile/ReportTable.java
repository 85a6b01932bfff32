package dev.rowsh.profile;

import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Schema;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.KeptFlow;
import dev.rowsh.runtime.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A small table of text and counts, filled row by row. */
public final class ReportTable {
  private final Workspace workspace;
  private final Schema schema;
  private final List<List<@Nullable Object>> rows = new ArrayList<>();

  /** A heading that starts with {@code #} is the name, without that, of a column of counts. */
  public ReportTable(Workspace workspace, String... headings) {
    this.workspace = workspace;
    schema =
        new Schema(
            Arrays.stream(headings)
                .map(
                    name ->
                        name.startsWith("#")
                            ? new Column(name.substring(1), DataType.I8)
                            : new Column(name, DataType.NTEXT))
                .toList());
  }

  public void add(@Nullable Object... values) {
    rows.add(Arrays.asList(values));
  }

  public boolean isEmpty() {
    return rows.isEmpty();
  }

  public Flow toFlow() {
    return KeptFlow.of(schema, rows, workspace);
  }
}
