package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/**
 * A load's counts, and what its table then holds, are those of a model that takes one row at a
 * time. The table is made and read through plain JDBC.
 */
class LoadCountsTest {
  private enum Engine {
    SQLITE,
    DUCKDB,
    H2,
    POSTGRES,
    SQL_SERVER
  }

  /** Whether ids are unique; the last three are SQLite's conflict clauses. */
  private enum Key {
    NONE,
    UNIQUE,
    REPLACE,
    IGNORE,
    ROLLBACK
  }

  /** What a trigger does to a row whose value ends in 5. */
  private enum Trigger {
    NONE,
    CANCEL,
    CANCEL_INSTEAD,
    REFUSE,
    END_TRANSACTION
  }

  /** Old rows have negative values, and the flow's rows their numbers. Id 0 stands for NULL. */
  private record Row(int id, int value) {}

  private record Case(
      Engine engine,
      Key key,
      Trigger trigger,
      String mode,
      String duplicates,
      List<Row> old,
      List<Row> flow) {
    /** A view does not show NOT NULL, so its trigger sees a NULL id. */
    boolean hasView() {
      return trigger == Trigger.CANCEL_INSTEAD && engine != Engine.SQL_SERVER;
    }

    boolean isKeyed() {
      return !mode.equals("append") && !mode.equals("replace");
    }
  }

  private Path folder = Path.of("");

  @BeforeProperty
  @BeforeEach
  void makeFolder() throws IOException {
    folder = Files.createTempDirectory("rowsh-counts");
  }

  @AfterProperty
  @AfterEach
  void removeFolder() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  @Provide
  Arbitrary<Random> dice() {
    return Arbitraries.randomValue(random -> new Random(random.nextLong()));
  }

  @Property(tries = 40, seed = "1")
  void sqlite(@ForAll("dice") Random dice) throws SQLException {
    verify("jdbc:sqlite:" + folder.resolve("t.db"), draw(Engine.SQLITE, dice));
  }

  @Property(tries = 6, seed = "2")
  void duckDb(@ForAll("dice") Random dice) throws SQLException {
    verify("jdbc:duckdb:" + folder.resolve("t.duckdb"), draw(Engine.DUCKDB, dice));
  }

  @Property(tries = 6, seed = "3")
  void otherDriver(@ForAll("dice") Random dice) throws SQLException {
    verify("jdbc:h2:" + folder.resolve("t") + ";DATABASE_TO_LOWER=TRUE", draw(Engine.H2, dice));
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "ROWSH_TEST_POSTGRES_URL", matches = ".+")
  void postgres() throws SQLException {
    Random dice = new Random(4);
    for (int i = 0; i < 15; i++) {
      verify(System.getenv("ROWSH_TEST_POSTGRES_URL"), draw(Engine.POSTGRES, dice));
    }
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "ROWSH_TEST_MSSQL_URL", matches = ".+")
  void sqlServer() throws SQLException {
    Random dice = new Random(5);
    for (int i = 0; i < 6; i++) {
      verify(System.getenv("ROWSH_TEST_MSSQL_URL"), draw(Engine.SQL_SERVER, dice));
    }
  }

  private static Case draw(Engine engine, Random dice) {
    Key key = Key.values()[dice.nextInt(engine == Engine.SQLITE ? 5 : 2)];
    Trigger trigger =
        switch (engine) {
          case SQLITE -> Trigger.values()[dice.nextInt(5)];
          case POSTGRES -> Trigger.values()[dice.nextInt(4)];
          case SQL_SERVER ->
              List.of(Trigger.NONE, Trigger.CANCEL_INSTEAD, Trigger.END_TRANSACTION)
                  .get(dice.nextInt(3));
          default -> Trigger.NONE;
        };
    if (trigger == Trigger.CANCEL_INSTEAD && key == Key.REPLACE) {
      // Through a view, a row that replaces another looks like one that was cancelled.
      key = Key.IGNORE;
    }
    int ids = 3 + dice.nextInt(25);
    Stream<Integer> oldIds = dice.ints(dice.nextInt(12), 1, ids).boxed();
    List<Integer> old = (key == Key.NONE ? oldIds : oldIds.distinct()).toList();
    return new Case(
        engine,
        key,
        trigger,
        List.of("append", "replace", "upsert", "update", "insertMissing").get(dice.nextInt(5)),
        List.of("fail", "first", "last").get(dice.nextInt(3)),
        IntStream.range(0, old.size()).mapToObj(i -> new Row(old.get(i), -1 - i)).toList(),
        IntStream.rangeClosed(1, 1 + dice.nextInt(30))
            .mapToObj(number -> new Row(number == 1 ? 1 : dice.nextInt(ids), number))
            .toList());
  }

