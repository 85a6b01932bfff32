package dev.rowsh.shell.terminal;

import dev.rowsh.shell.Input;
import dev.rowsh.shell.InputReader;
import dev.rowsh.shell.PendingInput;
import dev.rowsh.shell.Session;
import dev.rowsh.shell.complete.Completion;
import dev.rowsh.shell.complete.Completion.Suggestion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jline.reader.Candidate;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.CompletionMatcher;
import org.jline.reader.EOFError;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jspecify.annotations.Nullable;

/** Gives JLine the session's view of a line: where it ends, and what Tab may put in. */
final class TabCompletion implements Parser, org.jline.reader.Completer, CompletionMatcher {
  /** A line whose one word is the text that a suggestion replaces. */
  private record Line(String line, int cursor, String word, List<Suggestion> suggestions)
      implements CompletingParsedLine {
    @Override
    public int wordCursor() {
      return word.length();
    }

    @Override
    public int wordIndex() {
      return 0;
    }

    @Override
    public List<String> words() {
      return List.of(word);
    }

    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
      return candidate;
    }

    @Override
    public int rawWordCursor() {
      return word.length();
    }

    @Override
    public int rawWordLength() {
      return word.length();
    }
  }

  private final Session session;
  private String word = "";
  private List<Candidate> matches = List.of();

  TabCompletion(Session session) {
    this.session = session;
  }

  @Override
  public ParsedLine parse(String line, int cursor, ParseContext context) {
    if (context == ParseContext.ACCEPT_LINE) {
      List<Input> inputs = InputReader.split(line);
      if (!inputs.isEmpty()
          && new PendingInput(inputs.get(inputs.size() - 1).text()).isUnfinished()) {
        throw new EOFError(-1, -1, "unfinished");
      }
    }
    if (context != ParseContext.COMPLETE) {
      return new Line(line, cursor, "", List.of());
    }
    // JLine counts code points.
    String before = line.substring(0, line.offsetByCodePoints(0, cursor));
    Completion completion = session.complete(before);
    return new Line(
        line,
        cursor,
        completion.suggestions().isEmpty() ? "" : before.substring(completion.start()),
        completion.suggestions());
  }

  @Override
  public boolean isEscapeChar(char character) {
    return false;
  }

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    for (Suggestion suggestion : ((Line) line).suggestions()) {
      String detail = suggestion.detail().isEmpty() ? null : suggestion.detail();
      candidates.add(
          new Candidate(suggestion.text(), suggestion.name(), null, detail, null, null, false));
    }
  }

  @Override
  public void compile(
      Map<LineReader.Option, Boolean> options,
      boolean prefix,
      CompletingParsedLine line,
      boolean caseInsensitive,
      int errors,
      String originalGroupName) {
    word = line.word();
  }

  // The session has matched them already, by name rather than by the text to insert.
  @Override
  public List<Candidate> matches(List<Candidate> candidates) {
    matches = new ArrayList<>(candidates);
    return matches;
  }

  @Override
  public @Nullable Candidate exactMatch() {
    return null;
  }

  @Override
  public String getCommonPrefix() {
    String common =
        matches.stream().map(Candidate::value).reduce(TabCompletion::commonPrefix).orElse("");
    return common.length() < word.length() ? word : common;
  }

  private static String commonPrefix(String one, String other) {
    int differ = Arrays.mismatch(one.toCharArray(), other.toCharArray());
    return differ < 0 ? one : one.substring(0, differ);
  }
}
