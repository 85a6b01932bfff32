package dev.rowsh.database.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.database.sqlserver.tds.Reply;
import dev.rowsh.database.sqlserver.tds.Request;
import dev.rowsh.database.sqlserver.tds.TdsEndpoint;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.testing.Cli;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a user's SQL and calls send, and what is made of the replies. */
class CommandsTest extends FakeServerFixture {

  private Cli.Run run(String code) {
    Cli.Run run =
        new Cli(folder)
            .run("-e", "const db = connect(" + JsLiteral.quote(server.target()) + ");" + code);
    assertThat(run.status()).as(run.err()).isZero();
    return run;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DELETE FROM Target WHERE Modified = ?                 | 003 | true
          DELETE FROM Target WHERE ? < t.Modified               | 997 | true
          DELETE FROM Target WHERE Modified IN (?)              | 007 | true
          DELETE FROM Target WHERE Modified > ISNULL(?, 0)      | 007 | true
          DELETE FROM Target WHERE Renamed >= ?                 | 003 | true
          DELETE FROM Target WHERE Modified = ?                 | 004 | false
          DELETE FROM Target WHERE Modified = ?                 | 010 | false
          DELETE FROM Target WHERE Exact = ?                    | 003 | false
          DELETE FROM Target WHERE Day < ?                      | 003 | false
          DELETE FROM Target WHERE CAST(Modified AS date) < ?   | 003 | false
          UPDATE Target SET Exact = ?                           | 003 | false
          EXEC Target @When = ?                                 | 003 | false
          """)
  void aTimestampTakesTheTypeOfADatetimeThatItIsComparedWith(
      String sql, String millis, boolean asText) {
    server
        .column("Modified", "datetime", 8, 23, 3)
        .column("Exact", "datetime2", 8, 27, 7)
        .column("Day", "date", 3, 10, 0);
    String moment = "2024-01-31T10:00:00." + millis;
    run(
        "const d = new Date('%sZ'); db.exec('%s', d); rows([{d}]).into(db.command('%2$s', 'd'))"
            .formatted(moment, sql));

    assertThat(endpoint.received(sql.substring(0, sql.indexOf('?'))))
        .map(Request::parameters)
        .hasSize(2)
        .containsOnly(List.of(asText ? moment : LocalDateTime.parse(moment)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "db.exec('EXEC p')",
        "db.firstRow('EXEC p')",
        "db.query('EXEC p').count()",
        "rows([{n: 1}]).into(db.command('EXEC p ?', 'n'))"
      })
  void showsMessagesOnce(String code) {
    endpoint.on(
        "EXEC p",
        request ->
            Reply.warning(0, "step\u001b 1")
                .then(Reply.warning(5701, "Changed database"))
                .then(Reply.value(1)));

    assertThat(run(code).err()).containsOnlyOnce("step").doesNotContain("\u001b", "Changed");
  }

  @Test
  void showsTheMessagesBeforeAnError() {
    endpoint.on(
        "EXEC p", request -> Reply.warning(0, "got this far").then(Reply.error(50000, "no")));

    assertThat(run("try { db.exec('EXEC p') } catch (e) {}").err()).contains("got this far");
  }

  @Test
  void aLaterInputNeverGetsTheRowsOfTheRunThatFoundTheColumns() {
    endpoint.on("EXEC p", request -> Reply.value(endpoint.received("EXEC p").size()));
    String typed =
        "const q = connect(%s).query('EXEC p')\nprint(q.toArray()[0].Column1)\n"
            .formatted(JsLiteral.quote(server.target()));
    assertThat(new Cli(folder).withInput(typed).run().out()).isEqualTo("2\n");
  }

  @Test
  void aQueryOfAProcedureRunsOnceAndSaysWhatItLeavesOut() {
    endpoint.on(
        "EXEC p",
        request -> Reply.value(endpoint.received("EXEC p").size()).then(Reply.value("x")));
    Cli.Run run =
        run("const q = db.query('EXEC p'); print(q.toArray()[0].Column1, q.toArray()[0].Column1)");

    assertThat(run.out()).isEqualTo("1 2\n");
    assertThat(run.err())
        .contains("undoes whatever a procedure writes", "db.call", "left out 1 later one");
  }

  @Test
  void aQueryRunsAgainAfterAWrite() {
    endpoint.on("EXEC p", request -> Reply.value(endpoint.received("DELETE").size()));

    assertThat(
            run("const q = db.query('EXEC p').select('Column1'); db.exec('DELETE t'); q.toArray()[0].Column1")
                .out())
        .isEqualTo("1\n");
  }

  @Test
  void aPlainQueryIsDescribedWithoutBeingRun() {
    endpoint.on(
        "NEXT VALUE",
        request ->
            request.sql().startsWith("SET FMTONLY ON") ? Reply.rows(1, List.of()) : Reply.value(7));

    assertThat(run("db.query('SELECT NEXT VALUE FOR s').toArray()[0].Column1").out())
        .isEqualTo("7\n");
    assertThat(endpoint.received("NEXT VALUE"))
        .filteredOn(request -> !request.sql().contains("FMTONLY"))
        .hasSize(1);
  }

  @Test
  void callKeepsOutputsInVariablesAndSendsNoValueAsSql() {
    endpoint.on("'PC'", request -> Reply.rows(4, List.of(List.of("dbo", "Load", "P ", 1))));
    endpoint.on(
        "sys.all_parameters",
        request ->
            Reply.rows(
                8,
                List.of(
                    List.of("@Name", "varchar", 5, 0, 0, 0, 0, 1252),
                    List.of("@Unused", "int", 4, 10, 0, 0, 0, 1252),
                    List.of("@Total", "decimal", 9, 10, 2, 1, 0, 1252))));
    endpoint.on(
        "EXEC @rowsh_code",
        request ->
            Reply.warning(0, "hello")
                .then(Reply.value("a"))
                .then(Reply.value("b"))
                .then(
                    Reply.row(
                        new Reply.Cell("", "26 04", "04 07000000"),
                        new Reply.Cell("", "26 04", "04 09000000"))));
    Cli.Run run =
        run(
            """
            const r = db.call('load', {name: "it's", '@Total': 2})
            print(r.returnCode, r.out.total, r.results.map(flow => flow.toArray()[0].Column1).join(), r.messages.join())
            for (const Name of ['too long', 'Ж']) try { db.call('load', {Name}) } catch (e) { print(e.message.includes("parameter 'Name'")) }
            """);

    assertThat(run.out()).isEqualTo("7 9 a,b hello\ntrue\ntrue\n");
    assertThat(endpoint.received("EXEC @rowsh_code"))
        .singleElement()
        .extracting(request -> request.sql().replaceAll(" +", " "))
        .asString()
        .contains(
            "@rowsh_2 decimal(10,2) = @P0", "[dbo].[Load] @Name = @P1", "@Total = @rowsh_2 OUTPUT")
        .doesNotContain("Unused");
  }

  @Test
  void useChangesTheCodePageAndOutlastsALostConnection() {
    endpoint.on("USE ", request -> Reply.database("Archive"));
    endpoint.on(
        "DATABASEPROPERTYEX",
        request -> Reply.value(endpoint.received("USE ").isEmpty() ? 1252 : 1251));
    endpoint.on("drop me", request -> Reply.HANG_UP);
    Cli.Run run =
        run(
            """
            db.exec('USE Archive')
            print(rows([{s: 'a'}]).convert({s: 'DT_STR,5,1252'}).ddl(db.table('New')))
            try { db.exec('drop me') } catch (e) {}
            db.exec('DELETE t')
            """);

    assertThat(run.out()).contains("nvarchar");
    assertThat(endpoint.received("").stream().map(Request::sql))
        .containsSubsequence("drop me", TdsEndpoint.LOGIN, "USE [Archive]", "DELETE t");
  }
}
