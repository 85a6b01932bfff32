package dev.rowsh.js.vector;

import dev.rowsh.data.Vector;
import dev.rowsh.js.tree.BuiltIns;
import dev.rowsh.js.tree.Closures;
import dev.rowsh.js.tree.JsNode;
import java.util.List;
import java.util.Map;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** A user's function, compiled. */
public final class VectorFunction {
  /** The compiler and its terms recurse, so their depth must be far from the stack's limit. */
  private static final int MOST_NODES = 2000;

  private final Value closure;
  private final BuiltIns builtIns;
  private final Slots slots;
  private final Term body;

  private VectorFunction(
      JsNode tree,
      Value closure,
      BuiltIns builtIns,
      List<String> keys,
      Map<JsNode, JsNode> watched) {
    Deferral.unless(tree.descendants().size() <= MOST_NODES);
    this.closure = closure;
    this.builtIns = builtIns;
    slots = new Slots(keys, watched);
    body = new StatementCompiler(slots).function(tree);
  }

  /**
   * Null if the function has anything that is not in the subset.
   *
   * @param keys the properties of its row: those of the columns that it is given, then new ones
   * @param watched the operands whose NULL may fail a row, each with the test that must be true for
   *     that, or else itself
   */
  public static @Nullable VectorFunction compile(
      JsNode tree,
      Value closure,
      BuiltIns builtIns,
      List<String> keys,
      Map<JsNode, JsNode> watched) {
    try {
      return new VectorFunction(tree, closure, builtIns, keys, watched);
    } catch (Deferral e) {
      return null;
    }
  }

  /**
   * Readies it for one batch, or gives null if the engine must run that. The outer variables and
   * the built-in objects are looked at each time, since another rule of the step may change them.
   *
   * @param indexes each row's index in its flow
   */
  public @Nullable BatchCalls on(List<Vector> columns, long[] indexes) {
    if (!builtIns.areIntact()
        || !slots.builtIns.stream().allMatch(name -> builtIns.isMeantBy(closure, name))) {
      return null;
    }
    Object[] captured = new Object[slots.captured.size()];
    for (int i = 0; i < captured.length; i++) {
      Object value = Closures.primitive(closure, slots.captured.get(i));
      if (value == null) {
        return null;
      }
      captured[i] = value;
    }
    Activation call = new Activation(columns, slots.keys.size(), slots.localCount(), captured);
    return new BatchCalls(body, slots, call, indexes);
  }
}
