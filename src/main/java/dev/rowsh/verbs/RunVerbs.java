package dev.rowsh.verbs;

import dev.rowsh.files.WholeFile;
import dev.rowsh.flow.Writes;
import dev.rowsh.js.ArgumentKind;
import dev.rowsh.js.Call;
import dev.rowsh.js.JsValue;
import dev.rowsh.js.Option;
import dev.rowsh.js.Trait;
import dev.rowsh.js.Verb;
import dev.rowsh.message.Diagnosis.Category;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Program;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What a script needs to run unattended: its end, its checks, the clock, texts and programs. */
final class RunVerbs {
  private static final String WRITE = "writeText('note.txt', 'abc')\n";

  /** A comparison such as {@code Amount > 0}, but no URL, connection string or Base64. */
  private static final Pattern RULE = Pattern.compile("(?U)[\\w\\s.,()\\[\\]@:*+-]++[!<>=]++[^;]+");

  private static final Option<JsValue> HANDLER =
      Option.raw(
          "fn",
          ArgumentKind.FUNCTION,
          "It is given `{status, error, loads}`: the exit status, the error or null, and the loads that stayed.");
  private static final Option<Integer> STATUS =
      Option.count("status", 255, "The exit status; 0 by default.").or(0);
  private static final Option<JsValue> CONDITION = Option.any("condition", "What must be true.");
  private static final Option<String> MESSAGE =
      Option.text("message", "The error's message.").or("an assertion failed");
  private static final Option<String> FILE = Option.path("path", "The file.");
  private static final Option<Charset> ENCODING =
      Option.of("encoding", ArgumentKind.TEXT, "UTF-8 by default.", TextArguments::encoding)
          .foundBy("charset codePage")
          .or(StandardCharsets.UTF_8);
  private static final Option<String> TEXT =
      Option.text("text", ArgumentKind.ANY, "Its whole content.");
  private static final Option<String> PROGRAM =
      Option.path("program", "A name on the PATH, or a path.");
  private static final Option<List<String>> ARGUMENTS =
      Option.of("args", ArgumentKind.ANY, "A list of texts or numbers.", RunVerbs::arguments);
  private static final Option<Long> TIMEOUT =
      Option.of(
          "timeout",
          ArgumentKind.NUMBER,
          "The most seconds that it may take; no limit by default.",
          seconds -> seconds.asLong(1, Integer.MAX_VALUE));
  private static final Option<String> FOLDER =
      Option.path("folder", "Its working directory; by default rowsh's own.").or(".");

  private RunVerbs() {}

  static List<Verb> all() {
    return List.of(
        Verb.global(
                "onEnd",
                "Calls a function once when the script ends, after any rollback: on success, failure, `exit`, Ctrl-C or SIGTERM.")
            .is(Trait.ALWAYS_SAVED)
            .required(HANDLER)
            .example("onEnd(run => print('status', run.status))", "status 0")
            .does(call -> call.engine().ending().add(call.get(HANDLER))),
        Verb.global("exit", "Ends the script at once. No `catch` stops it.")
            .foundBy("quit")
            .is(Trait.ALWAYS_SAVED, Trait.GUARDS)
            .optional(STATUS)
            .example("print('nothing to do'); exit(0); print('never')", "nothing to do")
            .does(call -> call.engine().ending().exit(call.get(STATUS))),
        Verb.global("assert", "Throws an error unless a condition holds. `expect` checks rows.")
            .is(Trait.ALWAYS_SAVED, Trait.GUARDS)
            .required(CONDITION)
            .optional(MESSAGE)
            .example(
                "try { assert(1 > 2, 'totals differ') } catch (error) { error.message }",
                "totals differ")
            .does(RunVerbs::check),
        Verb.global(
                "now", "The date and time on the machine's wall clock, as `GETDATE()` gives it.")
            .returns("Date")
            .example("now().getFullYear() > 2000", "true")
            .runs(call -> LocalDateTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.MILLIS)),
        Verb.global("readText", "The whole text of a file.")
            .foundBy("readFile readFileSync")
            .required(FILE)
            .options(ENCODING)
            .returns("string")
            .example(WRITE + "readText('note.txt')", "abc")
            .runs(call -> file(call).readText(call.get(ENCODING)))
            .blaming(Category.FILE),
        Verb.global("writeText", "Replaces or creates a UTF-8 file, all or nothing.")
            .foundBy("writeFile writeFileSync")
            .is(Trait.WRITES)
            .required(FILE, TEXT)
            .example(WRITE + "readText('note.txt')", "abc")
            .does(call -> file(call).writeText(call.get(TEXT)))
            .blaming(Category.FILE),
        Verb.global(
                "fileInfo",
                "A file's `size` in bytes, when it was `modified`, and a function for its `sha256()`.")
            .foundBy("stat")
            .required(FILE)
            .returns("{ size: number; modified: Date; sha256(): string }")
            .example(WRITE + "fileInfo('note.txt').sha256().slice(0, 8)", "ba7816bf")
            .runs(RunVerbs::fileInfo)
            .blaming(Category.FILE),
        Verb.global(
                "runProgram",
                "Runs a program with no shell (Execute Process), and returns what it printed. A status other than 0 throws.")
            .foundBy("system spawn execSync subprocess shell")
            .is(Trait.WRITES)
            .required(PROGRAM)
            .optional(ARGUMENTS)
            .options(TIMEOUT, FOLDER)
            .returns("{ stdout: string; stderr: string }")
            .example("runProgram('echo', ['$HOME', '*']).stdout.trim()", "$HOME *")
            .runs(RunVerbs::runProgram));
  }

  private static void check(Call call) {
    JsValue condition = call.get(CONDITION);
    // These are always true to JavaScript, and so would check nothing.
    boolean isRule = condition.isText() && RULE.matcher(condition.asText()).matches();
    if (isRule || condition.isFunction() || condition.isList() || condition.table() != null) {
      throw condition.mustBe("true or false, such as flow.count() > 0");
    }
    if (!condition.isTruthy()) {
      throw RowshException.inData(call.get(MESSAGE), null);
    }
  }

  private static WholeFile file(Call call) {
    return new WholeFile(call.workspace(), call.get(FILE));
  }

  private static JsValue fileInfo(Call call) {
    WholeFile file = file(call);
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("size", file.size());
    facts.put("modified", file.modified());
    return call.engine().bridge().withMethod(facts, "sha256", file::sha256);
  }

  private static List<String> arguments(JsValue list) {
    if (list.isPresent() && !list.isList()) {
      throw list.mustBe("a list with one item for each argument, such as ['-9', file]");
    }
    return list.asList().stream()
        .map(item -> item.isNumber() ? item.inspect() : item.asText())
        .toList();
  }

  private static Map<String, String> runProgram(Call call) {
    Writes.of(call.workspace()).toFiles();
    Program.Output output =
        new Program(call.get(PROGRAM), call.get(ARGUMENTS), call.get(FOLDER), call.find(TIMEOUT))
            .run(call.workspace());
    Map<String, String> printed = new LinkedHashMap<>();
    printed.put("stdout", output.stdout());
    printed.put("stderr", output.stderr());
    return printed;
  }
}
