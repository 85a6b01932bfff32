package dev.rowsh.database.sqlserver;

import dev.rowsh.data.Names;
import dev.rowsh.data.RowshException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a script at its {@code GO} lines, which are for the client and not the server. */
final class GoScript {
  private static final int MOST_REPEATS = 100_000;
  private static final Pattern GO =
      Pattern.compile(
          "(?i)[ \\t]*+GO(?:[ \\t]++(\\d++))?[ \\t]*+;?[ \\t]*+(?:--.*+|/\\*(?:(?!\\*/).)*+\\*/[ \\t]*+)?(?:\\R|\\z)");

  private GoScript() {}

  /** The batches that are not blank; one followed by {@code GO 3} is there three times. */
  static List<String> split(String script) {
    List<String> batches = new ArrayList<>();
    Matcher go = GO.matcher(script);
    int start = 0;
    int at = 0;
    while (at < script.length()) {
      boolean lineStart = at == 0 || script.charAt(at - 1) == '\n' || script.charAt(at - 1) == '\r';
      if (lineStart && go.region(at, script.length()).lookingAt()) {
        add(batches, script.substring(start, at), go.group(1) == null ? 1 : repeats(go.group(1)));
        start = go.end();
        at = start;
      } else {
        at = next(script, at);
      }
    }
    add(batches, script.substring(start), 1);
    return batches;
  }

  private static int repeats(String digits) {
    if (new BigInteger(digits).compareTo(BigInteger.valueOf(MOST_REPEATS)) > 0) {
      throw new RowshException(
          "GO repeats a batch at most " + Names.count(MOST_REPEATS, "time"), "use a WHILE loop");
    }
    return Integer.parseInt(digits);
  }

  private static void add(List<String> batches, String batch, int times) {
    if (!batch.isBlank()) {
      batches.addAll(Collections.nCopies(times, batch));
    }
  }

  /** The position after the character, text, quoted name or comment that starts here. */
  private static int next(String script, int at) {
    return switch (script.charAt(at)) {
      case '\'' -> afterQuoted(script, at, '\'');
      case '"' -> afterQuoted(script, at, '"');
      case '[' -> afterQuoted(script, at, ']');
      case '-' -> script.startsWith("--", at) ? lineEnd(script, at) : at + 1;
      case '/' -> script.startsWith("/*", at) ? afterComment(script, at) : at + 1;
      default -> at + 1;
    };
  }

  private static int afterQuoted(String script, int open, char closer) {
    int close = Setting.closingMark(script, open + 1, String.valueOf(closer));
    return close < 0 ? script.length() : close + 1;
  }

  private static int lineEnd(String script, int from) {
    int at = from;
    while (at < script.length() && script.charAt(at) != '\n' && script.charAt(at) != '\r') {
      at++;
    }
    return at;
  }

  /** T-SQL's block comments nest. */
  private static int afterComment(String script, int open) {
    int depth = 0;
    int at = open;
    do {
      int change = script.startsWith("/*", at) ? 1 : script.startsWith("*/", at) ? -1 : 0;
      depth += change;
      at += change == 0 ? 1 : 2;
    } while (depth > 0 && at < script.length());
    return at;
  }
}
