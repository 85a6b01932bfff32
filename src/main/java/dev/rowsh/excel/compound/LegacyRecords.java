package dev.rowsh.excel.compound;

import dev.rowsh.data.RowshException;
import dev.rowsh.files.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Predicate;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.Record;
import org.apache.poi.hssf.record.RecordFactoryInputStream;
import org.apache.poi.hssf.record.crypto.Biff8EncryptionKey;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.jspecify.annotations.Nullable;

/** The records of an .xls file: one section for the workbook, and then one for each sheet. */
record LegacyRecords(
    SourceFile file, POIFSFileSystem container, String stream, @Nullable String password) {

  private static final int EXCEL_97 = 0x0600;

  /** Streams a section's own records, without its embedded charts', while they are wanted. */
  @SuppressWarnings("JavaLangClash") // POI's name.
  void read(int section, Predicate<Record> wanted) {
    Biff8EncryptionKey.setCurrentUserPassword(password);
    try (InputStream input = container.getRoot().createDocumentInputStream(stream)) {
      RecordFactoryInputStream records = new RecordFactoryInputStream(input, false);
      int current = -1;
      int depth = 0;
      for (Record record = records.nextRecord(); record != null; record = records.nextRecord()) {
        if (record instanceof BOFRecord && depth++ == 0) {
          current++;
        } else if (record instanceof EOFRecord && --depth == 0) {
          file.workspace().cancellation().check();
          if (current == section) {
            return;
          }
        } else if (current == section && depth == 1 && !wanted.test(record)) {
          return;
        }
      }
      throw file.damaged("its records end too soon", null);
    } catch (EncryptedDocumentException e) {
      throw CompoundFiles.locked(file, password);
    } catch (IOException | RuntimeException e) {
      throw CompoundFiles.damaged(file, e);
    } finally {
      Biff8EncryptionKey.setCurrentUserPassword(null);
    }
  }

  void requireExcel97() throws IOException {
    try (InputStream input = container.getRoot().createDocumentInputStream(stream)) {
      ByteBuffer start = ByteBuffer.wrap(input.readNBytes(6)).order(ByteOrder.LITTLE_ENDIAN);
      if (start.getShort(0) != BOFRecord.sid || start.getShort(4) < EXCEL_97) {
        throw new RowshException(
            file.label() + " is an Excel 5 or Excel 95 workbook, which rowsh cannot read",
            "open it in Excel or LibreOffice and save it as .xlsx");
      }
    }
  }

  @Override
  public String toString() {
    return file.label();
  }
}
