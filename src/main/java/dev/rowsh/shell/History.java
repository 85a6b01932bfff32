package dev.rowsh.shell;

import dev.rowsh.shell.replay.Passwords;
import dev.rowsh.syntax.JsTokens;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What was typed, without its passwords: in memory, and in a file once {@link #keepIn} is called.
 */
final class History {
  private final Passwords passwords;
  private final Consumer<String> notes;
  private final List<String> entries = new ArrayList<>();
  // Text put in a variable may be a password, so it stays out of the file until its use tells.
  // Each such variable is mapped to the index of the entry that set it.
  private final Map<String, Integer> unusedTexts = new HashMap<>();
  private @Nullable HistoryFile file;
  private int passwordsRemoved;

  History(Passwords passwords, Consumer<String> notes) {
    this.passwords = passwords;
    this.notes = notes;
  }

  List<String> entries() {
    return Collections.unmodifiableList(entries);
  }

  void keepIn(Path folder) {
    file = new HistoryFile(folder);
    withFile(kept -> entries.addAll(0, kept.open()));
  }

  void add(String typed) {
    String entry = passwords.redactTyped(typed.stripTrailing());
    if (entries.isEmpty() || !entries.get(entries.size() - 1).equals(entry)) {
      entries.add(entry);
      JsTokens code = new JsTokens(entry);
      String holder = holderOfText(code);
      if (holder != null) {
        unusedTexts.put(holder, entries.size() - 1);
      } else {
        keepTextsUsedBy(code);
        withFile(kept -> kept.append(entry));
      }
    }
  }

  /** The variable that code gives some text to without calling anything. */
  private static @Nullable String holderOfText(JsTokens code) {
    int name = code.is(0, "const", "let", "var") ? 1 : 0;
    return code.isVariable(name)
            && code.is(name + 1, "=")
            && !code.contains("(")
            && code.any(i -> code.token(i).isLiteralText())
        ? code.text(name)
        : null;
  }

  private void keepTextsUsedBy(JsTokens code) {
    if (code.contains("(")) {
      code.variables().stream()
          .map(unusedTexts::remove)
          .filter(Objects::nonNull)
          .sorted()
          .forEach(
              place -> withFile(kept -> kept.append(passwords.redactTyped(entries.get(place)))));
    }
  }

  /** A text in a variable shows itself to be a password only when it is used as one. */
  void removeNewPasswords() {
    if (passwordsRemoved != passwords.count()) {
      passwordsRemoved = passwords.count();
      UnaryOperator<String> redact =
          entry -> passwords.isIn(entry) ? passwords.redactTyped(entry) : entry;
      entries.replaceAll(redact);
      withFile(kept -> kept.revise(redact));
    }
  }

  private interface FileWork {
    void run(HistoryFile kept) throws IOException;
  }

  private void withFile(FileWork work) {
    HistoryFile kept = file;
    try {
      if (kept != null) {
        work.run(kept);
      }
    } catch (IOException e) {
      file = null;
      notes.accept(
          "history is not kept, since %s cannot be written; set ROWSH_HOME to another folder"
              .formatted(kept.path()));
    }
  }
}
