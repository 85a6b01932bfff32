package dev.rowsh.excel.xls;

import dev.rowsh.excel.book.TextBuffer;
import dev.rowsh.files.SourceFile;
import dev.rowsh.message.RowshException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import java.util.function.Predicate;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.ContinueRecord;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.FilePassRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.jspecify.annotations.Nullable;

/**
 * The records of an .xls file: one section for the workbook, and then one for each sheet. Only the
 * records that hold data are parsed, as programs write many others that Excel forgives and POI does
 * not.
 */
final class LegacyRecords {
  private static final int EXCEL_97 = 0x0600;
  private static final int RECORD_HEADER = 4;

  private final SourceFile file;
  private final POIFSFileSystem container;
  private final String stream;
  private final @Nullable String password;

  LegacyRecords(
      SourceFile file, POIFSFileSystem container, String stream, @Nullable String password)
      throws IOException {
    this.file = file;
    this.container = container;
    this.stream = stream;
    this.password = password;
    try (InputStream input = container.getRoot().createDocumentInputStream(stream)) {
      ByteBuffer start = ByteBuffer.wrap(input.readNBytes(6)).order(ByteOrder.LITTLE_ENDIAN);
      if (start.getShort(0) != BOFRecord.sid || start.getShort(4) < EXCEL_97) {
        throw new RowshException(
            file.label() + " is an Excel 5 or Excel 95 workbook, which rowsh cannot read",
            "open it in Excel or LibreOffice and save it as .xlsx");
      }
    }
  }

  /** Streams a section's own records, without its embedded charts', while they are wanted. */
  void read(int section, Predicate<RecordInputStream> wanted) {
    try (InputStream input = container.getRoot().createDocumentInputStream(stream)) {
      RecordInputStream record = new RecordInputStream(input);
      int current = -1;
      int depth = 0;
      int offset = 0;
      while (record.hasNextRecord()) {
        file.workspace().cancellation().check();
        record.nextRecord();
        offset += RECORD_HEADER + record.remaining();
        short type = record.getSid();
        if (type == FilePassRecord.sid && current == 0) {
          record = new RecordInputStream(input, unlock(new FilePassRecord(record)), offset);
          continue;
        }
        if (type == BOFRecord.sid && depth++ == 0) {
          current++;
        } else if (type == EOFRecord.sid && depth > 0 && --depth == 0 && current == section) {
          return;
        } else if (current == section && depth == 1 && !wanted.test(record)) {
          return;
        }
        record.readRemainder();
      }
      throw file.damaged("its records end too soon", null);
    } catch (IOException | GeneralSecurityException | RuntimeException e) {
      throw CompoundFiles.damaged(file, e);
    }
  }

  /** Moves on to a record's continuation if it is used up, and tells whether any of it is left. */
  static boolean hasMore(RecordInputStream record) {
    while (record.remaining() == 0
        && record.hasNextRecord()
        && record.getNextSid() == ContinueRecord.sid) {
      record.nextRecord();
    }
    return record.remaining() > 0;
  }

  /**
   * Reads a string into a buffer. Each continuation record states again whether its characters take
   * one byte or two.
   */
  static void readString(RecordInputStream record, TextBuffer text) {
    int length = record.readUShort();
    int flags = length > 0 || record.remaining() > 0 ? record.readUByte() : 0;
    long trailing = (flags & 8) != 0 ? 4L * record.readUShort() : 0;
    trailing += (flags & 4) != 0 ? record.readInt() : 0;
    char[] chars = new char[length];
    for (int i = 0; i < length; i++) {
      while (record.remaining() == 0) {
        hasMore(record);
        flags = record.readUByte();
      }
      chars[i] = (char) ((flags & 1) != 0 ? record.readUShort() : record.readUByte());
    }
    text.append(chars, 0, length);
    // Formatting runs and phonetic guides.
    for (; trailing > 0 && hasMore(record); trailing--) {
      record.readByte();
    }
  }

  static String readString(RecordInputStream record) {
    TextBuffer text = new TextBuffer();
    readString(record, text);
    return text.toString();
  }

  static void skip(RecordInputStream record, int bytes) {
    record.readFully(new byte[bytes]);
  }

  SourceFile file() {
    return file;
  }

  void close() throws IOException {
    container.close();
  }

  private EncryptionInfo unlock(FilePassRecord lock) throws GeneralSecurityException {
    EncryptionInfo encryption = lock.getEncryptionInfo();
    CompoundFiles.unlock(file, encryption.getDecryptor(), password);
    return encryption;
  }
}
