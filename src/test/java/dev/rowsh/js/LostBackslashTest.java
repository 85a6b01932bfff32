package dev.rowsh.js;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.shell.Transcript;
import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LostBackslashTest {
  @TempDir Path folder;

  // In the code below, ~ stands for a backslash.
  private Cli.Run run(String code) {
    return new Cli(folder).run("-e", code.replace('~', '\\'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      textBlock =
          """
      rows([{A: 1}]).into(csv('out~sales.csv'))           | write 'out/sales.csv'
      rows([{A: 1}]).into(json("out~new.json"))           | write "out/new.json"
      csv('C:~temp~x.csv')                                | write 'C:/temp/x.csv'
      csv('C:~users~a.csv')                               | write 'C:/users/a.csv'
      files('~~server~share')                             | write '~~~~server~~share'
      excel('data~2024~book.xlsx')                        | write 'data/2024/book.xlsx'
      parquet('..~..~a.parquet')                          | write '../../a.parquet'
      const d = 'out'; csv(`${d}~sales.csv`)              | write `${d}/sales.csv`
      csv(`out~sales_${'a b'.replace(/~s/, '')}~q.csv`)   | write `out/sales_${'a b'.replace(/~s/, '')}/q.csv`
      const p = 'out~Jan'; csv((p + '.csv').toLowerCase())| write 'out/Jan'
      const p = 'out~jan'; csv(p.toUpperCase())           | write 'out/jan'
      csv('out~new.csv')                                  | 'out~new.csv', so the path holds a line break
      csv('out~two.csv')                                  | so the path holds a tab
      const n = 'a'; csv(`out~${n}.csv`)                  | `out/${n}.csv`
      const p = 'out~sales.csv'; csv(p)                   | 'out/sales.csv'
      csv(param('File', 'in~jan.csv'))                    | 'in/jan.csv'
      const p = 'out' + '~s.csv'; csv('s.csv'); csv(p)    | '/s.csv'
      for (const p of ['in~a.csv']) (q => csv(q))(p)      | 'in/a.csv'
      moveFile('a.csv', 'old~a.csv')                      | 'old/a.csv'
      connect('db~shop.db')                               | 'db/shop.db'
      load('lib~helpers.js')                              | 'lib/helpers.js'
      csv('out~' + 'a.csv')                               | in a path, write /
      """)
  void showsTheFix(String code, String fix) {
    Cli.Run run = run(code);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains(fix.replace('~', '\\'));
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "csv('out~~sales.csv')",
        "csv(String.raw`out~sales.csv`); csv(String.raw`${'a'}~sales.csv`)",
        "csv('caf~u00e9.csv'); csv('caf~xe9.csv'); csv('o~'neil.csv')",
        "print('a~tb~n'); csv('a.csv', {delimiter: '~t'})",
        "const p = 'sales~.csv', s = '~s'; csv('sal' + 'es.csv')",
        "csv('a.txt'.replace(/~.txt/, '.csv')); csv('b.csv'.replace('~.csv', '') + '.csv')",
        "const label = 'out~Sales'; csv('outsales.csv')",
        "const label = 'out~sales'; csv('outsales.csv')",
        "ssis`\"out~~sales\"`; csv('out' + 'sales')"
      })
  void soundPathsPass(String code) {
    assertThat(run(code + "; 1").err()).isEmpty();
  }

  @ParameterizedTest
  @DisabledOnOs(OS.WINDOWS)
  @ValueSource(strings = {"csv('out~sales.csv')", "csv('C:~x.csv')", "csv('out~' + 'a.csv')"})
  void offersNoBackslashWhereItWouldBePartOfTheName(String code) {
    assertThat(run(code).err()).contains("write ").doesNotContain("\\\\");
  }

  @Test
  void checksALoadedScript() {
    Cli.Run run =
        new Cli(folder)
            .withFile("lib.js", "var target = 'out\\sales.csv'")
            .run("-e", "load('lib.js'); csv(target)");
    assertThat(run.err()).contains("write 'out/sales.csv'");
  }

  @Test
  void theFixWorksAtThePrompt() throws IOException {
    Files.createDirectory(folder.resolve("out"));
    try (Transcript shell = new Transcript(folder, 200)) {
      shell.run("const dir = 'out'; let p = dir + '\\sales.csv'");
      assertThat(shell.run("rows([{A: 1}]).into(csv(p))").text()).contains("write '/sales.csv'");
      assertThat(shell.run("p = dir + '/sales.csv'; rows([{A: 1}]).into(csv(p))").succeeded())
          .isTrue();
    }
    assertThat(folder.resolve("out/sales.csv")).exists();
  }
}
