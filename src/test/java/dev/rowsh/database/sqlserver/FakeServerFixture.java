package dev.rowsh.database.sqlserver;

import dev.rowsh.database.sqlserver.tds.TdsEndpoint;
import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs scripts in which {@code db} is a new {@link FakeServer}, and {@code target} its table. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class FakeServerFixture {
  @TempDir Path folder;
  FakeServer server;
  TdsEndpoint endpoint;

  @BeforeEach
  final void start() throws IOException {
    server = new FakeServer();
    endpoint = server.endpoint;
  }

  @AfterEach
  final void stop() throws IOException {
    server.close();
  }

  final String script(String code) {
    return "const db = connect('"
        + server.target()
        + "'), target = db.table('dbo.Target'),"
        + " ids = n => rows(Array.from({length: n}, (_, i) => ({n: i + 1}))); "
        + code;
  }

  final String fail(String code) {
    return new Cli(folder).fail(script(code));
  }
}
