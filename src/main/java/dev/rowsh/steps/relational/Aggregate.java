package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Schema;
import dev.rowsh.data.SourceText;
import dev.rowsh.data.Vector;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.store.BatchStore;
import dev.rowsh.store.Duck;
import dev.rowsh.store.ResultReader;
import dev.rowsh.store.TableWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One row of totals for each group, in the order that the groups first appear. */
public final class Aggregate extends WholeInputStep {
  private static final long GROUPS_PER_PASS = 1_000_000;

  private final Flow input;
  private final Keys keys;
  private final MergedSpellings merged;
  private final List<Column> groupColumns;
  private final List<Total> totals;
  private final Schema schema;

  /** With nothing to group by there is one row, even if the input has none. */
  public Aggregate(
      Flow given,
      List<String> by,
      List<Measure> measures,
      Matching matching,
      StepOptions options,
      Workspace workspace) {
    this(options, workspace, withNumbers(given, measures, options), by, measures, matching);
  }

  private Aggregate(
      StepOptions options,
      Workspace workspace,
      Flow input,
      List<String> by,
      List<Measure> measures,
      Matching matching) {
    super(List.of(input), options, workspace);
    this.input = input;
    keys = Keys.of(by.stream().map(input.schema()::indexOf).toList(), matching);
    merged = MergedSpellings.of(keys, input.schema());
    groupColumns = keys.columns().stream().map(input.schema()::column).toList();
    totals = measures.stream().map(measure -> new Total(measure, input.schema())).toList();
    schema =
        new Schema(
            Stream.concat(groupColumns.stream(), totals.stream().map(Total::column)).toList());
  }

  private static Flow withNumbers(Flow input, List<Measure> measures, StepOptions options) {
    Flow typed = input;
    for (Measure measure : measures) {
      String column = measure.column();
      if (column != null && Total.needsNumbers(measure)) {
        typed = EmptyColumns.typed(typed, column, DataType.I4, options);
      }
    }
    return typed;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public Set<String> touchedColumns() {
    return Set.copyOf(schema.names().subList(groupColumns.size(), schema.size()));
  }

  @Override
  protected BatchReader start(Duck duck) {
    List<Column> sent =
        new ArrayList<>(
            List.of(new Column("key", DataType.IMAGE), new Column("packed", DataType.IMAGE)));
    StringBuilder computed = new StringBuilder("min(rowid) AS number" + merged.sql());
    sent.addAll(merged.sent());
    for (Total total : totals) {
      String name = "v" + sent.size();
      sent.add(new Column(name, total.sentType()));
      computed.append(", ").append(total.sql(name)).append(" AS t").append(name);
    }
    TableWriter table = duck.create("every", new Schema(sent));
    read(input, batch -> table.append(send(batch)));
    table.finish();
    long passes = passes(duck);
    for (long pass = 0; pass < passes; pass++) {
      String into = pass == 0 ? "CREATE TABLE totals AS" : "INSERT INTO totals";
      String where = passes == 1 ? "" : " WHERE hash(key, 'pass') % " + passes + " = " + pass;
      String group = groupColumns.isEmpty() ? "" : " GROUP BY key";
      duck.execute(into + " SELECT " + computed + " FROM every" + where + group);
    }
    noteMergedSpellings(duck);
    List<BatchStore> stores = new ArrayList<>();
    Map<Total, Fold> folds = new HashMap<>();
    for (int i = 0; i < totals.size(); i++) {
      if (totals.get(i).isFolded()) {
        BatchStore values = new BatchStore();
        stores.add(values);
        String column = sent.get(sent.size() - totals.size() + i).name();
        folds.put(totals.get(i), totals.get(i).fold(duck, column, values));
      }
    }
    String inOrder =
        "SELECT packed, totals.* FROM totals LEFT JOIN every ON every.rowid = number ORDER BY number";
    ResultReader result = duck.stream(inOrder, duck.count("totals"));
    return new BatchReader() {
      @Override
      public @Nullable Batch next() {
        ResultReader.Rows rows = result.next();
        return rows == null ? null : receive(rows, folds);
      }

      @Override
      public void close() {
        stores.forEach(BatchStore::close);
      }
    };
  }

  private void noteMergedSpellings(Duck duck) {
    Schema groups = new Schema(groupColumns);
    Keys packedKeys = Keys.of(IntStream.range(0, groups.size()).boxed().toList(), keys.matching());
    for (int i = 0; i < merged.columns().size() && !spellingNote.isGiven(); i++) {
      String spelling = merged.sent().get(i).name();
      String first = duck.value("SELECT min(number) FROM totals WHERE merged_" + spelling);
      if (first != null && input.schema().type(merged.columns().get(i)).isNumber()) {
        String oneOfEachSpelling =
            "SELECT packed FROM every WHERE rowid IN (SELECT min(rowid) FROM every"
                + " WHERE key = (SELECT key FROM every WHERE rowid = %s) GROUP BY %s) ORDER BY rowid"
                    .formatted(first, spelling);
        spellingNote.compareGroup(
            PackedRows.read(duck.run(oneOfEachSpelling), groups), packedKeys, groups);
      }
    }
  }

  // DuckDB cannot spill each group's least or greatest text, so it takes some groups at a time.
  private long passes(Duck duck) {
    if (totals.stream().noneMatch(Total::isRankedByKey)) {
      return 1;
    }
    String groups = duck.value("SELECT approx_count_distinct(key) FROM every");
    return 1 + Long.parseLong(Objects.requireNonNull(groups)) / GROUPS_PER_PASS;
  }

  // A total comes from no single source row, so it gets no position.
  private List<Vector> send(Batch batch) {
    List<Vector> sent = new ArrayList<>();
    sent.add(keys.encode(batch));
    sent.add(
        PackedRows.pack(
            keys.columns().stream().map(batch::column).toList(), new long[batch.size()]));
    sent.addAll(merged.send(batch));
    totals.forEach(total -> sent.add(total.send(batch, keys.matching())));
    return sent;
  }

  private Batch receive(ResultReader.Rows rows, Map<Total, Fold> folds) {
    Batch groups = PackedRows.unpack(rows.columns().get(0), groupColumns);
    List<Vector> columns = new ArrayList<>(groups.columns());
    int first = rows.columns().size() - totals.size();
    for (int i = 0; i < merged.columns().size(); i++) {
      Vector values = columns.get(keys.columns().indexOf(merged.columns().get(i)));
      Vector answers = rows.columns().get(first - merged.columns().size() + i);
      for (int row = 0; row < values.size(); row++) {
        if (MergedSpellings.differ(answers, row)) {
          values.setSpelling(row, SourceText.LOST);
        }
      }
    }
    for (int i = 0; i < totals.size(); i++) {
      Vector result = rows.columns().get(first + i);
      Total total = totals.get(i);
      columns.add(
          total.receive(result, folds.get(total), rows.problems().get(first + i), options.name()));
    }
    return groups.withColumns(columns);
  }
}
