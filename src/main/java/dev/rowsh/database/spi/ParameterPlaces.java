package dev.rowsh.database.spi;

import dev.rowsh.syntax.SqlEditor;
import dev.rowsh.syntax.SqlInsert;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads from a statement's text which columns each of its parameters meets. */
public final class ParameterPlaces {
  static final String[] ARITHMETIC = {"+", "-", "*", "/", "%", ":"};

  private static final Pattern NUMBER_TYPE =
      Pattern.compile(
          "(?i)(tiny|small|big)?int(eger|\\d)?|dec(imal)?|numeric|(small)?money|float\\d?|real|double");

  /** Their result is one of their arguments, or nearly. */
  private static final String[] PASSING_FUNCTIONS = {
    "COALESCE",
    "ISNULL",
    "IFNULL",
    "NULLIF",
    "TRIM",
    "LTRIM",
    "RTRIM",
    "UPPER",
    "LOWER",
    "MIN",
    "MAX"
  };

  private static final String[] DATE_FUNCTIONS = {
    "DATEADD",
    "DATEDIFF",
    "DATEPART",
    "DATETRUNC",
    "DATE_TRUNC",
    "EOMONTH",
    "GETDATE",
    "NOW",
    "CURRENT_DATE",
    "CURRENT_TIMESTAMP"
  };

  /** How a parameter meets a column. */
  public enum Kind {
    /** In {@code =}, {@code <>}, {@code IN} or {@code LIKE}. */
    MATCHED,
    /** In {@code <}, {@code BETWEEN} and the like. */
    ORDERED,
    ASSIGNED,
    /** In {@code +} or {@code -}. */
    ADDED,
    /** In {@code *} or {@code /}. */
    MULTIPLIED,
    /** As an item of a list, such as VALUES. The column is not known. */
    LISTED
  }

  /**
   * The other operand, from its first token to its last; for a list, the item itself.
   *
   * @param isCleaned whether a function first works on the value, as in {@code NULLIF(?, 'n/a')}
   */
  public record Meeting(Kind kind, String column, int first, int last, boolean isCleaned) {
    Meeting(Kind kind, String column, int first, int last) {
      this(kind, column, first, last, false);
    }

    Meeting cleaned() {
      return new Meeting(kind, column, first, last, true);
    }
  }

  private final SqlEditor sql;

  public ParameterPlaces(SqlEditor sql) {
    this.sql = sql;
  }

  /** For each {@code ?} in order, the value that fills it, from 0. {@code ?2} takes the second. */
  public List<Integer> valueNumbers() {
    List<Integer> numbers = new ArrayList<>();
    int highest = 0;
    for (int mark : sql.indexesOf("?")) {
      int number = isNumbered(mark) ? Integer.parseInt(sql.keyword(mark + 1)) : highest + 1;
      highest = Math.max(highest, number);
      numbers.add(number - 1);
    }
    return numbers;
  }

  private boolean isNumbered(int mark) {
    return sql.is(mark, "?") && sql.keyword(mark + 1).matches("\\d{1,5}");
  }

  /**
   * What a parameter, counted from 0, meets. That includes what {@code s.c} meets, after {@code
   * (SELECT ? AS c) s} or {@code (VALUES (?)) s (c)}.
   */
  public List<Meeting> of(int parameter) {
    return mentions(parameter)
        .flatMap(at -> meet(sql.is(at - 1, ".") ? at - 2 : at, isNumbered(at) ? at + 1 : at))
        .toList();
  }

  /** The tokens of a parameter and of its alias. */
  private Stream<Integer> mentions(int parameter) {
    int mark = sql.indexesOf("?")[parameter];
    String alias = aliasOf(mark);
    return Stream.concat(
        Stream.of(mark),
        IntStream.range(0, sql.size()).filter(at -> sql.name(at).equalsIgnoreCase(alias)).boxed());
  }

  /** What a parameter is added to or multiplied by, as in {@code Stock + COALESCE(?, 0)}. */
  public List<Meeting> operandsOf(int parameter) {
    // An alias without its table may be the column of that name.
    return mentions(parameter)
        .filter(at -> sql.is(at, "?") || sql.is(at - 1, "."))
        .flatMap(at -> operands(operandStart(at), isNumbered(at) ? at + 1 : at))
        .toList();
  }

