package dev.rowsh.data.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.shell.Transcript;
import dev.rowsh.shell.render.TablePrinter;
import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Lists of formats and serial dates, and the fixes that offer them. */
class FormatListsTest {
  private static final Pattern OFFER = Pattern.compile("\\{type: .*?}");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1, 59, 61, 45322, 2958465 | date | 'excel' | 1900-01-01/1900-02-28/1900-03-01/2024-01-31/9999-12-31
          '45322.5208333333', '45322.99999999999', '45322.0000000116' | datetime | 'excel' | 2024-01-31 12:30:00/2024-02-01 00:00:00/2024-01-31 00:00:00.001
          '45322,5', '45322.25' | datetime | 'excel', locale: 'de-DE' | 2024-01-31 12:00:00/2024-01-31 06:00:00
          0.75 | DT_DBTIME | 'excel' | 18:00:00
          -1.5, 1706704200.123 | datetime | 'epoch' | 1969-12-31 23:59:58.5/2024-01-31 12:30:00.123
          20240131, 45323 | date | ['yyyyMMdd', 'excel'] | 2024-01-31/2024-02-01
          5022021, 45323 | date | ['ddMMyyyy', 'excel'] | 2021-02-05/2024-02-01
          '13/01/2024', '01/14/2024', '02/02/2024' | date | ['dd/MM/yyyy', 'MM/dd/yyyy'] | 2024-01-13/2024-01-14/2024-02-02
          '5%', '0.25' | decimal(5,2) | ['0%', '0.0'] | 0.05/0.25
          new Date('2024-01-31T12:00Z'), new Date('1900-02-28') | text | ['excel', 'yyyy'] | 45322.5/59
          new Date('2024-01-31T12:30Z') | bigint | 'epochMillis' | 1706704200000
          """)
  void converts(String values, String type, String format, String expected) {
    assertThat(column(flow(values) + convert(type, format))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          60 | date | 'excel' | no such date
          -1 | date | 'excel' | no such date
          2958466 | date | 'excel' | no such date
          '1e2000' | date | 'epoch' | no such date
          -62135596801 | datetime | 'epoch' | no such date
          0 | date | 'excel' | a time with no date
          45322.5 | date | 'excel' | its time of day
          '03/04/2024' | date | ['dd/MM/yyyy', 'MM/dd/yyyy'] | 'dd/MM/yyyy' and 'MM/dd/yyyy' read it differently
          45322 | datetime | ['excel', 'epoch'] | read it differently
          '5 DR' | int | ['0 DR', '0;0 DR'] | read it differently
          new Date('1899-12-31') | float | 'excel' | start in 1900
          '5' | date | [] | a list of them
          """)
  void refuses(String values, String type, String format, String expected) {
    assertThat(new Cli(folder).fail(flow(values) + convert(type, format))).contains(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          '12.5%', '-3%', '100 %' | decimal(5,1) | 0.125/-0.030/1.000 | 12.5/-3.0/100.0
          '12,5 %', '3%' | decimal(9,3) | 0.125/0.030 | 12.500/3.000
          '45.50 DR', '1,200.00CR', '3.25' | decimal(9,2) | -45.50/1200.00/3.25 | 45.50/-1200.00/3.25
          'Dr 45.50', 'Cr 2.00' | decimal(9,2) | -45.50/2.00 | 45.50/-2.00
          '45.50-', '1,200.00' | decimal(9,2) | -45.50/1200.00 |
          '31/01/2024', '45323', '2024-02-02' | date | 2024-01-31/2024-02-01/2024-02-02 |
          '45323', '45324', '45325', '45326', 'Feb 5, 2024' | date | 2024-02-01/2024-02-02/2024-02-03/2024-02-04/2024-02-05 |
          '01/13/2024', '14.01.2024', '20240115', '16-Jan-24' | date | 2024-01-13/2024-01-14/2024-01-15/2024-01-16 |
          '03/04/2024', '45323' | date | 2024-04-03/2024-02-01 | 2024-03-04/2024-02-01
          '1706704200', '2024-02-01T01:02:03' | datetime | 2024-01-31 12:30:00/2024-02-01 01:02:03 |
          """)
  void everyOfferedFixWorks(String values, String type, String first, String second) {
    Cli cli = new Cli(folder);
    String flow = flow(values);
    List<String> offers = offers(cli.fail(flow + ".convert({V: '" + type + "'})"));
    assertThat(offers.stream().map(offer -> column(flow + ".convert({V: " + offer + "})")))
        .containsExactlyElementsOf(second == null ? List.of(first) : List.of(first, second));

    String fix = cli.eval(flow + ".profile().toArray()[0].fix");
    assertThat(column(flow + fix)).as(fix).isEqualTo(first);

    for (String source : List.of("csv('a.csv'", "json('a.json'", "excel('a.xlsx'")) {
      cli.eval(flow + ".into(" + source + "))");
      String typed = source + ", {types: {V: %s}})";
      Cli.Run run = cli.run("-e", typed.formatted("'" + type + "'") + ".toArray()");
      // A source finds the locale of a trailing minus by itself.
      String spec = run.status() == 0 ? "'" + type + "'" : offers(run.err()).get(0);
      String atScale = type.startsWith("decimal") ? ".derive({V: 'V + 0'})" : "";
      assertThat(column(typed.formatted(spec) + atScale)).as(source).isEqualTo(first);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          '12.5%' | 0.5 | 0.125
          '45.50 DR', '2 CR' | 0.5 | -45.5/2
          '31/01/2024', '45323' | new Date(0) | 2024-01-31/2024-02-01
          45323 | new Date(0) | 2024-02-01
          """)
  void aLoadOffersTheFix(String values, String seed, String expected) {
    Cli cli = new Cli(folder);
    String table = "connect('a.db').table('T')";
    String type = seed.equals("0.5") ? "float" : "date";
    cli.eval(flow(seed) + ".convert({V: '" + type + "'}).filter('FALSE').into(" + table + ")");
    String load = ".into(" + table + ", {mode: 'append'})";
    String offer = offers(cli.fail(flow(values) + load)).get(0);
    cli.eval(flow(values) + ".convert({V: " + offer + "})" + load);
    assertThat(column(table)).isEqualTo(expected);
  }

  @Test
  void aFormatThatMissesASpellingIsExtended() {
    String flow = flow("'03/04/2024', '2024-02-01'");
    assertThat(offers(new Cli(folder).fail(flow + convert("date", "'dd/MM/yyyy'"))))
        .containsExactly("{type: 'DT_DBDATE', format: ['dd/MM/yyyy', 'yyyy-MM-dd']}");
  }

  @Test
  void datesInBothOrdersAreOfferedBothFormats() {
    String flow = flow("'13/04/2024', '04/25/2024'");
    String offer = offers(new Cli(folder).fail(flow + ".convert({V: 'date'})")).get(0);
    assertThat(column(flow + ".convert({V: " + offer + "})")).isEqualTo("2024-04-13/2024-04-25");
  }

  @Test
  void oneDateDoesNotMakeNumbersSerials() {
    String flow =
        flow("...Array.from({length: 99}, (_, i) => String(10000 + i * 500)), '2024-01-31'");
    assertThat(new Cli(folder).eval(flow + ".profile().toArray()[0].findings"))
        .contains("not numbers");
  }

  @Test
  void readsASheetOfDatesSerialsAndText() throws IOException {
    copy("serial-and-text-dates.xlsx");
    String days = "2024-01-31/2024-02-15/2024-03-01";
    String typed = "excel('serial-and-text-dates.xlsx', {types: {Day: %s}}).select('Day')";
    assertThat(column(typed.formatted("{type: 'date', format: ['MM/dd/yyyy', 'excel']}")))
        .isEqualTo(days);
    String offer = offers(new Cli(folder).fail(typed.formatted("'date'"))).get(0);
    assertThat(column(typed.formatted(offer))).isEqualTo(days);
    assertThat(
            column(
                "excel('serial-and-text-dates.xlsx').convert({Day: {type: 'DT_DBDATE', format: ['MM/dd/yyyy', 'yyyy-MM-dd', 'excel']}}).select('Day')"))
        .isEqualTo(days);
  }

  @Test
  void readsEpochMilliseconds() throws IOException {
    copy("epoch.csv");
    assertThat(
            column(
                "csv('epoch.csv', {types: {At: {type: 'DT_DBTIMESTAMP', format: 'epochMillis'}}}).select('At')"))
        .isEqualTo("2024-01-31 12:30:00/2024-02-01 12:30:00");
  }

  @ParameterizedTest
  @ValueSource(strings = {"00", "007", "+5"})
  void oneOddNumberIsAFinding(String odd) {
    String flow = flow("...Array.from({length: 28060}, (_, i) => String(i % 500)), '" + odd + "'");
    Cli cli = new Cli(folder);
    assertThat(cli.eval(flow + ".profile().toArray()[0].findings")).contains("numbers", odd);
    String fix = cli.eval(flow + ".profile().toArray()[0].fix");
    assertThat(cli.eval(flow + fix + ".toArray().at(-1).V + 1"))
        .isEqualTo(String.valueOf(Integer.parseInt(odd) + 1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "i ? String(10000 + i) : '02134'",
        "String(i).padStart(3, '0')",
        "'CR' + (1000 + i)"
      })
  void codesAreNoFinding(String code) {
    String flow = flow("...Array.from({length: 2000}, (_, i) => " + code + ")");
    assertThat(new Cli(folder).eval(flow + ".profile().filter('!ISNULL(fix)').count()"))
        .isEqualTo("0");
  }

  @Test
  void aSavedSessionKeepsTheList() throws IOException {
    Cli cli = new Cli(folder).withFile("a.csv", "Id,V\n1,31/01/2024\n2,45323\n");
    save("csv('a.csv', {types: {V: {type: 'date', format: ['dd/MM/yyyy', 'excel']}}})");
    assertThat(Files.readString(folder.resolve("s.js")))
        .contains("['dd/MM/yyyy', 'excel']", "'whole'");
    Files.delete(folder.resolve("out.csv"));
    assertThat(cli.run("run", "s.js").status()).isZero();
    assertThat(folder.resolve("out.csv")).hasContent("Id,V\n1,2024-01-31\n2,2024-02-01");
  }

  @Test
  void aReplayNamesANewColumnAndKeepsItText() {
    Cli cli = new Cli(folder).withFile("a.csv", "Id,V\n1,2\n");
    save("csv('a.csv', {types: 'text'})");
    assertThat(cli.run("run", "s.js").err()).doesNotContain("did not");
    Cli.Run run = cli.withFile("a.csv", "Id,V,Day\n1,2,31/01/2024\n").run("run", "s.js");
    assertThat(run.err()).contains("did not", "Day", "read as text");
    assertThat(folder.resolve("out.csv")).hasContent("Id,V,Day\n1,2,31/01/2024");
  }

  private void save(String source) {
    try (Transcript shell = new Transcript(folder, TablePrinter.UNLIMITED)) {
      shell.run(source + ".into(csv('out.csv'))");
      shell.run(".save s.js");
    }
  }

  private void copy(String name) throws IOException {
    try (InputStream in = FormatListsTest.class.getResourceAsStream(name)) {
      Files.copy(in, folder.resolve(name));
    }
  }

  private static List<String> offers(String message) {
    List<String> offers = OFFER.matcher(message).results().map(MatchResult::group).toList();
    assertThat(offers).as(message).isNotEmpty();
    return offers;
  }

  private static String flow(String values) {
    return "rows([" + values + "].map(V => ({V})))";
  }

  private static String convert(String type, String format) {
    return ".convert({V: {type: '" + type + "', format: " + format + "}})";
  }

  private String column(String flow) {
    return new Cli(folder).eval(flow).lines().skip(1).collect(Collectors.joining("/"));
  }
}
