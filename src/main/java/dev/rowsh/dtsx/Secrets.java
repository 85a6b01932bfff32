package dev.rowsh.dtsx;

import dev.rowsh.syntax.PasswordText;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps a package's passwords out of its script. */
public final class Secrets {
  private static final Pattern QUOTED = Pattern.compile("[\"'].*");

  private static final int SHORTEST_KNOWN = 4;

  private final Set<String> known = new LinkedHashSet<>();

  /** The name of the secret that stands for each password in SQL. */
  private final Map<String, String> inSql = new HashMap<>();

  /** Whether a variable or property of this name is likely to hold a password. */
  public static boolean isSecretName(String name) {
    return PasswordText.isName(name);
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
    PasswordText.findPossible(text)
        .forEach(range -> learn(text.substring(range.start(), range.end())));
  }

  public static boolean holdsPassword(String text) {
    return !PasswordText.findPossible(text).isEmpty();
  }

  /** A connection string, or a part of one, with its passwords left out. */
  public static String strip(String text) {
    return holdsPassword(text)
        ? String.join("", PasswordText.around(text, PasswordText.findPossible(text)))
            .replaceAll("(?i)(?<=^|;)\\s*" + PasswordText.KEY + "\\s*=\\s*(\"\"|''|\\{})?(;|$)", "")
        : text;
  }

  /** The code for SQL, which reads any password in it as a secret. */
  public String sql(String stored) {
    String sql = stored.strip();
    StringBuilder code = new StringBuilder();
    int start = 0;
    for (PasswordText.Range range : PasswordText.findPossible(sql)) {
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
                    PasswordText.isMentioned(line)
                        ? QUOTED.matcher(line).replaceFirst("***")
                        : line)
            .collect(Collectors.joining("\n"));
    masked = PasswordText.mask(masked);
    for (String password : known) {
      masked = masked.replace(password, "***");
    }
    return masked;
  }
}
