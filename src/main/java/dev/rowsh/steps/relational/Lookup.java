package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.BytesVector;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.FailedRow;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Schema;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.GoodRows;
import dev.rowsh.flow.RowFailures;
import dev.rowsh.flow.Step;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.flow.WatchedReference;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.steps.Rewrite;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds columns from the one reference row with each row's key. As in SSIS, NULL finds NULL. */
public final class Lookup implements Rewrite {
  /** SSIS's "Row yielded no match during lookup". */
  private static final int NO_MATCH = 0xC020901E;

  /**
   * What to look up, and what to bring.
   *
   * @param on each key column of the flow, to its partner in the reference
   * @param add names to reference columns; a name that the flow has is replaced. Null for all but
   *     the keys and the range
   */
  public record Plan(
      Map<String, String> on,
      @Nullable Between between,
      @Nullable Map<String, String> add,
      Matching matching,
      boolean missIsNull,
      boolean firstOfDuplicates) {}

  private final Flow input;
  private final Flow reference;
  private final WatchedReference watched;
  private final Plan plan;
  private final StepOptions options;
  private final Workspace workspace;
  private final SpellingNote spellingNote;
  private final NearMissNote nearMisses;
  private final KeyPair keys;
  private final List<Integer> rangeEnds;
  private final List<Integer> sources = new ArrayList<>();
  private final List<Integer> targets = new ArrayList<>();
  private final Schema schema;
  private boolean notedStandIns;

  public static Lookup of(
      Flow input, Flow reference, Plan plan, StepOptions options, Workspace workspace) {
    return new Lookup(
        EmptyColumns.ownKeys(input, reference.schema(), plan.on(), options),
        EmptyColumns.otherKeys(input.schema(), reference, plan.on(), options),
        plan,
        options,
        workspace);
  }

  public Lookup(Flow input, Flow reference, Plan plan, StepOptions options, Workspace workspace) {
    this.input = input;
    this.reference = reference;
    this.plan = plan;
    this.options = options;
    this.workspace = workspace;
    spellingNote = new SpellingNote(options, workspace);
    keys =
        plan.between() != null && plan.on().isEmpty()
            ? KeyPair.none(plan.matching())
            : KeyPair.of(input.schema(), reference.schema(), plan.on(), plan.matching());
    rangeEnds = plan.between() == null ? List.of() : plan.between().ends();
    nearMisses = new NearMissNote(keys.own(), input.schema(), options, workspace);
    List<Column> columns = new ArrayList<>(input.schema().columns());
    Map<String, String> add = plan.add() == null ? allButKeys() : plan.add();
    add.forEach(
        (name, source) -> {
          int index = KeyPair.indexIn(reference.schema(), source);
          int replaced = input.schema().find(name);
          DataType type = reference.schema().type(index);
          boolean empty = reference.schema().column(index).untyped();
          Column found = reference.schema().column(index);
          sources.add(index);
          targets.add(replaced < 0 ? columns.size() : replaced);
          if (replaced < 0) {
            columns.add(new Column(name, type).writtenLike(found).knownToBeEmpty(empty));
          } else {
            columns.set(
                replaced,
                columns.get(replaced).withType(type).writtenLike(found).knownToBeEmpty(empty));
          }
        });
    schema = new Schema(columns);
    watched =
        keys.watch(
            reference,
            Stream.concat(sources.stream(), rangeEnds.stream()).toList(),
            options,
            workspace);
  }

  /** Refuses to bring a column under its own name if that would replace one of the flow's. */
  public static void requireFree(Collection<String> names, Schema flow) {
    for (String name : names) {
      if (flow.find(name) >= 0) {
        String quoted = JsLiteral.quote(name);
        throw RowshException.misuse(
            "the flow already has a column " + quoted,
            "name the new one, {add: {%s: %s}}, or replace the old, {add: {%s: %s}}"
                .formatted(JsLiteral.quote(name + "_1"), quoted, quoted, quoted));
      }
    }
  }

