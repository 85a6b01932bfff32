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

  // Outside such statements, a name like those of a setting is more likely a column's.
  private static final Pattern SETS_UP =
      Pattern.compile(
          "(?i)\\b(?:(?:create|alter|open)\\s+(?:(?:or|replace|persistent|temporary|master|a?symmetric|database|scoped|application)\\s+){0,4}"
              + "(?:login|user|role|key|certificate|credential|secret|server)|backup|restore)\\s|(?=@\\w*password\\s*=)");

  /** A setting's value, another literal, or the end of the statement. */
  private static final Pattern SQL_SETTING =
      Pattern.compile(
          "(?i)(?:password|secret|token|identified by)\\s*+=?\\s*+N?'((?:''|[^'])*+)'|'[^']*+'|(;|\\z)");

  private PasswordText() {}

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
