package dev.rowsh.excel.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AppendedFormulasTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "A2*2 | 0",
        "IF(TRUE,LOG10($A$2),\"A:A\") | 0",
        "SUM(A:A) | 1",
        "SUM(A2:A500) | 1",
        "SUM(3:9) | 1",
        "SUM(OFFSET(A2,0,0,9)) | 1"
      })
  void aFormulaThatCanSeeTheNewRowsLosesItsOldResult(String formula, String failedRows)
      throws IOException {
    try (XSSFWorkbook book = new XSSFWorkbook();
        OutputStream out = Files.newOutputStream(folder.resolve("b.xlsx"))) {
      Sheet sheet = book.createSheet("Data");
      Row header = sheet.createRow(0);
      header.createCell(0).setCellValue("n");
      header.createCell(1).setCellValue("result");
      Row row = sheet.createRow(1);
      row.createCell(0).setCellValue(10);
      row.createCell(1).setCellFormula(formula);
      book.getCreationHelper().createFormulaEvaluator().evaluateAll();
      book.write(out);
    }
    assertThat(
            new Cli(folder)
                .eval(
                    "rows([{n: 7}]).into(excel('b.xlsx'), {mode: 'append'}); excel('b.xlsx').errors().count()"))
        .isEqualTo(failedRows);
  }
}
