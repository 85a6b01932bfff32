package dev.rowsh.js;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import dev.rowsh.verbs.Verbs;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a call's values reach the arguments and options that its verb declares. */
class OptionTest {
  private static final String BOOK = "rows([{N: 'x'}]).into(excel('a.xlsx', 'S')); ";

  @TempDir Path folder;

  @Test
  void noVerbDeclaresAnOptionTwice() {
    for (Verb verb : Verbs.api().verbs()) {
      assertThat(verb.options().stream().map(Parameter::name))
          .as(verb.name())
          .doesNotHaveDuplicates();
    }
  }

  @Test
  void tabCallsNoVerbThatWrites() {
    assertThat(Verbs.api().names(verb -> verb.is(Trait.SAFE_FOR_TAB) && verb.writes())).isEmpty();
  }

  // A workbook's table has both an argument and an option called name.
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      textBlock =
          """
      workbook('a.xlsx').table('S$', {name: 'own', types: {N: 'DT_I4'}})  | own
      workbook('a.xlsx', {name: 'book', types: {N: 'DT_I4'}}).table('S$') | book
      workbook('a.xlsx').table('S$', {types: {N: 'DT_I4'}})               | excel
      """)
  void aSheetIsLabelledByItsOptionNotItsName(String sheet, String label) {
    assertThat(new Cli(folder).eval(BOOK + sheet + ".errors().toArray()[0].ErrorStep").strip())
        .isEqualTo(label);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      textBlock =
          """
      transform().filter('1 == 1', {onError: 'skip'})                | onError must be one of 'redirect', 'fail'
      rows([{A: 1}]).derive({B: 'A'}, {perColumn: {B: {onError: 1}}}) | perColumn.B.onError must be one of
      csv('a.csv', {header: [6, 5]})                                 | rising row numbers
      csv('a.csv', {header: []})                                     | rising row numbers
      csv('a.csv', {header: 3, dataFrom: 3})                         | dataFrom must be a row below the header
      workbook('a.xlsx', {dataFrom: 3}).table('S$', {header: 4})     | header must be a row above
      rows([{A: 1}]).into(csv('a.csv'), {bulk: false})               | 'bulk' does not apply
      rows([{A: 1}]).into(csv('a.csv'), {create: true})              | 'create' does not apply
      """)
  void aWrongValueIsNamed(String code, String message) {
    Cli.Run run = new Cli(folder).run("-e", code);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains(message);
  }

  @Test
  void anOptionThatIsUndefinedCountsAsLeftOut() {
    String load = "rows([{A: 1}]).into(csv('a.csv'), {bulk: undefined, mode: null}).written";
    assertThat(new Cli(folder).eval(load).strip()).isEqualTo("1");
  }
}
