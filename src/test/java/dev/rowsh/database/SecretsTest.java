package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsh.database.spi.ConnectOptions;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No password reaches a message, nor a stack trace. */
class SecretsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:postgresql://127.0.0.1:PORT/db?user=u&password=hunter2",
        "jdbc:postgresql://u:hunter2@127.0.0.1:PORT/db",
        "jdbc:postgresql://127.0.0.1:noport/db?password=hunter2",
        "postgres://u:hunter2@127.0.0.1:PORT/db",
        "u:hunter2@127.0.0.1/db",
        "host=127.0.0.1 port=PORT password=hunter2",
        "jdbc:nodriver://u:hunter2@127.0.0.1/db",
        "jdbc:nodriver://u:hun?hunter2@127.0.0.1/db",
        "jdbc:nodriver:thin:u/hunter2@127.0.0.1",
        "jdbc:h2:relative;PASSWORD=hunter2",
      })
  void aFailedConnectionHidesThePassword(String target) throws IOException {
    // Bound but not listening, so that nothing else can answer there.
    try (Socket closed = new Socket()) {
      closed.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String typed = target.replace("PORT", Integer.toString(closed.getLocalPort()));
      assertThatThrownBy(
              () ->
                  Database.connect(
                      typed, ConnectOptions.NONE, false, Workspace.in(folder, note -> {})))
          .isInstanceOfSatisfying(
              RowshException.class,
              failure -> {
                StringWriter trace = new StringWriter();
                failure.printStackTrace(new PrintWriter(trace));
                assertThat(trace + failure.fix()).doesNotContain("hunter2");
              });
    }
  }

  @Test
  void aDatabaseAndADryRunPrintWithoutIt() {
    Cli.Run run =
        new Cli(folder)
            .withFile(
                "s.js",
                "const db = connect('jdbc:h2:mem:;USER=u;PASSWORD=hunter2'); print(db, String(db)); db.exec(\"CREATE USER x PASSWORD 'hunter2'\")")
            .run("run", "s.js", "--dry-run");
    assertThat(run.out() + run.err())
        .contains("database jdbc:h2:mem:", "would exec")
        .doesNotContain("hunter2");
  }
}
