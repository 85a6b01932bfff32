package dev.rowsh.database.session;

import dev.rowsh.message.JsLiteral;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Words a driver's errors for the user, without passwords or control characters. */
final class Failures {
  /** What drivers put before the database's own words. */
  private static final Pattern PREAMBLE =
      Pattern.compile(
          "^(?:ERROR: |[^\\n]*closed pending query result\\nError: |java\\.sql\\.SQLException: |\\[SQLITE_\\w+\\] [^(]*\\((?=.*\\)$))",
          Pattern.DOTALL);

  /** PostgreSQL counts lines within a chunk, which would be taken for those of the user's file. */
  private static final String COPY_PLACE = "Where: COPY ";

  private Failures() {}

  static String text(SQLException failure, List<String> secrets) {
    SQLException next = failure.getNextException();
    SQLException own =
        failure instanceof java.sql.BatchUpdateException && next != null ? next : failure;
    String text = Objects.requireNonNullElse(own.getMessage(), "the driver gave no reason").strip();
    Matcher preamble = PREAMBLE.matcher(text);
    if (preamble.find()) {
      text =
          text.substring(preamble.end(), text.length() - (preamble.group().endsWith("(") ? 1 : 0));
    }
    for (String secret : secrets) {
      if (!secret.isEmpty()) {
        text =
            text.replaceAll(
                secret.length() > 3
                    ? Pattern.quote(secret)
                    : "(?<!\\w)" + Pattern.quote(secret) + "(?!\\w)",
                "***");
      }
    }
    return text.lines()
        .filter(line -> !line.isBlank() && !line.strip().startsWith(COPY_PLACE))
        .map(line -> JsLiteral.visible(line.strip()))
        .collect(Collectors.joining("\n"));
  }
}
