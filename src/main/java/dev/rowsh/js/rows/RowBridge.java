package dev.rowsh.js.rows;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.GoodRows;
import dev.rowsh.flow.RowFailures;
import dev.rowsh.flow.Writes;
import dev.rowsh.js.ApiBridge;
import dev.rowsh.js.Argument;
import dev.rowsh.js.Engine;
import dev.rowsh.js.JsValue;
import dev.rowsh.js.ValueJson;
import dev.rowsh.js.rows.RowFunction.Use;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import dev.rowsh.steps.Cell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.graalvm.polyglot.proxy.ProxyObject;
import org.jspecify.annotations.Nullable;

/** Passes a flow's rows to JavaScript, and objects back as rows. */
public final class RowBridge {
  private final Engine engine;
  private final Value rows;

  public RowBridge(Engine engine) {
    this.engine = engine;
    ApiBridge bridge = engine.bridge();
    rows =
        engine.module(
            "rows.js",
            engine.values(),
            Cell.UNCHANGED,
            Cell.DELETED,
            bridge.function(
                arguments -> {
                  List<String> names = names(arguments[0]);
                  int index = Names.find(names, arguments[1].asString());
                  return index < 0 ? null : names.get(index);
                }),
            bridge.function(
                arguments -> {
                  throw Names.unknown("column", arguments[1].asString(), names(arguments[0]));
                }),
            bridge.function(
                arguments -> Names.nearest(arguments[1].asString(), names(arguments[0])) != null),
            bridge.function(
                arguments -> {
                  throw arguments[0].isString()
                      ? FunctionChecks.lostValue(Result.CHANGES)
                      : RowshException.misuse(
                          "the function returned a new object, which would be lost",
                          "assign to the row, as in row => { row.Total = ... }, or return new rows from flatMap");
                }));
  }

  /** What a step takes from its function. */
  enum Result {
    NOTHING,
    CHANGES,
    VALUE,
    CONDITION,
    ROWS
  }

  private static List<String> names(Value array) {
    return List.of(array.as(String[].class));
  }

  /** Makes row objects of some of a schema's columns, and runs functions on them. */
  final class Plan {
    private final List<Integer> given;
    private final Value runners;
    private final @Nullable RowFunction function;
    private final Map<Integer, RowshException> mistakes = new LinkedHashMap<>();

    /**
     * @param keys how the function spells the given columns
     * @param facts what {@code plan} in {@code rows.js} takes
     */
    private Plan(
        Schema schema,
        List<Integer> given,
        List<String> keys,
        @Nullable RowFunction function,
        Map<String, Object> facts) {
      this.given = given;
      this.function = function;
      runners =
          rows.invokeMember(
              "plan",
              given.stream().map(schema.names()::get).toArray(String[]::new),
              keys.toArray(String[]::new),
              ProxyObject.fromMap(facts));
    }

    RowFunction function() {
      return Objects.requireNonNull(function);
    }

    /** The indexes of the columns that the function is given. */
    List<Integer> given() {
      return given;
    }

    EncodedBatch encode(Batch batch) {
      return EncodedBatch.of(batch, given);
    }

    RowReport run(String runner, EncodedBatch batch, Object... arguments) {
      mistakes.forEach(
          (column, mistake) -> {
            Vector values = batch.rows().column(column);
            if (!IntStream.range(0, values.size()).allMatch(values::isNull)) {
              throw mistake;
            }
          });
      return RowReport.of(call(runner, batch, arguments));
    }

    private Value call(String runner, EncodedBatch batch, Object... arguments) {
      List<ValueJson.Encoded> columns = given.stream().map(batch::column).toList();
      List<@Nullable Object> passed = new ArrayList<>();
      passed.add(engine.bridge().toJs(columns.stream().map(ValueJson.Encoded::json).toList()));
      passed.add(engine.bridge().toJs(columns.stream().map(ValueJson.Encoded::form).toList()));
      passed.add(batch.rows().size());
      passed.addAll(List.of(arguments));
      return engine.interrupter().inScript(() -> runners.invokeMember(runner, passed.toArray()));
    }
  }

  private Plan wholeRows(Schema schema) {
    return wholeRows(schema, null, Map.of());
  }

  private Plan wholeRows(Schema schema, @Nullable RowFunction function, Map<String, Object> facts) {
    return new Plan(
        schema,
        IntStream.range(0, schema.size()).boxed().toList(),
        schema.names(),
        function,
        facts);
  }