  private Stream<Meeting> operands(int first, int last) {
    int open = listAround(first);
    if (sql.is(first - 1, "|")
        || sql.is(last + 1, "|", ":", "(", ".")
        || (sql.is(last + 1, "-") && sql.is(last + 2, ">"))) {
      return Stream.of();
    } else if (isFactor(first - 1, first - 2) || isFactor(last + 1, last + 2)) {
      return Stream.of(new Meeting(Kind.MULTIPLIED, "", first, last));
    } else if (sql.is(first - 1, "+", "-")) {
      return Stream.of(operandFrom(operandStart(first - 2), Kind.ADDED));
    } else if (sql.is(first - 1, "=") && sql.is(first - 2, "+", "-", "*", "/")) {
      return Stream.of(operandFrom(operandStart(first - 3), Kind.ADDED));
    } else if (sql.is(last + 1, "+", "-")) {
      return Stream.of(operandFrom(last + 2, Kind.ADDED));
    }
    return sql.is(open - 1, PASSING_FUNCTIONS)
        ? through(open, operands(open - 1, sql.closing(open)))
        : Stream.of();
  }

  /** The star of {@code SELECT TOP ? * FROM} multiplies nothing. */
  private boolean isFactor(int operator, int other) {
    return sql.is(operator, "*", "/") && !sql.is(other, "FROM", ",");
  }

  private Stream<Meeting> through(int open, Stream<Meeting> outer) {
    return sql.is(open - 1, "COALESCE", "ISNULL", "IFNULL") ? outer : outer.map(Meeting::cleaned);
  }

  /**
   * Whether a parameter is compared with the column's own values. It is not in {@code Day LIKE ?},
   * {@code Due - Day > ?} or {@code Day = ? || '-01'}.
   */
  public boolean isPlainComparison(int parameter, Meeting meeting) {
    int mark = sql.indexesOf("?")[parameter];
    int after = meeting.last() + 1;
    int first =
        IntStream.of(sql.indexesOf("("))
            .filter(open -> sql.closing(open) == meeting.first())
            .map(open -> open - 1)
            .findFirst()
            .orElse(meeting.first());
    if (sql.is(first - 1, ":")) {
      first = sql.is(first - 3, ")") ? first : operandStart(first - 3);
    }
    return !sql.is(first - 1, "+", "-", "*", "/", "%", "|", "ZONE")
        && !sql.is(after, "+", "-", "*", "/", "%", "|", "(", "[", "AT", "LIKE")
        && !(sql.is(after, "NOT") && sql.is(after + 1, "LIKE"))
        && !sql.is(mark + 1, "|", "AT");
  }

  /** Whether a parameter is only the start of a text, as in {@code ? || '-01'}. */
  public boolean isJoined(int parameter) {
    return sql.is(sql.indexesOf("?")[parameter] + 1, "|");
  }

  /** Whether the other operand is like {@code CAST(At AS date)} or {@code date(At)}. */
  public boolean isCastToDate(Meeting meeting) {
    int at = meeting.first();
    for (int open : sql.indexesOf("(")) {
      int close = sql.closing(open);
      if (close == at || open == at + 1) {
        return sql.is(open - 1, "DATE")
            || (sql.is(open - 1, "CONVERT") && sql.is(open + 1, "DATE"))
            || (sql.is(close - 2, "AS") && sql.is(close - 1, "DATE"));
      }
    }
    return sql.is(at - 1, ":") && sql.is(at, "DATE");
  }

  /**
   * Whether a parameter is passed to a date function, or compared with one or with {@code Day + 1}.
   */
  public boolean mayMeetDate(int parameter) {
    return sql.is(listAround(sql.indexesOf("?")[parameter]) - 1, DATE_FUNCTIONS)
        || of(parameter).stream()
            .filter(meeting -> meeting.kind() == Kind.MATCHED || meeting.kind() == Kind.ORDERED)
            .anyMatch(this::mayComputeDate);
  }

  private boolean mayComputeDate(Meeting operand) {
    int at = operand.first();
    IntPredicate isStep =
        sign -> sql.is(sign, "+", "-") && sql.keyword(sign + 1).matches("\\d+|INTERVAL");
    return sql.is(at, DATE_FUNCTIONS)
        || IntStream.of(sql.indexesOf(DATE_FUNCTIONS)).anyMatch(name -> sql.closing(name + 1) == at)
        || IntStream.of(at - 2, at - 1, operand.last() + 1).anyMatch(isStep);
  }

  /** Whether the SQL looks at the text itself, as in {@code ? = 'all'} or {@code LEN(?)}. */
  public boolean isTested(int parameter) {
    int mark = sql.indexesOf("?")[parameter];
    return sql.is(mark - 2, "LEN", "LENGTH", "CHAR_LENGTH")
        || isValidated(parameter)
        || (sql.is(mark + 1, "IN") && sql.name(mark + 3).startsWith("'"))
        || meet(mark, mark).anyMatch(meeting -> meeting.column().startsWith("'"));
  }

  /** Whether the SQL asks if a value is well formed, as in {@code ISDATE(?)}. */
  public boolean isValidated(int parameter) {
    int mark = sql.indexesOf("?")[parameter];
    return sql.is(listAround(mark) - 1, "ISDATE", "ISNUMERIC", "TRY_CAST", "TRY_CONVERT")
        || sql.is(mark + 1, "GLOB", "LIKE", "~");
  }

