package dev.rowsh.shell.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.shell.Setup;
import dev.rowsh.shell.Transcript;
import dev.rowsh.syntax.PasswordNames;
import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsStayHiddenTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pw",
        "pass",
        "dbPass",
        "dbpw",
        "passphrase",
        "apiKey",
        "API_KEY",
        "clientSecret",
        "token",
        "PASSWORD_PROD",
        "pwd2",
        "privateKey"
      })
  void saveReplacesAPasswordByAnyName(String name) throws IOException {
    try (Transcript shell = new Transcript(folder, 200)) {
      shell.run("const " + name + " = 'hunter2'; const o = {" + name + ": 'hunter3'}");
      shell.run("param('" + name + "', 'hunter4'); o." + name + " = 123456");
      assertThat(shell.run(".save s.js").text()).contains("replaced 4 passwords");
    }
    assertThat(Files.readString(folder.resolve("s.js"))).doesNotContain("hunter", "123456");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "passenger",
        "key",
        "bypass",
        "compass",
        "passRate",
        "secretary",
        "tokenizer",
        "primaryKey",
        "passwordFile",
        "tokenUrl",
        "passport"
      })
  void ordinaryNamesAreNoPasswords(String name) {
    assertThat(PasswordNames.isName(name)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "print('it is ' + s); console.log({s}); console.error(s)",
        "print(rows([{A: s}]))",
        "rows([{A: s}])",
        "[s]",
        "console.debug(s); console.dir({s}); printErr(s)",
        "rows([{A: 1}]).script(row => { throw s }).into(csv('o.csv'), {rejects: csv('audit.csv')})",
        "try { csv(s + '.csv').count() } catch (e) { audit(e.message + e.stack + e + e.fix) }",
        "try { connect(':memory:').exec('select ' + s + ' from') } catch (e) { csv(s).count() }",
        "try { throw new Error('bad ' + s) } catch (e) { audit(e.message + e.stack + e) }",
        "class Mine extends Error {}; try { throw new Mine(s) } catch (e) { audit(e instanceof Mine && e.message) }",
        "rows([{A: 1}]).script(row => { throw s }).errors().into(csv('audit.csv'))",
        "rows([{A: 1}]).derive({B: ssis`(DT_I4)${s}`}).errors().into(csv('audit.csv'))",
        "rows([{A: 1}]).script(row => { throw s })"
      })
  void aSecretIsNeverShownOrCaught(String code) throws IOException {
    for (String secret : new String[] {"hunter2", "hunter2" + "x9".repeat(60)}) {
      String script =
          "const s = secret('S'), audit = Text => rows([{Text}]).into(csv('audit.csv'));" + code;
      Cli.Run run = new Cli(folder).withEnvironment("S", secret).run("-e", script);
      assertThat(run.out() + run.err() + audit()).contains("***").doesNotContain("hunter2");
      try (Transcript shell =
          new Transcript(new Setup(folder, Map.of("S", secret), Map.of(), false, false), 80)) {
        assertThat(shell.run(script).text() + audit()).contains("***").doesNotContain("hunter2");
      }
    }
  }

  private String audit() throws IOException {
    Path file = folder.resolve("audit.csv");
    String text = Files.exists(file) ? Files.readString(file) : "";
    Files.deleteIfExists(file);
    return text;
  }

  @Test
  void dataThatOnlyLooksLikeAPasswordIsPrinted() {
    Cli.Run run =
        new Cli(folder)
            .withEnvironment("S", "postgres")
            .run("-e", "secret('S'); print('postgresql://h?token' + '=abc')");
    assertThat(run.out()).isEqualTo("postgresql://h?token=abc\n");
  }
}
