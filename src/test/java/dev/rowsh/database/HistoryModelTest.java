package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Nights of {@code scd2} loads, each run twice, against a model that takes one row at a time. */
class HistoryModelTest {
  private static final String SCRIPT =
      """
      const db = connect(%s), table = db.table('modelled')
      if (table.exists()) db.exec('DROP TABLE modelled')
      db.exec("CREATE TABLE modelled (id int, name varchar(5) CHECK (name <> 'bad'), mail varchar(5), since date, upto date, live int)")
      const day = n => '2024-01-' + String(n).padStart(2, '0')
      const load = (given, asOf, closes) => {
        const flow = rows(given.map(([id, name, mail, at]) => ({id, name, mail, at: day(at)})), {types: {id: 'int', name: 'text', mail: 'text'}})
        const counts = flow.into(table, {mode: 'scd2', key: 'id', from: 'since', to: 'upto', current: %s, overwrite: 'mail',
          asOf: asOf ? day(asOf) : 'at', extra: 'at', rejects: 'keep', ...closes && {missing: 'close', maxMissing: 9}})
        print(['inserted', 'updated', 'versioned', 'unchanged', 'rejected', 'missing'].map(name => counts[name] ?? 0).join())
        print(table.toArray().map(row => [row.id, row.name, row.mail, row.since.getDate(), row.upto?.getDate() ?? 0, row.live ?? +!row.upto].map(String).join('|')).sort().join())
      }
      """;

  private record Row(int id, String name, String mail, int day) {
    @Override
    public String toString() {
      return "[%s, '%s', '%s', %s]".formatted(id, name, mail, day).replace("'null'", "null");
    }
  }

  private static final class Version {
    final int id;
    final String name;
    final int from;
    String mail;

    /** 0 while it is open. */
    int to;

    Version(Row row) {
      id = row.id;
      name = row.name;
      mail = row.mail;
      from = row.day;
    }

    @Override
    public String toString() {
      return id + "|" + name + "|" + mail + "|" + from + "|" + to + "|" + (to == 0 ? 1 : 0);
    }
  }

  private enum Fate {
    INSERTED,
    OVERWRITTEN,
    VERSIONED,
    UNCHANGED,
    REJECTED
  }

  @Provide
  Arbitrary<Random> dice() {
    return Arbitraries.randomValue(random -> new Random(random.nextLong()));
  }

  @Property(tries = 15, seed = "1")
  void sqlite(@ForAll("dice") Random dice) throws IOException {
    verify(":memory:", dice);
  }

  @Property(tries = 2, seed = "2")
  void duckDb(@ForAll("dice") Random dice) throws IOException {
    verify("jdbc:duckdb:", dice);
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "ROWSH_TEST_POSTGRES_URL", matches = ".+")
  void postgres() throws IOException {
    for (int seed = 0; seed < 3; seed++) {
      verify(System.getenv("ROWSH_TEST_POSTGRES_URL"), new Random(seed));
    }
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "ROWSH_TEST_MSSQL_URL", matches = ".+")
  void sqlServer() throws IOException {
    verify(System.getenv("ROWSH_TEST_MSSQL_URL"), new Random(4));
  }

  private static void verify(String url, Random dice) throws IOException {
    StringBuilder script =
        new StringBuilder(
            SCRIPT.formatted(JsLiteral.quote(url), dice.nextBoolean() ? "'live'" : "null"));
    List<Version> table = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    int latest = 0;
    for (int night = 0; night < 5; night++) {
      int start = 1 + 3 * night + dice.nextInt(4);
      int asOf = dice.nextBoolean() ? start : 0;
      List<Row> flow = draw(dice, start, asOf == 0 ? 5 : 1);
      int last = flow.stream().mapToInt(Row::day).max().orElseThrow();
      boolean closes = last >= latest && dice.nextBoolean();
      latest = Math.max(latest, last);
      String afterFirst = null;
      for (int run = 0; run < 2; run++) {
        script.append("load(%s, %s, %s)\n".formatted(flow, asOf, closes));
        expected.add(load(table, flow, closes ? last : 0));
        String held =
            table.stream().map(Version::toString).sorted().collect(Collectors.joining(","));
        expected.add(held);
        assertThat(held)
            .as("after a second run of %s", script)
            .isEqualTo(Objects.requireNonNullElse(afterFirst, held));
        afterFirst = held;
      }
    }
    Path folder = Files.createTempDirectory("rowsh-history");
    Cli.Run run = new Cli(folder).withFile("load.js", script.toString()).run("run", "load.js");
    Files.delete(folder.resolve("load.js"));
    Files.delete(folder);
    assertThat(run.out().lines())
        .as("%s%n%s", script, run.err())
        .containsExactlyElementsOf(expected);
  }

