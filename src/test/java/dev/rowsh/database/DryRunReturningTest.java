package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** A dry run on a server gives the rows and counts that the real run then does. */
class DryRunReturningTest {
  abstract static class Contract extends DatabaseFixture {
    private static final String HISTORY =
        "{mode: 'scd2', key: 'code', from: 'vf', to: 'vt', current: 'cur', keepNulls: false, ";

    abstract String identity();

    private String both(String code) {
      eval(
          create(
                  "a",
                  "sk int %s PRIMARY KEY, code varchar(5), city varchar(9) DEFAULT 'unk', phone varchar(5), vf date, vt date, cur int"
                      .formatted(identity()))
              + "db.exec(`INSERT INTO rowsh_a (code, city, phone, vf, cur) VALUES ('A', 'Ely', '1', '2024-01-01', 1), ('B', 'Rye', '2', '2024-01-01', 1)`)");
      String script =
          "const show = (flow, options) => print(list(flow.into(a, options).rows.convert({sk: 'text'})));\n"
              + code;
      Cli.Run dry = run(script, "--dry-run");
      assertThat(dry.status()).as(dry.err()).isZero();
      assertThat(dry.out().stripTrailing()).isEqualTo(eval(script));
      return dry.out().stripTrailing();
    }

    @Test
    void anUpsertGivesTheNewValuesAndLaterLoadsNumberOn() {
      assertThat(
              both(
                  """
                  show(rows([{code: 'A', city: 'Zed'}, {code: 'B', city: null}, {code: 'N', city: null}]), {mode: 'upsert', key: 'code', keepNulls: false, returning: ['sk', 'phone']})
                  show(rows([{code: 'M'}]), {returning: 'sk'})
                  show(rows([{code: 'B', phone: null}, {code: 'X'}]), {mode: 'update', key: 'code', returning: ['sk', 'phone']})
                  """))
          .isEqualTo("A|Zed|1|1 B|unk|2|2 N|unk|3|null\nM|4\nB|null|2");
    }

    @Test
    void aNewVersionGetsANewKey() {
      assertThat(
              both(
                  "show(rows([{code: 'A', city: 'Hull'}, {code: 'B', city: 'Rye'}]), "
                      + HISTORY
                      + "asOf: '2024-02-01', returning: ['sk', 'phone', 'cur', 'vt', 'vf']})\n"
                      + "show(rows([{code: 'N', city: null}]), "
                      + HISTORY
                      + "asOf: '2024-02-01', returning: ['sk', 'phone']})"))
          .startsWith("A|Hull|3|1|1|null|")
          .contains(" B|Rye|2|2|1|null|")
          .endsWith("\nN|unk|4|null");
    }

    @Test
    void rowsThatShareAVersionShareItsKey() {
      assertThat(
              both(
                  "show(rows(['Ely', 'Hull', 'Hull', 'York'].map((city, i) => ({code: 'A', city, day: new Date(Date.UTC(2024, 1, i + 1))}))), "
                      + HISTORY
                      + "asOf: 'day', returning: ['sk', 'vf']})"))
          .containsPattern(
              "Ely\\|[^|]*\\|1\\|.*Hull\\|[^|]*\\|3\\|.*Hull\\|[^|]*\\|3\\|.*York\\|[^|]*\\|4\\|");
    }

    @Test
    void aKeyThatWasNotTestedCountsOnce() {
      eval(create("a", "id int, n int") + "rows([0, 0, 0].map(n => ({id: 1, n}))).into(a)");
      Cli.Run dry =
          run(
              """
              db.exec('DELETE FROM rowsh_a WHERE n > 0')
              const counts = ids(2, () => ({n: 5})).into(a, {mode: 'upsert', key: 'id'})
              print(counts.written, counts.inserted, counts.updated, counts.unchanged)
              """,
              "--dry-run");
      assertThat(dry.out()).as(dry.err()).isEqualTo("2 1 1 0\n");
    }
  }

  @Nested
  @EnabledIfEnvironmentVariable(named = "ROWSH_TEST_POSTGRES_URL", matches = ".+")
  class OnPostgres extends Contract {
    @Override
    String target() {
      return System.getenv("ROWSH_TEST_POSTGRES_URL");
    }

    @Override
    String identity() {
      return "GENERATED ALWAYS AS IDENTITY";
    }
  }

  @Nested
  @EnabledIfEnvironmentVariable(named = "ROWSH_TEST_MSSQL_URL", matches = ".+")
  class OnSqlServer extends Contract {
    @Override
    String target() {
      return System.getenv("ROWSH_TEST_MSSQL_URL");
    }

    @Override
    String identity() {
      return "IDENTITY";
    }
  }
}
