package dev.rowsh.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailedRowsTest {
  private static final String FLOW =
      "const raw = rows([{Id: 1, V: '5'}, {Id: 2, V: 'x'}, {Id: 3, V: '0'}, {Id: 4, V: null}]); const flow = raw.convert({V: 'DT_I4'}); ";

  @TempDir Path folder;

  private String eval(String code) {
    return new Cli(folder).eval(FLOW + code);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "count()",
        "toArray()",
        "forEach(() => {})",
        "into(csv('out.csv'))",
        "filter('Id == 1').count()",
        "script(() => {}).cache().count()",
        "pipe(f => { for (const row of f); })"
      })
  void nothingDropsAFailedRowQuietly(String use) {
    assertThat(new Cli(folder).fail(FLOW + "flow." + use)).contains("rows() row 2", "'V'", "'x'");
    assertThat(folder.resolve("out.csv")).doesNotExist();
  }

  @Test
  void failedRowsHaveTheColumnsTheyEnteredWithJoinedByName() {
    assertThat(
            eval(
                "flow.derive({W: 'V + 1'}).derive({Q: '10 / V'}, {name: 'ratio'}).errors().drop('ErrorMessage', 'ErrorValue')"))
        .isEqualTo(
            """
        Id,V,W,ErrorStep,ErrorColumn,ErrorCode,ErrorSource
        2,x,,convert,V,-1071607681,rows() row 2
        3,0,1,ratio,Q,-1073442768,rows() row 3""");
  }

  @Test
  void ignoringGivesNullOrTheShortenedValue() {
    assertThat(
            eval(
                "raw.limit(2).convert({V: 'DT_I4'}, {onError: 'ignore'}).derive({S: '(DT_WSTR,1)((DT_WSTR,1)Id + \"!\")'}, {onTruncation: 'ignore'})"))
        .isEqualTo("Id,V,S\n1,5,1\n2,,2");
    assertThat(
            eval("raw.derive({S: '(DT_WSTR,1)(V + \"!\")'}, {onError: 'ignore'}).errors().count()"))
        .isEqualTo("3");
  }

  @Test
  void failCannotBeCaughtLater() {
    assertThat(
            new Cli(folder)
                .fail(FLOW + "raw.convert({V: 'DT_I4'}, {onError: 'fail'}).dropErrors().count()"))
        .contains("rows() row 2");
  }

  @Test
  void everyBranchOfASplitCarriesThemAndANullConditionFails() {
    assertThat(
            eval(
                "Object.entries(flow.split({big: 'V > 1', any: row => row.V > 1})).map(([name, f]) =>"
                    + "`${name}:${f.dropErrors().toArray().map(r => r.Id)}/${f.errors().toArray().map(r => r.Id)}`).join(' ')"))
        .isEqualTo("big:1/2,4 any:/2,4 rest:3/2,4");
  }

  @Test
  void aLimitEndsBeforeLaterFailures() {
    assertThat(eval("[flow.limit(1).count(), flow.limit(2).errors().count()]")).isEqualTo("[1, 1]");
  }

  @Test
  void aSourceRowKeepsTheValueThatDidNotFit() {
    assertThat(
            new Cli(folder)
                .json(
                    "rows([{Id: 1, V: 'x'}], {types: {V: 'DT_I4'}}).errors().select('Id', 'V').toArray()"))
        .isEqualTo("[{\"Id\":1,\"V\":\"x\"}]");
  }

  @Test
  void rejectsThatFailAgainKeepTheirEarlierCause() {
    assertThat(
            eval(
                "flow.errors().convert({V: 'DT_I2'}, {name: 'again'}).errors().select('ErrorStep_1', 'ErrorStep')"))
        .isEqualTo("ErrorStep_1,ErrorStep\nconvert,again");
  }
}
