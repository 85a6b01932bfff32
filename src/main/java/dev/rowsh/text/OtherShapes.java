package dev.rowsh.text;

import dev.rowsh.data.infer.TextSurvey;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks about a file that seems to have a delimiter other than the one that was found. */
final class OtherShapes {
  private static final int TITLES = 10;
  private static final Pattern MARKS =
      Pattern.compile("[~^:|#@!*¦§¬þ\\x01-\\x08\\x14\\x1c-\\x1f]+");

  /** A bar among other marks, such as {@code |~|} or {@code ~|~}, or a doubled one. */
  private static final Pattern LONG_MARK =
      Pattern.compile("\\|[~^#*@!\\t]{1,3}\\||([~^#*@!]{1,2})[|,;]\\1|\\t\\|\\t|\\|\\|");

  /** Marks that values often hold: in times, links, addresses and remarks. */
  private static final Pattern PUNCTUATION = Pattern.compile("[:#@!]|\\*+|!+|þ");

  private static final Pattern GAP = Pattern.compile("\\S {2,}\\S");

  private OtherShapes() {}

  static void refuse(FirstLines sample, TextDialect found) {
    if (found.rules().columnsGiven() == 1) {
      return;
    }
    refuseLongMarks(sample, found);
    List<Fields> records = sample.records(found);
    long split = records.stream().filter(record -> record.count > 1).count();
    boolean punctuated = !Delimiters.isNoPunctuation(found.delimiter(), sample.text());
    if (split * 2 > records.size() || (split > 1 && !punctuated)) {
      return;
    }
    String other = otherDelimiter(sample, found);
    if (other != null) {
      boolean spaces = other.equals(TextOptions.SPACES);
      throw new RowshException(
          sample.input().label()
              + ": the file may be one column, or have fields between "
              + (spaces ? "spaces" : JsLiteral.quote(other)),
          "pass {delimiter: "
              + JsLiteral.quote(other)
              + "}"
              + (spaces ? ", or widths if values hold spaces or are missing" : "")
              + "; {delimiter: ','} reads it as one column");
    }
  }

  // Every delimiter that was found is part of a longer mark, or of a second one that ends rows.
  private static void refuseLongMarks(FirstLines sample, TextDialect found) {
    String mark = found.delimiter();
    String text = String.join("\n", sample.lines());
    // The sample may end in the middle of a mark.
    String rest = sample.input().isAllInSample() ? text : text.replaceFirst("\\W{1,5}\\z", "");
    List<String> marks =
        LONG_MARK
            .matcher(rest)
            .results()
            .map(MatchResult::group)
            .filter(longer -> longer.contains(mark))
            .distinct()
            .limit(2)
            .toList();
    for (int used = 0; used < marks.size(); used++) {
      rest = rest.replace(marks.get(used), " ");
      if (!rest.contains(mark)) {
        throw new RowshException(
            sample.input().label()
                + ": the delimiter may be "
                + JsLiteral.quote(marks.get(0))
                + " or "
                + JsLiteral.quote(mark),
            "pass {delimiter: "
                + JsLiteral.quote(marks.get(0))
                + (used > 0 ? ", lineEnd: " + JsLiteral.quote(marks.get(1)) : "")
                + "}, or {delimiter: "
                + JsLiteral.quote(mark)
                + "}");
      }
    }
  }

  private static @Nullable String otherDelimiter(FirstLines sample, TextDialect found) {
    List<String> lines = sample.lines();
    // What is in quotes is one value, as in the files of one column that rowsh writes.
    if (lines.size() < 2
        || sample.records(found).stream().allMatch(line -> line.hasQuoted() && !line.isBad())) {
      return null;
    }
    Stream<String> rare =
        lines.stream()
            .limit(TITLES)
            .flatMap(line -> MARKS.matcher(line).results().map(MatchResult::group))
            .filter(mark -> mark.length() < 6 && !PUNCTUATION.matcher(mark).matches());
    return Stream.concat(Stream.of("\t", ";", "|"), rare)
        .distinct()
        .filter(mark -> mark.indexOf(found.quote()) < 0)
        .filter(mark -> splitsRows(sample.records(TextDialect.of(sample.options(), mark)), mark))
        .findFirst()
        .orElseGet(
            () -> hasColons(sample) ? ":" : isSpaced(sample, lines) ? TextOptions.SPACES : null);
  }

  // Most lines from the first that has the mark, or neighbours with the same three or more fields.
  private static boolean splitsRows(List<Fields> records, String mark) {
    List<Fields> table = records.stream().dropWhile(record -> record.count == 1).toList();
    List<Fields> split = table.stream().filter(record -> record.count > 1).toList();
    boolean neighbours =
        IntStream.range(1, table.size())
            .anyMatch(
                at -> table.get(at).count > 2 && table.get(at).count == table.get(at - 1).count);
    return split.size() > 1
        && records.size() - table.size() <= TITLES
        && split.stream()
            .anyMatch(record -> !record.text(0).isBlank() && !record.text(1).startsWith(" "))
        && (split.size() * 2 > table.size()
            || (neighbours && split.get(0).texts().stream().allMatch(TextSurvey::isWord))
            || mark.equals("\t"));
  }

  // Times, links and network addresses have colons too, but no name before the first.
  private static boolean hasColons(FirstLines sample) {
    List<Fields> records = sample.records(TextDialect.of(sample.options(), ":"));
    return records.size() > 1
        && records.get(0).count > 1
        && records.get(0).text(0).matches("[\\p{L}_]*[g-zG-Z][\\p{L}_]*")
        && records.get(0).text(1).matches("\\w.*")
        && records.stream().allMatch(record -> record.count == records.get(0).count);
  }

  // Lines that line up, or that have the same number of words with numbers in one place.
  private static boolean isSpaced(FirstLines sample, List<String> lines) {
    if (GAP.matcher(lines.get(0)).find()
        && lines.stream().filter(GAP.asPredicate()).count() * 10 >= lines.size() * 9L) {
      return true;
    }
    List<Fields> records = sample.records(TextDialect.of(sample.options(), TextOptions.SPACES));
    int fields = TextDialects.commonestCount(records);
    List<Fields> table = records.stream().dropWhile(record -> record.count != fields).toList();
    List<Fields> rows = table.stream().filter(record -> record.count == fields).toList();
    if (fields < 2 || rows.size() < 2 || rows.size() * 4 < table.size() * 3) {
      return false;
    }
    // Below one name, as in Phone above 020 7946 0000, the words are one value; so are a date's.
    boolean named = rows.get(0).texts().stream().allMatch(TextSurvey::isWord);
    boolean headless = table.size() == records.size() && !TextSurvey.isDate(lines.get(0).strip());
    return (named || headless)
        && IntStream.range(0, fields)
            .anyMatch(
                field ->
                    rows.stream().skip(1).noneMatch(row -> TextSurvey.isWord(row.text(field))));
  }
}
