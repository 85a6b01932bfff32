package dev.rowsh.syntax;

import dev.rowsh.syntax.JsToken.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** JavaScript tokens with their brackets paired. An index out of range is simply no such token. */
public final class JsTokens {
  /** The tokens from {@code first} to {@code last}, both included. */
  public record Span(int first, int last) {}

  private final String source;
  private final List<JsToken> tokens;
  private final int[] parents;
  private final int[] partners;
  private int innermostOpen = -1;

  public JsTokens(String source) {
    this.source = source;
    tokens = JsLexer.tokens(source).stream().filter(token -> token.kind() != Kind.COMMENT).toList();
    parents = new int[tokens.size()];
    partners = new int[tokens.size()];
    Arrays.fill(partners, -1);
    for (int i = 0; i < tokens.size(); i++) {
      if (token(i).closesBracket() && innermostOpen >= 0) {
        partners[innermostOpen] = i;
        partners[i] = innermostOpen;
        innermostOpen = parents[innermostOpen];
      }
      parents[i] = innermostOpen;
      if (token(i).opensBracket()) {
        innermostOpen = i;
      }
    }
  }

  public String source() {
    return source;
  }

  public int size() {
    return tokens.size();
  }

  public JsToken token(int index) {
    return tokens.get(index);
  }

  public String text(int index) {
    return index >= 0 && index < size() ? token(index).text() : "";
  }

  public String text(Span span) {
    return source.substring(token(span.first()).start(), token(span.last()).end());
  }

  public boolean is(int index, String... texts) {
    return Arrays.asList(texts).contains(text(index));
  }

  /** Whether any token is one of these. */
  public boolean contains(String... texts) {
    return containsAny(Arrays.asList(texts));
  }

  public boolean containsAny(Collection<String> texts) {
    return tokens.stream().map(JsToken::text).anyMatch(texts::contains);
  }

  public boolean is(int index, Kind kind) {
    return index >= 0 && index < size() && token(index).kind() == kind;
  }

  /** Whether it is a string or a piece of a template. */
  public boolean isText(int index) {
    return is(index, Kind.STRING) || is(index, Kind.TEMPLATE);
  }

  /** The indexes of the tokens that pass a test. */
  public List<Integer> where(IntPredicate test) {
    return IntStream.range(0, size()).filter(test).boxed().toList();
  }

  public boolean any(IntPredicate test) {
    return IntStream.range(0, size()).anyMatch(test);
  }

  public List<JsToken> comments() {
    return JsLexer.tokens(source).stream().filter(token -> token.kind() == Kind.COMMENT).toList();
  }

  /** The innermost bracket that is open at a token, or -1. */
  public int parent(int index) {
    return index < 0 ? -1 : index < size() ? parents[index] : innermostOpen;
  }

  /** The other half of a pair of brackets, or -1. */
  public int partner(int index) {
    return index >= 0 && index < size() ? partners[index] : -1;
  }

  public boolean isMember(int index) {
    return is(index - 1, ".", "?.");
  }

  public boolean isKey(int index) {
    return is(index + 1, ":") && is(index - 1, "{", ",");
  }

  /** Whether it is a word that is no property name. */
  public boolean isVariable(int index) {
    return is(index, Kind.WORD) && !isMember(index) && !isKey(index);
  }

  /** Each word that is no property name, once. */
  public List<String> variables() {
    return where(this::isVariable).stream().map(this::text).distinct().toList();
  }

  public boolean isAssignment(int index) {
    return index >= 0 && index < size() && token(index).isAssignment();
  }

  /** A word as it is, or a literal without its quotes. */
  public String name(int index) {
    return index >= 0 && index < size() && token(index).isLiteralText()
        ? token(index).literalText()
        : text(index);
  }

  /** The comma-separated parts inside a bracket, which need not be closed. */
  public List<Span> items(int opener) {
    return items(new Span(opener + 1, (partner(opener) < 0 ? size() : partner(opener)) - 1));
  }

  public List<Span> items(Span span) {
    List<Span> items = new ArrayList<>();
    int first = span.first();
    for (int i = first; i <= span.last() + 1; i++) {
      if (i > span.last() || (is(i, ",") && parent(i) == parent(span.first()))) {
        if (i > first) {
          items.add(new Span(first, i - 1));
        }
        first = i + 1;
      }
    }
    return items;
  }

  /** The first of these tokens in a span and outside its brackets, or -1. */
  public int find(Span span, String... texts) {
    for (int i = span.first(); i <= span.last(); i++) {
      if (is(i, texts) && parent(i) == parent(span.first())) {
        return i;
      }
    }
    return -1;
  }

  /** The opening bracket of the innermost call around a token, or -1. */
  public int enclosingCall(int index) {
    int opener = parent(index);
    while (opener >= 0 && !(is(opener, "(") && is(opener - 1, Kind.WORD))) {
      opener = parent(opener);
    }
    return opener;
  }

  /** Counted from 1. */
  public long line(int index) {
    return source.substring(0, token(index).start() + 1).lines().count();
  }

  boolean startsLine(int index) {
    return source.substring(token(index - 1).end(), token(index).start()).contains("\n");
  }
}
