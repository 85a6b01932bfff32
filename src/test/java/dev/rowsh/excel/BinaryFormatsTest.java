package dev.rowsh.excel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsh.message.RowshException;
import dev.rowsh.testing.Flows;
import dev.rowsh.testing.Xlsx;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.poi.hssf.record.crypto.Biff8EncryptionKey;
import org.apache.poi.hssf.usermodel.HSSFCellStyle;
import org.apache.poi.hssf.usermodel.HSSFName;
import org.apache.poi.hssf.usermodel.HSSFRow;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.crypt.EncryptionMode;
import org.apache.poi.poifs.crypt.Encryptor;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.util.CellRangeAddress;
import org.junit.jupiter.api.Test;

/** Each file is named {@code a.xlsx}: its content alone tells its format. */
class BinaryFormatsTest extends WorkbookFixture {
  private static final String LONG_TEXT = "aé".repeat(5000) + "漢".repeat(5000);

  @Test
  void readsXls() throws IOException {
    writeXls();
    assertThat(lines("Data$"))
        .containsExactly(
            "t|d|f", LONG_TEXT + "|2024-02-29 00:00:00|ab", "~|~|true", "failed a.xlsx Data!C4");
    assertThat(lines("Top")).containsExactly("d|f", "2024-02-29 00:00:00|ab");
    assertThat(Flows.lines(book(new WorkbookOptions(true, false, null)).table("Data$B1:B3")))
        .containsExactly("d", "2024-02-29 00:00:00", "2024-02-29 00:00:00");
    assertThat(book(WorkbookOptions.DEFAULTS).tableNames())
        .containsExactly("Cover$", "Data$", "Top");
  }

  @Test
  void refusesACutOffXls() throws IOException {
    writeXls();
    Files.write(file(), Arrays.copyOf(Files.readAllBytes(file()), 9000));
    assertThatThrownBy(() -> lines("Data$"))
        .isInstanceOf(RowshException.class)
        .hasMessageContaining("cut off");
  }

  @Test
  void decryptsXls() throws IOException {
    Biff8EncryptionKey.setCurrentUserPassword("sesame");
    try {
      writeXls();
    } finally {
      Biff8EncryptionKey.setCurrentUserPassword(null);
    }
    assertOpensOnlyWithItsPassword("Data$C1:C2", "f", "ab");
  }

  @Test
  void decryptsXlsx() throws IOException, GeneralSecurityException {
    new Xlsx().sheet("S", Xlsx.rows(Xlsx.row("k"), Xlsx.row(1))).write(file());
    Encryptor encryptor = new EncryptionInfo(EncryptionMode.standard).getEncryptor();
    encryptor.confirmPassword("sesame");
    try (POIFSFileSystem container = new POIFSFileSystem()) {
      try (OutputStream encrypted = encryptor.getDataStream(container)) {
        Files.copy(file(), encrypted);
      }
      try (OutputStream out = Files.newOutputStream(file())) {
        container.writeFilesystem(out);
      }
    }
    assertOpensOnlyWithItsPassword("S", "k", "1");
  }

