package dev.rowsh.syntax;

import static dev.rowsh.syntax.PasswordNames.KEY;
import static dev.rowsh.syntax.PasswordNames.WORDS;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a password stands in a connection string, a URL, a command line or the SQL that sets
 * up logins, keys and links.
 */
public final class PasswordText {
  /** Where a password is, without the quotes or braces around it. */
  public record Range(int start, int end) {
    public String of(String text) {
      return text.substring(start, end);
    }
  }

  public static final String MASK = "***";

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

  private static final Pattern IN_PROSE =
      Pattern.compile("(?i)\\b" + KEY + "[\"']?\\s*[:=]\\s*([^\\s;*]+)");
  private static final Pattern SETTING = Pattern.compile("(?i)" + KEY + "=([^;\\s]+)");
  private static final Pattern AWAITS_PASSWORD =
      Pattern.compile("(?is)(.*[;?&]\\s*|)" + KEY + " *=[{\"']?");
  private static final Pattern CLOSING_QUOTE = Pattern.compile("(?<!\\\\)'(?=[,:.)]?(?: |$))");

  private PasswordText() {}

  /** The text with whatever may be a password starred out. */
  public static String mask(String text) {
    return starOut(text, findPossible(text));
  }

  public static String starOut(String text, List<Range> passwords) {
    return String.join("", split(text, passwords, plain -> plain, password -> MASK));
  }

  /** The passwords and the stretches between them, in order, each as its function writes it. */
  public static List<String> split(
      String text,
      List<Range> passwords,
      UnaryOperator<String> plain,
      UnaryOperator<String> password) {
    List<String> pieces = new ArrayList<>();
    int copied = 0;
    for (Range range : merge(passwords)) {
      if (range.start() > copied) {
        pieces.add(plain.apply(text.substring(copied, range.start())));
      }
      pieces.add(password.apply(range.of(text)));
      copied = range.end();
    }
    if (copied < text.length()) {
      pieces.add(plain.apply(text.substring(copied)));
    }
    return pieces;
  }

  /** Whether a text ends where a password would begin, as {@code Server=s;Password=} does. */
  public static boolean awaitsPassword(String text) {
    return AWAITS_PASSWORD.matcher(text).matches();
  }

  /** The value of a setting such as {@code Password=abc} that starts here; null if none does. */
  public static @Nullable Range settingAt(String text, int start) {
    Matcher setting = SETTING.matcher(text).region(start, text.length());
    return setting.lookingAt() ? new Range(setting.start(1), setting.end(1)) : null;
  }

  /** The passwords in a comment such as {@code password: abc}. */
  public static List<Range> findInProse(String text) {
    return groups(IN_PROSE, text);
  }

  /** As {@link #find}. In {@code 'Server=s;Pwd=abc' is too long}, it ends at the closing quote. */
  public static List<Range> findInMessage(String text) {
    List<Range> found = find(text);
    found.replaceAll(
        range -> {
          Matcher quote = CLOSING_QUOTE.matcher(text).region(range.start(), range.end());
          boolean quoted =
              text.lastIndexOf('\'', range.start()) > text.lastIndexOf('\n', range.start());
          return quoted && quote.find() ? new Range(range.start(), quote.start()) : range;
        });
    return found;
  }

  /** As {@link #find}, in order, for when hiding too much is the smaller harm. */
  public static List<Range> findPossible(String text) {
    List<Range> found = groups(POSSIBLE, text);
    for (Range range : find(text)) {
      // Inside a string of SQL, a connection string ends at the closing quote.
      Predicate<Range> endsAtQuote =
          own -> own.start() == range.start() && text.startsWith("'", own.end());
      if (text.lastIndexOf('\'', range.start() - 1) < 0 || found.stream().noneMatch(endsAtQuote)) {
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
        Range before = merged.get(last);
        merged.set(last, new Range(before.start(), Math.max(range.end(), before.end())));
      } else {
        merged.add(range);
      }
    }
    return merged;
  }
}