  private void verify(String url, Case load) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      for (String sql : schema(load)) {
        statement.execute(sql);
      }
    }
    Cli.Run run =
        new Cli(folder)
            .withFile(
                "load.js",
                """
                const {errors, ...counts} = rows([%s]).into(connect(%s).table('%s'), {mode: '%s', %s rejects: 'keep', maxRejects: 99})
                print(Object.keys(counts).sort().filter(name => counts[name]).map(name => name + '=' + counts[name]).join(', '))
                print(errors.toArray().map(row => Number(row.v)).sort((a, b) => a - b).join(', '))
                """
                    .formatted(
                        load.flow().stream()
                            .map(
                                row ->
                                    "{id: %s, v: %s}"
                                        .formatted(row.id() == 0 ? "null" : row.id(), row.value()))
                            .collect(Collectors.joining(", ")),
                        JsLiteral.quote(url),
                        load.hasView() ? "counted_view" : "counted",
                        load.mode(),
                        load.isKeyed()
                            ? "key: 'id', duplicates: '" + load.duplicates() + "',"
                            : ""))
            .run("run", "load.js");
    assertThat(run.status()).as("%s%n%s", load, run.err()).isZero();

    Model model = new Model(load);
    assertThat(held(url)).as("%s", load).containsExactlyInAnyOrderElementsOf(model.table);
    assertThat(run.out().lines().map(line -> "[" + line + "]"))
        .as("%s", load)
        .containsExactly(
            model.counts.entrySet().stream().filter(count -> count.getValue() != 0).toList() + "",
            model.rejected.stream().sorted().toList().toString());
  }

  private static List<Row> held(String url) throws SQLException {
    List<Row> rows = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery("SELECT id, v FROM counted")) {
      while (result.next()) {
        rows.add(new Row(result.getInt(1), result.getInt(2)));
      }
    }
    return rows;
  }

  private static List<String> schema(Case load) {
    List<String> sql = new ArrayList<>();
    sql.add("DROP VIEW IF EXISTS counted_view");
    sql.add("DROP TABLE IF EXISTS counted");
    String key =
        switch (load.key()) {
          case NONE -> "";
          case UNIQUE -> "PRIMARY KEY";
          default -> "PRIMARY KEY ON CONFLICT " + load.key();
        };
    sql.add("CREATE TABLE counted (id int NOT NULL " + key + ", v int CHECK (v % 10 <> 7))");
    load.old()
        .forEach(
            row -> sql.add("INSERT INTO counted VALUES (" + row.id() + ", " + row.value() + ")"));
    if (load.trigger() != Trigger.NONE) {
      sql.addAll(
          switch (load.engine()) {
            case SQLITE -> sqliteTriggers(load.trigger());
            case POSTGRES -> postgresTriggers(load.trigger());
            default -> sqlServerTriggers(load.trigger());
          });
    }
    return sql;
  }

  private static List<String> sqliteTriggers(Trigger trigger) {
    if (trigger == Trigger.CANCEL_INSTEAD) {
      return List.of(
          "CREATE VIEW counted_view AS SELECT * FROM counted",
          "CREATE TRIGGER i INSTEAD OF INSERT ON counted_view WHEN new.v % 10 <> 5 BEGIN INSERT INTO counted VALUES (new.id, new.v); END",
          "CREATE TRIGGER u INSTEAD OF UPDATE ON counted_view WHEN new.v % 10 <> 5 BEGIN UPDATE counted SET v = new.v WHERE id = old.id; END",
          "CREATE TRIGGER d INSTEAD OF DELETE ON counted_view BEGIN DELETE FROM counted WHERE id = old.id; END");
    }
    String raise =
        trigger == Trigger.CANCEL
            ? "IGNORE"
            : trigger == Trigger.REFUSE ? "FAIL, 'no'" : "ROLLBACK, 'no'";
    return Stream.of("INSERT", "UPDATE")
        .map(
            event ->
                "CREATE TRIGGER on_%s BEFORE %s ON counted WHEN new.v %% 10 = 5 BEGIN SELECT RAISE(%s); END"
                    .formatted(event, event, raise))
        .toList();
  }

  private static List<String> postgresTriggers(Trigger trigger) {
    String function =
        "CREATE OR REPLACE FUNCTION counted_rule() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN IF new.v % 10 = 5 THEN "
            + (trigger == Trigger.REFUSE ? "RAISE 'no'" : "RETURN NULL")
            + "; END IF; ";
    String call = " FOR EACH ROW EXECUTE FUNCTION counted_rule()";
    return trigger == Trigger.CANCEL_INSTEAD
        ? List.of(
            "CREATE VIEW counted_view AS SELECT * FROM counted",
            function
                + "IF tg_op = 'INSERT' THEN INSERT INTO counted VALUES (new.id, new.v);"
                + " ELSE UPDATE counted SET v = new.v WHERE id = old.id; END IF; RETURN NULL; END $$",
            "CREATE TRIGGER t INSTEAD OF INSERT OR UPDATE ON counted_view" + call)
        : List.of(
            function + "RETURN new; END $$",
            "CREATE TRIGGER t BEFORE INSERT OR UPDATE ON counted" + call);
  }

  private static List<String> sqlServerTriggers(Trigger trigger) {
    return trigger == Trigger.CANCEL_INSTEAD
        ? List.of(
            "CREATE TRIGGER counted_i ON counted INSTEAD OF INSERT AS INSERT INTO counted SELECT id, v FROM inserted WHERE v % 10 <> 5",
            "CREATE TRIGGER counted_u ON counted INSTEAD OF UPDATE AS UPDATE counted SET v = i.v FROM inserted i WHERE i.id = counted.id AND i.v % 10 <> 5")
        : List.of(
            "CREATE TRIGGER counted_t ON counted AFTER INSERT, UPDATE AS IF EXISTS (SELECT 1 FROM inserted WHERE v % 10 = 5) BEGIN RAISERROR('no', 16, 1); ROLLBACK TRAN END");
  }

  /** The load as the manual tells it. */
  private static final class Model {
    final List<Row> table;
    final List<Integer> rejected = new ArrayList<>();
    final Map<String, Integer> counts = new TreeMap<>();
    private final Case load;

    Model(Case load) {
      this.load = load;
      table = new ArrayList<>(load.old());
      if (load.mode().equals("replace")) {
        counts.put("deleted", table.size());
        table.clear();
      }
      for (Row row : load.flow()) {
        String fate = fate(row);
        counts.merge(fate, 1, Integer::sum);
        if (fate.equals("rejected")) {
          rejected.add(row.value());
        }
      }
      counts.put("read", load.flow().size());
      counts.put("written", (int) table.stream().filter(row -> row.value() > 0).count());
      if (!load.isKeyed()) {
        counts.remove("inserted");
      }
    }

    private String fate(Row row) {
      List<Row> same = withId(table, row);
      if (row.id() == 0 && (load.isKeyed() || !load.hasView())) {
        return "rejected";
      }
      if (load.isKeyed()) {
        boolean onlyInserts = load.mode().equals("insertMissing");
        List<Row> twins = withId(load.flow(), row);
        if (!onlyInserts && withId(load.old(), row).size() > 1) {
          return "rejected";
        }
        if (!row.equals(twins.get(load.duplicates().equals("last") ? twins.size() - 1 : 0))) {
          return load.duplicates().equals("fail") ? "rejected" : "duplicates";
        }
        if (same.isEmpty() ? load.mode().equals("update") : onlyInserts) {
          return "skipped";
        }
      }
      if (row.value() % 10 == 5 && load.trigger() != Trigger.NONE) {
        return load.trigger().name().startsWith("CANCEL") ? "discarded" : "rejected";
      }
      if (row.id() == 0 || row.value() % 10 == 7) {
        return "rejected";
      }
      boolean updates = load.isKeyed() && !same.isEmpty();
      if (updates) {
        table.removeAll(same);
      } else if (!same.isEmpty() && load.key() == Key.REPLACE) {
        table.removeAll(same);
        counts.merge(same.get(0).value() < 0 ? "displaced" : "discarded", 1, Integer::sum);
      } else if (!same.isEmpty() && load.key() != Key.NONE) {
        return load.key() == Key.IGNORE ? "discarded" : "rejected";
      }
      table.add(row);
      return updates ? "updated" : "inserted";
    }

    private static List<Row> withId(List<Row> rows, Row row) {
      return rows.stream().filter(other -> other.id() == row.id()).toList();
    }
  }
}