  @Test
  void readsXlsb() {
    Map<String, byte[]> parts = new HashMap<>();
    Map.of(
            "_rels/.rels", List.of("officeDocument book.bin"),
            "_rels/book.bin.rels",
                List.of("worksheet s.bin", "styles styles.bin", "sharedStrings strings.bin"),
            "_rels/s.bin.rels", List.of("table t.bin"))
        .forEach(
            (name, links) ->
                parts.put(name, Xlsx.relationships(links).getBytes(StandardCharsets.UTF_8)));
    byte none = 0;
    short first = 0;
    parts.put(
        "book.bin",
        records(
            List.of(153, 1),
            List.of(156, 0, 1, "r0", "S"),
            List.of(357),
            List.of(362, 1, 0, 0, 0),
            List.of(39, 0, none, -1, "Left", 15, (byte) 0x3B, first, 0, 2, first, first)));
    parts.put(
        "styles.bin",
        records(
            List.of(617), List.of(47, first, first), List.of(47, first, (short) 14), List.of(618)));
    parts.put("strings.bin", records(List.of(19, none, "k")));
    parts.put(
        "t.bin", records(List.of(343, 0, 1, 1, 1, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, "Days")));
    parts.put(
        "s.bin",
        records(
            List.of(0, 0),
            List.of(7, 0, 0, 0),
            List.of(6, 1, 0, "d"),
            List.of(0, 1),
            List.of(2, 0, 0, 150 << 2 | 3),
            List.of(16, 1, 1.0),
            List.of(0, 2),
            List.of(11, 1, 0, (byte) 0x2A),
            List.of(146),
            List.of(176, 1, 2, 0, 0)));
    Xlsx.zip(file(), parts);

    assertThat(lines("S")).containsExactly("k|d", "1.5|1904-01-02 00:00:00", "failed a.xlsx S!B3");
    assertThat(lines("Days")).containsExactly("d", "1904-01-02 00:00:00");
    assertThat(Flows.lines(book(new WorkbookOptions(true, false, null)).table("Left")))
        .containsExactly("k", "1.5", "1.5");
  }

  private void assertOpensOnlyWithItsPassword(String table, String... lines) {
    assertThatThrownBy(() -> table(table)).hasMessageContaining("needs its password");
    assertThatThrownBy(() -> book(new WorkbookOptions(false, false, "barley")).table(table))
        .hasMessage("the password for a.xlsx is wrong");
    assertThat(Flows.lines(book(new WorkbookOptions(false, false, "sesame")).table(table)))
        .containsExactly(lines);
  }

  private void writeXls() throws IOException {
    try (HSSFWorkbook book = new HSSFWorkbook()) {
      book.createInformationProperties();
      book.createSheet("Cover");
      HSSFSheet sheet = book.createSheet("Data");
      HSSFRow header = sheet.createRow(0);
      List.of("t", "d", "f")
          .forEach(name -> header.createCell(header.getPhysicalNumberOfCells()).setCellValue(name));
      HSSFCellStyle date = book.createCellStyle();
      date.setDataFormat(book.createDataFormat().getFormat("dd.mm.yyyy"));
      HSSFRow row = sheet.createRow(1);
      row.createCell(0).setCellValue(LONG_TEXT);
      row.createCell(1).setCellValue(LocalDate.of(2024, 2, 29));
      row.getCell(1).setCellStyle(date);
      row.createCell(2).setCellFormula("\"a\"&\"b\"");
      sheet.createRow(2).createCell(2).setCellFormula("1<2");
      sheet.createRow(3).createCell(2).setCellFormula("1/0");
      sheet.addMergedRegion(CellRangeAddress.valueOf("B2:B3"));
      HSSFName name = book.createName();
      name.setNameName("Top");
      name.setRefersToFormula("Data!$B$1:$C$2");
      book.getCreationHelper().createFormulaEvaluator().evaluateAll();
      book.write(file().toFile());
    }
  }

  // Each record is its type and then its fields.
  private static byte[] records(List<?>... records) {
    ByteBuffer out = ByteBuffer.allocate(1024).order(ByteOrder.LITTLE_ENDIAN);
    for (List<?> record : records) {
      int type = (Integer) record.get(0);
      int lengthAt = out.put((byte) (type | 0x80)).put((byte) (type >> 7)).position();
      out.put((byte) 0);
      for (Object field : record.subList(1, record.size())) {
        if (field instanceof String text) {
          out.putInt(text.length()).put(text.getBytes(StandardCharsets.UTF_16LE));
        } else if (field instanceof Double number) {
          out.putDouble(number);
        } else if (field instanceof Short number) {
          out.putShort(number);
        } else if (field instanceof Byte number) {
          out.put(number);
        } else {
          out.putInt((Integer) field);
        }
      }
      out.put(lengthAt, (byte) (out.position() - lengthAt - 1));
    }
    return Arrays.copyOf(out.array(), out.position());
  }
}
