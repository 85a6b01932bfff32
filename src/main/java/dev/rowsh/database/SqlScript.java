package dev.rowsh.database;

import dev.rowsh.syntax.SqlTokens;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a script into the pieces that are sent one by one, leaving their text as it is. */
final class SqlScript {
  private static final Pattern GO_LINE =
      Pattern.compile("(?i)[ \\t\\uFEFF]*GO(?:[ \\t]+([1-9]\\d{0,5}))?[ \\t;]*(?:--.*)?\\s*");

  /**
   * A statement or a batch.
   *
   * @param line where it starts in the script, from 1
   * @param firstParameter how many parameters come before it in the script
   */
  record Piece(String sql, List<SqlTokens.Token> tokens, int line, int firstParameter) {
    boolean startsWithAny(String... keywords) {
      return Arrays.stream(keywords).anyMatch(tokens.get(0)::is);
    }

    int parameters() {
      return (int) tokens.stream().filter(token -> token.is("?")).count();
    }
  }

  private final String script;
  private final List<Piece> pieces = new ArrayList<>();
  private final List<SqlTokens.Token> pending = new ArrayList<>();
  private int pieceStart;
  private int line = 1;
  private int lineCountedTo;
  private int parameters;
  private int batchStart;

  private SqlScript(String script) {
    this.script = script;
  }

  /** The batches between GO lines for SQL Server, and the single statements for the others. */
  static List<Piece> split(String script, SqlTokens.Syntax syntax) {
    SqlScript splitter = new SqlScript(script);
    int depth = 0;
    for (SqlTokens.Token token : SqlTokens.of(script, syntax)) {
      if (token.start() < splitter.pieceStart || (token.is("GO") && splitter.takeGo(token))) {
        continue;
      }
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if (token.is(";") && syntax != SqlTokens.Syntax.TSQL && depth <= 0 && !splitter.isInBody()) {
        splitter.endPiece(/* end= */ token.start(), /* nextStart= */ token.end());
      } else {
        splitter.pending.add(token);
      }
    }
    splitter.endPiece(script.length(), script.length());
    return splitter.pieces;
  }

  private boolean takeGo(SqlTokens.Token go) {
    int lineStart = script.lastIndexOf('\n', go.start()) + 1;
    int newline = script.indexOf('\n', go.start());
    int lineEnd = newline < 0 ? script.length() : newline;
    Matcher match = GO_LINE.matcher(script).region(lineStart, lineEnd);
    if (!match.matches()) {
      return false;
    }
    endPiece(lineStart, lineEnd);
    List<Piece> batch = List.copyOf(pieces.subList(batchStart, pieces.size()));
    for (int time = 1; match.group(1) != null && time < Integer.parseInt(match.group(1)); time++) {
      pieces.addAll(batch);
    }
    batchStart = pieces.size();
    return true;
  }

  /** Whether a semicolon here is inside the BEGIN and END of a trigger or a routine. */
  private boolean isInBody() {
    if (pending.isEmpty()
        || !pending.get(0).is("CREATE")
        || pending.stream()
            .limit(5)
            .noneMatch(
                token -> token.is("TRIGGER") || token.is("FUNCTION") || token.is("PROCEDURE"))) {
      return false;
    }
    int open = 0;
    for (int i = 1; i < pending.size(); i++) {
      SqlTokens.Token token = pending.get(i);
      SqlTokens.Token before = pending.get(i - 1);
      boolean endsLine = i + 1 == pending.size() || pending.get(i + 1).is(";");
      open +=
          token.is("BEGIN") && !before.is(".")
              ? 1
              : token.is("END") && endsLine && (before.is(";") || before.is("ATOMIC")) ? -1 : 0;
    }
    return open > 0;
  }

  private void endPiece(int end, int nextStart) {
    if (!pending.isEmpty()) {
      for (int first = pending.get(0).start(); lineCountedTo < first; lineCountedTo++) {
        line += script.charAt(lineCountedTo) == '\n' ? 1 : 0;
      }
      Piece piece =
          new Piece(
              script.substring(pieceStart, end).strip(), List.copyOf(pending), line, parameters);
      pieces.add(piece);
      parameters += piece.parameters();
      pending.clear();
    }
    pieceStart = nextStart;
  }
}
