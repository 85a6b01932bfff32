package dev.rowsh.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Values that a file typed reach text columns as they were spelt, and files with their decimals.
 */
class SourceSpellingTest {
  private static final String CODES =
      """
      Id,Code,Flag,Day,Amount,Time,Rate
      1,250.1,TRUE,31/01/2024,"1,234.50",9:30 PM,1.5e-3
      2,250.10,false,1/2/2024,7,10:05 AM,2.50E+2
      3,401,True,02/02/2024,0.0,11:00 AM,4
      """;
  private static final String COLUMNS = "Id Code Flag Day Amount Time Rate";

  @TempDir Path folder;
  private Cli cli;

  @BeforeEach
  void writeFile() {
    cli = new Cli(folder).withFile("codes.csv", CODES);
  }

  /** A script that loads a flow into a new table of text columns, and shows the table. */
  private static String load(String url, String columns, String flow, String options) {
    String declared = "\"" + columns.replace(" ", "\" varchar(30), \"") + "\" varchar(30)";
    return "const src = csv('codes.csv'), db = connect('%s'); db.exec('DROP TABLE IF EXISTS spelt');"
            .formatted(url)
        + "db.exec('CREATE TABLE spelt (%s)'); %s.into(db.table('spelt'), %s);"
            .formatted(declared, flow, options)
        + "db.query('SELECT * FROM spelt ORDER BY 1')";
  }

  private static String load(String columns, String flow) {
    return load("jdbc:sqlite:t.db", columns, flow, "{}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "src",
        "src.filter('Id > 0').rename({Code: 'C'}).rename({C: 'Code'}).limit(5)",
        "src.filter(r => r.Code > 0).split({low: 'Id < 9'}).low",
        "src.sort('Time').cache()",
        "src.union(src).distinct()",
        "src.select('Id').lookup(src, {on: 'Id'})",
        "src.select('Id').join(src, {on: 'Id', type: 'full'})",
        "src.derive({Copy: 'Code'}).drop('Code').rename({Copy: 'Code'})",
        "src.derive({N: r => r.Code}).drop('N')",
        "src.script(r => { r.N = r.Code }).drop('N')",
        "src.flatMap(r => [{...r}])",
        "src.fillDown('Code', 'Day')",
        "src.sql('SELECT * FROM input ORDER BY Code DESC')",
        "csv('cod*.csv')",
        "csv('codes.csv', {types: {Code: {type: 'DT_NUMERIC,5,2', widen: true}, Flag: 'DT_BOOL', Day: {type: 'DT_DBDATE', locale: 'en-GB'}}})"
      })
  void stepsThatMoveValuesKeepTheirSpellings(String flow) {
    assertThat(cli.eval(load(COLUMNS, flow))).isEqualTo(CODES.strip());
  }

  @ParameterizedTest
  @ValueSource(strings = {"sqlite", "duckdb", "ROWSH_TEST_POSTGRES_URL", "ROWSH_TEST_MSSQL_URL"})
  void everyDatabaseGetsThemAlsoAsKeys(String database) {
    String url =
        database.startsWith("ROWSH") ? System.getenv(database) : "jdbc:" + database + ":t.db";
    assumeTrue(url != null);
    for (String options : new String[] {"{mode: 'replace'}", "{mode: 'upsert', key: 'Code'}"}) {
      assertThat(cli.eval(load(Objects.requireNonNull(url), COLUMNS, "src", options)))
          .isEqualTo(CODES.strip());
    }
  }

  @Test
  void typesThatAreOnlySentAsTextGetTheValue() {
    String url = System.getenv("ROWSH_TEST_POSTGRES_URL");
    assumeTrue(url != null);
    assertThat(
            cli.eval(
                "const db = connect('%s'); db.exec('DROP TABLE IF EXISTS spelt');".formatted(url)
                    + "db.exec('CREATE TABLE spelt (amount numeric, flag jsonb)');"
                    + "csv('codes.csv').limit(1).select('Amount', 'Flag').into(db.table('spelt'));"
                    + "db.query('SELECT amount::text, flag::text FROM spelt')"))
        .isEqualTo("amount,flag\n1234.50,true");
  }

