package dev.rowsh.dtsx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Imports packages into a folder, and runs them with {@code Db} pointed at SQLite. */
final class Imports {
  final Cli cli;
  private final Path folder;

  Imports(Path folder) {
    this.folder = folder;
    cli = new Cli(folder);
  }

  Cli.Run attempt(String xml) {
    return cli.withFile("p.dtsx", xml).run("import", "p.dtsx");
  }

  /** Imports a package, which must be complete, and runs it. */
  Cli.Run start(String xml, String... settings) {
    Cli.Run imported = attempt(xml);
    assertThat(imported.status()).as(imported.err()).isZero();
    List<String> words = new ArrayList<>(List.of("run", "p.js", "--set", "Db=shop.db"));
    Stream.of(settings).forEach(setting -> words.addAll(List.of("--set", setting)));
    return cli.withFile("p.js", imported.out()).run(words.toArray(String[]::new));
  }

  void run(String xml, String... settings) {
    Cli.Run run = start(xml, settings);
    assertThat(run.status()).as("%s%n%s", run.err(), read("p.js")).isZero();
  }

  void exec(String sql) {
    cli.eval("connect('shop.db').exec(`" + sql + "`)");
  }

  /** The rows of a query as CSV lines, without the header. */
  List<String> rows(String sql) {
    return cli.eval("connect('shop.db').query(`" + sql + "`)").lines().skip(1).toList();
  }

  String read(String file) {
    try {
      return Files.readString(folder.resolve(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
