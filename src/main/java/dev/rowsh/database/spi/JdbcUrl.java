package dev.rowsh.database.spi;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.syntax.PasswordNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;

/**
 * A server's JDBC URL with the login from {@code connect}'s options. It never shows what may be a
 * password.
 */
public final class JdbcUrl {
  private static final Pattern SECRET_PARAMETER =
      Pattern.compile("(?i)[?&;:,(]" + PasswordNames.KEY + "=([^&;]*)");
  private static final Pattern USER_INFO =
      Pattern.compile("(?<=//)[^/?;:@]*:([^?;]*)@|(?<=:)\\w+/([^@/]+)@");

  /** A server that is reached by such a URL. */
  public interface Server extends Connector {
    JdbcUrl url();

    @Override
    default String label() {
      return url().toString();
    }

    @Override
    default List<String> secrets() {
      return url().secrets();
    }
  }

  private final String url;
  private final ConnectOptions options;

  public JdbcUrl(String url, ConnectOptions options) {
    this.url = url;
    this.options = options;
  }

  /** The whole URL, for the driver alone. */
  public String forDriver() {
    return url;
  }

  public Properties login() {
    Properties login = new Properties();
    if (options.user() != null) {
      login.setProperty("user", options.user());
    }
    if (options.password() != null) {
      login.setProperty("password", options.password());
    }
    return login;
  }

  /** Whether a user and a password come before the host. */
  public boolean hasUserInfo() {
    return USER_INFO.matcher(url).find();
  }

  public List<String> secrets() {
    // A driver that cannot read a URL quotes it whole.
    List<String> secrets = new ArrayList<>(url.equals(toString()) ? List.of() : List.of(url));
    if (options.password() != null) {
      secrets.add(options.password());
    }
    SECRET_PARAMETER.matcher(url).results().forEach(match -> secrets.add(match.group(1)));
    USER_INFO
        .matcher(url)
        .results()
        .forEach(match -> secrets.add(match.group(match.group(1) != null ? 1 : 2)));
    return secrets;
  }

  /** The address alone. */
  @Override
  public String toString() {
    String bare = SECRET_PARAMETER.matcher(USER_INFO.matcher(url).replaceAll("")).replaceAll(";");
    int lastAt = bare.lastIndexOf('@');
    int host = bare.indexOf("//") + 2;
    // What is left before an @ may be a password that has ? or ; in it.
    boolean oddLogin = host > 1 && lastAt > host && !bare.substring(host, lastAt).contains("/");
    return JsLiteral.visible(
        (oddLogin ? bare.substring(0, host) + bare.substring(lastAt + 1) : bare)
            .split("[?;]", 2)[0]);
  }
}
