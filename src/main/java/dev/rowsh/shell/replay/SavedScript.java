package dev.rowsh.shell.replay;

import dev.rowsh.js.Api;
import dev.rowsh.js.ArgumentKind;
import dev.rowsh.js.DeclaredParameters;
import dev.rowsh.js.Trait;
import dev.rowsh.js.Verb;
import dev.rowsh.message.Names;
import dev.rowsh.message.Plural;
import dev.rowsh.shell.replay.LogEntry.Outcome;
import dev.rowsh.syntax.Declaration;
import dev.rowsh.syntax.Edits;
import dev.rowsh.syntax.JsStatements;
import dev.rowsh.syntax.JsTokens;
import dev.rowsh.syntax.JsTokens.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A session's log as plain JavaScript, which needs nothing from the prompt.
 *
 * @param notes what its user should know before relying on it
 */
public record SavedScript(String text, int statements, List<String> notes) {
  private static final String FAILED =
      "// NOT REPLAYED: this failed at the prompt, after it may have changed something.\n";
  private static final String FIRED =
      "// NOT REPLAYED: this guard fired at the prompt. Uncomment it to check each replay.\n";
  private static final Pattern JOINS_PREVIOUS_LINE =
      Pattern.compile("[(\\[`/+\\-].*", Pattern.DOTALL);

  public static SavedScript of(
      List<LogEntry> log, RewrittenFiles rewritten, Passwords passwords, Api api) {
    Set<Integer> needed = neededResults(log);
    List<Integer> chosen = new ArrayList<>();
    for (int i = 0; i < log.size(); i++) {
      if (needed.contains(i) || log.get(i).outcome() != Outcome.LOOKED) {
        int last = chosen.size() - 1;
        if (last >= 0 && replaces(log.get(i), log.get(chosen.get(last)))) {
          chosen.remove(last);
        }
        chosen.add(i);
      }
    }
    chosen.removeIf(index -> passedLater(log, index));
    List<LogEntry> entries = chosen.stream().map(log::get).toList();
    List<LogEntry> ran = entries.stream().filter(entry -> !entry.outcome().isFailure()).toList();
    List<OpenedFile> files = ran.stream().flatMap(entry -> entry.calls().files().stream()).toList();
    List<OpenedFile> varied = files.stream().filter(rewritten::varied).toList();
    SchemaPinning pins = new SchemaPinning(files, varied);
    ClusterPins clusters = new ClusterPins(ran, api);
    Set<String> param = api.names(verb -> verb.is(Trait.DECLARES_PARAMETER));
    List<String> sources = new ArrayList<>();
    Set<String> assigned = new HashSet<>();
    Set<String> replaced = new LinkedHashSet<>();
    for (int index : chosen) {
      LogEntry entry = log.get(index);
      if (entry.outcome().isFailure()) {
        sources.add(
            (entry.outcome() == Outcome.FIRED ? FIRED : FAILED)
                + passwords.redactTyped(entry.source()).replaceAll("(?m)^", "// "));
      } else {
        String redacted = passwords.redact(clusters.apply(entry, pins.apply(entry)));
        String source = deferSecrets(new JsTokens(redacted), param, passwords);
        List<String> added = new ArrayList<>(passwords.secretsIn(new JsTokens(source)));
        passwords.secretsIn(new JsTokens(entry.source())).forEach(added::remove);
        replaced.addAll(added);
        sources.add(
            needed.contains(index) && entry.givesResult()
                ? keepResult(new JsTokens(source))
                : source);
        assigned.addAll(assignedNames(entry));
      }
    }
    int statements = ran.size() - dropUnusedClusters(entries, sources, param);
    if (needed.contains(-1)) {
      sources.add(0, "let _");
    }
    String text = join(Declarations.reconcile(sources, assigned));
    JsTokens script = new JsTokens(text);
    List<String> notes = new ArrayList<>(secretNotes(script, replaced, passwords));
    notes.addAll(omissionNotes(script, entries, api));
    notes.addAll(pinNotes(pins, varied, clusters));
    return new SavedScript(text, statements, notes);
  }

