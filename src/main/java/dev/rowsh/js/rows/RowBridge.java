package dev.rowsh.js.rows;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Schema;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.GoodRows;
import dev.rowsh.flow.RowFailures;
import dev.rowsh.flow.Writes;
import dev.rowsh.js.ApiBridge;
import dev.rowsh.js.Argument;
import dev.rowsh.js.Engine;
import dev.rowsh.js.JsValue;
import dev.rowsh.js.ValueJson;
import dev.rowsh.message.Names;
import dev.rowsh.steps.Cell;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.graalvm.polyglot.Value;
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
                  throw FunctionChecks.misuse(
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
    private final RowUse use;
    private final Value runners;

    private Plan(
        Schema schema,
        RowUse use,
        List<Integer> given,
        List<String> keys,
        @Nullable List<String> added) {
      this.given = given;
      this.use = use;
      runners =
          rows.invokeMember(
              "plan",
              given.stream().map(schema.names()::get).toArray(String[]::new),
              keys.toArray(String[]::new),
              added == null ? null : added.toArray(String[]::new),
              added == null ? new String[0] : use.onlyRead().toArray(String[]::new));
    }

    RowUse use() {
      return use;
    }

    /** The indexes of the columns that the function is given. */
    List<Integer> given() {
      return given;
    }

    EncodedBatch encode(Batch batch) {
      return EncodedBatch.of(batch, given);
    }

    RowReport run(String runner, EncodedBatch batch, Object... arguments) {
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
    return wholeRows(schema, RowUse.UNKNOWN);
  }

  private Plan wholeRows(Schema schema, RowUse use) {
    return new Plan(
        schema, use, IntStream.range(0, schema.size()).boxed().toList(), schema.names(), null);
  }

  /**
   * A plan that passes a function only the columns it names, if its source shows that it needs no
   * more.
   */
  Plan planFor(Schema schema, JsValue function, Result result) {
    RowUse use = RowUse.of(checkedSource(function, result));
    engine.listener().runningUserFunction();
    if (use.isWhole()) {
      return wholeRows(schema, use);
    }
    List<Integer> given = new ArrayList<>();
    List<String> keys = new ArrayList<>();
    List<String> added = new ArrayList<>();
    for (String name : use.named()) {
      int index = schema.find(name);
      if (index >= 0 && !given.contains(index)) {
        given.add(index);
        keys.add(name);
      } else if (index >= 0 || use.read().contains(name) || Names.find(added, name) >= 0) {
        return wholeRows(schema, use);
      } else {
        added.add(name);
      }
    }
    return new Plan(schema, use, given, keys, added);
  }

  private String checkedSource(JsValue function, Result result) {
    if (!function.isFunction()) {
      throw function.mustBe("a function, such as row => ...");
    }
    String source = rows.invokeMember("sourceOf", function.value()).asString();
    FunctionChecks.check(rows.invokeMember("sortOf", function.value()).asString(), source, result);
    return source;
  }

  public Argument toArray(Flow flow) {
    Plan plan = wholeRows(flow.schema());
    Value array = Value.asValue(engine.bridge().toJs(List.of()));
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
    BatchReader reader = flow.open(Batch.ROWS);
    Writes.Loop loop = Writes.of(engine.host().workspace()).loop(flow);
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
        (org.graalvm.polyglot.proxy.ProxyExecutable)
            arguments -> {
              loop.close();
              reader.close();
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
