package dev.rowsh.excel.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EscapedPartNamesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "my%20sheet.xml, my sheet.xml",
    "my%20sheet.xml, my%20sheet.xml",
    "my sheet.xml, my sheet.xml",
    "a+b%20c.xml, a+b c.xml",
    "100%.xml, 100%.xml"
  })
  void aSheetIsReadAppendedToAndReplaced(String target, String entry) throws IOException {
    Cli cli = new Cli(folder);
    cli.eval("rows([{n: 1}]).into(excel('a.xlsx', 'S'))");
    renameSheetPart(target, entry);
    String total = "excel('b.xlsx', 'S').toArray().map(r => r.n).join('+')";
    cli.eval("rows([{n: 2}]).into(excel('b.xlsx', 'S'), {mode: 'append'})");
    assertThat(cli.eval(total)).contains("1+2");
    cli.eval("rows([{n: 3}, {n: 4}]).into(excel('b.xlsx', 'S'), {mode: 'replace'})");
    assertThat(cli.eval(total)).contains("3+4");
    try (ZipFile zip = new ZipFile(folder.resolve("b.xlsx").toFile())) {
      assertThat(zip.stream().map(ZipEntry::getName).filter(name -> name.contains("worksheets/")))
          .containsExactly("xl/worksheets/" + entry);
    }
  }

  private void renameSheetPart(String target, String entry) throws IOException {
    try (ZipFile in = new ZipFile(folder.resolve("a.xlsx").toFile());
        ZipOutputStream out =
            new ZipOutputStream(Files.newOutputStream(folder.resolve("b.xlsx")))) {
      for (ZipEntry part : Collections.list(in.entries())) {
        out.putNextEntry(new ZipEntry(part.getName().replace("sheet1.xml", entry)));
        String xml = new String(in.getInputStream(part).readAllBytes(), UTF_8);
        out.write(xml.replace("sheet1.xml", target).getBytes(UTF_8));
      }
    }
  }
}
