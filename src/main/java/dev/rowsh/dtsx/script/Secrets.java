package dev.rowsh.dtsx.script;

import dev.rowsh.data.PasswordText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps a package's passwords out of its script. */
public final class Secrets {
  private static final String WORDS =
      "passw|passphrase|pwd|secret|token|credential|(api|access|account|private|encryption)[ _]?key|senha|contrase|kennwort|motdepasse";
  private static final Pattern NAME =
      Pattern.compile("(?i:" + WORDS + ")|(?i:(^|[_ ])(pass|pw)$)|Pass$");
  private static final Pattern SENSITIVE_LINE =
      Pattern.compile("(?i)" + WORDS + "|\\b(pass|pw)\\b|authoriz");
  private static final Pattern QUOTED = Pattern.compile("[\"'].*");

  /** Passwords as SQL and command lines give them, beyond those in connection strings. */
  private static final List<Pattern> FORMS =
      Stream.of(
              "(?:passw(?:or)?d|pwd|secret)\\s{0,9}=\\s{0,9}N?'((?:''|[^'])++)'",
              "[;'](?:password|pwd|accountkey)=([^;'\"\\s]++)",
              "\\bOPENROWSET\\s*\\(\\s*'[^']*+'\\s*,\\s*'[^']*+'\\s*;\\s*'[^']*+'\\s*;\\s*'([^']++)'",
              "(?:\\s[-/]U |\\b(?:bcp|sqlcmd|osql)\\b)[^\\n]{0,500}?\\s(?-i:[-/]P) ?\"?([^\\s\"']++)",
              "\\s(?:-pw |-password |--password=|/password[:=])\"?([^\\s\"']++)")
          .map(form -> Pattern.compile(form, Pattern.CASE_INSENSITIVE))
          .toList();

  private static final int SHORTEST_KNOWN = 4;

  private final Set<String> known = new LinkedHashSet<>();

  /** The name of the secret that stands for each password in SQL. */
  private final Map<String, String> inSql = new HashMap<>();

  /** Whether a variable or property of this name is likely to hold a password. */
  public static boolean isSecretName(String name) {
    return NAME.matcher(name).find();
  }

  /** The call that reads a secret from the environment variable made of this name. */
  public static String read(String name) {
    return "secret("
        + Js.string(
            name.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|[^\\p{L}\\d]+", "_")
                .replaceAll("^_|_$", "")
                .toUpperCase(Locale.ROOT))
        + ")";
  }

  /** Remembers a password, to hide it wherever a comment repeats it. */
  public void learn(String password) {
    if (password.strip().length() >= SHORTEST_KNOWN) {
      known.add(password.strip());
    }
  }

  /** Remembers the passwords inside a connection string. */
  public void learnWithin(String text) {
    find(text).forEach(range -> learn(text.substring(range.start(), range.end())));
  }

  public static boolean holdsPassword(String text) {
    return !find(text).isEmpty();
  }

  /** A connection string, or a part of one, with its passwords left out. */
  public static String strip(String text) {
    return holdsPassword(text)
        ? String.join("", around(text))
            .replaceAll("(?i)(?<=^|;)\\s*(password|pwd)\\s*=\\s*(\"\"|''|\\{})?(;|$)", "")
        : text;
  }

  /** The code for SQL, which reads any password in it as a secret. */
  public String sql(String stored) {
    String sql = stored.strip();
    StringBuilder code = new StringBuilder();
    int start = 0;
    for (PasswordText.Range range : find(sql)) {
      String name =
          inSql.computeIfAbsent(
              sql.substring(range.start(), range.end()),
              key -> "SQL_PASSWORD" + (inSql.isEmpty() ? "" : "_" + (inSql.size() + 1)));
      code.append(Js.lines(sql.substring(start, range.start())))
          .append(" + ")
          .append(read(name))
          .append(".replaceAll(\"'\", \"''\") + ");
      start = range.end();
    }
    return code + Js.lines(sql.substring(start));
  }

  /**
   * Text for a comment or a message. Near a word such as "password", nothing from the first quote
   * on is kept.
   */
  public String mask(String text) {
    String masked =
        text.lines()
            .map(
                line ->
                    SENSITIVE_LINE.matcher(line).find()
                        ? QUOTED.matcher(line).replaceFirst("***")
                        : line)
            .collect(Collectors.joining("\n"));
    masked = String.join("***", around(masked));
    for (String password : known) {
      masked = masked.replace(password, "***");
    }
    return masked;
  }

  private static List<String> around(String text) {
    List<String> pieces = new ArrayList<>();
    int start = 0;
    for (PasswordText.Range range : find(text)) {
      pieces.add(text.substring(start, range.start()));
      start = range.end();
    }
    pieces.add(text.substring(start));
    return pieces;
  }

  private static List<PasswordText.Range> find(String text) {
    List<PasswordText.Range> found = new ArrayList<>();
    FORMS.forEach(
        form ->
            form.matcher(text)
                .results()
                .forEach(match -> found.add(new PasswordText.Range(match.start(1), match.end(1)))));
    for (PasswordText.Range range : PasswordText.find(text)) {
      // Inside a string of SQL, a connection string ends at the closing quote.
      if (found.stream()
          .noneMatch(
              own ->
                  own.start() == range.start()
                      && text.startsWith("'", own.end())
                      && text.substring(0, own.start()).contains("'"))) {
        found.add(range);
      }
    }
    return PasswordText.merge(found);
  }
}
