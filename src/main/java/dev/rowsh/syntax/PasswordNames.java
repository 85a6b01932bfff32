package dev.rowsh.syntax;

import java.util.regex.Pattern;

/** The names that say that something is a password. Keys and tokens count as passwords. */
public final class PasswordNames {
  private static final String PASSWORD =
      "pass[ _-]?(?:word|phrase)|passw(?:d|ort)|passcode|pwd|pswd?"
          + "|senha|contrase[nñ]a|kennwort|mot[ _]?de[ _]?passe";

  static final String WORDS =
      "(?:"
          + PASSWORD
          + "|secret|token|credentials?"
          + "|(?:api|access|account|auth|client|private|secret|encryption|signing|subscription)[ _-]?key)";

  // These also turn up inside other words, as in bypass.
  private static final String SHORT_WORDS = "(?:db|sql|user|admin|root|s?ftp|smtp)?(?:pass|pw)";

  /** A pattern, without groups, for the key of a setting that holds a password. */
  public static final String KEY =
      "(?:(?:[\\w.-]{0,30}|Jet OLEDB:Database |Client |New |Access )" + WORDS + "\\d?|pw)";

  private static final Pattern WORD_BREAK =
      Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})|\\P{L}+");
  private static final Pattern MENTION = of(WORDS + "|passw|\\b" + SHORT_WORDS + "\\b|authoriz");

  // The patterns from here to IDENTITY see a name as its words between spaces: " db Pass ".
  private static final Pattern NAME =
      of(WORDS + "s? |passw| " + SHORT_WORDS + "(?: (?:dev|test|prod|live|old|new|value))? $");
  private static final Pattern ENDS_IN_PASSWORD = of("(?:" + PASSWORD + ")s? $");
  private static final Pattern ENDS_IN_SECRET = of(WORDS + "s? $");
  // As in passwordFile and tokenUrl, which say something about a password.
  private static final Pattern ABOUT_ONE =
      of(
          " (?:file|path|folder|dir|column|col|field|table|name|url|uri|endpoint|type|kind|hint|prompt"
              + "|label|pattern|policy|length|count|date|expiry|separator|delimiter)s? $");
  // As in firstPass, boardingPass and nextToken.
  private static final Pattern OTHER_SENSE =
      of(
          " (?:first|second|third|fourth|last|final|initial|next|prev|previous|this|each|single|multi"
              + "|boarding|bus|rail|ski|day|season|guest|visitor|mountain|high|low|did|must|all|is|max) pass $"
              + "| (?:first|last|next|prev|previous|page|paging|continuation|cursor|cancel|cancellation"
              + "|start|end|stop|date|null|split|search) token $");
  private static final Pattern IDENTITY =
      of(" (?:user|username|login|id|uid|email|host|server|port|database|domain|tenant|region) $");

  private static final Pattern ORDINARY_VALUE =
      of(
          "pass(?:ed|ing)?|ok|yes|y|p|true|success|green|n/?a|none|null|unknown|-|[✓✔✅]"
              + "|.+\\.(?:csv|tsv|txt|xls[xmb]?|jsonl?|xml|parquet|db|sqlite|duckdb|sql|js|pem|gz)");
  private static final Pattern GENERATED_VALUE = Pattern.compile("(?=.*\\p{L})(?=.*\\d)\\S{6,}");

  private PasswordNames() {}

  private static Pattern of(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
  }

  private static boolean has(String name, Pattern pattern) {
    return pattern.matcher(" " + String.join(" ", WORD_BREAK.split(name)).strip() + " ").find();
  }

  /** Whether something of this name holds a password: dbPass and API_KEY do, passenger does not. */
  public static boolean isName(String name) {
    return !name.isEmpty() && has(name, NAME) && !has(name, ABOUT_ONE) && !has(name, OTHER_SENSE);
  }

  /**
   * Whether this value under this name is a password. Where the name has other senses the value
   * decides: {@code pass = 'Passed'} and {@code credentials = 'keys.json'} are none.
   */
  public static boolean holds(String name, String value) {
    return isName(name)
        && (has(name, ENDS_IN_PASSWORD) || !ORDINARY_VALUE.matcher(value).matches());
  }

  /**
   * Whether an item of an array or an object is a password because of the name of the whole. All of
   * {@code passwords} are, but {@code credentials} also holds a user and {@code tokens} may hold
   * words, so there it must look like one.
   *
   * @param key empty for an array's item
   */
  public static boolean holdsItem(String name, String key, String value) {
    if (!holds(name, value) || !has(name, ENDS_IN_SECRET) || has(key, ABOUT_ONE)) {
      return false;
    }
    return has(name, ENDS_IN_PASSWORD)
        ? !key.matches("(?i)user(name)?")
        : !has(key, IDENTITY) && GENERATED_VALUE.matcher(value).matches();
  }

  /** Whether an array of this name with two items is a user and a password. */
  public static boolean isLogin(String name) {
    return name.matches("(?i).*(?:credentials?|creds)");
  }

  /** Whether prose or foreign code has a word for a password anywhere in it. */
  public static boolean isMentioned(String text) {
    return MENTION.matcher(text).find();
  }
}
