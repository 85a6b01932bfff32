package dev.rowsh.js.rows;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Schema;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.GoodRows;
import dev.rowsh.flow.RowFailures;
import dev.rowsh.flow.Writes;
import dev.rowsh.js.ApiBridge;
import dev.rowsh.js.CaughtErrors;
import dev.rowsh.js.Engine;
import dev.rowsh.js.JsValue;
import dev.rowsh.js.rows.EncodedBatch.Encoded;
import dev.rowsh.js.rows.PreparedFunction.Shortcut;
import dev.rowsh.js.rows.RowFunction.Use;
import dev.rowsh.js.tree.JsArrays;
import dev.rowsh.js.tree.JsNode;
import dev.rowsh.js.vector.LastMatch;
import dev.rowsh.js.vector.VectorFunction;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import dev.rowsh.steps.Cell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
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
                  String kind = arguments.length > 2 ? arguments[2].asString() : "column";
                  throw Names.unknown(kind, arguments[1].asString(), names(arguments[0]));
                }),
            bridge.function(
                arguments -> Names.nearest(arguments[1].asString(), names(arguments[0])) != null),
            bridge.function(
                arguments -> {
                  throw arguments[0].isString()
                      ? FunctionChecks.lostValue(Result.CHANGES, true)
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
    private final List<String> names;
    private final List<String> keys;
    private final Value runners;

    /**
     * @param keys the row's properties: the given columns as the function spells them, then new
     *     ones
     * @param facts what {@code plan} in {@code rows.js} takes
     */
    private Plan(Schema schema, List<Integer> given, List<String> keys, Map<String, Object> facts) {
      this.given = given;
      this.keys = keys;
      names = given.stream().map(schema.names()::get).toList();
      runners =
          rows.invokeMember(
              "plan",
              names.toArray(String[]::new),
              keys.subList(0, names.size()).toArray(String[]::new),
              ProxyObject.fromMap(facts));
    }

    /** The indexes of the given columns. */
    List<Integer> given() {
      return given;
    }

    List<String> names() {
      return names;
    }

    /** Has the loop look for NULL in the columns with these keys, and gives their indexes. */
    private int[] watch(List<String> watched) {
      int[] places = watched.stream().mapToInt(keys::indexOf).toArray();
      if (places.length > 0) {
        runners.invokeMember("watch", places);
      }
      return IntStream.of(places).map(given::get).toArray();
    }

    Value objects(Batch batch) {
      return call("objects", EncodedBatch.of(batch, given), List.of());
    }

    Value array(Object[] items) {
      return JsArrays.of(engine.context(), items);
    }

    /** Has {@code RegExp.$1} and its like tell of a match that was made without the engine. */
    void show(LastMatch match) {
      Object[] arguments = match.toRepeat();
      if (arguments != null) {
        engine.interrupter().inScript(() -> rows.invokeMember("matched", arguments));
      }
    }

    Value call(String runner, EncodedBatch batch, List<Object> arguments) {
      List<Encoded> columns = given.stream().map(batch::column).toList();
      List<@Nullable Object> passed = new ArrayList<>();
      passed.add(array(columns.stream().map(Encoded::content).toArray()));
      passed.add(array(columns.stream().map(Encoded::form).toArray()));
      passed.add(batch.rows().size());
      passed.addAll(arguments);
      try {
        return engine.interrupter().inScript(() -> runners.invokeMember(runner, passed.toArray()));
      } finally {
        engine.builtIns().scriptHasRun();
      }
    }
  }

  private Plan wholeRows(Schema schema, Map<String, Object> facts) {
    List<Integer> all = IntStream.range(0, schema.size()).boxed().toList();
    return new Plan(schema, all, schema.names(), facts);
  }

  /** Checks a function against its step and the columns' types, and prepares to run it. */
  PreparedFunction prepare(Schema schema, JsValue argument, Result result) {
    if (!argument.isFunction()) {
      throw argument.mustBe("a function, such as row => ...");
    }
    RowFunction function =
        new RowFunction(
            CaughtErrors.asWritten(rows.invokeMember("sourceOf", argument.value()).asString()), 0);
    TypeInference types = new TypeInference(function, schema, argument.value(), rows);
    FunctionChecks checks = new FunctionChecks(function, types);
    checks.check(rows.invokeMember("tagOf", argument.value()).asString(), result);
    Map<Integer, RowshException> mistakes = new TypeChecks(function, types, schema, rows).check();
    engine.listener().runningUserFunction();

    Map<String, Object> facts = new HashMap<>();
    NullDates dates = new NullDates(function);
    facts.put("guardsDates", dates.needGuard(checks::mayHaveEffect));
    facts.put("copiesDates", dates.mayCopy(checks::mayHaveEffect));
    boolean losesText = result == Result.CHANGES && checks.losesReturnedText();
    facts.put("losesText", losesText);
    facts.put("storesResult", checks.storesResult());
    Set<String> deletes = function.checkedDeletes();
    if (deletes != null && function.needsWholeRow()) {
      facts.put("deletes", deletes.toArray(new String[0]));
    }
    Plan plan = function.needsWholeRow() ? null : namedColumns(schema, function, facts);
    plan = plan != null ? plan : wholeRows(schema, facts);
    NullUses nulls = new NullUses(types, result);
    Set<String> read = function.names(Use.READ, Use.UPDATE);
    boolean readsAny = !facts.containsKey("added");
    List<String> nullable =
        plan.keys.subList(0, plan.given.size()).stream()
            .filter(key -> !nulls.watched().isEmpty() && (readsAny || read.contains(key)))
            .toList();
    int[] watched = plan.watch(nullable);
    engine.builtIns().scriptHasRun();
    JsNode tree = function.tree();
    VectorFunction compiled =
        tree == null || result == Result.NOTHING
            ? null
            : VectorFunction.compile(
                tree, argument.value(), engine.builtIns(), plan.keys, nulls.watched());
    Shortcut shortcut =
        compiled == null
            ? null
            : new Shortcut(compiled, losesText, () -> engine.isAwaited(argument.value()));
    return new PreparedFunction(
        plan,
        argument.value(),
        function,
        result,
        mistakes,
        shortcut,
        new OffsetChecks(types, schema),
        new PreparedFunction.NullCheck(watched, () -> nulls.checked(engine, rows, nullable)));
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
    keys.addAll(added);
    return new Plan(schema, given, keys, facts);
  }

  public JsValue toArray(Flow flow) {
    Plan plan = wholeRows(flow.schema(), Map.of());
    Value array = Value.asValue(engine.bridge().toJs(List.of()));
    Writes.of(engine.workspace()).requireSameReferences(flow);
    GoodRows.read(
        flow,
        "toArray()",
        engine.workspace(),
        batch -> rows.invokeMember("append", array, plan.objects(batch)));
    Writes.of(engine.workspace()).tookRows(flow, array.getArraySize());
    return new JsValue(engine, array, "the rows");
  }

  /** One row, whose names match as those of a flow's rows do. Without values, all are null. */
  public JsValue row(Map<String, @Nullable Object> values) {
    return new JsValue(engine, rows.invokeMember("asRow", engine.bridge().toJs(values)), "the row");
  }

  /** A procedure's output parameters, whose names match as those of columns do. */
  public JsValue outputs(Map<String, @Nullable Object> values) {
    return new JsValue(engine, rows.invokeMember("asOutputs", engine.bridge().toJs(values)), "out");
  }

  /** An iterator over a flow's rows, which reads the flow as it goes. */
  public Value iterate(Flow source) {
    Flow flow = source.current();
    Plan plan = wholeRows(flow.schema(), Map.of());
    Writes.Loop loop = Writes.of(engine.workspace()).loop(flow);
    BatchReader reader;
    try {
      reader = flow.open(Batch.ROWS);
    } catch (RuntimeException e) {
      loop.close();
      throw e;
    }
    Function<Value[], @Nullable Object> next =
        arguments -> {
          Batch batch = reader.next();
          return batch == null
              ? null
              : plan.objects(RowFailures.requireNone(batch, "a loop over a flow"));
        };
    ProxyExecutable close =
        arguments -> {
          reader.close();
          loop.close();
          return null;
        };
    return rows.invokeMember("iterate", engine.bridge().function(next), close);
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
