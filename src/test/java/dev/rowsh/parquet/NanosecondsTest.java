package dev.rowsh.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Both files were written by PyArrow, and hold 2023-11-14 22:13:20.1234567, the same with two more
 * digits, NULL, and a moment in 1969.
 */
class NanosecondsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"utc-nanoseconds.parquet, ' +00:00'", "int96.parquet, ''"})
  void keepsSevenDecimalsAndFailsTheRowThatHasMore(String name, String offset) throws IOException {
    try (InputStream file = Objects.requireNonNull(getClass().getResourceAsStream(name))) {
      Files.copy(file, folder.resolve("a.parquet"));
    }
    Cli cli = new Cli(folder);
    assertThat(cli.eval("parquet('a.parquet').dropErrors().filter('!ISNULL(t)').select('t')"))
        .isEqualTo(
            "t\n2023-11-14 22:13:20.1234567" + offset + "\n1969-12-31 23:59:59.9999985" + offset);
    assertThat(cli.fail("parquet('a.parquet').count()"))
        .contains("a.parquet row 2", "20.123456789 has more than seven decimals");
  }

  @ParameterizedTest
  @CsvSource({"nested-int96.parquet,''", "nested-utc-nanoseconds.parquet,+00"})
  void keepsEveryDecimalInAListStructOrMap(String name, String zone) throws IOException {
    try (InputStream file = Objects.requireNonNull(getClass().getResourceAsStream(name))) {
      Files.copy(file, folder.resolve("a.parquet"));
    }
    String cells = "parquet('a.parquet').toArray().map(r => [r.l, r.s, r.m].join(' ')).join('\\n')";
    assertThat(new Cli(folder).eval(cells).strip())
        .isEqualTo(
            """
            ["@.123456789Z",null,"1969-12-31 23:59:59.9999985Z"] \
            {"note":"a \\"b\\" \\\\x00 $1","at":"@.123456789Z"} {"@.123456789Z":"@.12345679Z"}
             {"note":"@","at":null} {}
            ["@Z"]\
            """
                .replace("@", "2023-11-14 22:13:20")
                .replace("Z", zone));
  }
}
