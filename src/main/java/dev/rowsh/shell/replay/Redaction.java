package dev.rowsh.shell.replay;

import static dev.rowsh.syntax.PasswordText.MASK;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.syntax.Edits;
import dev.rowsh.syntax.JsToken;
import dev.rowsh.syntax.JsToken.Kind;
import dev.rowsh.syntax.JsTokens;
import dev.rowsh.syntax.JsTokens.Span;
import dev.rowsh.syntax.PasswordText;
import dev.rowsh.syntax.PasswordText.Range;
import java.util.List;
import java.util.function.UnaryOperator;

/** Rewrites one piece of code without its passwords. */
record Redaction(Passwords passwords, JsTokens code, PasswordPlaces places) {
  private static final int SHORTEST_NUMBER = 4;

  /** {@code number} gives the code that stands for a password typed as a number. */
  String apply(UnaryOperator<String> number) {
    Edits edits = new Edits(code);
    for (JsToken comment : code.comments()) {
      String prose = PasswordText.starOut(comment.text(), PasswordText.findInProse(comment.text()));
      edits.replace(comment.start(), comment.end(), passwords.mask().mask(prose));
    }
    for (int i = 0; i < code.size(); i++) {
      if (code.isText(i)) {
        edits.replace(new Span(i, i), literal(i));
      } else if (code.is(i, Kind.NUMBER)
          && code.text(i).length() >= SHORTEST_NUMBER
          && places.holdsPassword(i)) {
        edits.replace(new Span(i, i), number.apply(code.text(i)));
      }
    }
    return edits.apply();
  }

  /** Stars out the password of a connection string that was typed without its quotes. */
  static String starOutUnquoted(JsTokens code) {
    // Inside a literal the semicolon is no token, and the password has gone already.
    Edits edits = new Edits(code);
    for (int semicolon : code.where(i -> code.is(i, ";"))) {
      Range value = PasswordText.settingAt(code.source(), code.token(semicolon).end());
      if (value != null) {
        edits.replace(value.start(), value.end(), MASK);
      }
    }
    return edits.apply();
  }

  private String literal(int index) {
    JsToken token = code.token(index);
    boolean whole = places.holdsPassword(index);
    if (!token.closed()) {
      return token.text().charAt(0) + (whole ? MASK : passwords.mask().mask(token.inside()));
    }
    String value = token.isLiteralText() ? token.literalText() : "";
    boolean template = code.is(index, Kind.TEMPLATE);
    if (!value.isEmpty() && (whole || (passwords.contains(value) && places.isStored(index)))) {
      String call = passwords.call(value);
      return template && code.is(index - 1, Kind.WORD) ? "`${" + call + "}`" : call;
    }
    String text = template ? token.inside() : value;
    List<Range> found = passwords.mask().findExact(text);
    if (found.isEmpty()) {
      return token.text();
    }
    if (template) {
      List<String> pieces =
          PasswordText.split(text, found, plain -> plain, key -> "${" + passwords.call(key) + "}");
      return token.text().charAt(0)
          + String.join("", pieces)
          + token.text().substring(1 + text.length());
    }
    String joined =
        String.join(" + ", PasswordText.split(text, found, JsLiteral::quote, passwords::call));
    if (code.isKey(index)) {
      return "[" + joined + "]";
    }
    return code.is(index + 1, ".", "?.", "[") || code.is(index - 1, "typeof", "!")
        ? "(" + joined + ")"
        : joined;
  }
}