  /** Checks a function against its step and the columns' types, and prepares to run it. */
  Plan planFor(Schema schema, JsValue argument, Result result) {
    if (!argument.isFunction()) {
      throw argument.mustBe("a function, such as row => ...");
    }
    RowFunction function =
        new RowFunction(rows.invokeMember("sourceOf", argument.value()).asString());
    TypeInference types = new TypeInference(function, schema, argument.value(), rows);
    FunctionChecks checks = new FunctionChecks(function, types);
    checks.check(rows.invokeMember("tagOf", argument.value()).asString(), result);
    Map<Integer, RowshException> mistakes = new TypeChecks(function, types, schema, rows).check();
    engine.listener().runningUserFunction();

    Map<String, Object> facts = new HashMap<>();
    facts.put("guardsDates", NullDates.needGuard(function, checks::mayHaveEffect));
    facts.put("losesText", result == Result.CHANGES && checks.losesReturnedText());
    facts.put("storesResult", checks.storesResult());
Set<String> deletes = function.checkedDeletes();
    if (deletes != null && function.needsWholeRow()) {
      facts.put("deletes", deletes.toArray(new String[0]));
    }
    Plan plan = function.needsWholeRow() ? null : namedColumns(schema, function, facts);
    plan = plan != null ? plan : wholeRows(schema, function, facts);
    plan.mistakes.putAll(mistakes);
    return plan;
  }

  /**
   * A plan that passes only the columns that the function names. Null if it spells one in two ways
   * or reads one that is not there, since only a whole row looks names up as it runs.
   */
  private @Nullable Plan namedColumns(
      Schema schema, RowFunction function, Map<String, Object> facts) {
    List<Integer> given = new ArrayList<>();
    List<String> keys = new ArrayList<>();
    List<String> added = new ArrayList<>();
    Set<String> read = function.names(Use.READ, Use.UPDATE);
    for (String name : function.names(Use.values())) {
      int index = schema.find(name);
      if (index >= 0 && !given.contains(index)) {
        given.add(index);
        keys.add(name);
      } else if (index >= 0 || read.contains(name) || Names.find(added, name) >= 0) {
        return null;
      } else {
        added.add(name);
      }
    }
    facts.put("added", added.toArray(new String[0]));
    facts.put("written", function.names(Use.ASSIGN, Use.UPDATE).toArray(new String[0]));
    return new Plan(schema, given, keys, function, facts);
  }

  public Argument toArray(Flow flow) {
    Plan plan = wholeRows(flow.schema());
    Value array = Value.asValue(engine.bridge().toJs(List.of()));
    Writes.of(engine.host().workspace()).requireSameReferences(flow);
    GoodRows.read(
        flow,
        "toArray()",
        engine.host().workspace(),
        batch -> rows.invokeMember("append", array, plan.call("objects", plan.encode(batch))));
    return new JsValue(engine, array, "the rows");
  }

  /** One row, whose names match as those of a flow's rows do. Without values, all are null. */
  public Argument row(Map<String, @Nullable Object> values) {
    return new JsValue(engine, rows.invokeMember("asRow", engine.bridge().toJs(values)), "the row");
  }

  /** An iterator over a flow's rows, which reads the flow as it goes. */
  public Value iterate(Flow source) {
    Flow flow = source.current();
    Plan plan = wholeRows(flow.schema());
    Writes.Loop loop = Writes.of(engine.host().workspace()).loop(flow);
    BatchReader reader;
    try {
      reader = flow.open(Batch.ROWS);
    } catch (RuntimeException e) {
      loop.close();
      throw e;
    }
    return rows.invokeMember(
        "iterate",
        engine
            .bridge()
            .function(
                arguments -> {
                  Batch batch = reader.next();
                  return batch == null
                      ? null
                      : plan.call(
                          "objects",
                          plan.encode(RowFailures.requireNone(batch, "a loop over a flow")));
                }),
        (ProxyExecutable)
            arguments -> {
              reader.close();
              loop.close();
              return null;
            });
  }

  /** Takes an iterable's objects a batch at a time, until a batch comes back empty. */
  Supplier<RowReport> batchesOf(JsValue iterable) {
    if (!rows.invokeMember("isIterable", iterable.value()).asBoolean()) {
      throw iterable.mustBe("an array of objects, or a generator");
    }
    if (!iterable.isList()) {
      engine.listener().runningUserFunction();
    }
    Value iterator =
        engine.interrupter().inScript(() -> rows.invokeMember("iteratorOf", iterable.value()));
    return () ->
        RowReport.of(
            engine.interrupter().inScript(() -> rows.invokeMember("take", iterator, Batch.ROWS)));
  }
}
