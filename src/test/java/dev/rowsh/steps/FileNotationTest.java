package dev.rowsh.steps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Later steps read a text column as its file writes numbers and dates. */
class FileNotationTest {
  private static final String VALUES = ".toArray().map(row => row.N).join(' ')";

  @TempDir Path folder;

  private Cli cli() {
    return new Cli(folder)
        .withFile("open.csv", "Shop;N;M\nA;1.200;950\nB;2.500;x\n")
        .withFile("commas.csv", "Shop;N;Rate\nA;1.200;1,5\nB;2.500;2,25\n")
        .withFile("points.csv", "Shop,N\nA,1.200\nB,2.500\n")
        .withFile("other.csv", "Shop;N\nA;3.400\nB;7.100\n")
        .withFile("units.csv", "Shop;N\nA;1.200 kg\nB;2.500 kg\n")
        .withFile("euros.csv", "Shop,N\nA,1.200 EUR\nB,\"2.500,50 EUR\"\n")
        .withFile("quoted.csv", "Shop,N,Rate\nA,1.200,\"1,5\"\nB,2.500,\"2,25\"\n")
        .withFile("a.xml", "<a><r><N>1.200</N><R>1,5</R></r><r><N>2.500</N><R>2,5</R></r></a>")
        .withFile("a.json", "[{\"N\": \"1.200\", \"R\": \"1,5\"}]")
        .withFile("weights.csv", "Shop;N\nA;1,200\nB;2,5\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "csv('open.csv').convert({N: 'decimal(9,2)'})",
        "csv('open.csv').clean().sort('Shop').rename({N: 'X'}).convert({X: 'float'})",
        "csv('open.csv').unpivot(['N', 'M']).convert({Value: 'decimal(9,2)'})",
        "csv('open.csv').convert({N: 'money'})",
        "csv('open.csv').convert({N: 'decimal(9,3)'})",
        "csv('open.csv').derive({X: 'TRIM(N)'}).convert({X: 'float'})",
        "csv('open.csv').derive({X: r => r.N.trim()}).convert({X: 'float'})",
        "csv('open.csv').derive({X: '(DT_R8)N'})",
        "csv('open.csv').convert({N: 'float'}, {cast: true})",
        "csv('open.csv').script(r => { r.N = r.N.trim() }).convert({N: 'float'})",
        "csv('open.csv').script(r => { r.X = r.N }, {types: {X: 'float'}})",
        "csv('open.csv').flatMap(r => [{X: r.N}]).convert({X: 'float'})",
        "csv('open.csv').flatMap(r => [{X: r.N}], {types: {X: 'float'}})",
        "csv('open.csv').sql('SELECT trim(N) AS X FROM input').convert({X: 'float'})",
        "csv('open.csv').derive({X: '(DT_I4)Shop'}).errors().convert({N: 'float'})",
        "csv('open.csv').derive({X: '(DT_I4)Shop'}).into(csv('x.csv'), {rejects: 'keep'}).errors.convert({N: 'float'})",
        "rows([{N: 'x'}]).join(csv('open.csv'), {on: 'N', type: 'right'}).convert({N: 'float'})",
        "csv('units.csv').splitColumn('N', ' ', ['X', 'Unit']).convert({X: 'float'})",
        "csv('units.csv').explode('N', {by: ' '}).filter('N != \"kg\"').convert({N: 'float'})",
        "csv('euros.csv').splitColumn('N', ' ', ['X', 'Unit']).convert({X: 'float'})",
        "csv('points.csv', {types: 'text'}).union(csv('open.csv').drop('M')).convert({N: 'float'})",
        "csv('quoted.csv').convert({N: 'float'})",
        "csv('commas.csv', {locale: 'de-DE'}).unpivot(['Shop', 'N']).limit(2).filter('Value != \"A\"').convert({Value: 'float'})",
        "xml('a.xml').convert({N: 'float'})",
        "json('a.json').convert({N: 'float'})",
        "csv('open.csv').union(csv('open.csv')).convert({N: 'int'})",
        "csv('open.csv', {locale: 'de-DE', types: 'text'}).convert({N: 'decimal(9,3)'})",
        "csv('commas.csv').convert({N: 'decimal(9,3)'})",
        "csv('open.csv').standardize('N', {x: 'x'.repeat(300)}).convert({N: 'float'})",
        "csv('open.csv').fillNull({N: '0'}).convert({N: 'float'})",
        "rows([{Shop: 'A'}]).join(csv('open.csv'), {on: 'Shop'}).convert({N: 'float'})",
        "rows([{Shop: 'A'}]).lookup(csv('open.csv'), {on: 'Shop'}).convert({N: 'float'})",
        "csv('open.csv').aggregate('Shop', {N: 'MAX(N)'}).convert({N: 'float'})",
        "csv('open.csv').pivot('Shop', 'N', {by: 'M'}).convert({A: 'float'})",
        "csv('open.csv').sql('SELECT N AS X FROM input').convert({X: 'float'})",
        "csv('open.csv').convert({N: 'varchar(20)'}).convert({N: 'float'})",
        "csv('commas.csv', {locale: 'de-DE'}).convert({N: 'text'}).convert({N: 'float'})",
        "csv('commas.csv').union(rows([{N: '7'}])).convert({N: 'decimal(18,4)'})",
        "csv('open.csv').into(excel('a.xlsx', 'S')); excel('a.xlsx').convert({N: 'float'})",
        "csv('open.csv').into(excel('a.xlsx', 'S')); excel('a.xlsx', {locale: 'de-DE'}).convert({N: 'decimal(9,3)'})"
      })
  void convertDoesNotTakeThousandsForDecimals(String flow) {
    assertThat(cli().fail(flow + ".toArray()"))
        .contains("'1.200'", "the point may mark thousands", "locale: 'de-DE'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "csv('points.csv', {types: 'text'}).convert({N: 'float'})",
        "csv('points.csv', {types: 'text'}).convert({N: 'decimal(9,3)'}).convert({N: 'float'})",
        "csv('open.csv', {types: {N: {type: 'DT_NUMERIC,18,3', locale: 'en-US', widen: true}}}).convert({N: 'float'})",
        "csv('open.csv').convert({N: 'float'}, {locale: 'en-US'})",
        "csv('units.csv', {locale: 'en-US'}).splitColumn('N', ' ', ['N', 'Unit']).convert({N: 'float'})",
        "csv('weights.csv').drop('N').lookup(csv('points.csv', {types: 'text'}), {on: 'Shop'}).convert({N: 'float'})",
        "csv('other.csv').lookup(csv('points.csv', {types: 'text'}), {on: 'Shop', add: {N: 'N'}}).convert({N: 'float'})",
        "csv('points.csv', {types: 'text'}).derive({N: 'TRIM(N)'}).derive({N: '(DT_R8)N'})",
        "csv('open.csv').derive({N: '(DT_R8)N'}, {locale: 'en-US'})",
        "rows([{N: '1.200'}, {N: '2.500'}]).convert({N: 'float'})",
        "csv('open.csv', {locale: 'en-US', types: 'text'}).convert({N: 'float'})",
        "csv('weights.csv', {types: 'text'}).derive({N: r => r.N.replace(',', '.')}).convert({N: 'float'})",
        "csv('weights.csv', {types: 'text'}).script(r => { r.N = r.N.replace(',', '.') }).convert({N: 'float'})",
        "csv('weights.csv', {types: 'text'}).derive({N: 'REPLACE(N, \",\", \".\")'}).convert({N: 'float'})"
      })
  void aPointThatIsNotInDoubtIsADecimalOne(String flow) {
    assertThat(cli().eval(flow + VALUES)).isEqualTo("1.2 2.5");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "csv('commas.csv')",
        "csv('commas.csv').derive({N: 'TRIM(N)'})",
        "csv('open.csv', {locale: 'de-DE', types: 'text'})"
      })
  void theProfileFollowsTheFile(String flow) {
    assertThat(
            cli().eval("const f = " + flow + "; eval('f' + f.profile().toArray()[1].fix)" + VALUES))
        .isEqualTo("1200 2500");
  }

  @ParameterizedTest
  @ValueSource(strings = {"decimal(9,2)", "decimal(12,3)", "decimal(18,4)", "real", "numeric"})
  void aLoadAsksTooAndItsFixWorks(String type) {
    Cli cli = cli();
    cli.eval("connect('a.db').exec('CREATE TABLE T (N " + type + ")')");
    String table = "connect('a.db').table('T')";
    String load = ".select('N').into(" + table + ");";
    String error = cli.fail("csv('open.csv')" + load);
    assertThat(error).contains("the point may mark thousands");
    String fix = error.substring(error.indexOf(".convert("), error.indexOf(" if the point"));
    cli.eval("csv('open.csv')" + fix + load + "csv('points.csv', {types: 'text'})" + load);
    assertThat(cli.eval(table + ".toArray().map(row => +row.N).join(' ')"))
        .isEqualTo("1200 2500 1.2 2.5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{N: 1.2}", "{N: '1.200', M: '1.5'}", "{N: '1.200'}, {N: '2.25'}"})
  void aSheetThatShowsDecimalPointsIsNotInDoubt(String rows) {
    Cli cli = cli();
    String options = rows.contains("'") ? "{}" : "{displayed: true, formats: {N: '0.000'}}";
    String sheet = "excel('a.xlsx', 'S', " + options + ")";
    cli.eval("rows([" + rows + "]).into(" + sheet + ")");
    assertThat(cli.eval(sheet + ".limit(1).convert({N: 'float'})" + VALUES)).isEqualTo("1.2");
  }

  @Test
  void aSheetsLocaleReadsItsTextCellsButNotItsNumbers() {
    Cli cli = cli();
    cli.eval("rows([{N: '1.200', Rate: 1.234, Gap: 'n/a'}]).into(excel('a.xlsx', 'S'))");
    String sheet = "excel('a.xlsx', {locale: 'de-DE'})";
    assertThat(cli.eval(sheet + ".inferTypes()" + VALUES)).isEqualTo("1200");
    String stacked = ".select('Rate', 'Gap').unpivot(['Rate', 'Gap'], 'Key', 'N').limit(1)";
    assertThat(cli.eval(sheet + stacked + ".convert({N: 'float'})" + VALUES)).isEqualTo("1.234");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Tags,N/\"1,2\",1.200/\"3,4\",2.500",
        "TagList,N/\"1,2\",1.200/7,2.500",
        "OrderIds,N/\"1,2\",1.200/7,2.500",
        "Seats,N/\"1,2\",1.200/\"3,4\",2.500/\"5,6,7\","
      })
  void theCommasOfListsAreNoDecimalMarks(String text) {
    Cli cli = cli().withFile("a.csv", text.replace('/', '\n'));
    assertThat(cli.eval("csv('a.csv').limit(2).convert({N: 'float'})" + VALUES))
        .isEqualTo("1.2 2.5");
    assertThat(cli.eval("Object.values(csv('a.csv').toArray()[0]).join(' ')")).isEqualTo("1,2 1.2");
  }

  @Test
  void aPriceListHasDecimalCommasWhichPutPointsInDoubt() {
    Cli cli = cli().withFile("a.csv", "Price list,N\n\"12,50\",1.200\n\"3,05\",2.500\n");
    assertThat(cli.eval("Object.values(csv('a.csv').toArray()[0]).join(' ')"))
        .isEqualTo("12.5 1.200");
  }

  @ParameterizedTest
  @CsvSource({
    "csv, open.csv, money",
    "csv, open.csv, 'decimal(12,3)'",
    "csv, commas.csv, 'decimal(9,3)'",
    "xml, a.xml, float",
    "json, a.json, float"
  })
  void aSourcesTypesAskForALocale(String verb, String file, String type) {
    String source = "%s('%s', {types: {N: '%s'}".formatted(verb, file, type);
    assertThat(cli().fail(source + "}).toArray()"))
        .contains("thousands or decimals", "add a locale");
    assertThat(cli().eval("+" + source + ", locale: 'de-DE'}).toArray()[0].N")).isEqualTo("1200");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "3,50 €",
        "€3,50",
        "-3,50€",
        "EUR 3,50",
        "R$ 1.003,50",
        "0,5 kg",
        "12,5%",
        "2,5 m2",
        "3,50 €/kg"
      })
  void aDecimalCommaBesideAUnitPutsPointsInDoubt(String amount) {
    for (String text : List.of("P,N\n\"%s\",1.200\n", "Pos;P;N\n1.1;%s;1.200\n")) {
      Cli cli = cli().withFile("a.csv", text.formatted(amount));
      assertThat(cli.eval("csv('a.csv')" + VALUES)).isEqualTo("1.200");
      assertThat(cli.fail("csv('a.csv').convert({N: 'float'}).toArray()"))
          .contains("may mark thousands");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"$3.50", "$1,200", "1,200 kg", "3 €", "1,2-diol", "A1,2", "1,2 or 3", "Flat 1, 2"})
  void otherCommasAmongWordsLeaveTheDecimalPoint(String text) {
    Cli cli = cli().withFile("a.csv", "P,N\n\"" + text + "\",1.200\n");
    assertThat(cli.eval("csv('a.csv')" + VALUES)).isEqualTo("1.2");
  }

  @Test
  void aDecimalCommaBesideAUnitCountsFarDownAndInEveryFormat() {
    Cli cli =
        cli()
            .withFile("a.csv", "P,N\n" + "3 €,1.200\n".repeat(9_000) + "\"3,50 €\",1.200\n")
            .withFile("own.csv", "K,N\na,1.200\nb,\"3,50 €\"\n")
            .withFile("a.xml", "<a><r><N>1.200</N><P>3,50 €</P></r><r><N>7</N><P>4 €</P></r></a>")
            .withFile("a.json", "[{\"N\": \"1.200\", \"P\": \"3,50 €\"}]");
    for (String source : List.of("csv('a.csv'", "csv('own.csv'", "xml('a.xml'", "json('a.json'")) {
      assertThat(cli.eval(source + ").limit(1)" + VALUES)).isEqualTo("1.200");
      assertThat(cli.fail(source + ", {types: {N: 'float'}}).toArray()")).contains("add a locale");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "csv('kilos.csv')",
        "csv('kilos.csv', {locale: 'de-DE'})",
        "csv('bare.csv')",
        "csv('bare.csv', {locale: 'de-DE'})",
        "json('kilos.json')"
      })
  void aCastDoesNotTakeADecimalCommaForThousands(String source) {
    Cli cli =
        cli()
            .withFile("kilos.csv", "Id;Gew;Txt\n1;1,200;1,200 kg\n2;0,5;2,250 kg\n")
            .withFile("bare.csv", "Id;Txt\n1;1,200 kg\n2;2,250 kg\n")
            .withFile(
                "kilos.json",
                "[{\"G\": \"0,5\", \"Txt\": \"1,200 kg\"}, {\"G\": \"1\", \"Txt\": \"2,250 kg\"}]");
    String split = source + ".splitColumn('Txt', ' ', ['N', 'U'])";
    String token = source + ".derive({N: '(DT_R8)TOKEN(Txt, \" \", 1)'}";
    for (String flow :
        List.of(
            token + ")",
            split + ".derive({X: '(DT_I4)N'})",
            split + ".derive({X: '(DT_I4)(N + \"-\")'})",
            split + ".convert({N: 'int'}, {cast: true})")) {
      assertThat(cli.fail(flow + ".toArray()"))
          .contains("'1,200", "the comma may mark decimals", "locale: 'de-DE'");
    }
    assertThat(cli.eval(token + ", {locale: 'de-DE'})" + VALUES)).isEqualTo("1.2 2.25");
    assertThat(cli.eval(token + ", {locale: 'en-US'})" + VALUES)).isEqualTo("1200 2250");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "K,N/a,\"1,200\"",
        "K,N/a,\"1,200 lb\"",
        "K\tN/a\t$1,200",
        "K\tN/0.5\t1,200",
        "K\tN/$3.50\t1,200",
        "K\tN/1,234,567\t1,200",
        "K\tN/a\t1,200 lb/b\t1,200.5 lb",
        "K\tN/a\t1,200 lb/b\t1,200,000 lb"
      })
  void aCastReadsTheThousandsOfAnEnglishFile(String text) {
    Cli cli = cli().withFile("a.csv", text.replace('/', '\n'));
    assertThat(cli.eval("csv('a.csv').limit(1).derive({N: '(DT_I4)TOKEN(N, \" \", 1)'})" + VALUES))
        .isEqualTo("1200");
  }

  @Test
  void aFractionAmongWordsShowsTheDecimalPoint() {
    Cli cli = cli().withFile("a.csv", "Shop;W\nA;1.200 kg\nB;2.25 kg\n");
    assertThat(cli.eval("csv('a.csv').splitColumn('W', ' ', ['N', 'U']).inferTypes()" + VALUES))
        .isEqualTo("1.2 2.25");
  }

  @Test
  void inferTypesLeavesComputedTextUntilItHasALocale() {
    String flow =
        "csv('euros.csv').limit(1).splitColumn('N', ' ', ['N', 'U']).select('N').union(rows([{N: '7'}]))";
    assertThat(cli().eval(flow + ".inferTypes()" + VALUES)).isEqualTo("1.200 7");
    assertThat(cli().eval(flow + ".inferTypes({locale: 'de-DE'})" + VALUES)).isEqualTo("1200 7");
    assertThat(cli().fail(flow + ".inferTypes({types: {N: 'float'}}).toArray()"))
        .contains("may mark thousands");
  }

  @Test
  void aColumnOfNumberCellsAndTextIsReadWhereItsCellsAreKnown() {
    Cli cli = cli();
    cli.eval(
        "rows([{N: 1.234}, {N: 2.25}]).into(excel('a.xlsx', 'S')); rows([{N: '1.200'}]).into(excel('a.xlsx', 'S'), {mode: 'append'})");
    assertThat(cli.eval("excel('a.xlsx').inferTypes()" + VALUES)).isEqualTo("1.234 2.25 1.200");
    assertThat(cli.eval("excel('a.xlsx').limit(2).convert({N: 'float'})" + VALUES))
        .isEqualTo("1.234 2.25");
    assertThat(cli.fail("excel('a.xlsx').convert({N: 'float'}).toArray()"))
        .contains("'1.200'", "may mark thousands");
    String german = "{N: {type: 'DT_R8', locale: 'de-DE'}}";
    assertThat(cli.fail("excel('a.xlsx').convert(" + german + ").toArray()"))
        .contains("'1.234'", "number cell", "types");
    assertThat(cli.eval("excel('a.xlsx', {types: " + german + "})" + VALUES))
        .isEqualTo("1.234 2.25 1200");
  }

  @Test
  void loadsOfComputedTextAskToo() {
    Cli cli = cli();
    cli.eval(
        "const f = rows([{N: 0.5}]); f.into(connect('a.db').table('T')); f.into(parquet('a.parquet'))");
    for (String target : List.of("connect('a.db').table('T')", "parquet('a.parquet')")) {
      assertThat(
              cli.fail(
                  "csv('open.csv').flatMap(r => [{N: r.N}]).into("
                      + target
                      + ", {mode: 'append'})"))
          .contains("may mark thousands");
    }
  }

  @Test
  void aFileThatChangesIsLookedAtAgain() {
    assertThat(
            cli()
                .fail(
                    "const f = csv('open.csv').convert({N: 'float'}); f.errors().count(); writeText('open.csv', 'Shop;N;M\\nA;7.300;x\\n'); f.toArray()"))
        .contains("'7.300'", "may mark thousands");
  }

  @Test
  void theProfileSaysWhatItAssumes() {
    String findings = ".profile().toArray().map(row => row.findings).join()";
    assertThat(cli().eval("csv('open.csv')" + findings)).contains("assuming decimal point");
    assertThat(cli().eval("rows([{D: '15-Jan-24'}, {D: '03-Feb-68'}])" + findings))
        .contains("assuming years from 1950 to 2049");
  }

  @Test
  void theProfileTakesTheOrderOfDatesFromTheLocale() {
    assertThat(
            cli()
                .withFile("a.csv", "Id,Day\n1,01/02/2024\n2,03/04/2024\n3,n/a\n")
                .eval("csv('a.csv', {locale: 'en-GB'}).profile().toArray()[1].fix"))
        .contains("en-GB");
  }

  @Test
  void inferTypesKeepsTheLocaleAlsoInASavedScript() {
    Cli cli = cli();
    cli.withInput(
            "csv('open.csv', {locale: 'de-DE'}).unpivot(['N', 'M']).inferTypes({nulls: ['x']})"
                + ".aggregate({Value: 'sum'}).into(csv('out.csv'), {mode: 'replace'})\n.save job.js\n")
        .run();
    assertThat(folder.resolve("out.csv")).content().contains("4650");
    assertThat(cli.withFile("open.csv", "Shop;N;M\nA;3.000;1.000\n").run("run", "job.js").status())
        .isZero();
    assertThat(folder.resolve("out.csv")).content().contains("4000");
  }
}
