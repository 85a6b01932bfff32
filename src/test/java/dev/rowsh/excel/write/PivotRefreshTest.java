package dev.rowsh.excel.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A pivot table must not go on showing the totals of rows that a load replaced. */
class PivotRefreshTest {
  private static final String LINKS =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "sheet='Data', 1",
    "name='Table1', 1",
    "sheet='Other', 0",
    "sheet='Data' r:id='rId9', 0"
  })
  void excelIsToldToRefreshAPivotOverTheLoadedSheet(String source, int refresh) throws IOException {
    Cli cli = new Cli(folder);
    String load = "rows([{N: 1}]).into(excel('a.xlsx', 'Data'))";
    cli.eval(load);
    try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("a.xlsx"))) {
      Path links = zip.getPath("xl/_rels/workbook.xml.rels");
      String link =
          "<Relationship Id='p' Type='" + LINKS + "/pivotCacheDefinition' Target='pivot.xml'/>";
      Files.writeString(links, Files.readString(links).replace("</Rel", link + "</Rel"));
      Files.writeString(
          zip.getPath("xl/pivot.xml"),
          """
          <pivotCacheDefinition xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"
            xmlns:r="%s" r:id="rId1" refreshOnLoad="0">
          <cacheSource type="worksheet"><worksheetSource %s/></cacheSource><cacheFields/>
          </pivotCacheDefinition>
          """
              .formatted(LINKS, source));
    }
    cli.eval(load);
    try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("a.xlsx"))) {
      assertThat(Files.readString(zip.getPath("xl/pivot.xml")))
          .containsOnlyOnce("refreshOnLoad")
          .contains("refreshOnLoad=\"" + refresh + "\"", "r:id=\"rId1\"", "<cacheFields");
    }
  }
}
