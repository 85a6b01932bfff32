package dev.rowsh.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A load's failure is blamed on its source, its rows, its destination or the script. */
class ErrorCategoriesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          readText('none.txt')                                           | file
          two.into(csv('none/a.csv'))                                    | file
          db.transaction(() => csv('none.csv').into(db.table('T')))      | file
          two.lookup(two.union(two), {on: 'N'}).count()                  | data
          two.expect({rows: {min: 3}}).into(csv('a.csv'))                | data
          two.into(db.table('T'), {mode: 'update', key: 'N'})            | sql
          two.into(db.table('T'), {maxRejects: 1})                       | script
          two.into(csv('a.csv'), {returning: 'N'})                       | script
          db.transaction(() => two.into(csv('a.csv'), {maxRejects: 1}))  | script
          """)
  void theNearestCauseIsBlamed(String code, String category) {
    String script =
        "const db = connect(':memory:'), two = rows([{N: 1}, {N: 2}]); try { %s } catch (e) { e.category }";
    assertThat(new Cli(folder).eval(script.formatted(code))).isEqualTo(category);
  }
}
