package dev.rowsh.shell;

import static org.assertj.core.api.Assertions.assertThat;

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
import java.util.TreeMap;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

/**
 * Runs a session with and without looks, and replays the one with them. What each leaves behind is
 * read with the JDK and the database's own driver.
 */
class LooksPropertyTest {
  private static final String START =
      """
      const db = connect('shop.DB')
      db.exec('create table T (Id int, Name varchar(20), Qty int); create table Copy (Id int, Name varchar(20), Qty int)')
      db.exec("insert into T values (1, 'Ann', 5), (2, 'Bob', 6)")
      let rate = 2
      vars.Least = 0
      rows([{Id: 7, Name: 'Gus', Qty: 1}]).into(csv('log.csv'))
      const file = csv('in.csv'), log = csv('log.csv'), table = db.table('T')
      const query = db.query('select * from T order by Id')
      let a = file, b = table, parts = file.split({low: 'Id < 2'})
      """;
  // X stands for a variable, F for any flow, and # for a digit.
  private static final List<String> FLOWS =
      List.of("a", "b", "file", "log", "table", "query", "parts.low", "parts.rest");
  private static final List<String> STATEMENTS =
      List.of(
          "const X = F",
          "const X = F.filter('Qty > @Least')",
          "const X = F.derive({Qty: 'Qty + #'})",
          "const X = F.derive({Qty: row => row.Qty * rate})",
          "const X = F.filter(row => row.Id != rate)",
          "const X = F.sort('Name', 'Id', 'Qty')",
          "const X = F.distinct('Id')",
          "const X = F.cache()",
          "const X = F.union(log)",
          "const X = F.select('Id', 'Name').lookup(table.distinct('Id').select('Id', 'Qty'), {on: 'Id'}).dropErrors()",
          "const X = F.select('Id', 'Name').join(query.select('Id', 'Qty'), {on: 'Id'}).sort('Id', 'Name', 'Qty')",
          "const X = csv('log.csv')",
          "const X = db.table('T')",
          "const parts = F.split({low: 'Id < #'})",
          "rate = #",
          "vars.Least = #",
          "db.exec(\"insert into T (Id, Name, Qty) values (#, 'New', #)\")",
          "db.exec('update T set Qty = Qty + 1')",
          "db.exec('alter table T add column Extra# int')",
          "rows([{Id: #, Name: 'Log', Qty: 1.5}]).into(log, {mode: 'append'})",
          "rows([{Id: #, Name: 'Log', Qty: 2, More: 'x'}]).into(csv('log.csv'))",
          "F.into(csv('out#.csv'))",
          "F.into(json('out#.json'))",
          "F.select('Id', 'Name', 'Qty').into(db.table('Copy'))",
          "F.select('Id', 'Name', 'Qty').into(table)",
          "print(JSON.stringify(F.toArray()))");
  private static final List<String> LOOKS =
      List.of(
          "F",
          "F",
          "F.preview(1)",
          "F.schema()",
          "F.profile()",
          "F.count()",
          "F.toArray()",
          "F.errors()",
          "F.frequencies('Name')",
          "F.clusters('Name')",
          "F.limit(1)",
          "F.check(db.table('Copy'))",
          "F.check(db.table('Missing'))",
          "F.check(csv('log.csv'))",
          "F.ddl(db.table('Missing'))",
          "db.tables()",
          "= Qty + #",
          ".vars",
          ".view F",
          ".history",
          "F.select('\t",
          "F.filter(row => row.\t",
          "db.table('\t");

  private record Turn(List<String> looks, String statement) {}

  private Path root;

  @BeforeTry
  void makeFolder() throws IOException {
    root = Files.createTempDirectory("looks");
  }

