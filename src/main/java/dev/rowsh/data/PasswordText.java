package dev.rowsh.data;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the passwords inside connection strings, URLs and the SQL that sets up logins, keys and
 * links.
 */
public final class PasswordText {
  /** Where a password is, without the quotes or braces around it. */
  public record Range(int start, int end) {}

  public static final String KEY =
      "(?:[\\w.]{0,30}|Jet OLEDB:Database |Client |New )(?:password|passwd|pwd|secret|access ?token)";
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
              "[?&]" + KEY + "=([^&\\n]+)",
              "://[^/:@;\\s]*:([^;?\\s]+)@",
              "jdbc:oracle:\\w+:[^/@\\s]+/(\\S+)@",
              "^\\w+=[^\\n]*?[\\s,]" + KEY + "=(?:" + QUOTED + "|([^;\\s]+))",
              "'(?:\\w+=[^\\s']*+ ++){0,20}" + KEY + "=([^\\s';]+)")
          .map(form -> Pattern.compile(form, Pattern.CASE_INSENSITIVE))
          .toList();

  // Outside such statements, a name like these is more likely a column's.
  private static final Pattern SETS_UP =
      Pattern.compile("(?i)\\b(?:create|alter|open|exec|execute|attach|backup|restore)\\s");
  private static final Pattern SQL_SETTING =
      Pattern.compile(
          "(?i)(?:password|passwd|secret|(?:bearer|session|access)_token|identified by)\\s*+=?\\s*+(?:(?<=[\\s=])N)?(?<=[\\s=N])'((?:''|[^'])++)'");

  private PasswordText() {}

  public static List<Range> find(String text) {
    List<Range> found = new ArrayList<>();
    if (SETS_UP.matcher(text).find()) {
      SQL_SETTING
          .matcher(text)
          .results()
          .forEach(match -> found.add(new Range(match.start(1), match.end(1))));
    }
    for (Pattern form : FORMS) {
      Matcher matcher = form.matcher(text);
      while (matcher.find()) {
        for (int group = 1; group <= matcher.groupCount(); group++) {
          if (matcher.end(group) > matcher.start(group)) {
            found.add(new Range(matcher.start(group), matcher.end(group)));
          }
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
