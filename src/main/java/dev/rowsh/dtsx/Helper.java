package dev.rowsh.dtsx;

/** A small function that a script defines at its top if it needs it. */
public enum Helper {
  EVALUATE("evaluate", "expression => ssis.eval(expression).value"),
  LOCAL_PATH("localPath", "path => path.replaceAll('\\\\', '/')"),
  AS_TEXT("asText", "value => ssis.eval(ssis`${value}`).text ?? ''"),
  AS_WHOLE("asWhole", "value => ssis.eval(ssis`(DT_I8)${value}`).value"),
  AS_BOOLEAN("asBoolean", "value => ssis.eval(ssis`(DT_BOOL)${value}`).value"),
  ATTEMPT(
      "attempt", "task => { try { task() } catch (error) { note(error.message); return error } }"),
  CONNECT_ONCE(
      "connectOnce", "(target, options) => connectOnce[target] ??= connect(target, options)");

  private final String function;
  private final String body;

  Helper(String function, String body) {
    this.function = function;
    this.body = body;
  }

  String function() {
    return function;
  }

  String definition() {
    return "const " + function + " = " + body;
  }
}