  @AfterTry
  void deleteFolder() throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }

  private static Arbitrary<String> filled(List<String> patterns) {
    return Combinators.combine(
            Arbitraries.of(patterns),
            Arbitraries.of("a", "b"),
            Arbitraries.oneOf(Arbitraries.of("a", "b"), Arbitraries.of(FLOWS)),
            Arbitraries.integers().between(1, 6))
        .as(
            (text, x, flow, digit) ->
                text.replace("X", x).replace("F", flow).replace("#", digit.toString()));
  }

  @Provide
  Arbitrary<List<Turn>> sessions() {
    return Combinators.combine(filled(LOOKS).list().ofMaxSize(3), filled(STATEMENTS))
        .as(Turn::new)
        .list()
        .ofMinSize(8)
        .ofMaxSize(16);
  }

  @Provide
  Arbitrary<String> databases() {
    return Arbitraries.of("sqlite", "duckdb");
  }

  @Property(tries = 4, seed = "14", shrinking = ShrinkingMode.OFF)
  void looksChangeNothing(@ForAll("sessions") List<Turn> session, @ForAll("databases") String kind)
      throws IOException, SQLException {
    List<Turn> turns = new ArrayList<>(session);
    FLOWS.forEach(
        flow -> turns.add(new Turn(List.of(), flow + ".into(csv('end-" + flow + ".csv'))")));
    Path plain = folder("plain");
    Path looked = folder("looked");
    assertThat(type(looked, kind, turns, true)).isEqualTo(type(plain, kind, turns, false));
    Map<String, String> expected = contents(plain, kind);
    assertThat(contents(looked, kind)).containsAllEntriesOf(expected).hasSameSizeAs(expected);

    String script = Files.readString(looked.resolve("saved.js"));
    // A failure that changed something cannot be replayed, and the script says so.
    if (!script.contains("NOT REPLAYED")) {
      Path replayed = folder("replayed");
      Cli.Run replay = new Cli(replayed).withFile("saved.js", script).run("run", "saved.js");
      assertThat(replay.status()).as(script + replay.err()).isZero();
      assertThat(contents(replayed, kind))
          .as(script)
          .containsAllEntriesOf(expected)
          .hasSameSizeAs(expected);
    }
  }

  private Path folder(String name) throws IOException {
    Path folder = Files.createDirectory(root.resolve(name));
    Files.writeString(folder.resolve("in.csv"), "Id,Name,Qty\n1,Cy,3\n2,Di,4\n2,Ed,8\n");
    return folder;
  }

  /** Whether each statement ran, and the rows that it printed. */
  private static List<String> type(Path folder, String kind, List<Turn> turns, boolean looking) {
    List<String> results = new ArrayList<>();
    try (Transcript shell = new Transcript(folder, 200)) {
      Transcript.Reply start = shell.run(START.replace(".DB", "." + kind));
      assertThat(start.succeeded()).as(start.text()).isTrue();
      for (Turn turn : turns) {
        for (String look : looking ? turn.looks() : List.<String>of()) {
          if (look.endsWith("\t")) {
            shell.session().complete(look.strip());
          } else {
            shell.run(look);
          }
        }
        Transcript.Reply reply = shell.run(turn.statement());
        List<String> rows = reply.text().lines().filter(line -> line.startsWith("[")).toList();
        results.add(turn.statement() + " " + reply.succeeded() + " " + rows);
      }
      shell.run(".save saved.js");
    }
    return results;
  }

  private static Map<String, String> contents(Path folder, String kind)
      throws IOException, SQLException {
    Map<String, String> contents = new TreeMap<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(path -> path.toString().matches(".*\\.(csv|json)")).toList()) {
        contents.put(file.getFileName().toString(), Files.readString(file));
      }
    }
    try (Connection db =
            DriverManager.getConnection("jdbc:" + kind + ":" + folder.resolve("shop." + kind));
        Statement statement = db.createStatement()) {
      for (String table : rows(statement, "select name from sqlite_master where type = 'table'")) {
        contents.put(table, rows(statement, "select * from " + table).toString());
      }
    }
    return contents;
  }

  private static List<String> rows(Statement statement, String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        List<String> cells = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          cells.add(result.getString(column));
        }
        rows.add(String.join("|", cells));
      }
    }
    return rows;
  }
}
