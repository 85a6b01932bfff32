package dev.rowsh.expr.syntax;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import org.jspecify.annotations.Nullable;

/** What is wrong with a part of an expression. */
public final class Mistake extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int CONTEXT = 40;

  private final int start;
  private final int end;
  private final @Nullable String fix;

  public Mistake(int start, int end, String message, @Nullable String fix) {
    super(message, null, false, false);
    this.start = start;
    this.end = end;
    this.fix = fix;
  }

  public Mistake(Token token, String message, @Nullable String fix) {
    this(token.start(), token.end(), message, fix);
  }

  public Mistake(Syntax part, String message, @Nullable String fix) {
    this(part.start(), part.end(), message, fix);
  }

  /** Whether the part at fault overlaps or adjoins this range. */
  public boolean touches(int from, int to) {
    return start <= to && end >= from;
  }

  /** The error for the user: the message, the line at fault, and an underline. */
  public RowshException locate(String text) {
    int lineStart = text.lastIndexOf('\n', start - 1) + 1;
    int lineEnd = text.indexOf('\n', start) < 0 ? text.length() : text.indexOf('\n', start);
    int from = Math.max(lineStart, start - CONTEXT);
    int markEnd = Math.min(Math.min(end, lineEnd), start + 2 * CONTEXT);
    int to = Math.min(lineEnd, markEnd + CONTEXT);
    String before = (from > lineStart ? "..." : "") + shown(text, from, start).stripLeading();
    String marked = shown(text, start, markEnd);
    String after = shown(text, markEnd, to) + (to < lineEnd ? "..." : "");
    String underline = " ".repeat(before.length()) + "^".repeat(Math.max(1, marked.length()));
    String message =
        getMessage() + "\n" + (before + marked + after).stripTrailing() + "\n" + underline;
    return RowshException.misuse(message, fix);
  }

  private static String shown(String text, int from, int to) {
    return JsLiteral.visible(text.substring(from, to).replace('\t', ' ').replace('\r', ' '));
  }
}
