package dev.rowsh.syntax;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a password is: the names that hold one, and where one stands in a connection string, a URL,
 * a command line or the SQL that sets up logins, keys and links. Keys and tokens count as
 * passwords.
 */
public final class PasswordText {
  /** Where a password is, without the quotes or braces around it. */
  public record Range(int start, int end) {}

  public static final String MASK = "***";

  private static final String WORDS =
      "(?:pass[ _-]?(?:word|phrase)|passw(?:d|ort)|passcode|pwd|pswd?|secret|token|credentials?"
          + "|(?:api|access|account|auth|client|private|secret|encryption|signing|subscription)[ _-]?key"
          + "|senha|contrase[nñ]a|kennwort|mot[ _]?de[ _]?passe)";
  // These also turn up inside other words, as in bypass.
  private static final String SHORT_WORDS = "(?:db|sql|user|admin|root|s?ftp|smtp)?(?:pass|pw)";

  /** A pattern, without groups, for the key of a setting that holds a password. */
  public static final String KEY =
      "(?:(?:[\\w.-]{0,30}|Jet OLEDB:Database |Client |New |Access )" + WORDS + "\\d?|pw)";

  private static final Pattern WORD_BREAK =
      Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})|\\P{L}+");
  private static final Pattern NAME =
      Pattern.compile(
          "(?iu)"
              + WORDS
              + "s? |passw| "
              + SHORT_WORDS
              + "(?: (?:dev|test|prod|live|old|new|value))? $");
  // As in passwordFile and tokenUrl, which say something about a password.
  private static final Pattern ABOUT_ONE =
      Pattern.compile(
          "(?i) (?:file|path|folder|dir|column|col|field|table|name|url|uri|endpoint|type|kind|hint|prompt"
              + "|label|pattern|policy|length|count|date|expiry|separator|delimiter)s? $");
  private static final Pattern MENTION =
      Pattern.compile("(?iu)" + WORDS + "|passw|\\b" + SHORT_WORDS + "\\b|authoriz");

  private static final String QUOTED =
      "\\{((?:}}|[^}\\n])*+)}|\"((?:\"\"|[^\"\\n])*+)\"|'((?:''|[^'\\n])*+)'";
  private static final List<Pattern> FORMS =
      Stream.of(
              "(?:^\\s*"
                  + KEY
                  + " *=(?!=)|;\\s*"
                  + KEY
                  + " *=) *+(?:"
                  + QUOTED
                  + "|([^;\\n]*[^;\\s]))",
              "[?&](?:" + KEY + "|pass)=([^&\\n]+)",
              "\\bBearer (?=[\\w.~+/-]{0,200}\\d)([\\w.~+/=-]{8,}+)",
              "\\bOPENROWSET\\s*\\(\\s*'[^']*+'\\s*,\\s*'[^']*+'\\s*;\\s*'[^']*+'\\s*;\\s*'([^']++)'",
              "(?:\\s[-/]U |\\b(?:bcp|sqlcmd|osql)\\b)[^\\n]{0,500}?\\s(?-i:[-/]P) ?\"?([^\\s\"']++)",
              "\\s(?:-" + KEY + " |--" + KEY + "=|/" + KEY + "[:=])\"?([^\\s\"']++)",
              "://[^/:@;\\s]*:([^;?\\s]+)@",
              "jdbc:oracle:\\w+:[^/@\\s]+/(\\S+)@",
              "^\\w+=[^\\n]*?[\\s,]" + KEY + "=(?:" + QUOTED + "|([^;\\s]+))",
              "'(?:\\w+=[^\\s']*+ ++){0,20}" + KEY + "=([^\\s';]+)")
          .map(form -> Pattern.compile(form, Pattern.CASE_INSENSITIVE))
          .toList();

  // Outside such statements, a name like those of a setting is more likely a column's.
  private static final Pattern SETS_UP =
      Pattern.compile(
          "(?i)\\b(?:(?:create|alter|open)\\s+(?:(?:or|replace|persistent|temporary|master|a?symmetric|database|scoped|application)\\s+){0,4}"
              + "(?:login|user|role|key|certificate|credential|secret|server)|backup|restore)\\s|(?=@\\w*password\\s*=)");

  /** A setting's value, another literal, or the end of the statement. */
  private static final Pattern SQL_SETTING =
      Pattern.compile(
          "(?i)(?:" + WORDS + "|identified by)\\s*+=?\\s*+N?'((?:''|[^'])*+)'|'[^']*+'|(;|\\z)");

  // These may as well be a column and its value, as in WHERE Secret = 'N'.
  private static final Pattern POSSIBLE =
      Pattern.compile(
          "(?i)(?:"
              + WORDS
              + "|\\bpw)\\s{0,9}=\\s{0,9}N?'((?:''|[^'])++)'"
              + "|(?:\\bpassword|\\bsecret|identified by)\\s{1,9}N?'((?:''|[^'])++)'"
              + "|[;']"
              + KEY
              + "=([^;'\"\\s]++)");

  private PasswordText() {}

  /** Whether something of this name holds a password: dbPass and API_KEY do, passenger does not. */
  public static boolean isName(String name) {
    String words = " " + String.join(" ", WORD_BREAK.split(name)) + " ";
    return NAME.matcher(words).find() && !ABOUT_ONE.matcher(words).find();
  }

  /** Whether prose or foreign code has a word for a password anywhere in it. */
  public static boolean isMentioned(String text) {
    return MENTION.matcher(text).find();
  }

  /** The text with whatever may be a password starred out. */
  public static String mask(String text) {
    return String.join(MASK, around(text, findPossible(text)));
  }

  /** The pieces of a text before, between and after some ranges, which are in order. */
  public static List<String> around(String text, List<Range> ranges) {
    List<String> pieces = new ArrayList<>();
    int start = 0;
    for (Range range : ranges) {
      pieces.add(text.substring(start, range.start()));
      start = range.end();
    }
    pieces.add(text.substring(start));
    return pieces;
  }

  /** As {@link #find}, in order, for when hiding too much is the smaller harm. */
  public static List<Range> findPossible(String text) {
    List<Range> found = groups(POSSIBLE, text);
    for (Range range : find(text)) {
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
    return merge(found);
  }

  /** The places that surely hold a password. */
  public static List<Range> find(String text) {
    List<Range> found = new ArrayList<>();
    Matcher statement = SETS_UP.matcher(text);
    Matcher setting = SQL_SETTING.matcher(text);
    for (int from = 0; from < text.length() && statement.find(from); from = setting.end()) {
      setting.region(statement.end(), text.length());
      while (setting.find() && setting.group(2) == null) {
        if (setting.end(1) > setting.start(1)) {
          found.add(new Range(setting.start(1), setting.end(1)));
        }
      }
    }
    FORMS.forEach(form -> found.addAll(groups(form, text)));
    return found;
  }

  private static List<Range> groups(Pattern form, String text) {
    List<Range> found = new ArrayList<>();
    Matcher matcher = form.matcher(text);
    while (matcher.find()) {
      for (int group = 1; group <= matcher.groupCount(); group++) {
        if (matcher.end(group) > matcher.start(group)) {
          found.add(new Range(matcher.start(group), matcher.end(group)));
        }
      }
    }
    return found;
  }

  /** In order, with those that overlap made one. */
  public static List<Range> merge(List<Range> ranges) {
    List<Range> merged = new ArrayList<>();
    for (Range range : ranges.stream().sorted(Comparator.comparingInt(Range::start)).toList()) {
      int last = merged.size() - 1;
      if (last >= 0 && range.start() < merged.get(last).end()) {
        merged.set(
            last,
            new Range(merged.get(last).start(), Math.max(range.end(), merged.get(last).end())));
      } else {
        merged.add(range);
      }
    }
    return merged;
  }
}
