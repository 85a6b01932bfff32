package dev.rowsh.steps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No step takes one value for another without saying so. */
class DistinctValuesTest {
  private static final String COUNTRIES =
      column("'Colombia', 'Peru', 'Colombia', 'peru'") + ".standardize('V', ['Columbia', 'Peru'])";
  private static final String ALIKE = column("null, 'NULL', 'null', '', ' ', 'a', 'A', 'a ', 'k'");

  @TempDir Path folder;

  private static String column(String values) {
    return "rows([" + values + "].map((V, N) => ({K: 1, V, N})))";
  }

  private String notes(String code) {
    Cli.Run run = new Cli(folder).run("-e", code);
    assertThat(run.status()).as(run.err()).isZero();
    return run.err();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ".into(csv('a.csv'))",
        ".into(connect('a.db').table('T'))",
        ".limit(3).toArray()",
        ".preview(1)",
        ".sort('V').count()"
      })
  void standardizeReportsWhatItReplaced(String use) {
    assertThat(notes(COUNTRIES + use))
        .containsOnlyOnce("standardize 'V': replaced 'Colombia'")
        .contains("with 'Columbia'");
  }

  @Test
  void standardizeReportsEveryReplacementOfEachRun() {
    String flow =
        "const n = [...Array(5000).keys()];"
            + "const f = rows(n.map(i => ({V: 'Colombia ' + i})))"
            + ".standardize('V', n.map(i => 'Columbia ' + i));";
    assertThat(notes(flow + "f.preview(1); f.into(csv('a.csv'))").lines())
        .containsAll(
            IntStream.range(0, 5000)
                .mapToObj(
                    "standardize 'V': replaced 'Colombia %1$s' with 'Columbia %1$s'"::formatted)
                .toList());
  }

  @Test
  void standardizeIsSilentAboutExactMatchesAndMaps() {
    assertThat(notes(column("'Peru'") + ".standardize('V', ['Peru']).count()")).isEmpty();
    assertThat(notes(column("'Preu'") + ".standardize('V', {Preu: 'Peru'}).count()")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"{}", "{aggregate: 'sum'}", "{by: ['N']}", "{columns: ['NULL']}"})
  void pivotRefusesToMergeNullWithItsName(String options) {
    assertThat(new Cli(folder).fail(column("null, 'NULL'") + ".pivot('V', 'K', " + options + ")"))
        .contains("'V' holds both NULL and the text 'NULL'", "row['V'] ??= '(none)'");
  }

  @Test
  void pivotGivesEachValueItsColumn() {
    Cli cli = new Cli(folder);
    assertThat(
            cli.json(
                ALIKE
                    + ".script(row => { row['V'] ??= '(none)' }).pivot('V', 'N', {aggregate: 'sum'}).toArray()"))
        .isEqualTo(
            "[{\"K\":1,\"(none)\":0,\"NULL\":1,\"null\":2,\"\":3,\" \":4,\"a\":5,\"A\":6,\"a \":7,\"k\":8}]");
    assertThat(cli.eval(column("null, 'a'") + ".pivot('V', 'N')")).isEqualTo("K,NULL,a\n1,0,1");
    assertThat(cli.fail(column("'K'") + ".pivot('V', 'N')")).contains("would be named 'K'");
  }

  @Test
  void reportsKeepAlikeValuesApart() {
    Cli cli = new Cli(folder);
    assertThat(cli.eval(ALIKE + ".frequencies('V').count()")).isEqualTo("9");
    assertThat(cli.eval(ALIKE + ".script(row => { row.V = 'x' }).changes().count()"))
        .isEqualTo("9");
    assertThat(cli.eval(ALIKE + ".select('V').profile().select('nulls', 'distinct')"))
        .isEqualTo("nulls,distinct\n1,8");
  }
}