  @Test
  void aCheckMeasuresTheSpelling() {
    String check =
        "const db = connect('jdbc:sqlite:t.db'); db.exec('CREATE TABLE IF NOT EXISTS t (Code varchar(%d))');"
            + "csv('codes.csv').filter('Id == 3').select('Code').check(db.table('t')).count()";
    assertThat(cli.eval(check.formatted(3))).isEqualTo("0");
  }

  @Test
  void jsonAndFixedWidthKeepThemToo() {
    cli.withFile("a.json", "[{\"Code\": 250.1}, {\"Code\": 250.10}, {\"Code\": 401}]")
        .withFile("a.txt", "250.1 \n250.10\n401   \n");
    assertThat(cli.eval(load("Code", "json('a.json')"))).isEqualTo("Code\n250.1\n250.10\n401");
    assertThat(cli.eval(load("Code", "csv('a.txt', {widths: {Code: 6}})")))
        .isEqualTo("Code\n250.1\n250.10\n401");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      src.derive({Code: 'Code + 0'})                            | 250.10 250.10 401.00
      src.derive({Code: 'Id > 0 ? Code : Code'})                | 250.1 250.10 401
      src.derive({Code: 'Id == 3 ? 7 : Code'})                  | 250.1 250.10 7.00
      src.derive({Code: 'Code * 1'})                            | 250.10 250.10 401.00
      src.convert({Code: 'text'})                               | 250.1 250.10 401
      src.convert({Code: {type: 'text', format: '0.00'}})       | 250.10 250.10 401.00
      src.derive({Code: '(DT_WSTR,9)Code'})                     | 250.10 250.10 401.00
      src.frequencies('Code').rename({value: 'Code'})           | 250.1 250.10 401
      src.derive({Code: '(DT_NUMERIC,5,2)Code'})                | 250.10 250.10 401.00
      src.convert({Code: 'DT_NUMERIC,5,2'})                     | 250.10 250.10 401.00
      src.script(r => {}, {types: {Code: 'DT_NUMERIC,5,2'}})    | 250.10 250.10 401.00
      src.script(r => { if (r.Id == 3) r.Code = 5 })            | 250.1 250.10 5.00
      src.script(r => { if (r.Id == 3) r.Code = 'V70' })        | 250.1 250.10 V70
      src.flatMap(r => [{Code: r.Id == 3 ? 5 : r.Code}])        | 250.1 250.10 5.00
      src.union(rows([{Code: 'V70'}]))                          | 250.1 250.10 401 V70
      src.union(rows([{Code: ' V70'}])).clean()                 | 250.1 250.10 401 V70
      src.limit(1).select('Day', 'Amount').unpivot(['Day', 'Amount'], 'N', 'Code') | ~"1,234.50" 31/01/2024~
      src.filter('Id > 1').aggregate('Code', {N: 'COUNT(*)'})   | 250.10 401
      src.filter('Id != 2').sql('SELECT DISTINCT Code FROM input') | 250.1 401
      csv('codes.csv', {types: {Code: {type: 'DT_I4', round: true}}}) | 250 250 401
      """)
  void onlyWhatWasComputedIsRespelt(String flow, String codes) {
    assertThat(cli.eval(load("Code", flow + ".select('Code')")))
        .isEqualTo("Code\n" + codes.replace(' ', '\n'));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ".distinct('Code')",
        ".distinct('Code').sort('Id').cache()",
        ".aggregate('Code', {N: 'COUNT(*)'})",
        ".select('Code', 'Id', 'Rate').pivot('Id', 'Rate')",
        ".select('Code', 'Id', 'Rate').pivot('Id', 'Rate', {aggregate: 'sum'})",
        ".sql('SELECT DISTINCT Code AS C FROM input').rename({C: 'Code'})",
        ".sql('SELECT Code, count(*) AS N FROM input GROUP BY Code')"
      })
  void aLoadRefusesSpellingsThatWereMerged(String steps) {
    String merged = steps + ".select('Code')";
    assertThat(cli.fail(load("Code", "src" + merged))).contains("{types: {'Code': 'text'}}");
    assertThat(cli.fail("csv('codes.csv')" + merged + ".into(csv('out.csv'))")).contains("types");
    assertThat(folder.resolve("out.csv")).doesNotExist();
    assertThat(cli.eval(load("Code", "csv('codes.csv', {types: {'Code': 'text'}})" + merged)))
        .isEqualTo("Code\n250.1\n250.10\n401");
    assertThat(cli.eval(load("Code", "src" + merged + ".convert({'Code': 'DT_NUMERIC,5,2'})")))
        .isEqualTo("Code\n250.10\n401.00");
  }

  @Test
  void aUnionWithTextDoesNotHideThatTheyWereMerged() {
    assertThat(cli.fail(load("Code", "src.select('Code').distinct().union(rows([{Code: 'V70'}]))")))
        .contains("spells 250.1 in more than one way", "types");
  }

  @Test
  void mergedSpellingsDoNotMatterToAColumnOfNumbers() {
    assertThat(
            cli.eval(
                "csv('codes.csv').distinct('Code').into(connect('jdbc:sqlite:t.db').table('n')).written"))
        .isEqualTo("2");
  }

  @Test
  void failedRowsKeepTheirSpellings() throws IOException {
    String failing = "csv('codes.csv').derive({X: '1 / (Id - Id)'})";
    assertThat(
            cli.eval(
                load(
                    COLUMNS,
                    failing + ".cache().errors().select(...src.schema().map(c => c.name))")))
        .isEqualTo(CODES.strip());
    cli.fail(failing + ".into(csv('out.csv'), {rejects: csv('rejects.csv')})");
    assertThat(Files.readString(folder.resolve("rejects.csv")))
        .contains("1,250.1,", "2,250.10,", "3,401,");
    assertThat(cli.eval("csv('codes.csv', {types: {Flag: 'DT_DBDATE'}}).errors().select('Code')"))
        .isEqualTo("Code\n250.1\n250.10\n401");
  }

  @Test
  void lookingAtMergedSpellingsIsNotRefused() {
    assertThat(cli.eval("csv('codes.csv').frequencies('Code')"))
        .contains("250.1,1,", "250.10,1,", "401,1,");
    assertThat(cli.eval("csv('codes.csv').distinct('Code').count()")).isEqualTo("2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "src.lookup(dim, {on: 'Code', noMatch: 'null'})",
        "dim.lookup(src, {on: 'Code', duplicates: 'first'})",
        "src.join(dim, {on: 'Code'})",
        "src.join(dim, {on: 'Code', type: 'anti'})",
        "src.distinct('Code')",
        "src.select('Code').distinct()",
        "src.aggregate('Code', {N: 'COUNT(*)'})",
        "src.select('Code', 'Id', 'Rate').pivot('Id', 'Rate')"
      })
  void aStepThatMatchesTwoSpellingsSaysSoOnce(String flow) {
    cli.withFile("dim.csv", "Code,Name\n250.10,a\n401,b\n");
    String script =
        "const src = csv('codes.csv', %1$s)%2$s, dim = csv('dim.csv', %1$s), f = %3$s; f.count() + f.count()";
    assertThat(notes(script.formatted("{}", "", flow)))
        .containsOnlyOnce("for the same number")
        .contains("250.1 ", "250.10 ", "{types: {'Code': 'text'}}");
    assertThat(notes(script.formatted("{}", ".filter('Id > 1')", flow)))
        .doesNotContain("same number");
    assertThat(notes(script.formatted("{types: {Code: 'text'}}", "", flow)))
        .doesNotContain("same number");
  }

  private String notes(String script) {
    Cli.Run result = cli.run("-e", script);
    assertThat(result.status()).as(result.err()).isZero();
    return result.err();
  }

  @Test
  void amountsWithAndWithoutDecimalsAreOneNumber() {
    cli.withFile("m.csv", "Cust,Amount\na,10\na,10.00\nb,2.5\n")
        .withFile("n.csv", "Amount,N\n10.0,x\n2.50,y\n");
    assertThat(cli.eval("csv('m.csv').distinct().sort('Amount')"))
        .isEqualTo("Cust,Amount\nb,2.5\na,10");
    assertThat(cli.eval("csv('m.csv').lookup(csv('n.csv'), {on: 'Amount'}).select('N')"))
        .isEqualTo("N\nx\nx\ny");
    assertThat(cli.fail(load("Code", "src.select('Code').distinct()"))).contains("types");
    assertThat(
            cli.fail(load("Code", "src.distinct('Code').select('Code').convert({Code: 'text'})")))
        .contains("types");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{}", "{aggregate: 'sum'}", "{columns: ['250.1', '250.10', 401]}"})
  void pivotNamesItsColumnsAsTheCodesAreSpelt(String options) {
    assertThat(
            cli.eval("csv('codes.csv').select('Code', 'Id').pivot('Code', 'Id', " + options + ")"))
        .isEqualTo("250.1,250.10,401\n1,2,3");
  }

  @Test
  void aCheckListsMergedSpellingsWithTheOtherProblems() {
    assertThat(
            cli.eval(
                "const db = connect('jdbc:sqlite:t.db'); db.exec('CREATE TABLE t (Code varchar(9), Time int)');"
                    + "csv('codes.csv').distinct('Code').select('Code').derive({Time: '\"x\"'}).check(db.table('t'))"))
        .contains("Code,,merged spellings,1,", "Time,Time,");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv('r.csv')", "excel('r.xlsx', 'R')", "json('r.json')"})
  void reloadedRejectsGiveWhatADirectLoadWouldHave(String rejects) {
    cli.fail(
        "csv('codes.csv').derive({X: '1 / (Id - Id)'}).into(csv('out.csv'), {rejects: "
            + rejects
            + "})");
    assertThat(cli.eval(load("jdbc:sqlite:t.db", COLUMNS, rejects, "{extra: 'ignore'}")))
        .isEqualTo(CODES.strip());
    String typed =
        "const db = connect('jdbc:sqlite:t.db'); db.exec('CREATE TABLE n (Code decimal(5,2), Flag boolean, Day date, Amount decimal(9,2))');"
            + rejects
            + ".limit(1).into(db.table('n'), {extra: 'ignore'}); db.table('n')";
    assertThat(cli.eval(typed)).isEqualTo("Code,Flag,Day,Amount\n250.10,true,2024-01-31,1234.50");
  }

  @Test
  void filesGetEachNumbersOwnDecimals() throws IOException {
    String numbers = "csv('codes.csv').select('Code', 'Amount', 'Rate', 'Day')";
    assertThat(cli.eval(numbers))
        .isEqualTo(
            "Code,Amount,Rate,Day\n250.1,1234.50,0.0015,2024-01-31\n250.10,7,250,2024-02-01\n401,0.0,4,2024-02-02");
    cli.eval(numbers + ".drop('Day').into(csv('de.csv', {delimiter: ';', locale: 'de-DE'}))");
    assertThat(Files.readAllLines(folder.resolve("de.csv")))
        .endsWith("250,1;1234,50;0,0015", "250,10;7;250", "401;0,0;4");
    assertThat(cli.eval("csv('de.csv', {locale: 'de-DE'}).select('Code')"))
        .isEqualTo("Code\n250.1\n250.10\n401");
    assertThat(cli.json(numbers + ".select('Code')")).contains(":250.1}", ":250.10}", ":401}");
  }
}
