package dev.rowsh.excel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DisplayedValuesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void eachCellHasItsOwnFormat(boolean zipped) throws IOException {
    List<String> codes = List.of("(000) 000-0000", ";;;", ";;;", "@\" Ltd\"", "0", "[DBNum1]0");
    List<String> values = List.of("2125551234", "5", "a", "b", "c", "1");
    try (var book = WorkbookFactory.create(zipped);
        OutputStream out = Files.newOutputStream(folder.resolve("a"))) {
      Row row = book.createSheet("S").createRow(0);
      for (int column = 0; column < codes.size(); column++) {
        CellStyle style = book.createCellStyle();
        style.setDataFormat(book.createDataFormat().getFormat(codes.get(column)));
        Cell cell = row.createCell(column);
        cell.setCellStyle(style);
        if (values.get(column).matches("\\d+")) {
          cell.setCellValue(Double.parseDouble(values.get(column)));
        } else {
          cell.setCellValue(values.get(column));
        }
      }
      book.write(out);
    }
    Cli cli = new Cli(folder);
    assertThat(cli.eval("excel('a', 'S$A1:E1', {displayed: true, header: false})"))
        .endsWith("\n(212) 555-1234,\"\",\"\",b Ltd,c");
    assertThat(cli.fail("excel('a', {displayed: true, header: false})"))
        .contains("cell F1", "cannot show the format '[DBNum1]0'");
  }
}
