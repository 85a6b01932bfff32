package dev.rowsh.dtsx;

import dev.rowsh.runtime.PasswordMask;
import dev.rowsh.syntax.PasswordNames;
import dev.rowsh.syntax.PasswordText;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps a package's passwords out of its script. */
public final class Secrets {
  private static final Pattern QUOTED = Pattern.compile("[\"'].*");

  private final PasswordMask known = new PasswordMask();

  /** The name of the secret that stands for each password in SQL. */
  private final Map<String, String> inSql = new HashMap<>();

  /** The call that reads a secret from the environment variable made of this name. */
  public static String read(String name) {
    String words = name.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|[^\\p{L}\\d]+", "_");
    return "secret(" + Js.string(words.replaceAll("^_|_$", "").toUpperCase(Locale.ROOT)) + ")";
  }

  /** Remembers a password, to hide it wherever a comment repeats it. */
  public void learn(String password) {
    known.add(password.strip(), true);
  }

  /** Remembers the passwords inside a connection string. */
  public void learnWithin(String text) {
    PasswordText.findPossible(text).forEach(range -> learn(range.of(text)));
  }

  public static boolean holdsPassword(String text) {
    return !PasswordText.findPossible(text).isEmpty();
  }

  /** A connection string, or a part of one, with its passwords left out. */
  public static String strip(String text) {
    return holdsPassword(text)
        ? String.join(
                "",
                PasswordText.split(
                    text, PasswordText.findPossible(text), plain -> plain, password -> ""))
            .replaceAll(
                "(?i)(?<=^|;)\\s*" + PasswordNames.KEY + "\\s*=\\s*(\"\"|''|\\{})?(;|$)", "")
        : text;
  }

  /** The code for SQL, which reads any password in it as a secret. */
  public String sql(String stored) {
    String sql = stored.strip();
    List<String> pieces =
        PasswordText.split(sql, PasswordText.findPossible(sql), Js::lines, this::readInSql);
    return pieces.isEmpty() ? Js.lines(sql) : String.join(" + ", pieces);
  }

  private String readInSql(String password) {
    String name = "SQL_PASSWORD" + (inSql.isEmpty() ? "" : "_" + (inSql.size() + 1));
    return read(inSql.computeIfAbsent(password, key -> name)) + ".replaceAll(\"'\", \"''\")";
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
                    PasswordNames.isMentioned(line)
                        ? QUOTED.matcher(line).replaceFirst("***")
                        : line)
            .collect(Collectors.joining("\n"));
    return known.mask(PasswordText.mask(masked));
  }
}
