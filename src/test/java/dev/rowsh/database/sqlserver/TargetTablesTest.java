package dev.rowsh.database.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.database.sqlserver.tds.Reply;
import dev.rowsh.database.sqlserver.tds.Request;
import dev.rowsh.testing.Cli;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongPredicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads into the kinds of table, and under the rights, that only SQL Server itself has. */
class TargetTablesTest extends FakeServerFixture {
  private static final String INSERT = "INSERT INTO [dbo]";
  private static final Reply ORPHAN =
      Reply.error(547, "conflicted with the FOREIGN KEY constraint");

  private final AtomicInteger identities = new AtomicInteger();

  @BeforeEach
  void addColumn() {
    server.intColumn("n");
  }

  private String run(String code) {
    return new Cli(folder).eval(script(code)).strip();
  }

  private void answer(String fragment, Object... row) {
    endpoint.on(fragment, request -> Reply.rows(row.length, List.of(Arrays.asList(row))));
  }

  private void withIdentity(String type) {
    endpoint.on(
        "sys.all_columns",
        request ->
            Reply.rows(
                11,
                List.of(
                    Arrays.asList("n", "int", 4, 10, 0, null, null, 1, 0, 0, 0),
                    Arrays.asList("id", type, 4, 10, 0, null, null, 0, 1, 0, 0))));
  }

  /** Counts the identity values that inserts take, and refuses those that hold a bad number. */
  private void refuse(LongPredicate bad, Reply error, Runnable then) {
    endpoint.on(
        INSERT,
        request -> {
          Request sent = request.rows().isEmpty() ? endpoint.last("INSERT BULK") : request;
          identities.addAndGet(sent.rows().size());
          if (sent.rows().stream().noneMatch(row -> bad.test((Long) row.get(0)))) {
            return Reply.count(1);
          }
          then.run();
          return error;
        });
  }

  private List<Integer> copiedRows() {
    return endpoint.received("INSERT BULK").stream().map(copy -> copy.rows().size()).toList();
  }

  @ParameterizedTest
  @CsvSource({"int, 3000, 2999, 6375", "int, 300, 2, 637", "smallint, 17000, 16999, 22000"})
  void tracingTakesFewIdentityValues(String type, int rows, int every, int most) {
    withIdentity(type);
    refuse(n -> n % every == 0, ORPHAN, () -> {});

    assertThat(run("ids(" + rows + ").into(target, {rejects: 'keep'}).rejected"))
        .isEqualTo(String.valueOf(rows / every));
    assertThat(identities.get()).isBetween(rows, most);
  }

  @Test
  void givesUpBeforeStartingAgainUsesUpASmallIdentity() {
    withIdentity("tinyint");
    answer("FROM sys.triggers t WHERE", "Target");
    AtomicBoolean ended = new AtomicBoolean();
    refuse(n -> n % 10 == 0, Reply.error(3609, "ended in the trigger"), () -> ended.set(true));
    endpoint.on("XACT_STATE()", request -> Reply.value(ended.getAndSet(false) ? 0 : 1));

    assertThat(fail("ids(100).into(target, {rejects: 'keep'})"))
        .contains("without using up its identity values");
    assertThat(identities.get()).isLessThan(128);
  }

  @Test
  void anIdentityOverflowFailsTheLoad() {
    String message = "Arithmetic overflow error converting IDENTITY to data type smallint.";
    refuse(n -> n > 10, Reply.error(8115, message), () -> {});

    assertThat(fail("ids(20).into(target, {rejects: 'keep'})"))
        .contains(message, "no row is at fault");
    assertThat(endpoint.received(INSERT)).hasSize(1);
  }

  @Test
  void anotherOverflowFailsItsRow() {
    String message = "Arithmetic overflow error converting expression to data type int.";
    refuse(n -> n == 10, Reply.error(8115, message), () -> {});
    answer("sys.default_constraints", "id", "((0))");

    assertThat(run("ids(20).into(target, {rejects: 'keep'}).rejected")).isEqualTo("1");
  }

  @Test
  void aSequenceThatOutgrowsItsColumnFailsTheLoad() {
    String message = "Arithmetic overflow error converting expression to data type int.";
    refuse(n -> n > 10, Reply.error(8115, message), () -> {});
    answer("sys.default_constraints", "id", "(NEXT VALUE FOR [dbo].[Numbers])");

    assertThat(fail("ids(20).into(target, {rejects: 'keep'})")).contains("outgrown", message);
  }

  /** The columns are those of {@link CatalogQuery#REFERENCES}, and the table's rows. */
  @ParameterizedTest
  @CsvSource({
    "1, 0, 0, 0, 5, true",
    "1, 0, 1, 1, 5, true",
    "1, 1, 0, 0, 5, true",
    "0, 0, 1, 0, 5, true",
    "1, 1, 1, 1, 5, false",
    "0, 0, 0, 0, 5, false",
    "1, 0, 0, 0, 0, false"
  })
  void replaceIsRefusedWhereAForeignKeyMayBeHidden(
      int isReferredTo, int seesAll, int keys, int visibleKeys, int rows, boolean refused) {
    answer("TableHasForeignRef", isReferredTo, seesAll, keys, visibleKeys);
    endpoint.on(
        "SELECT COUNT(*) FROM [dbo]",
        request -> Reply.value(endpoint.received("DELETE FROM").isEmpty() ? rows : 0));
    String load = "ids(2).into(target, {mode: 'replace'}).deleted";

    if (refused) {
      assertThat(fail(load)).contains("cannot see every table", "VIEW DEFINITION");
      assertThat(endpoint.received("DELETE FROM")).isEmpty();
    } else {
      assertThat(run(load)).isEqualTo(String.valueOf(rows));
    }
  }

