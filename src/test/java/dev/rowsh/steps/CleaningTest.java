package dev.rowsh.steps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import dev.rowsh.testing.Samples;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CleaningTest {
  @TempDir Path folder;
  private Cli cli;

  @BeforeEach
  void start() {
    cli = new Cli(folder);
  }

  private static String column(String values) {
    return "rows([" + values + "].map(V => ({V})))";
  }

  private String values(String flow) {
    return cli.eval("JSON.stringify(" + flow + ".toArray().map(row => row.V))");
  }

  @Test
  void cleanTidiesSpacesAndControls() {
    assertThat(
            values(
                column(
                        "' a\\u00a0 b\\r\\nc\\t', '\\ufeffd\\u200be\\0', '\\u3000', '', null, ' n/a', 'N/A'")
                    + ".clean({nulls: 'n/a'})"))
        .isEqualTo("[\"a b c\",\"de\",null,null,null,null,\"N/A\"]");
  }

  @Test
  void cleanKeepsTheJoinersThatSpellWordsAndEmoji() {
    assertThat(
            cli.eval(
                column("'\\u0645\\u06cc\\u200c\\u0631\\u0648\\u0645', '👩\\u200d🔧'")
                    + ".clean().changes().count()"))
        .isEqualTo("0");
  }

  @Test
  void cleanTouchesOnlyTheNamedColumns() {
    assertThat(cli.json("rows([{A: ' a', B: ' b', N: 1}]).clean(['a', 'N'])"))
        .contains("\"a\"", "\" b\"");
  }

  @Test
  void fillDownCarriesAcrossBatchesAndStartsAfreshOnEachRun() {
    assertThat(
            cli.eval(
                    """
        const filled = rows(Array.from({length: 7000}, (_, i) => ({
          V: i == 1 ? 'a' : i == 5000 ? 'b' : i % 2 ? ' ' : null, N: i == 1 ? 7 : null}))).fillDown('V', 'N')
        filled.count()
        filled.aggregate(['V', 'N'], {Rows: 'COUNT(*)'})""")
                .lines())
        .containsExactly("V,N,Rows", ",,1", "a,7,4999", "b,7,2000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"fillDown('V')", "frequencies('V')", "clusters('V')"})
  void aFailedRowStopsWhatDependsOnOtherRows(String step) {
    assertThat(cli.fail(column("'1', 'x', null") + ".convert({V: 'DT_I4'})." + step))
        .contains("'x'", "dropErrors");
  }

  @Test
  void standardizeCountsWhatItLeavesAlone() {
    Cli.Run run =
        cli.run(
            "--format",
            "csv",
            "-e",
            column("'Texsa', 'Iowa', 'Iowa', 'Ieland', null")
                + ".standardize('V', ['Texas', 'Idaho', 'Iceland', 'Ireland']).filter('!ISNULL(V)')");

    assertThat(run.out().lines()).containsExactly("V", "Texas", "Iowa", "Iowa", "Ieland");
    assertThat(run.err())
        .contains(
            "left 2 rows with no close match: 'Iowa'",
            "left 1 row with more than one close match: 'Ieland' (Iceland or Ireland)");
  }

  @Test
  void aMapIsExactAndWidensTheColumn() {
    assertThat(
            values(
                column("'TX', 'tx', '?'")
                    + ".convert({V: 'DT_STR,2,1252'}).standardize('V', {TX: 'Техас', '?': null}).convert({V: 'text'})"))
        .isEqualTo("[\"Техас\",\"tx\",null]");
    assertThat(
            cli.eval(
                column("'TX'")
                    + ".convert({V: 'DT_WSTR,2'}).standardize('V', {TX: 'Texas'}).schema()[0].type"))
        .isEqualTo("DT_WSTR,5");
  }

  @Test
  void standardizeSaysHowToCallIt() {
    assertThat(cli.fail(column("1") + ".standardize('V', ['a'])"))
        .contains("not text", ".convert({V: 'text'})");
    assertThat(cli.fail(column("'a'") + ".standardize('V', 'a')"))
        .contains("a list of right values");
    assertThat(cli.fail(column("'a'") + ".standardize('V', [])")).contains("is empty");
  }

  @Test
  void clustersProposeTheBestSpellingAndStandardizeAppliesThem() {
    String flow =
        column(
            "'Texsa', 'Taxes', 'texas', 'Texas ', 'Iowa', 'Idaho', 'Smith, Ann', 'Ann Smith', null");
    assertThat(values(flow + ".pipe(f => f.standardize('V', f.clusters('V')))"))
        .isEqualTo(
            "[\"Texas\",\"Texas\",\"Texas\",\"Texas\",\"Iowa\",\"Idaho\",\"Ann Smith\",\"Ann Smith\",null]");
    assertThat(cli.eval(flow + ".clusters('V', {by: 'case'})").lines())
        .containsExactly("cluster,value,rows,proposed", "1,Texas ,1,Texas", "1,texas,1,Texas");
  }

  @Test
  void aChainOfSlipsIsNotOneCluster() {
    assertThat(
            cli.eval(
                    column("'Marten', 'Marten', 'Marten', 'Martin', 'Martin', 'Marlin', 'Maryin'")
                        + ".clusters('V').select('value', 'proposed')")
                .lines())
        .containsExactly("value,proposed", "Marten,Marten", "Martin,Marten");
  }

  @Test
  void frequenciesKeepTheTypeAndCountNull() {
    assertThat(
            cli.json(
                    "rows([2, null, 2].map(rows => ({rows}))).frequencies('rows').toArray().map(Object.values)")
                .replaceAll("\\s", ""))
        .isEqualTo("[[2,2,66.67],[null,1,33.33]]");
  }

  @Test
  void theSampleLoadsEveryRow() throws IOException {
    Samples.copyTo(folder);
    for (int run = 0; run < 2; run++) {
      assertThat(cli.run("run", "samples/cleanup.js").status()).isZero();
    }

    assertThat(
            cli.eval(
                    "connect('samples/demo.db').query('SELECT count(*) n, count(DISTINCT Customer) c, count(DISTINCT State) s, count(Units) u, count(Shipped) d FROM Sales')")
                .lines())
        .containsExactly("n,c,s,u,d", "60,7,9,59,56");
    assertThat(
            cli.eval(
                "connect('samples/demo.db').table('Sales').profile().filter('!ISNULL(fix)').count()"))
        .isEqualTo("0");
  }
}
