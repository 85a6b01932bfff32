package dev.rowsh.syntax;

import dev.rowsh.syntax.JsTokens.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Changes to code, which do not overlap, collected so that each can use the original positions. */
public final class Edits {
  private record Edit(int start, int end, String text) {}

  private final JsTokens code;
  private final List<Edit> edits = new ArrayList<>();

  public Edits(JsTokens code) {
    this.code = code;
  }

  public void replace(int start, int end, String text) {
    edits.add(new Edit(start, end, text));
  }

  public void replace(Span span, String text) {
    replace(code.token(span.first()).start(), code.token(span.last()).end(), text);
  }

  public void before(int token, String text) {
    replace(code.token(token).start(), code.token(token).start(), text);
  }

  public void after(int token, String text) {
    replace(code.token(token).end(), code.token(token).end(), text);
  }

  public String apply() {
    edits.sort(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end));
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Edit edit : edits) {
      text.append(code.source(), copied, edit.start()).append(edit.text());
      copied = edit.end();
    }
    return text.append(code.source().substring(copied)).toString();
  }
}
