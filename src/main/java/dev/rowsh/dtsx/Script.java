package dev.rowsh.dtsx;

import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The script being written, and what its owner must be told about it. */
public final class Script {
  private final Identifiers identifiers = new Identifiers();
  private final Secrets secrets = new Secrets();
  private final Set<Helper> helpers = EnumSet.noneOf(Helper.class);
  private final List<String> marks = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private StringBuilder code = new StringBuilder();

  /** A new constant's name. */
  public String name(String wanted) {
    return identifiers.claim(wanted);
  }

  public Secrets secrets() {
    return secrets;
  }

  /** A call of a helper, which the script will then define. */
  public String call(Helper helper, String... arguments) {
    helpers.add(helper);
    return Js.call(helper.function(), arguments);
  }

  public void line(String statement) {
    code.append(statement).append('\n');
  }

  /** Declares a constant named after a part of the package, and returns its name. */
  public String define(String wanted, String value) {
    String name = name(wanted);
    line("const " + name + " = " + value);
    return name;
  }

  public void comment(String text) {
    line(Js.comment(text));
  }

  /** Starts a paragraph. */
  public void heading(String text) {
    line("");
    comment(text);
  }

  /** Says in a comment, and on standard error, something that needs no change to the script. */
  public void note(String text) {
    comment(text);
    notes.add(text);
  }

  /** The code that some work writes, which is kept out of the script. */
  public String capture(Runnable work) {
    StringBuilder outer = code;
    code = new StringBuilder();
    try {
      work.run();
      return code.toString();
    } finally {
      code = outer;
    }
  }

  /** Runs a translation. If it fails, its code is dropped and the reason is returned. */
  public @Nullable String attempt(Runnable work) {
    try {
      String written = capture(work);
      code.append(written);
      return null;
    } catch (RowshException e) {
      return e.getMessage().lines().findFirst().orElse("");
    }
  }

  /** Writes a TODO comment for an untranslated part, and returns the call that stands for it. */
  public String mark(String part, String reason, List<String> details) {
    String what = part + ": " + reason;
    marks.add(what);
    comment("TODO " + what);
    details.forEach(detail -> comment(Js.indent(secrets.mask(detail))));
    return Js.call("todo", Js.string(part));
  }

  /** As {@link #mark}, with the call as a statement of its own. */
  public void todo(String part, String reason, List<String> details) {
    line(mark(part, reason, details));
  }

  public List<String> marks() {
    return List.copyOf(marks);
  }

  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** The whole text: a title, the helpers in use, then these sections. */
  public String finish(String title, String... sections) {
    List<String> parts = new ArrayList<>(List.of(Js.comment(title)));
    if (!marks.isEmpty()) {
      String count = Plural.count(marks.size(), "part") + " of the package could not be translated";
      parts.add(
          "// This script will not run while it has a TODO mark. Deal with those below, then delete this one.\n"
              + Js.call("todo", Js.string(count)));
    }
    parts.add(helpers.stream().map(Helper::definition).collect(Collectors.joining("\n")));
    parts.addAll(List.of(sections));
    return parts.stream()
        .map(String::strip)
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("\n\n", "", "\n"))
        .replaceAll("\n{3,}", "\n\n")
        .replace(Js.FIXED_BREAK, "\n");
  }
}
