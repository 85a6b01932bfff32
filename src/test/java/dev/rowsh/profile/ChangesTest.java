package dev.rowsh.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangesTest {
  private static final String HEADER = "column,before,after,rows";

  @TempDir Path folder;

  private Stream<String> lines(String code) {
    return new Cli(folder).eval(code).lines();
  }

  @Test
  void aLoosePatternShowsThatItMatchedEveryState() {
    assertThat(
            lines(
                "rows(['Ohio', 'Texsa', 'Texsa', 'TX'].map(State => ({State}))).script(r => { if (/t?x?s?/.test(r.State)) r.State = 'TX' }).changes()"))
        .containsExactly(HEADER, "State,Texsa,TX,2", "State,Ohio,TX,1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "derive({N: '(DT_I4)N'})",
        "derive({N: r => Number(r.N)})",
        "convert({N: 'DT_I4'})",
        "script(r => { r.N = Number(r.N) })",
        "script(r => {}, {types: {N: 'DT_I4'}})"
      })
  void failedRowsAndSharedPositionsDoNotMisalignIt(String step) {
    Cli.Run run =
        new Cli(folder)
            .run(
                "--format",
                "csv",
                "-e",
                """
        rows([{All: 'x 01 y early early 02 z 02 early 3 04 w'}])
          .flatMap(r => r.All.split(' ').map(N => ({N, Flag: N == 'early' ? '?' : '1'})))
          .convert({Flag: 'DT_I4'}).%s.changes()"""
                    .formatted(step));

    assertThat(run.out().lines()).containsExactly(HEADER, "N,02,2,2", "N,01,1,1", "N,04,4,1");
    assertThat(run.err()).contains("left out 7 failed rows");
  }

  @Test
  void neitherTheFunctionNorItsSourceRunsAgain() {
    assertThat(
            lines(
                """
        const file = csv('a.csv')
        rows(Array.from({length: 5000}, (_, N) => ({N}))).into(file)
        let calls = 0
        const step = file.script(r => { calls++; if (r.N == 4500) r.N = -1 })
        rows([{N: 1}]).into(file)
        step.changes().derive({calls: String(calls)})"""))
        .containsExactly(HEADER + ",calls", "N,4500,-1,1,5000");
  }

  @Test
  void addedAndDeletedColumnsChangeFromAndToNull() {
    assertThat(lines("rows([{A: 'a', B: 1}]).script(r => { delete r.A; r.C = 'c' }).changes()"))
        .containsExactly(HEADER, "C,,c,1", "A,a,,1");
  }

  @Test
  void aNewTypeForTheSameValueIsNoChange() {
    assertThat(
            lines(
                "rows([{N: 5, D: new Date('2024-01-02')}]).convert({N: 'DT_NUMERIC,9,2', D: 'DT_DBTIMESTAMP'}).changes()"))
        .containsExactly(HEADER);
  }

  @Test
  void theCleaningStepsHaveChanges() {
    String source = "rows([{S: 'Texsa '}, {S: null}]).";
    assertThat(lines(source + "clean().changes()")).containsExactly(HEADER, "S,Texsa ,Texsa,1");
    assertThat(lines(source + "fillDown('S').changes()")).containsExactly(HEADER, "S,,Texsa ,1");
    assertThat(lines(source + "standardize('S', ['Texas']).changes()"))
        .containsExactly(HEADER, "S,Texsa ,Texas,1");
  }

  @Test
  void afterAFilterOrSplitItGivesTheRowsLeftOut() {
    String source =
        "let calls = 0; const all = rows([1, 2, 3, null].map(N => ({N, K: 'k'}))); all.";
    assertThat(lines(source + "filter('N > 1').changes()")).containsExactly("N,K", "1,k", ",k");
    assertThat(lines(source + "filter(r => ++calls != 2).changes()")).containsExactly("N,K", "2,k");
    assertThat(lines(source + "split({one: r => r.N == 1, two: r => r.N == 2}).rest.changes()"))
        .containsExactly("N,K", "1,k", "2,k");
  }

  @Test
  void otherStepsSayThatTheyHaveNone() {
    Cli cli = new Cli(folder);
    assertThat(cli.fail("rows([{N: 1}]).changes()")).contains("a source, with no step");
    assertThat(cli.fail("rows([{N: 1}]).flatMap(r => [r, r]).changes()"))
        .contains("no before and after", "right after derive");
    assertThat(cli.fail("rows([{N: 1}]).derive({N: '2'}).select('N').changes()"))
        .contains("no before and after");
  }
}
