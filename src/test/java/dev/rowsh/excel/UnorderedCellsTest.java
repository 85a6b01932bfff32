package dev.rowsh.excel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.poi.hssf.record.NumberRecord;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.util.LittleEndian;
import org.junit.jupiter.api.Test;

/** Some programs write the cells of an .xls sheet in another order than row by row. */
class UnorderedCellsTest extends WorkbookFixture {
  @Test
  void cellsComeBackInTheirRows() throws IOException {
    try (HSSFWorkbook book = new HSSFWorkbook();
        OutputStream out = Files.newOutputStream(file())) {
      HSSFSheet sheet = book.createSheet("S");
      sheet.createRow(0).createCell(0).setCellValue("Name");
      sheet.getRow(0).createCell(1).setCellValue("Size");
      for (int row = 1; row <= 3; row++) {
        sheet.createRow(row).createCell(0).setCellValue("n" + row);
        sheet.getRow(row).createCell(1).setCellValue(row + 0.5);
      }
      book.write(out);
    }
    byte[] bytes = Files.readAllBytes(file());
    int first = rowFieldOfNumber(bytes, 1);
    int last = rowFieldOfNumber(bytes, 3);
    bytes[first] = 3;
    bytes[last] = 1;
    Files.write(file(), bytes);

    assertThat(lines("S")).containsExactly("Name|Size", "n1|3.5", "n2|2.5", "n3|1.5");
  }

  /** A number record starts with its id, its length of 14, and its row. */
  private static int rowFieldOfNumber(byte[] file, int row) {
    byte[] start = {0, 0, 14, 0, (byte) row, 0};
    LittleEndian.putShort(start, 0, NumberRecord.sid);
    return Collections.indexOfSubList(boxed(file), boxed(start)) + 4;
  }

  private static List<Byte> boxed(byte[] bytes) {
    return IntStream.range(0, bytes.length).mapToObj(i -> bytes[i]).toList();
  }
}
