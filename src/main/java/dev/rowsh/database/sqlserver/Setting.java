package dev.rowsh.database.sqlserver;

import dev.rowsh.message.RowshException;
import dev.rowsh.syntax.PasswordNames;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One {@code key=value} of a connection string. Errors about a setting never quote its value, nor a
 * key that may be the tail of a password with a semicolon in it.
 *
 * @param afterSecret whether an unquoted password or token comes earlier in the string
 */
record Setting(String key, String value, boolean afterSecret) {

  private static final Pattern STRAY_PASSWORD = Pattern.compile("(?i)(password|pwd)\\s*=");

  /** The ways of quoting a value. A closing mark inside the value is doubled. */
  enum Quoting {
    /** ADO.NET and OLE DB. */
    QUOTES("\"'", "\"'", "double quotes, as in Password=\"a;b\""),
    /** JDBC and ODBC. */
    BRACES("{", "}", "braces, as in password={a;b}");

    private final String openers;
    private final String closers;
    private final String example;

    Quoting(String openers, String closers, String example) {
      this.openers = openers;
      this.closers = closers;
      this.example = example;
    }

    String advice() {
      return "put a value that holds a semicolon in " + example;
    }
  }

  static List<Setting> parse(String text, Quoting quoting) {
    List<Setting> settings = new ArrayList<>();
    boolean afterSecret = false;
    int at = skipSpaces(text, 0);
    while (at < text.length()) {
      int end = partEnd(text, at);
      if (end > at) {
        int equals = text.indexOf('=', at);
        if (equals <= at || equals > end) {
          throw malformed(settings, "is not key=value", quoting.advice());
        }
        String key = text.substring(at, equals).strip();
        int start = skipSpaces(text, equals + 1);
        int quote = start < end ? quoting.openers.indexOf(text.charAt(start)) : -1;
        String value = text.substring(start, end).strip();
        if (quote >= 0) {
          String closer = quoting.closers.substring(quote, quote + 1);
          int close = closingMark(text, start + 1, closer);
          end = partEnd(text, close + 1);
          if (close < 0 || skipSpaces(text, close + 1) < end) {
            throw malformed(settings, "does not end with its closing " + closer, quoting.advice());
          }
          value = text.substring(start + 1, close).replace(closer + closer, closer);
        }
        if (quote < 0 && !PasswordNames.isMentioned(key) && STRAY_PASSWORD.matcher(value).find()) {
          throw malformed(settings, "runs into the password", "put a semicolon between settings");
        }
        settings.add(new Setting(key, value, afterSecret));
        afterSecret |= quote < 0 && PasswordNames.isMentioned(key);
      }
      at = skipSpaces(text, end + 1);
    }
    return settings;
  }

  private static int closingMark(String text, int from, String closer) {
    int at = text.indexOf(closer, from);
    while (at >= 0 && text.startsWith(closer, at + 1)) {
      at = text.indexOf(closer, at + 2);
    }
    return at;
  }

  private static int partEnd(String text, int from) {
    int semicolon = text.indexOf(';', from);
    return semicolon < 0 ? text.length() : semicolon;
  }

  private static int skipSpaces(String text, int from) {
    int at = from;
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    return at;
  }

  private static RowshException malformed(List<Setting> before, String fault, String fix) {
    return new RowshException(
        "setting " + (before.size() + 1) + " of the connection string " + fault, fix);
  }

  @Override
  public String toString() {
    return key;
  }
}
