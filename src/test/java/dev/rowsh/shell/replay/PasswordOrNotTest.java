package dev.rowsh.shell.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.shell.Transcript;
import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PasswordOrNotTest {
  @TempDir Path folder;

  private String printedAndSaved(String code) throws IOException {
    try (Transcript shell = new Transcript(folder, 200)) {
      Transcript.Reply reply = shell.run(code + "\n.save s.js");
      assertThat(reply.succeeded()).as(reply.text()).isTrue();
      return reply.text() + Files.readString(folder.resolve("s.js"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "const cfg = {me: 'me'}; cfg['password'] = 'Hunter2aa'",
        "vars['User::Password'] = 'Hunter2aa'; vars.User = 'me'",
        "const [user, pass] = ['me', 'Hunter2aa']",
        "let user, pwd; [user, pwd] = ['me', 'Hunter2aa']",
        "const passwords = {prod: 'Hunter', test: {user: 'me', old: 'Hunter2'}}",
        "const passwords = ['Hunter', 'Hunter2'], user = 'me'",
        "const credentials = ['me', 'Hunter']",
        "const credentials = {host: 'me', sa: 'Hunter2aa'}",
        "const apiKeys = {user: 'me', maps: 'Hunter2aa'}",
        "const m = new Map([['user', 'me'], ['password', 'Hunter2aa']])",
        "const o = Object.fromEntries([['user', 'me'], ['apiKey', 'Hunter2aa']])",
        "const m = new Map(); m.set('user', 'me'); m.set('password', 'Hunter2aa')",
        "const smtp = {user: 'me', pass: 'Hunter'}, warehousePass = 'Hunter2'",
        "const password = 'Hunter.csv', user = 'me'"
      })
  void aPasswordIsReplacedHoweverItIsStored(String code) throws IOException {
    assertThat(printedAndSaved(code)).doesNotContain("Hunter").contains("secret('DB_", "'me'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "const labels = {pass: 'Bestanden', fail: 'Durchgefallen'}",
        "const PASS = 'Passed'",
        "const firstPass = 'stage1.csv'; rows([{a: 1}]).into(csv(firstPass))",
        "const cleanupPass = 'stage2.xlsx', secondPass = 'Dedupe', boardingPass = 'AB1234'",
        "const nextToken = 'page2of9', credentials = 'keys.json'",
        "const tokens = ['select', 'from'], passwordRules = {min: 'eight'}",
        "const credentials = {server: 'sql01', host: 'db01.example', ssl: 'require'}",
        "const columns = ['password', 'email']",
        "const token = 'N/A', labels = new Map([['user', 'Who'], ['passwordFile', 'Where']])",
        "const f = rows([{Password: 'a'}]).script(row => { row['Password'] = 'hidden' })"
      })
  void anOrdinaryValueStays(String code) throws IOException {
    assertThat(printedAndSaved(code)).contains(code).doesNotContain("***", "secret(");
  }

  @Test
  void saveSaysWhichSecretIsWhich() throws IOException {
    assertThat(printedAndSaved("const pwd = 'Hunter1'\nconst apiKey = 'Hunter2'"))
        .contains("DB_PASSWORD (line 1), DB_PASSWORD_2 (line 2)");
  }

  private String caught(String code) {
    return new Cli(folder)
        .withEnvironment("PW", "Zebra_Secret99")
        .run("-e", "const s = secret('PW'); try { " + code + " } catch (e) { print(e.message) }")
        .out();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "connect(':memory:').exec('select ' + s.toLowerCase())",
        "rows([{a: 'x'.repeat(50) + s + 'y'.repeat(50)}]).convert({a: 'int'}).count()"
      })
  void aSecretThatAMessageRecasesOrCutsIsMasked(String code) {
    assertThat(caught(code)).contains("***").doesNotContainIgnoringCase("zebra");
  }

  @Test
  void theMaskLeavesTheReason() {
    assertThat(caught("rows([{a: 'Server=x;Password=' + s}]).convert({a: 'DT_WSTR,25'}).count()"))
        .containsPattern("Password=\\*\\*\\*' \\w+");
  }
}
