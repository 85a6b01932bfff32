package dev.rowsh.flow;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.FailedRow;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.CommonType;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A flow's failed rows as a flow: the columns they had, joined by name, and why they failed. */
public final class ErrorOutput extends Step {
  private static final List<Column> CAUSE =
      List.of(
          new Column("ErrorStep", DataType.wstr(255)),
          new Column("ErrorColumn", DataType.NTEXT),
          new Column("ErrorCode", DataType.I4),
          new Column("ErrorValue", DataType.NTEXT),
          new Column("ErrorMessage", DataType.NTEXT),
          new Column("ErrorSource", DataType.NTEXT));

  private final Map<String, Integer> indexes = new HashMap<>();
  private final List<Conversion> conversions = new ArrayList<>();
  private final Schema schema;

  private ErrorOutput(Flow input) {
    super(input);
    List<Schema> entering =
        input.failedSchemas().isEmpty() ? List.of(input.schema()) : input.failedSchemas();
    Map<String, DataType> types = new LinkedHashMap<>();
    for (Schema step : entering) {
      step.columns().forEach(column -> types.merge(column.name(), column.type(), CommonType::of));
    }
    List<Column> columns = new ArrayList<>();
    types.forEach(
        (name, type) -> {
          indexes.put(name, columns.size());
          conversions.add(Conversions.widen(DataType.NTEXT, type));
          columns.add(new Column(distinctName(name, types.keySet()), type));
        });
    columns.addAll(CAUSE);
    schema = new Schema(columns);
  }

  public static Flow of(Flow flow) {
    return new ErrorOutput(flow);
  }

  /** Whether these are the columns of failed rows, as in a rejects file. */
  public static boolean hasCauseColumns(List<String> names) {
    return CAUSE.stream().map(Column::name).allMatch(names::contains);
  }

  /** Whether this step adds a column of this name, in any letter case. */
  public static boolean isCauseColumn(String name) {
    return CAUSE.stream().map(Column::name).anyMatch(name::equalsIgnoreCase);
  }

  // A rejects file that is loaded again already has ErrorCode, which becomes ErrorCode_1.
  private static String distinctName(String name, Set<String> taken) {
    if (!isCauseColumn(name)) {
      return name;
    }
    int suffix = 1;
    while (taken.contains(name + "_" + suffix)) {
      suffix++;
    }
    return name + "_" + suffix;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public List<Schema> failedSchemas() {
    return List.of();
  }

  @Override
  public Set<String> touchedColumns() {
    return Set.of("ErrorMessage", "ErrorSource");
  }

  @Override
  protected Batch apply(Batch batch) {
    List<FailedRow> failed = batch.failed();
    int width = conversions.size();
    List<Vector> columns = new ArrayList<>();
    for (int column = 0; column < schema.size(); column++) {
      columns.add(
          Vector.allocate(column < width ? DataType.NTEXT : schema.type(column), failed.size()));
    }
    for (int row = 0; row < failed.size(); row++) {
      FailedRow failure = failed.get(row);
      for (int i = 0; i < failure.names().size(); i++) {
        Integer column = indexes.get(failure.names().get(i));
        if (column == null) {
          throw changedSince(failure);
        }
        columns.get(column).set(row, failure.values().get(i));
        String spelling = failure.spellings().isEmpty() ? null : failure.spellings().get(i);
        if (spelling != null) {
          columns.get(column).setSpelling(row, spelling);
        }
      }
      Problem problem = failure.problem();
      columns.get(width).set(row, failure.step());
      columns.get(width + 1).set(row, failure.column());
      columns.get(width + 2).set(row, problem.code());
      columns.get(width + 3).set(row, problem.value());
      columns.get(width + 4).set(row, problem.message());
      columns.get(width + 5).set(row, failure.source());
    }
    Problems problems = new Problems(failed.size());
    for (int column = 0; column < width; column++) {
      columns.set(column, conversions.get(column).apply(columns.get(column), problems));
    }
    for (int row = 0; row < failed.size(); row++) {
      if (problems.get(row) != null) {
        throw changedSince(failed.get(row));
      }
    }
    return new Batch(columns, new long[failed.size()]);
  }

  private static RowshException changedSince(FailedRow row) {
    return RowFailures.stop(
        row,
        "the source changed after errors() was added, and this row does not fit its columns; call errors() again");
  }
}