  @Test
  void asksAboutAThreePartNameInItsOwnDatabase() {
    endpoint.on("SELECT COUNT(*) FROM [Other]", request -> Reply.value(0));

    run("ids(2).into(db.table('Other.dbo.Target'), {mode: 'replace'})");

    assertThat(endpoint.last("TableHasForeignRef").sql())
        .contains("EXEC [Other].sys.sp_executesql");
    assertThat(endpoint.last("generated_always_type").sql())
        .contains("[Other].sys.all_columns g")
        .doesNotContain("COLUMNPROPERTY");
  }

  @Test
  void aHiddenCheckIsNotReportedAsPassed() {
    answer("sys.check_constraints", null, "CK_Positive");

    assertThat(run("ids(2).check(target).toArray().map(row => row.problem + ' ' + row.fix).join()"))
        .contains("not checked: CHECK 'CK_Positive'", "GRANT VIEW DEFINITION ON [dbo].[Target]");
    Cli.Run dry =
        new Cli(folder)
            .withFile("load.js", script("ids(2).into(target)"))
            .run("run", "--dry-run", "load.js");
    assertThat(dry.err()).contains("not checked in dbo.Target: CHECK 'CK_Positive'");
    assertThat(run("ids(2).into(target).written")).isEqualTo("2");
  }

  @Test
  void aForeignKeyToAHiddenTableIsNotReportedAsPassed() {
    answer("AS kind", 1, "FK_Customer");

    assertThat(run("ids(2).check(target).toArray()[0].problem"))
        .contains("not checked: foreign key 'FK_Customer'");
  }

  @Test
  void aTriggerWhoseTextIsHiddenMayRemoveRows() {
    answer("is_instead_of_trigger", 0, null);
    endpoint.on("SELECT COUNT(*) FROM [dbo]", request -> Reply.value(5));

    assertThat(run("ids(2).into(target).displaced")).isEqualTo("2");
  }

  @Test
  void aViewsNotNullColumnMayHaveADefault() {
    endpoint.on(
        "sys.all_columns",
        request ->
            Reply.rows(
                11,
                List.of(
                    Arrays.asList("n", "int", 4, 10, 0, null, null, 1, 0, 0, 0),
                    Arrays.asList("made", "int", 4, 10, 0, null, null, 0, 0, 0, 0))));
    assertThat(fail("ids(2).into(target)")).contains("NOT NULL, no default");

    answer("sys.all_objects", "dbo", "Target", "V ", 1);
    assertThat(run("ids(2).into(target).written")).isEqualTo("2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ids(3).into(target)", "ids(3).into(target, {bulk: false})"})
  void aTriggerMayReturnRows(String load) {
    answer("FROM sys.triggers t WHERE", "Target");
    endpoint.on(INSERT, request -> Reply.value("noise").then(Reply.count(1)));

    assertThat(run(load + ".written")).isEqualTo("3");
  }

  @Test
  void aMemoryOptimizedTableIsReadAndAppendedToWithoutSavepoints() {
    answer("is_memory_optimized", "memory");
    answer("SELECT * FROM [dbo]", "x");
    refuse(n -> n == 13, Reply.error(2627, "Violation of PRIMARY KEY"), () -> {});

    assertThat(run("ids(20).into(target, {rejects: 'keep'}).written")).isEqualTo("19");
    assertThat(endpoint.received("SAVE TRAN")).isEmpty();
    run("target.toArray().length");
    assertThat(endpoint.last("SELECT * FROM [dbo]").sql()).endsWith("WITH (SNAPSHOT)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          is_memory_optimized | ids(2).into(target, {mode: 'replace'})          | memory-optimized
          is_memory_optimized | ids(2).into(target, {mode: 'upsert', key: 'n'}) | memory-optimized
          is_memory_optimized | ids(2).into(target, {tableLock: true})          | memory-optimized
          is_memory_optimized | db.transaction(() => ids(2).into(target))       | memory-optimized
          is_memory_optimized | ids(2).into(target, {returning: 'n'})           | memory-optimized
          encryption_type > 0 | ids(2).into(target)                             | Always Encrypted
          """)
  void aLoadThatCannotWorkIsRefusedBeforeItWrites(String query, String load, String reason) {
    answer(query, query.startsWith("encryption") ? "n" : "memory");

    assertThat(fail(load)).contains(reason);
    assertThat(endpoint.received("[dbo].[Target]")).isEmpty();
  }

  @Test
  void anEncryptedColumnThatIsNotLoadedIsNoObstacle() {
    server.intColumn("secret");
    answer("encryption_type > 0", "secret");

    assertThat(run("ids(20).into(target).written")).isEqualTo("20");
  }

  @Test
  void staysBelowLockEscalationUnlessTheTableIsLockedAnyway() {
    run("ids(10000).into(target); ids(10000).into(target, {tableLock: true})");

    assertThat(copiedRows()).containsExactly(4096, 4096, 1808, 10000);
  }

  @Test
  void fillsAColumnstoresRowGroups() {
    answer("type = 5", "columns");

    run("ids(110000).into(target)");

    assertThat(copiedRows()).containsExactly(102_400, 7600);
  }

  @Test
  void aFullTempdbNamesTheWayAroundIt() {
    endpoint.on(INSERT, request -> Reply.error(1105, "Could not allocate space in 'tempdb'"));

    assertThat(fail("ids(20).into(target)")).contains("{bulk: false}");
  }
}