  /**
   * A refusal makes the load add a key's versions one by one, so that its last row may overwrite
   * those too and count as updated. Such a flow therefore has one mail for each key.
   */
  private static List<Row> draw(Random dice, int start, int days) {
    List<String> names = List.of("a", "a", "A", "a ", "null");
    List<String> mails = List.of("x", "x", "y", "null");
    boolean refuses = dice.nextInt(3) == 0;
    List<Row> flow = new ArrayList<>();
    for (int id = 1; id <= 6; id++) {
      boolean bad = refuses && dice.nextInt(3) == 0;
      String usual = mails.get(dice.nextInt(mails.size()));
      for (int day = start; day < start + (bad ? 1 : days); day++) {
        if (dice.nextInt(3) > 0 || flow.isEmpty()) {
          String mail = refuses ? usual : mails.get(dice.nextInt(mails.size()));
          flow.add(new Row(id, bad ? "bad" : names.get(dice.nextInt(names.size())), mail, day));
        }
      }
    }
    Collections.shuffle(flow, dice);
    return flow;
  }

  /** The load as the manual tells it; it gives the counts. */
  private static String load(List<Version> table, List<Row> flow, int closeAt) {
    int[] counts = new int[Fate.values().length];
    int latest = flow.stream().mapToInt(Row::day).max().orElseThrow();
    boolean isOld = table.stream().anyMatch(old -> Math.max(old.from, old.to) > latest);
    Map<Integer, List<Row>> byKey =
        flow.stream()
            .sorted(Comparator.comparingInt(Row::day))
            .collect(Collectors.groupingBy(Row::id));
    for (List<Row> rows : byKey.values()) {
      Row last = rows.get(rows.size() - 1);
      boolean overwrites =
          versions(table, last).stream().anyMatch(old -> !old.mail.equals(last.mail));
      for (Row row : rows) {
        Fate fate = apply(table, row, row.equals(last), overwrites, isOld);
        counts[fate.ordinal()]++;
        if (row.equals(last) && fate != Fate.REJECTED) {
          versions(table, row).forEach(version -> version.mail = row.mail);
        }
      }
    }
    List<Version> missing =
        table.stream()
            .filter(old -> closeAt > 0 && old.to == 0 && !byKey.containsKey(old.id))
            .toList();
    missing.forEach(old -> old.to = closeAt);
    return "%s,%s,%s,%s,%s,%s"
        .formatted(
            counts[0], counts[1] + counts[2], counts[2], counts[3], counts[4], missing.size());
  }

  private static Fate apply(
      List<Version> table, Row row, boolean isLast, boolean overwrites, boolean isOld) {
    List<Version> versions = versions(table, row);
    Version current = versions.stream().filter(old -> old.to == 0).findAny().orElse(null);
    boolean isSame = current != null && current.name.equals(row.name);
    if (row.name.equals("bad")) {
      return Fate.REJECTED;
    }
    if (versions.stream().anyMatch(old -> row.day < Math.max(old.from, old.to))) {
      boolean isRecorded =
          versions.stream()
              .anyMatch(
                  old ->
                      old.from <= row.day
                          && (old.to == 0 || row.day < old.to)
                          && old.name.equals(row.name));
      return (isLast ? isSame && !overwrites : isRecorded) ? Fate.UNCHANGED : Fate.REJECTED;
    }
    if (isOld && overwrites) {
      return Fate.REJECTED;
    }
    if (isSame) {
      return isLast && overwrites ? Fate.OVERWRITTEN : Fate.UNCHANGED;
    }
    table.add(new Version(row));
    if (current == null) {
      return Fate.INSERTED;
    }
    current.to = row.day;
    return Fate.VERSIONED;
  }

  private static List<Version> versions(List<Version> table, Row row) {
    return table.stream().filter(version -> version.id == row.id).toList();
  }
}
