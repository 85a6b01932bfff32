package dev.rowsh.excel;

import static dev.rowsh.testing.Xlsx.row;
import static dev.rowsh.testing.Xlsx.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import dev.rowsh.testing.Xlsx;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What programs other than Excel save under a workbook's name. */
class OtherXlsFilesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          formula-record-0406.xls => {"Item":"tea","Total":5},{"Item":"jam","Total":12}
          html-named.xls => {"Id":1,"Name":"R&D"},{"Id":2,"Name":"Sales"}
          tabs-named.xls => {"Id":1,"Name":"Ana"},{"Id":2,"Name":"Bo"}
          xml-2003.xls => {"Id":1,"Name":null,"Qty":5},{"Id":2,"Name":"Bo","Qty":6}
          """)
  void readsButDoesNotWrite(String name, String json) throws IOException {
    Cli cli = copy(name);
    assertThat(cli.fail("rows([{Id: 3}]).into(excel('a.xls'))")).contains("cannot write");
    assertThat(cli.json("excel('a.xls')")).isEqualToIgnoringWhitespace("[" + json + "]");
    assertThat(cli.eval("workbook('a.xls').tables().select('rows')")).isEqualTo("rows\n2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"html-named.xls", "tabs-named.xls", "xml-2003.xls"})
  void aSavedScriptPinsTheTypes(String name) throws IOException {
    Cli cli = copy(name);
    cli.withInput("excel('a.xls', '*', {rowColumn: 'R'}).into(csv('b.csv'))\n.save job.js\n").run();
    assertThat(folder.resolve("job.js")).content().contains("types:", "Name:").doesNotContain("R:");
    String first = Files.readString(folder.resolve("b.csv"));
    Files.delete(folder.resolve("b.csv"));
    assertThat(cli.run("run", "job.js").status()).isZero();
    assertThat(folder.resolve("b.csv")).hasContent(first);
  }

  @ParameterizedTest
  @CsvSource({"UTF-8, {}", "x-UTF-16LE-BOM, {}", "windows-1252, {encoding: 'windows-1252'}"})
  void readsTextAsCsvDoes(String charset, String options) throws IOException {
    Files.writeString(
        folder.resolve("a.xls"), "Zip\tNote\r\n007\té <table>\r\n", Charset.forName(charset));
    Cli cli = new Cli(folder);
    assertThat(cli.eval("workbook('a.xls', " + options + ").table('Sheet1$')"))
        .isEqualTo("Zip,Note\n007,é <table>");
    assertThat(cli.fail("excel('a.xls', 'A1:B2', " + options + ")")).contains("has no ranges");
  }

  @ParameterizedTest
  @CsvSource({
    "0602 1600 0000 0000 0000 0000000000002840 0000 00000000 0000, 12",
    "0604 1600 0000 0000 0000 000000000000ffff 0000 00000000 0000 0702 0400 0100 00 61, a",
    "0200 0900 0000 0000 000000 0700, 7",
    "0300 0f00 0000 0000 000000 0000000000002840, 12",
    "0400 0a00 0000 0000 000000 02 6162, ab",
    "0400 0b00 0000 0000 000000 01 01 e900, é",
    "0500 0900 0000 0000 000000 0100, true"
  })
  void readsTheCellRecordsOfOlderVersions(String records, String value) throws IOException {
    String start = "0908 1000 0006 %s 000000000000000000000000";
    String stream =
        start.formatted("0500")
            + "8500 0900 25000000 0000 01 00 53 0a00 0000"
            + start.formatted("1000")
            + records
            + "0a00 0000";
    try (POIFSFileSystem container = new POIFSFileSystem();
        OutputStream out = Files.newOutputStream(folder.resolve("a.xls"))) {
      byte[] bytes = HexFormat.of().parseHex(stream.replace(" ", ""));
      container.createDocument(new ByteArrayInputStream(bytes), "Workbook");
      container.writeFilesystem(out);
    }
    assertThat(new Cli(folder).eval("excel('a.xls', {header: false})")).isEqualTo("F1\n" + value);
  }

  @Test
  void aStrictDateMayHaveSeventeenDecimals() {
    String cell = "<c t='d'><v>%s29:59.99999999999998650</v></c>";
    new Xlsx()
        .sheet("S", rows(row(cell.formatted("2024-01-31T09:"), cell.formatted("09:"))))
        .write(folder.resolve("a.xlsx"));
    assertThat(new Cli(folder).json("excel('a.xlsx', {header: false})"))
        .contains("{\"F1\":\"2024-01-31 09:30:00\",\"F2\":\"09:30:00\"}");
  }

  private Cli copy(String name) throws IOException {
    try (InputStream file = getClass().getResourceAsStream("/dev/rowsh/field/" + name)) {
      Files.copy(file, folder.resolve("a.xls"));
    }
    return new Cli(folder);
  }
}
