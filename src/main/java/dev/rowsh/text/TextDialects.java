package dev.rowsh.text;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out from a file's first lines what its options leave open, or asks. */
final class TextDialects {
  private static final Pattern BACKSLASHED = Pattern.compile("(?s)\\\\(.)");
  private static final Pattern CROSSING = Pattern.compile("-[+|]-|=[+|]=");

  private TextDialects() {}

  static TextDialect of(FirstLines sample) {
    TextOptions options = sample.options();
    TextDialect dialect = framed(sample);
    if (dialect == null) {
      dialect = escaped(sample, TextDialect.of(options, Delimiters.of(sample)));
      dialect = dialect.withFields(commonestCount(sample.records(dialect)));
      if (options.delimiter() == null && sample.declaredDelimiter() == null) {
        OtherShapes.refuse(sample, dialect);
      }
      refuseSingleQuotes(sample, dialect);
    }
    return dialect;
  }

  /** How many fields most records have; the greater number if two are as common. */
  static int commonestCount(List<Fields> records) {
    return records.stream()
        .collect(Collectors.groupingBy(record -> record.count, Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .map(Map.Entry::getKey)
        .orElse(1);
  }

  private static @Nullable TextDialect framed(FirstLines sample) {
    TextOptions options = sample.options();
    if (options.fitting() != null) {
      return null;
    }
    if ((options.delimiter() == null || options.delimiter().equals("|")) && isBordered(sample)) {
      TextDialect list = TextDialect.of(options, "|").withFrame(TextDialect.Frame.BORDERS);
      list = options.rules().quoteGiven() ? list : list.withQuote(TextDialect.NONE);
      return list.withFields(
          commonestCount(sample.records(list).stream().filter(line -> line.count > 1).toList()));
    }
    return options.delimiter() == null && options.rules().columnsGiven() != 1
        ? wrapped(sample)
        : null;
  }

  // Every line with a bar starts and ends with one, or the rule shows where the bars cross it.
  private static boolean isBordered(FirstLines sample) {
    Map<Boolean, List<String>> byRule =
        sample.lines().stream()
            .map(String::strip)
            .collect(Collectors.partitioningBy(Records.RULE.asMatchPredicate()));
    List<String> rules = byRule.getOrDefault(true, List.of());
    List<String> others = byRule.getOrDefault(false, List.of());
    List<String> barred = others.stream().filter(line -> line.contains("|")).toList();
    long enclosed =
        barred.stream().filter(line -> line.startsWith("|") && line.endsWith("|")).count();
    return !rules.isEmpty()
        && barred.size() * 3 > others.size()
        && (enclosed * 2 > barred.size()
            || (barred.get(0).contains(" | ") && rules.stream().anyMatch(CROSSING.asPredicate())));
  }

  // Each line is one quoted value, and the values are lines with the same number of fields.
  private static @Nullable TextDialect wrapped(FirstLines sample) {
    List<Fields> lines = sample.records(TextDialect.of(sample.options(), ","));
    // The sample may end in the middle of its last line.
    List<Fields> whole = lines.size() > 20 ? lines.subList(0, lines.size() - 1) : lines;
    if (whole.size() < 2
        || whole.stream().anyMatch(line -> line.isBad() || line.count > 1 || !line.isQuoted(0))) {
      return null;
    }
    TextWindow window = TextWindow.ofSample(sample.input(), LineRules.DEFAULTS);
    List<String> values = whole.stream().map(line -> line.text(0)).toList();
    return Delimiters.CANDIDATES.stream()
        .filter(mark -> Delimiters.isNoPunctuation(mark, values.get(0)))
        .map(mark -> TextDialect.of(sample.options(), mark).withFrame(TextDialect.Frame.QUOTES))
        .map(
            dialect -> {
              List<Fields> inner =
                  values.stream()
                      .map(
                          line ->
                              new FieldScanner(window.over(line), dialect).scan(0, new Fields()))
                      .toList();
              int count = inner.get(0).count;
              long same = inner.stream().filter(line -> line.count == count).count();
              return dialect.withFields(same > 1 && same * 2 > inner.size() ? count : 0);
            })
        .filter(dialect -> dialect.fields() > 1)
        .max(Comparator.comparingInt(TextDialect::fields))
        .orElse(null);
  }

  private static TextDialect escaped(FirstLines sample, TextDialect plain) {
    if (plain.rules().escape() != null
        || !plain.knowsSpellings()
        || !sample.text().contains("\\")
        || plain.quote() == '\\'
        || plain.delimiter().contains("\\")) {
      return plain;
    }
    String escaped =
        BACKSLASHED
            .matcher(sample.text())
            .results()
            .map(pair -> pair.group(1))
            .distinct()
            .collect(Collectors.joining());
    String harmless = "\\'N" + plain.quote() + plain.separator();
    List<Fields> records = sample.records(plain, Integer.MAX_VALUE);
    TextDialect escaping = plain.withEscape('\\');
    if (escaped.indexOf(plain.quote()) >= 0 && consistsOf(escaped, harmless)) {
      // The sample may end inside a quoted value, which is a fault either way.
      List<Fields> other = sample.records(escaping, Integer.MAX_VALUE);
      long faults = other.stream().filter(Fields::isBad).count();
      if (faults < records.stream().filter(Fields::isBad).count()
          && other.stream().allMatch(record -> !record.isBad() || record.unclosed)) {
        return escaping;
      }
    }
    if (!escaped.equals("N")
        && consistsOf(escaped, harmless + "nrtbfv0Z\r\n")
        && records.stream().anyMatch(record -> record.texts().contains("\\N"))) {
      throw new RowshException(
          sample.input().label()
              + ": its backslashes may be escapes, as in a dump from MySQL or PostgreSQL",
          "pass {escape: '\\\\', nulls: ['\\\\N']} if they are, or {escape: false} if they are text");
    }
    return plain;
  }

  private static boolean consistsOf(String text, String characters) {
    return text.chars().allMatch(unit -> characters.indexOf(unit) >= 0);
  }

  private static void refuseSingleQuotes(FirstLines sample, TextDialect dialect) {
    if (dialect.rules().quoteGiven()
        || dialect.rules().columnsGiven() > 0
        || dialect.quote() != '"'
        || !dialect.knowsSpellings()
        || !sample.text().contains("'")
        || sample.records(dialect).stream().anyMatch(Fields::hasQuoted)) {
      return;
    }
    List<Fields> records = sample.records(dialect.withQuote('\''));
    long quoted = records.stream().filter(record -> record.hasQuoted() && !record.isBad()).count();
    // Where only some values are quoted, those that hold the delimiter show it.
    int fields = commonestCount(records);
    boolean mends =
        quoted > 0
            && records.stream().allMatch(record -> record.count == fields)
            && sample.records(dialect).stream().anyMatch(record -> record.count != fields);
    if (mends || (quoted > 1 && quoted * 2 > records.size())) {
      throw new RowshException(
          sample.input().label() + ": its values may be in single quotes",
          "pass {quote: \"'\"} if they are, or {quote: '\"'} to keep the marks as text");
    }
  }

  /** Refuses a line end that the file lacks, under which all its lines would be one row. */
  static void requireLineEnd(TextInput input, LineRules rules) {
    String end = rules.lineEnd();
    String text = input.sample();
    if (end != null
        && text.strip().lines().skip(1).findAny().isPresent()
        && !(end.equals("\n") || end.equals("\r") ? text.replace("\r\n", "") : text).contains(end)
        && (!rules.hasTerminator() || input.isAllInSample())) {
      throw new RowshException(
          input.label() + ": its lines do not end in " + JsLiteral.quote(end),
          "leave out lineEnd, and any line break ends a row");
    }
  }
}
