package dev.rowsh.js;

import org.graalvm.polyglot.management.ExecutionListener;

/** Notices whether a function from an earlier statement runs, however indirectly it is called. */
public final class FunctionWatch implements AutoCloseable {
  // The source name of the row makers that rows.js builds with new Function.
  private static final String GENERATED = "<function>";

  private final ExecutionListener listener;
  private boolean ran;

  /** {@code statement} is the source name of the code that is about to run. */
  public FunctionWatch(Engine engine, String statement) {
    listener =
        ExecutionListener.newBuilder()
            .roots(true)
            .sourceFilter(
                source ->
                    ScriptErrors.isUsers(source)
                        && !source.getName().equals(GENERATED)
                        && !source.getName().equals(statement))
            .onEnter(event -> notice())
            .attach(engine.context().getEngine());
  }

  // Listening slows every call, and one is enough to know.
  private void notice() {
    ran = true;
    close();
  }

  public boolean ran() {
    return ran;
  }

  @Override
  public void close() {
    listener.close();
  }
}