  private Map<String, String> allButKeys() {
    Map<String, String> add = new LinkedHashMap<>();
    reference.schema().names().forEach(name -> add.put(name, name));
    Stream.concat(keys.other().columns().stream(), rangeEnds.stream())
        .forEach(key -> add.remove(reference.schema().column(key).name()));
    requireFree(add.keySet(), input.schema());
    return add;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public List<Flow> inputs() {
    return List.of(input, watched);
  }

  @Override
  public List<Schema> failedSchemas() {
    return plan.missIsNull() ? input.failedSchemas() : Step.failedSchemasAfter(input);
  }

  // A row that the reference lost takes no row out of this flow unseen.
  @Override
  public @Nullable FailedRow droppedRow() {
    return input.droppedRow();
  }

  @Override
  public Set<String> touchedColumns() {
    return targets.stream().map(schema.names()::get).collect(Collectors.toSet());
  }

  @Override
  public BatchReader open(int batchRows) {
    UnaryOperator<Batch> step = start();
    return input.open(batchRows).map(step::apply);
  }

  @Override
  public void compare(BiConsumer<Map<String, Vector>, Batch> observer) {
    Rewrite.compare(this, start()::apply, observer);
  }

  /** Reads the reference, and gives what looks a batch up in it. */
  private UnaryOperator<Batch> start() {
    Reference rows =
        new Reference(keys.other(), plan.between(), reference.schema(), sources, spellingNote);
    String step = options.name();
    AwaitedKeys awaited = new AwaitedKeys(sources);
    GoodRows.read(
        watched,
        "the reference of " + step,
        workspace,
        batch -> {
          rows.add(batch, step);
          if (workspace.isDryRun()) {
            awaited.see(batch);
          }
        });
    if (!plan.firstOfDuplicates()) {
      rows.requireUniqueKeys(step);
    }
    rows.requireSeparateRanges(reference, step);
    boolean awaits = workspace.isDryRun() && !plan.missIsNull() && reference.lacksSkippedWrites();
    return batch -> apply(batch, rows, awaits ? awaited : null);
  }

  private Batch apply(Batch batch, Reference rows, @Nullable AwaitedKeys awaited) {
    List<Vector> found =
        targets.stream().map(target -> Vector.allocate(schema.type(target), batch.size())).toList();
    RowFailures failures = new RowFailures(options, input.schema(), batch);
    Between between = plan.between();
    BytesVector points = between == null ? null : between.encode(batch, between.point());
    BytesVector wanted = keys.own().encode(batch);
    BytesVector loose = null;
    Schema schemaIn = input.schema();
    ByteReader in = new ByteReader();
    for (int row = 0; row < batch.size(); row++) {
      byte[] point = points == null ? null : points.getBytes(row);
      if (rows.find(wanted.getBytes(row), point, in, batch, row, keys.own(), schemaIn)) {
        for (Vector column : found) {
          PackedRows.get(in, column, row);
        }
      } else if (awaited != null) {
        awaited.fill(wanted.getBytes(row), found, row);
        noteStandIns(batch, row);
      } else if (between != null && (plan.on().isEmpty() || rows.hasRanges(wanted.getBytes(row)))) {
        if (!plan.missIsNull()) {
          failures.report(row, outside(batch, row, between), schemaIn.column(between.point()));
        }
      } else if (!plan.missIsNull() || nearMisses.isWanted()) {
        if (loose == null) {
          loose = keys.own().with(Matching.LOOSE).encode(batch);
        }
        boolean near = rows.hasLoosely(loose.getBytes(row));
        if (!plan.missIsNull()) {
          failures.report(
              row, miss(batch, row, near), schemaIn.column(keys.own().columns().get(0)));
        }
        if (near && !failures.hasFailed(row)) {
          nearMisses.give(keys.own(), schemaIn, batch, row);
        }
      }
    }
    List<Vector> columns = new ArrayList<>(batch.columns());
    for (int i = 0; i < targets.size(); i++) {
      if (targets.get(i) < batch.columns().size()) {
        columns.set(targets.get(i), found.get(i));
      } else {
        columns.add(found.get(i));
      }
    }
    return failures.finish(columns);
  }

  private void noteStandIns(Batch batch, int row) {
    if (!notedStandIns) {
      notedStandIns = true;
      workspace.note(
          "dry run: not checked in %s: whether the changes listed above give the reference the rows that it lacks%s; those get stand-in values"
              .formatted(
                  options.name(),
                  plan.on().isEmpty() ? "" : ", such as " + keys.own().describe(batch, row)));
    }
  }

  private Problem outside(Batch batch, int row, Between between) {
    return new Problem(
        Problem.Kind.MISSING,
        NO_MATCH,
        "no range of "
            + (plan.on().isEmpty() ? "" : keys.own().describe(batch, row) + " in ")
            + "the reference holds "
            + Keys.of(List.of(between.point()), Matching.EXACT).describe(batch, row),
        ValueText.of(batch.column(between.point()), row),
        "a range holds its start but not its end; add one, or keep such rows with {noMatch: 'null'}");
  }

  private Problem miss(Batch batch, int row, boolean matchesLoosely) {
    String key = keys.own().describe(batch, row);
    List<Integer> columns = keys.own().columns();
    return new Problem(
        Problem.Kind.MISSING,
        NO_MATCH,
        "no match for " + key + (matchesLoosely ? Matching.UNLESS_LOOSE : " in the reference"),
        columns.size() == 1 ? ValueText.of(batch.column(columns.get(0)), row) : key,
        matchesLoosely
            ? "add {ignoreCase: true, trim: true}"
            : "add the key to the reference, or keep such rows with {noMatch: 'null'}");
  }
}
