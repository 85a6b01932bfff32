package dev.rowsh.js.tree;

import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.FrameDescriptor;
import com.oracle.truffle.api.frame.FrameSlotKind;
import com.oracle.truffle.js.nodes.access.ScopeFrameNode;
import com.oracle.truffle.js.runtime.JSFrameUtil;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.interop.InteropFunction;
import com.oracle.truffle.js.runtime.objects.Dead;
import java.lang.reflect.Field;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Reads the variables that a function captured, which GraalJS has no public API for. */
public final class Closures {
  private Closures() {}

  /** The present value of a name that is free in a function, or null if it has none. */
  public static @Nullable Value read(Value function, String name) {
    if (!(unwrap(function) instanceof JSFunctionObject closure)) {
      return null;
    }
    Frame frame = closure.getEnclosingFrame();
    while (frame != null && frame != JSFrameUtil.NULL_MATERIALIZED_FRAME) {
      FrameDescriptor slots = frame.getFrameDescriptor();
      Frame blockParent = null;
      for (int slot = 0; slot < slots.getNumberOfSlots(); slot++) {
        Object slotName = slots.getSlotName(slot);
        if (ScopeFrameNode.PARENT_SCOPE_IDENTIFIER.equals(slotName)) {
          blockParent = frame.getValue(slot) instanceof Frame above ? above : null;
        } else if (name.equals(String.valueOf(slotName))
            && !JSFrameUtil.isHoistedFromBlock(slots, slot)) {
          // A variable whose declaration has not run yet has no value.
          Object value =
              frame.getTag(slot) == FrameSlotKind.Illegal.tag ? null : frame.getValue(slot);
          return value == null || value instanceof Dead
              ? null
              : function.getContext().asValue(value);
        }
      }
      frame = blockParent != null ? blockParent : JSFrameUtil.getParentFrame(frame);
    }
    try {
      return function.getContext().getBindings("js").getMember(name);
    } catch (PolyglotException e) {
      // The same for a global, which the function itself will report if it gets that far.
      return null;
    }
  }

  private static Object unwrap(Value value) {
    try {
      Field receiver = Value.class.getSuperclass().getDeclaredField("receiver");
      receiver.setAccessible(true);
      Object inner = receiver.get(value);
      // A function read from an object, as derive's are, comes wrapped with that object.
      return inner instanceof InteropFunction member ? member.getFunction() : inner;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this version of GraalVM is not supported", e);
    }
  }
}
