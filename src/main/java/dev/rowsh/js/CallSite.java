package dev.rowsh.js;

import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.SourceSection;
import org.jspecify.annotations.Nullable;

/**
 * Where in the user's code a verb was called.
 *
 * @param end the position just after the call's closing bracket
 */
public record CallSite(String sourceName, String source, int end) {
  private static final Source PROBE =
      Source.newBuilder("js", "throw new Error()", "probe").internal(true).buildLiteral();

  /** The site of the verb that is running now. */
  public static @Nullable CallSite current(Engine engine) {
    try {
      engine.context().eval(PROBE);
    } catch (PolyglotException thrown) {
      for (PolyglotException.StackFrame frame : thrown.getPolyglotStackTrace()) {
        SourceSection section = frame.getSourceLocation();
        if (section != null && section.isAvailable() && ScriptErrors.isUsers(section.getSource())) {
          return new CallSite(
              section.getSource().getName(),
              section.getSource().getCharacters().toString(),
              section.getCharEndIndex());
        }
      }
    }
    return null;
  }
}
