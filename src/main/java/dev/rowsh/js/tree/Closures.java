package dev.rowsh.js.tree;

import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.FrameDescriptor;
import com.oracle.truffle.api.frame.FrameSlotKind;
import com.oracle.truffle.js.nodes.access.ScopeFrameNode;
import com.oracle.truffle.js.runtime.JSFrameUtil;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.Dead;
import com.oracle.truffle.js.runtime.objects.JSObject;
import java.util.function.Consumer;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Reaches the variables that a function captured, which GraalJS has no public API for. */
public final class Closures {
  private Closures() {}

  /**
   * What a search of the scopes around a function found.
   *
   * @param value null if none of them declares the name
   * @param isCertain false if {@code with}, {@code eval} or {@code arguments} may overrule it
   */
  private record Found(@Nullable Object value, boolean isCertain, Consumer<Object> setter) {}

  /** The present value of a name that is free in a function, or null if it has none. */
  public static @Nullable Value read(Value function, String name) {
    if (!(Insides.of(function) instanceof JSFunctionObject closure)) {
      return null;
    }
    Object value = search(closure, name).value();
    if (value != null) {
      return value instanceof Dead ? null : function.getContext().asValue(value);
    }
    try {
      return function.getContext().getBindings("js").getMember(name);
    } catch (PolyglotException e) {
      // A global whose declaration has not run, which the function will report if it gets that far.
      return null;
    }
  }

  /** Whether a name that is free in a function belongs to a block or function around it. */
  public static boolean isCaptured(Value function, String name) {
    return Insides.of(function) instanceof JSFunctionObject closure
        && search(closure, name).value() != null;
  }

  /** Gives a captured variable the first item of an array, which the engine does not convert. */
  public static void write(Value function, String name, Value array) {
    search((JSFunctionObject) Insides.of(function), name)
        .setter()
        .accept(JSObject.get((JSObject) Insides.of(array), 0));
  }

  public static boolean isStrict(Value function) {
    return Insides.of(function) instanceof JSFunctionObject closure
        && closure.getFunctionData().isStrict();
  }

  /** A free name's String, Double, Boolean or {@link Nullish}; null if it may be anything else. */
  public static @Nullable Object primitive(Value function, String name) {
    return Insides.primitive(certain(function, name));
  }

  /** The engine's own object for a free name, if that is known without running any code. */
  static @Nullable Object certain(Value function, String name) {
    if (!(Insides.of(function) instanceof JSFunctionObject closure)) {
      return null;
    }
    Found found = search(closure, name);
    if (!found.isCertain() || found.value() != null) {
      return found.isCertain() ? found.value() : null;
    }
    JSRealm realm = closure.getRealm();
    Object lexical = Insides.stored(realm.getGlobalScope(), name);
    return lexical != null ? lexical : Insides.stored(realm.getGlobalObject(), name);
  }

  private static Found search(JSFunctionObject closure, String name) {
    boolean isCertain = true;
    Object value = null;
    Consumer<Object> setter = unused -> {};
    Frame frame = closure.getEnclosingFrame();
    while (value == null && frame != null && frame != JSFrameUtil.NULL_MATERIALIZED_FRAME) {
      FrameDescriptor slots = frame.getFrameDescriptor();
      Frame blockParent = null;
      for (int slot = 0; slot < slots.getNumberOfSlots(); slot++) {
        Object identifier = slots.getSlotName(slot);
        String slotName = String.valueOf(identifier);
        if (ScopeFrameNode.PARENT_SCOPE_IDENTIFIER.equals(identifier)) {
          blockParent = frame.getValue(slot) instanceof Frame above ? above : null;
        } else if (name.equals(slotName) && !JSFrameUtil.isHoistedFromBlock(slots, slot)) {
          // A variable whose declaration has not run yet has no value.
          value = frame.getTag(slot) == FrameSlotKind.Illegal.tag ? null : frame.getValue(slot);
          value = value == null ? Dead.instance() : value;
          Frame owner = frame;
          int place = slot;
          setter = assigned -> owner.setObject(place, assigned);
        }
        isCertain &=
            !slotName.startsWith(":with")
                && !slotName.equals("<evalscope>")
                && !slotName.equals("<arguments>");
      }
      frame = blockParent != null ? blockParent : JSFrameUtil.getParentFrame(frame);
    }
    return new Found(value, isCertain, setter);
  }
}