  /** Whether an entry is a guard that fired, and was typed again once its cause was mended. */
  private static boolean passedLater(List<LogEntry> log, int index) {
    LogEntry guard = log.get(index);
    return guard.outcome() == Outcome.FIRED
        && !changedSomething(guard)
        && log.subList(index + 1, log.size()).stream()
            .anyMatch(later -> later.source().equals(guard.source()));
  }

  private static boolean changedSomething(LogEntry entry) {
    return entry.calls().wrote() || entry.changes().any();
  }

  /** Leaves out the names of clusters whose maps took their place, and says how many. */
  private static int dropUnusedClusters(
      List<LogEntry> entries, List<String> sources, Set<String> param) {
    for (int i = entries.size() - 1; i >= 0; i--) {
      String name = entries.get(i).flowName();
      if (name != null && entries.get(i).onlyClusters()) {
        JsTokens own = new JsTokens(sources.get(i));
        List<String> rest = new ArrayList<>(sources);
        rest.remove(i);
        String others = String.join("\n", rest);
        if (!own.containsAny(param) && !new JsTokens(others).contains(name, "load")) {
          sources.remove(i);
        }
      }
    }
    return entries.size() - sources.size();
  }

  /** Whether an entry is a second try at the flow before it, which then has no use. */
  private static boolean replaces(LogEntry entry, LogEntry before) {
    String name = entry.flowName();
    if (name == null || name.equals("_") || !name.equals(before.flowName())) {
      return false;
    }
    JsTokens code = new JsTokens(entry.source());
    DeclaredParameters dropped = DeclaredParameters.of(before.source());
    Set<String> kept = DeclaredParameters.of(entry.source()).defaults().keySet();
    return !code.any(i -> i >= 2 && code.is(i, name, "globalThis", "this"))
        && dropped.complete()
        && kept.containsAll(dropped.defaults().keySet());
  }

  /** Makes a parameter's default a function if it needs a secret, which --set then spares. */
  private static String deferSecrets(JsTokens code, Set<String> param, Passwords passwords) {
    Edits edits = new Edits(code);
    for (int name : code.where(i -> param.contains(code.text(i)) && code.isVariable(i))) {
      List<Span> arguments = code.is(name + 1, "(") ? code.items(name + 1) : List.of();
      if (arguments.size() > 1) {
        int first = arguments.get(1).first();
        boolean isText =
            code.isText(first) || code.is(first, "String") || passwords.isCall(code, first);
        if (isText
            && IntStream.rangeClosed(first, arguments.get(1).last())
                .anyMatch(at -> passwords.isCall(code, at))) {
          edits.before(first, "() => ");
        }
      }
    }
    return edits.apply();
  }

  /**
   * The entries whose value a kept one uses as {@code _}; -1 if one uses it before there is any.
   */
  private static Set<Integer> neededResults(List<LogEntry> log) {
    Set<Integer> needed = new HashSet<>();
    boolean wanted = false;
    for (int i = log.size() - 1; i >= 0; i--) {
      LogEntry entry = log.get(i);
      if (!entry.outcome().isFailure()) {
        if (wanted && (entry.givesResult() || entry.changes().names().contains("_"))) {
          needed.add(i);
          wanted = false;
        }
        wanted |=
            entry.changes().resultRead() && (entry.outcome() == Outcome.KEPT || needed.contains(i));
      }
    }
    if (wanted) {
      needed.add(-1);
    }
    return needed;
  }

  private static String keepResult(JsTokens code) {
    List<Span> statements = JsStatements.of(code);
    Span last = JsStatements.bare(code, statements.get(statements.size() - 1));
    boolean sequence = code.find(last, ",") >= 0;
    Edits edits = new Edits(code);
    edits.before(last.first(), sequence ? "const _ = (" : "const _ = ");
    edits.after(last.last(), sequence ? ")" : "");
    return edits.apply();
  }

