package dev.rowsh.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LongValuesTest {
  // As characters, a full batch of these rows would take most of the heap.
  @Test
  void streamThroughASmallHeap(@TempDir Path folder) throws Exception {
    String code =
        """
        const db = connect('a.db')
        db.exec(`CREATE TABLE T (Id int, Body text);
          WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2100)
          INSERT INTO T SELECT i, 'x' || i || hex(zeroblob(10000)) FROM n`)
        const sorted = db.table('T').sort('Id desc').derive({Size: 'LEN(Body)'})
        print(sorted.aggregate([], {Total: 'sum(Size)'}).toArray()[0].Total, db.table('T').profile().count())
        """;
    Process run =
        new ProcessBuilder(Cli.command(List.of("-Xmx128m"), "-e", code))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(run.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .contains("42009393 2");
    assertThat(run.waitFor()).isZero();
  }
}
