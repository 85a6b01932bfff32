package dev.rowsh.shell.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.runtime.PasswordMask;
import dev.rowsh.verbs.Verbs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PasswordsTest {
  private final Passwords passwords = new Passwords(Verbs.api(), new PasswordMask());

  private String redacted(String code) {
    passwords.learn(code, path -> null);
    return passwords.redactTyped(code).replace("secret('DB_PASSWORD')", "S");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      connect('Server=s;PWD = a b ;Database=d')              | connect('Server=s;PWD = ' + S + ' ;Database=d')
      connect("Server=s;Password='a;b'")                     | connect('Server=s;Password=\\'' + S + '\\'')
      connect('jdbc:sqlserver://s;password={a;b};user=u')    | connect('jdbc:sqlserver://s;password={' + S + '};user=u')
      connect('jdbc:postgresql://s/d?password=a;b&user=u')   | connect('jdbc:postgresql://s/d?password=' + S + '&user=u')
      connect('postgres://u:a@b@s:5432/d')                   | connect('postgres://u:' + S + '@s:5432/d')
      connect('host=s password=abc user=u')                  | connect('host=s password=' + S + ' user=u')
      connect(`Server=${s};Password=abc`)                    | connect(`Server=${s};Password=${S}`)
      connect('Server=s;Password=' + 'abc')                  | connect('Server=s;Password=' + S)
      connect(url, {'password': "a'b"})                      | connect(url, {'password': S})
      const dbPassword = String.raw`a\\b`                     | const dbPassword = String.raw`${S}`
      param('Password', 'abc')                               | param('Password', S)
      db.exec("CREATE LOGIN u WITH PASSWORD = 'abc'")        | db.exec('CREATE LOGIN u WITH PASSWORD = \\'' + S + '\\'')
      db.exec(`OPEN MASTER KEY DECRYPTION BY PASSWORD='abc'`) | db.exec(`OPEN MASTER KEY DECRYPTION BY PASSWORD='${S}'`)
      db.exec(`EXEC p @user='u', @rmtpassword=N'abc'`)       | db.exec(`EXEC p @user='u', @rmtpassword=N'${S}'`)
      db.exec(`CREATE USER MAPPING OPTIONS (user 'u', password 'abc')`) | db.exec(`CREATE USER MAPPING OPTIONS (user 'u', password '${S}')`)
      db.exec(`CREATE SECRET s (KEY_ID 'k', SECRET 'abc')`)  | db.exec(`CREATE SECRET s (KEY_ID 'k', SECRET '${S}')`)
      db.exec(`CREATE SECRET s (BEARER_TOKEN 'abc')`)        | db.exec(`CREATE SECRET s (BEARER_TOKEN '${S}')`)
      db.query(`SELECT dblink('host=x password=abc', 'q')`)  | db.query(`SELECT dblink('host=x password=${S}', 'q')`)
      connect(url, 'u', 'abc')                               | connect(url, 'u', S)
      connect(url, {user: 'u', pasword: 'abc'})              | connect(url, {user: 'u', pasword: S})
      connect(url, {password: env === 'x' ? 'abc' : 'abc', user: a ? 'b' : 'c'}) | connect(url, {password: env === 'x' ? S : S, user: a ? 'b' : 'c'})
      const pwd = given(1, 2) ?? 'abc'                       | const pwd = given(1, 2) ?? S
      excel('a.xlsx', {password: 16161616})                  | excel('a.xlsx', {password: ***})
      excel('a.xlsx', {password: 'abc'})                     | excel('a.xlsx', {password: secret('WORKBOOK_PASSWORD')})
      connect('Server=s;Password=abc                         | connect('Server=s;Password=***
      connect(url, {password: 'abc})                         | connect(url, {password: '***
      connect(Server=s;Password=abc;User=u)                  | connect(Server=s;Password=***;User=u)
      1 // Server=s;Password=abc                             | 1 // Server=s;Password=***
      """)
  void takesOutEachFormOfPassword(String typed, String expected) {
    assertThat(redacted(typed)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "flow.derive({Password: 'UPPER(Password)'}).filter('Password == \"x\"')",
        "csv('a.csv', {types: {password: 'text'}}).rename({pwd: 'Pin'})",
        "flow.script(row => { row.Password = 'hidden' })",
        "db.exec('update Users set password = ? where id = ?', p, 1)",
        "db.query(`select * from Docs where Secret = 'N'`)",
        "db.exec(`create view v as select 'password' as a, 'b' as c`)",
        "db.exec(`CREATE TABLE f (IsSecret text CHECK (IsSecret = 'Y'))`)",
        "db.exec(`CREATE ROLE r; UPDATE t SET secret = 'yes'`)",
        "db.exec(`CREATE USER u WITH NOTE = 'top secret ', OTHER = 'x'`)",
        "excel('a.xlsx', {columns: {Pass: 'text'}})",
        "const pwd = given\nshow ? 'a' : 'b'",
        "connect('jdbc:sqlserver://s:1433;user=me@example')",
        "connect('Server=s;Password=' + secret('MINE') + ';Database=d')",
        "connect('Server=s;Password=;Database=d', {password: ''})"
      })
  void leavesOtherCodeAlone(String code) {
    assertThat(redacted(code)).isEqualTo(code);
  }

  @Test
  void aPasswordThatIsAlsoANameStaysTheName() {
    assertThat(
            redacted(
                "connect('jdbc:postgresql://s/postgres', {user: 'postgres', password: 'postgres'})"))
        .isEqualTo("connect('jdbc:postgresql://s/postgres', {user: 'postgres', password: S})");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "connect(u, {password: 'hunter2})",
        "connect('Pwd=hunter2;Server=s",
        "connect(`Pwd=hunter2;Server=${s}` oops",
        "connect(u, {password: 'a\\'hunter2'} oops"
      })
  void masksBrokenCodeThatAMessageQuotes(String code) {
    passwords.learn(code, path -> null);
    assertThat(passwords.mask().mask("syntax error\n  " + code))
        .contains("***")
        .doesNotContain("hunter2");
  }
}
