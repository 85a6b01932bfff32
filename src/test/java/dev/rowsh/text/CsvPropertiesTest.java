package dev.rowsh.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.ValueText;
import dev.rowsh.files.FileOptions;
import dev.rowsh.files.FooterOption;
import dev.rowsh.files.GivenTypes;
import dev.rowsh.files.GlobOptions;
import dev.rowsh.files.HeaderOption;
import dev.rowsh.files.grid.GridFlow;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Workspace;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** Reading loses and changes nothing. The files are made and counted here, without rowsh's code. */
class CsvPropertiesTest {
  private static final List<String> NAMES = List.of("Id", "Name", "City", "Amount", "Note");
  private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "\r");
  private static final List<String> DELIMITERS = List.of(",", ";", "\t", "|");
  private static final List<String> AWKWARD =
      List.of(
          "\r",
          "\n",
          "\r\n",
          "\"",
          "\"\"",
          ",",
          ";",
          "\t",
          "|",
          " ",
          "'",
          "=",
          "\\",
          "#",
          "\0",
          "\u001a",
          "\u0085",
          "\u00a0",
          "\u2028",
          "\ufeff",
          "\uffff",
          "é",
          "a",
          "1",
          "\ud800\udc00",
          "\ud83d\ude00",
          "\udbff\udc01");

  private static final FooterOption SKIP_TOTALS =
      new FooterOption(0, false, FooterOption.Totals.SKIP, false);

  /** Without quotes, these are bcp's empty text and the marks at the ends of a file. */
  private static final Pattern MARKED = Pattern.compile("^([\ufeff\u001a]|\0\0)|[\0\u001a]\\z");

  private static final String ASKED = "asked for the header";
  private static final Pattern KEY = Pattern.compile("7\\d{4}");
  private static final Pattern SKIPPED = Pattern.compile("skipped (the line|[\\d,]+)");

  private record Read(
      List<String> names, List<List<String>> rows, List<String> failed, List<String> notes) {}

  @Test
  void aLoneCarriageReturnInQuotesLosesNoRow() throws IOException {
    byte[] file = "Id,Note\n1,a\n2,\"b\rc\"\n".getBytes(StandardCharsets.UTF_8);
    assertThat(read(file, TextOptions.DEFAULTS, HeaderOption.FIND, FooterOption.FIND).rows())
        .containsExactly(List.of("1", "a"), List.of("2", "b\rc"));
  }

  @Property(seed = "21", tries = 300, shrinking = ShrinkingMode.OFF)
  void anyValidFileReadsAsItWasWritten(@ForAll Random random) throws IOException {
    List<String> names = NAMES.subList(0, 1 + random.nextInt(NAMES.size()));
    String delimiter = random.nextInt(8) == 0 ? "|~" : pick(random, DELIMITERS);
    boolean quoteAll = random.nextInt(4) == 0;
    String lineEnd = random.nextInt(4) == 0 ? null : pick(random, LINE_ENDS);
    List<List<String>> rows = new ArrayList<>();
    int count = random.nextInt(20) == 0 ? 2040 + random.nextInt(20) : random.nextInt(8);
    for (int row = 0; row < count; row++) {
      rows.add(row(random, names.size()));
    }
    if (count > 0 && random.nextInt(3) == 0) {
      // Puts what follows across the end of a buffer, in characters or in bytes.
      int boundary = pick(random, List.of(8192, 16_384, 32_768, 65_536));
      rows.get(0).set(0, "x".repeat(boundary - random.nextInt(80)));
    }
    StringBuilder text = new StringBuilder(line(random, names, delimiter, quoteAll));
    String last = "header";
    String end = "";
    for (List<String> row : rows) {
      end = lineEnd(random, lineEnd, last.isEmpty() && end.equals("\r"));
      last = line(random, row, delimiter, quoteAll);
      text.append(end).append(last);
    }
    if (last.isEmpty() || random.nextBoolean()) {
      text.append(lineEnd(random, lineEnd, last.isEmpty() && end.equals("\r")));
    }
    Charset charset =
        random.nextBoolean()
            ? StandardCharsets.UTF_8
            : Charset.forName(pick(random, List.of("UTF-16LE", "UTF-16BE", "UTF-32BE")));
    boolean marked = !charset.equals(StandardCharsets.UTF_8) || random.nextBoolean();

    Read read =
        read(
            ((marked ? "\ufeff" : "") + text).getBytes(charset),
            delimiter,
            random.nextBoolean() ? new HeaderOption(true, 1) : HeaderOption.FIND,
            new HeaderOption(true, 1));

    assertThat(read.names()).as("%s", text).isEqualTo(names);
    assertThat(read.failed()).as("%s", text).isEmpty();
    assertThat(read.rows()).as("%s", text).isEqualTo(rows);
  }

  @Property(seed = "23", tries = 300, shrinking = ShrinkingMode.OFF)
  void anyFileReadsAsItWasWrittenUnderItsOptions(@ForAll Random random) throws IOException {
    List<String> names = NAMES.subList(0, 2 + random.nextInt(NAMES.size() - 1));
    String delimiter = pick(random, List.of(",", "\t", "::", "|~|", "spaces"));
    String lineEnd = pick(random, Arrays.asList(null, "\r\n", "\n", "|##|", "~\n"));
    boolean spaces = delimiter.equals("spaces");
    boolean escapes = random.nextBoolean();
    boolean shortLines = random.nextBoolean();
    String comment = random.nextBoolean() ? "#" : null;
    String end = lineEnd != null ? lineEnd : pick(random, LINE_ENDS);
    String between = spaces ? " \t " : delimiter;
    List<List<String>> rows = new ArrayList<>();
    StringBuilder text = new StringBuilder(String.join(between, names) + end);
    for (int count = random.nextInt(20) == 0 ? 3000 : 1 + random.nextInt(8); count > 0; count--) {
      List<String> row = row(random, names.size());
      int written = row.size();
      while (shortLines && row.get(written - 1) == null) {
        written--;
      }
      row.subList(0, written).replaceAll(value -> value == null && spaces ? "x" : value);
      rows.add(row);
      text.append(
          row.subList(0, written).stream()
              .map(value -> spelt(random, value, escapes))
              .collect(Collectors.joining(between)));
      text.append(end).append(comment != null && random.nextBoolean() ? "# a \"remark" + end : "");
    }
    LineRules rules =
        new LineRules(escapes ? "\\" : "", comment, lineEnd, shortLines, true, 0, false, null);

    Read read =
        read(
            text.toString().getBytes(StandardCharsets.UTF_8),
            new TextOptions(delimiter, '"', null, List.of(), List.of(), null, rules),
            new HeaderOption(true, 1),
            FooterOption.NONE);

    assertThat(read.names()).isEqualTo(names);
    assertThat(read.failed()).isEmpty();
    assertThat(read.rows()).as("%s in %s", rules, delimiter).isEqualTo(rows);
  }

  private static String spelt(Random random, String value, boolean escapes) {
    if (value == null || value.matches("\\w+")) {
      return value == null ? "" : value;
    }
    String inner =
        escapes
            ? value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n")
            : value.replace("\"", "\"\"");
    boolean oneLine = !value.contains("\n") && !value.contains("\r");
    String before = oneLine ? pick(random, List.of("", "", " ", "=")) : "";
    return before + '"' + inner + '"' + (random.nextInt(4) == 0 ? " " : "");
  }

  @Property(seed = "24", tries = 200, shrinking = ShrinkingMode.OFF)
  void aBadQuoteFailsItsRowAndNoOther(@ForAll Random random) throws IOException {
    List<String> bad = List.of("\"3\" nail\"", "\"open", "\"big\" one", "\"3\" nail, zinc\"");
    List<List<String>> rows = new ArrayList<>();
    List<String> failed = new ArrayList<>();
    StringBuilder text = new StringBuilder("Id,Name,City\n");
    int count = 4 + random.nextInt(random.nextInt(10) == 0 ? 9000 : 10);
    int badRow = random.nextInt(count);
    for (int id = 0; id < count; id++) {
      List<String> row = List.of("" + id, pick(random, List.of("Ann", "a,b", "5\" x")), "Hull");
      if (id == badRow) {
        failed.add(id + "," + pick(random, bad) + ",York");
      } else {
        rows.add(row);
      }
      text.append(id == badRow ? failed.get(0) : line(random, row, ",", false)).append('\n');
    }

    Read read =
        read(
            text.toString().getBytes(StandardCharsets.UTF_8),
            TextOptions.DEFAULTS,
            HeaderOption.FIND,
            FooterOption.FIND);

    assertThat(read.failed()).isEqualTo(failed);
    assertThat(read.rows()).isEqualTo(rows);
  }

  // A line feed after a carriage return and an empty line would make one line end of two.
  private static String lineEnd(Random random, String fixed, boolean afterReturn) {
    return fixed != null ? fixed : afterReturn ? "\r" : pick(random, LINE_ENDS);
  }

  private static List<String> row(Random random, int width) {
    List<String> row = new ArrayList<>();
    for (int column = 0; column < width; column++) {
      StringBuilder value = new StringBuilder();
      for (int parts = random.nextInt(5); parts > 0; parts--) {
        int point = random.nextInt(Character.MAX_CODE_POINT + 1);
        boolean any = random.nextInt(4) == 0 && Character.getType(point) != Character.SURROGATE;
        value.append(any ? Character.toString(point) : pick(random, AWKWARD));
      }
      row.add(random.nextInt(6) == 0 ? null : value.toString());
    }
    // A row of several fields that shows nothing is an empty row, which is no data.
    boolean shows = row.stream().anyMatch(value -> value != null && value.matches("(?s).*[!-~].*"));
    if (width > 1 && !shows) {
      row.set(random.nextInt(width), "x");
    }
    return row;
  }

  private static String line(Random random, List<String> values, String delimiter, boolean all) {
    return values.stream()
        .map(
            value ->
                value == null
                    ? ""
                    : all
                            || value.isEmpty()
                            || random.nextInt(10) == 0
                            || MARKED.matcher(value).find()
                            || value.chars().anyMatch(c -> (delimiter + "\"\r\n").indexOf(c) >= 0)
                        ? '"' + value.replace("\"", "\"\"") + '"'
                        : value)
        .collect(Collectors.joining(delimiter));
  }

  @Property(seed = "22", tries = 300, shrinking = ShrinkingMode.OFF)
  void everyLineIsAHeaderASkippedLineThatANoteCountsARowOrAFailedRow(@ForAll Random random)
      throws IOException {
    int width = 1 + random.nextInt(NAMES.size());
    String delimiter = pick(random, DELIMITERS);
    boolean told = random.nextBoolean();
    String header = String.join(delimiter, NAMES.subList(0, width));
    List<String> lines = new ArrayList<>();
    for (int titles = Math.max(0, random.nextInt(6) - 2); titles > 0; titles--) {
      lines.add(
          pick(
              random,
              List.of(
                  "Sales report",
                  "Run on 2024-01-31",
                  "# export",
                  "",
                  "Region:" + delimiter + "North")));
    }
    lines.add(header);
    int headerRow = lines.size();
    if (random.nextInt(8) == 0) {
      lines.add(header.replaceAll("[A-Za-z]", "--"));
    }
    List<String> keys = new ArrayList<>();
    int count = random.nextInt(20) == 0 ? 2040 + random.nextInt(20) : 1 + random.nextInt(12);
    for (int row = 0; row < count; row++) {
      switch (random.nextInt(14)) {
        case 0 -> lines.add("");
        case 1 -> lines.add(header);
        case 2 -> lines.add(delimiter.repeat(width - 1));
        default -> {}
      }
      keys.add(String.valueOf(70_000 + row));
      List<String> fields = new ArrayList<>(List.of(keys.get(row)));
      // Only lines that agree with the header show a delimiter.
      int size =
          (told || (width > 1 && row > 1)) && random.nextInt(8) == 0
              ? 1 + random.nextInt(width + 2)
              : width;
      while (fields.size() < size) {
        fields.add(
            pick(
                random,
                Arrays.asList(
                    "Ann", "12.5", "2024-01-31", "a\rb", "a\nb", "\ud83d\ude00", "", null)));
      }
      lines.add(line(random, fields, delimiter, false));
    }
    for (int footers = Math.max(0, random.nextInt(6) - 3); footers > 0; footers--) {
      lines.add(
          pick(
              random,
              List.of(
                  "",
                  "Source: the ledger",
                  "Total" + delimiter.repeat(width - 1) + "99",
                  "(12 rows affected)")));
    }
    String end = pick(random, LINE_ENDS);
    String text = (random.nextBoolean() ? "\ufeff" : "") + String.join(end, lines) + end;

    Read read =
        read(
            text.getBytes(StandardCharsets.UTF_8),
            told ? delimiter : null,
            HeaderOption.FIND,
            new HeaderOption(true, headerRow));

    // Empty lines hold nothing to lose, and are rows only in a file of one column.
    String nothing = "[" + delimiter + "]*";
    long written = lines.stream().filter(line -> !line.matches(nothing)).count();
    List<String> kept = new ArrayList<>(read.failed());
    read.rows()
        .forEach(
            row ->
                kept.add(
                    row.stream()
                        .map(value -> value == null ? "" : value)
                        .collect(Collectors.joining(delimiter))));
    kept.removeIf(line -> line.matches(nothing));
    long headers = read.names().get(0).equals("F1") ? 0 : 1;
    long above =
        read.notes().contains(ASKED)
            ? lines.subList(0, headerRow - 1).stream().filter(line -> !line.isEmpty()).count()
            : 0;
    assertThat(headers + above + skipped(read.notes()) + kept.size())
        .as("%s%s", text, read)
        .isEqualTo(written);
    assertThat(
            kept.stream()
                .flatMap(line -> KEY.matcher(line).results())
                .map(key -> key.group())
                .sorted())
        .as("%s%s", text, read)
        .containsExactlyElementsOf(keys);
  }

  private static long skipped(List<String> notes) {
    long lines = 0;
    for (String note : notes) {
      Matcher count = SKIPPED.matcher(note);
      if (count.find()) {
        lines +=
            count.group(1).equals("the line") ? 1 : Long.parseLong(count.group(1).replace(",", ""));
      }
    }
    return lines;
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Reads a file, and if rowsh asks about a quote, the header or a total, answers. */
  private static Read read(byte[] bytes, String delimiter, HeaderOption header, HeaderOption answer)
      throws IOException {
    try {
      return read(bytes, delimiter, header, FooterOption.FIND);
    } catch (RowshException question) {
      if (question.getMessage().contains("a quote joins this line")) {
        LineRules told = new LineRules(null, null, null, false, true, 0, false, null);
        TextOptions text = new TextOptions(delimiter, '"', null, List.of(), List.of(), null, told);
        return read(bytes, text, answer, FooterOption.FIND);
      }
      assertThat(question.fix()).as(question.getMessage()).containsAnyOf("{header: ", "{totals: ");
      boolean ofHeader = question.fix().contains("{header: ");
      Read read = read(bytes, delimiter, ofHeader ? answer : header, SKIP_TOTALS);
      read.notes().add(ofHeader ? ASKED : "");
      return read;
    }
  }

  private static Read read(byte[] bytes, String delimiter, HeaderOption header, FooterOption footer)
      throws IOException {
    return read(bytes, new TextOptions(delimiter, '"', null, List.of(), List.of()), header, footer);
  }

  private static Read read(byte[] bytes, TextOptions text, HeaderOption header, FooterOption footer)
      throws IOException {
    Path file = Files.write(Files.createTempFile("property", ".csv"), bytes);
    List<String> notes = new ArrayList<>();
    try (Workspace workspace = Workspace.in(file.getParent(), notes::add)) {
      Flow flow =
          new GridFlow(
              workspace,
              file.toString(),
              text,
              new FileOptions(
                  header,
                  footer,
                  List.of(),
                  GivenTypes.ALL_TEXT,
                  GlobOptions.NONE,
                  StepOptions.named("csv")));
      Read read = new Read(flow.schema().names(), new ArrayList<>(), new ArrayList<>(), notes);
      try (BatchReader reader = flow.open(Batch.ROWS)) {
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
          for (int row : IntStream.range(0, batch.size()).toArray()) {
            read.rows()
                .add(batch.columns().stream().map(column -> ValueText.of(column, row)).toList());
          }
          batch.failed().forEach(row -> read.failed().add(row.problem().value()));
        }
      }
      return read;
    } finally {
      Files.delete(file);
    }
  }
}