  /** The name of the type of the T-SQL variable that a parameter is put in, or null. */
  public @Nullable String variableType(int parameter) {
    int equals = sql.indexesOf("?")[parameter] - 1;
    if (!sql.is(equals, "=") || sql.is(equals + 2, ARITHMETIC)) {
      return null;
    }
    for (int at = 0; at < equals; at++) {
      int type = at + (sql.is(at + 1, "AS") ? 2 : 1);
      if (sql.name(at).startsWith("@")
          && sql.is(at - 1, "DECLARE", ",")
          && sql.keyword(type).matches("\\w+")) {
        int end = sql.is(type + 1, "(") ? sql.closing(type + 1) : type;
        if (end + 1 == equals
            || (sql.is(equals - 1, sql.name(at)) && sql.is(equals - 2, "SET", "SELECT", ","))) {
          return sql.name(type);
        }
      }
    }
    return null;
  }

  /**
   * Whether the SQL computes with a parameter as a number, as in {@code Stock + ?} and {@code
   * CAST(? AS int)}.
   *
   * @param isNumberColumn tells a sum from T-SQL's joining of text
   */
  public boolean isComputed(int parameter, Predicate<String> isNumberColumn) {
    int mark = sql.indexesOf("?")[parameter];
    return isComputed(mark, mark, isNumberColumn);
  }

  private boolean isComputed(int first, int last, Predicate<String> isNumberColumn) {
    int open = listAround(first);
    if (sql.is(last + 1, "AS") && sql.is(first - 2, "CAST", "TRY_CAST")) {
      return isNumberType(sql.name(last + 2));
    } else if (sql.is(last + 1, ":")) {
      return isNumberType(sql.name(last + 3));
    } else if (sql.is(open - 1, "CONVERT", "TRY_CONVERT")) {
      return isNumberType(sql.name(open + 1));
    }
    IntPredicate isNumber =
        at -> isNumberColumn.test(sql.name(at)) || sql.keyword(at).matches("\\d.*");
    return sql.is(first - 1, "-", "*", "/", "%")
        || sql.is(last + 1, "-", "*", "/", "%")
        || (sql.is(first - 1, "+") && isAddend(operandStart(first - 2), isNumber))
        || (sql.is(last + 1, "+") && isAddend(last + 2, isNumber))
        || sql.is(open - 1, "ROUND", "ABS", "FLOOR", "CEIL", "CEILING")
        || (sql.is(open - 1, PASSING_FUNCTIONS)
            && isComputed(open - 1, sql.closing(open), isNumberColumn));
  }

  private boolean isAddend(int first, IntPredicate isNumber) {
    return isNumber.test(sql.lastPart(sql.is(first, PASSING_FUNCTIONS) ? first + 2 : first));
  }

  public static boolean isNumberType(String name) {
    return NUMBER_TYPE.matcher(name).matches();
  }

  /** What {@code DATEADD(day, -1, ?)} meets, if the parameter is moved by whole seconds or more. */
  public List<Meeting> ofShifted(int parameter) {
    int first = sql.indexesOf("?")[parameter];
    int last = first;
    int open = listAround(first);
    while (sql.is(open - 1, "DATEADD")
        && sql.closing(open) == last + 1
        && !sql.is(open + 1, "MILLISECOND", "MS", "MICROSECOND", "MCS", "NANOSECOND", "NS")) {
      first = open - 1;
      last = sql.closing(open);
      open = listAround(first);
    }
    return first == last ? List.of() : meet(first, last).toList();
  }

  /**
   * What the value between these tokens meets, as in {@code ? <> t.Code}, {@code Code IN (?, ?)}
   * and {@code Code = COALESCE(?, Code)}.
   */
  private Stream<Meeting> meet(int first, int last) {
    if (sql.is(first - 1, ARITHMETIC) || sql.is(last + 1, ARITHMETIC)) {
      return Stream.of();
    }
    int open = listAround(first);
    if (sql.is(open - 1, PASSING_FUNCTIONS)) {
      return through(open, meet(open - 1, sql.closing(open)));
    }
    if (sql.is(first - 1, "THEN", "ELSE")) {
      return IntStream.of(sql.indexesOf("CASE"))
          .filter(start -> start < first && sql.closing(start) > last)
          .max()
          .stream()
          .boxed()
          .flatMap(start -> meet(start, sql.closing(start)));
    }
    int before = sql.is(open - 1, "IN") ? open - 1 : first - 1;
    if (sql.is(before, "AND") && sql.is(before - 2, "BETWEEN")) {
      before -= 2;
    }
    if (sql.is(open - 1, "=", "<", ">") && sql.is(last + 1, ",", ")")) {
      Meeting item = itemOfRow(open, first);
      if (item != null) {
        return Stream.of(item);
      }
    }
    int between = last + (sql.is(last + 1, "NOT") ? 2 : 1);
    if (sql.is(between, "BETWEEN")) {
      return Stream.of(
          operandFrom(between + 1, Kind.ORDERED),
          operandFrom(sql.find(between, "AND") + 1, Kind.ORDERED));
    }
    int left = before;
    while (sql.is(left, "=", "<", ">", "!", "LIKE", "IN", "BETWEEN", "NOT", "IS")) {
      left--;
    }
    int right = last + 1;
    while (sql.is(right, "=", "<", ">", "!")) {
      right++;
    }
    if (right > last + 1) {
      return Stream.of(operandFrom(right, comparison(last + 1, right)));
    }
    if (left < before) {
      int start = operandStart(left);
      boolean isAssigned = sql.is(before, "=") && sql.is(start - 1, "SET", ",");
      Kind kind = isAssigned ? Kind.ASSIGNED : comparison(left + 1, before + 1);
      return Stream.of(operandFrom(start, kind));
    }
    return sql.is(first - 1, "(", ",", "SELECT")
        ? Stream.of(new Meeting(Kind.LISTED, "", first, last))
        : Stream.of();
  }

