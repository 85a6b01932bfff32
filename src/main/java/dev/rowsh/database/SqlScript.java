package dev.rowsh.database;

import dev.rowsh.message.RowshException;
import dev.rowsh.syntax.SqlTokens;
import java.util.ArrayList;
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
      return tokens.get(0).isAny(keywords);
    }

    boolean has(String... keywords) {
      return tokens.stream().anyMatch(token -> token.isAny(keywords));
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
      depth += token.nesting();
      if (token.is(";") && syntax != SqlTokens.Syntax.TSQL && depth <= 0 && !splitter.isInBody()) {
        splitter.endPiece(/* end= */ token.start(), /* nextStart= */ token.end());
      } else {
        splitter.pending.add(token);
      }
    }
    splitter.endPiece(script.length(), script.length());
    return splitter.pieces;
  }

  /** The one piece of the SQL that was given to a verb. */
  static Piece single(String sql, SqlTokens.Syntax syntax, String verb) {
    List<Piece> pieces = split(sql, syntax);
    if (pieces.isEmpty()) {
      throw new RowshException(verb + " was given no SQL", "pass it a statement");
    }
    if (pieces.size() > 1) {
      boolean hasBatches = syntax == SqlTokens.Syntax.TSQL;
      throw new RowshException(
          "%s takes one %s, but this SQL has %d"
              .formatted(verb, hasBatches ? "batch" : "statement", pieces.size()),
          hasBatches && pieces.stream().noneMatch(piece -> piece.startsWithAny("USE"))
              ? "remove the GO lines, or run the earlier batches with exec and give %s the last"
                  .formatted(verb)
              : "run what comes first%s with exec, and give %s only the last part"
                  .formatted(hasBatches ? ", such as USE," : "", verb));
    }
    return pieces.get(0);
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
            .noneMatch(word -> word.isAny("TRIGGER", "FUNCTION", "PROCEDURE"))) {
      return false;
    }
    int open = 0;
    for (int i = 1; i < pending.size(); i++) {
      SqlTokens.Token token = pending.get(i);
      SqlTokens.Token before = pending.get(i - 1);
      boolean endsLine = i + 1 == pending.size() || pending.get(i + 1).is(";");
      if (token.is("BEGIN") && !before.is(".")) {
        open++;
      } else if (token.is("END") && endsLine && before.isAny(";", "ATOMIC")) {
        open--;
      }
    }
    return open > 0;
  }

  private void endPiece(int end, int nextStart) {
    if (!pending.isEmpty()) {
      for (int first = pending.get(0).start(); lineCountedTo < first; lineCountedTo++) {
        line += script.charAt(lineCountedTo) == '\n' ? 1 : 0;
      }
      String sql = script.substring(pieceStart, end).strip();
      Piece piece = new Piece(sql, List.copyOf(pending), line, parameters);
      pieces.add(piece);
      parameters += piece.parameters();
      pending.clear();
    }
    pieceStart = nextStart;
  }
}
