package dev.rowsh.database.tsql;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The functions and casts that SQLite names otherwise, or would answer otherwise. */
final class TsqlFunctions {
  static final Pattern NOW = Pattern.compile("GET(UTC)?DATE|SYS(UTC)?DATETIME");

  private static final Map<String, String> RENAMED =
      Map.of(
          "ISNULL",
          "IFNULL",
          "COUNT_BIG",
          "COUNT",
          "SCOPE_IDENTITY",
          "last_insert_rowid",
          "LEFT",
          "leftstr",
          "RIGHT",
          "rightstr");

  private TsqlFunctions() {}

  /** Rewrites the call whose name is at {@code start}. */
  static void rewrite(Words words, int start, Set<Integer> wholeAverages) {
    String name = words.keyword(start);
    int close = words.closing(start + 1);
    if (RENAMED.containsKey(name)) {
      words.set(start, RENAMED.get(name));
    } else if (NOW.matcher(name).matches()) {
      words.replace(
          start,
          close + 1,
          name.contains("UTC") ? "(datetime('now'))" : "(datetime('now', 'localtime'))");
    } else if (name.matches("UPPER|LOWER") && !words.keyword(0).matches("CREATE|ALTER")) {
      // What is stored in the file must work in other programs too.
      words.set(start, "unicode_" + name);
    } else if (name.equals("LEN")) {
      words.set(start, "rtrim");
      words.wrap("length(", start, close, ")");
    } else if (wholeAverages.contains(start)) {
      words.wrap("CAST(", start, close, " AS INTEGER)");
    } else if (name.equals("CAST")) {
      cast(words, start, words.next(start + 2, "AS"), close);
    }
  }

  private static void checkNumber(Words words, int cast, int as) {
    words.wrap("", cast + 1, cast + 1, "checked_number(");
    words.wrap(") ", as, as, "");
  }

  private static void cast(Words words, int start, int as, int close) {
    String type = words.keyword(as + 1);
    if (!words.is(as, "AS") || type.matches("N?TEXT")) {
      return;
    }
    if (type.matches("(BIG|SMALL|TINY)?INT(EGER)?|FLOAT|REAL")) {
      checkNumber(words, start, as);
    } else if (type.matches("DEC(IMAL)?|NUMERIC|(SMALL)?MONEY")) {
      words.set(start, "round");
      words.replace(
          as,
          close,
          ", " + (type.endsWith("MONEY") ? "4" : as + 5 < close ? words.keyword(as + 5) : "0"));
      checkNumber(words, start, as);
    } else if (type.matches("N?(VAR)?CHAR")) {
      if (!words.is(as + 3, "MAX")) {
        words.wrap(
            "substr(",
            start,
            close,
            ", 1, " + (as + 3 < close ? words.keyword(as + 3) : "30") + ")");
      }
    } else if (type.equals("BIT")) {
      words.set(start, "(lower");
      words.replace(as, close + 1, ") NOT IN ('0', '0.0', '', 'false'))");
    } else {
      throw new RowshException(
          "SQLite would make a number of CAST(... AS "
              + JsLiteral.visible(words.name(as + 1))
              + ")",
          "leave the cast out; for a date, write date(...), time(...) or datetime(...)");
    }
  }
}