  /** What the item at a token meets in the second list of {@code (Id, Day) = (?, ?)}. */
  private @Nullable Meeting itemOfRow(int open, int item) {
    int close = open - 1;
    while (sql.is(close, "=", "<", ">", "!")) {
      close--;
    }
    int start = close;
    while (start >= 0 && !sql.is(start, "(")) {
      start--;
    }
    if (start < 0 || sql.closing(start) != close || sql.find(start + 1, ",") == close) {
      return null;
    }
    int name = start + 1;
    for (int at = open + 1; at < item; at = sql.find(at, ",") + 1) {
      name = sql.find(name, ",") + 1;
    }
    boolean isAssigned = sql.is(start - 1, "SET", ",");
    return operandFrom(name, isAssigned ? Kind.ASSIGNED : comparison(close + 1, open));
  }

  /** Of the operator in the tokens from {@code start} to before {@code end}. */
  private Kind comparison(int start, int end) {
    // <> has two such tokens, and is no comparison of order.
    return IntStream.range(start, end).filter(at -> sql.is(at, "<", ">", "BETWEEN")).count() == 1
        ? Kind.ORDERED
        : Kind.MATCHED;
  }

  /** {@code Code}, {@code t.Code} or {@code TRIM(Code)}, given the first token. */
  private Meeting operandFrom(int first, Kind kind) {
    if (sql.is(first - 1, ":") || sql.is(sql.lastPart(first) + 1, ":")) {
      // Day::date does not have the type of Day.
      return new Meeting(kind, "", first, first);
    }
    return sql.is(first, PASSING_FUNCTIONS) && sql.is(first + 1, "(")
        ? new Meeting(kind, operandFrom(first + 2, kind).column(), first, sql.closing(first + 1))
        : new Meeting(kind, sql.name(sql.lastPart(first)), first, sql.lastPart(first));
  }

  /** The first token of such an operand, given its last. */
  private int operandStart(int last) {
    for (int function : sql.indexesOf(PASSING_FUNCTIONS)) {
      if (sql.is(function + 1, "(") && sql.closing(function + 1) == last) {
        return function;
      }
    }
    return sql.is(last - 1, ".") ? operandStart(last - 2) : last;
  }

  /** The parenthesis of the list in which an item starts at this token, or -1. */
  public int listAround(int item) {
    int at = sql.is(item - 1, "(", ",") ? item - 1 : -1;
    for (int depth = 0; at >= 0 && !(depth == 0 && sql.is(at, "(")); at--) {
      depth += sql.is(at, ")") ? 1 : sql.is(at, "(") ? -1 : 0;
    }
    return sql.is(at + 1, "SELECT") ? -1 : at;
  }

  private @Nullable String aliasOf(int mark) {
    if (!sql.is(mark - 1, "(", ",", "SELECT")
        || sql.is(mark - 2, "CAST")
        || sql.is(mark + 1, ARITHMETIC)) {
      return null;
    }
    for (int open : sql.indexesOf("(")) {
      if (sql.is(open - 1, "USING", "FROM", "JOIN") && sql.is(open + 1, "VALUES", "SELECT")) {
        int close = sql.closing(open);
        List<String> names = SqlInsert.names(sql, close + (sql.is(close + 1, "AS") ? 3 : 2));
        Map<Integer, Integer> positions = SqlInsert.after(sql, open + 1).positions();
        int position = positions.getOrDefault(mark, names.size());
        if (position < names.size() && !positions.containsKey(listAround(mark))) {
          return names.get(position);
        }
      }
    }
    return sql.is(mark + 1, "AS") ? sql.name(mark + 2) : null;
  }
}