  private static List<String> assignedNames(LogEntry entry) {
    JsTokens code = new JsTokens(entry.source());
    List<String> names = new ArrayList<>(entry.changes().names());
    Declaration.in(code).forEach(declaration -> names.removeAll(declaration.names(code)));
    return names;
  }

  private static String join(List<String> sources) {
    StringBuilder text = new StringBuilder();
    boolean afterSeveralLines = false;
    for (String source : sources) {
      JsTokens code = new JsTokens(source);
      StringBuilder statement = new StringBuilder(source);
      if (!text.isEmpty()) {
        text.append(afterSeveralLines || source.contains("\n") ? "\n" : "");
        if (JOINS_PREVIOUS_LINE.matcher(code.text(0)).matches()) {
          statement.insert(code.token(0).start(), ';');
        }
      }
      text.append(statement).append('\n');
      afterSeveralLines = source.contains("\n");
    }
    return text.toString();
  }

  // A password under a name that says nothing stays, so this cannot promise that there is none.
  private static List<String> secretNotes(
      JsTokens script, Set<String> replaced, Passwords passwords) {
    Map<String, String> labels = new LinkedHashMap<>();
    for (int call : passwords.calls(script)) {
      // Numbered names do not say which password is which.
      String name = script.name(call + 2);
      boolean unclear = replaced.size() > 1 && replaced.contains(name);
      labels.computeIfAbsent(
          name, key -> unclear ? key + " (line " + script.line(call) + ")" : key);
    }
    String names = String.join(", ", labels.values());
    String done =
        replaced.isEmpty()
            ? ""
            : "replaced " + Plural.count(replaced.size(), "password") + " with secret(): ";
    return names.isEmpty()
        ? List.of()
        : List.of(done + "a replay takes " + names + " from the environment, or asks");
  }

  private static List<String> omissionNotes(JsTokens script, List<LogEntry> entries, Api api) {
    List<String> notes = new ArrayList<>();
    if (script.containsAny(api.names(SavedScript::opensData))
        && !script.containsAny(api.names(SavedScript::hasEffect))
        && !script.contains("console")) {
      notes.add("it loads nothing yet: a statement that failed or only looked is left out");
    }
    long fired = 0;
    long failed = 0;
    for (LogEntry entry : entries) {
      boolean isGuard = entry.outcome() == Outcome.FIRED;
      fired += isGuard ? 1 : 0;
      failed += entry.outcome() == Outcome.FAILED || (isGuard && changedSomething(entry)) ? 1 : 0;
    }
    String see = ": see NOT REPLAYED in the script";
    if (fired > 0) {
      notes.add(Plural.count(fired, "guard") + " fired, and a replay will not check that" + see);
    }
    if (failed > 0) {
      notes.add(Plural.count(failed, "failed statement") + " may have changed something" + see);
    }
    return notes;
  }

  private static boolean opensData(Verb verb) {
    return verb.takes(ArgumentKind.CONNECTION)
        || (verb.is(Trait.SOURCE) && verb.takes(ArgumentKind.PATH));
  }

  private static boolean hasEffect(Verb verb) {
    return verb.writes() || (verb.is(Trait.ALWAYS_SAVED) && !verb.is(Trait.DECLARES_PARAMETER));
  }

  private static List<String> pinNotes(
      SchemaPinning pins, List<OpenedFile> varied, ClusterPins clusters) {
    return Stream.of(
            note(
                "some types of %s are not in the script, as one call opens files whose types disagree, or opens them indirectly; give it a types option",
                pins.unpinned()),
            note(
                "the session wrote to %s, so a replay infers the types there",
                varied.stream().map(OpenedFile::label).distinct().toList()),
            note(
                "wrote the clusters of %s as a map: a replay makes those replacements only",
                clusters.columns(true)),
            note(
                "a replay finds the clusters of %s anew, as they pass through your own code or another file, or one call took different ones; give standardize a map",
                clusters.columns(false)))
        .flatMap(Optional::stream)
        .toList();
  }

  private static Optional<String> note(String template, Collection<String> names) {
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(template.replace("%s", Names.list(names)));
  }
}
