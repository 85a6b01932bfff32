package dev.rowsh.runtime;

import java.util.List;
import java.util.function.Supplier;

/** Tells where in the user's code the running verb was called. */
public final class CallStack {
  /** One call or loop: its text, and where it starts in which script. */
  public record Place(String code, String script, int offset) {}

  private Supplier<List<Place>> places = List::of;

  private CallStack() {}

  public static CallStack of(Workspace workspace) {
    return workspace.shared(CallStack.class, CallStack::new);
  }

  /** Is called by the script engine, which alone can see its stack. */
  public void readFrom(Supplier<List<Place>> engine) {
    places = engine;
  }

  /** The innermost first; empty if no script is running. It is slow, as it throws an error. */
  public List<Place> now() {
    return places.get();
  }
}
