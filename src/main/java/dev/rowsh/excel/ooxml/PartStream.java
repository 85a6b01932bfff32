package dev.rowsh.excel.ooxml;

import dev.rowsh.files.SourceFile;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.BackgroundProducer;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one part, inflated on another thread, within limits and against their checksum. A
 * workbook that is not zipped is one part.
 */
public final class PartStream extends InputStream {
  private static final int CHUNK = 1 << 17;
  private static final long ALWAYS_ALLOWED = 64L << 20;
  private static final int MOST_INFLATION = 200;
  private static final long MOST_BYTES = 16L << 30;

  /** A parser holds one tag, text or record at a time, so this bounds its memory. */
  static final int LONGEST_ITEM = 8 << 20;

  private final SourceFile file;
  private final @Nullable String name;
  private final long size;
  private final BackgroundProducer<byte[]> chunks;
  private byte[] chunk = {};
  private int at;
  private long delivered;
  private long itemStart;

  PartStream(SourceFile file, ZipFile zip, ZipEntry entry) {
    this.file = file;
    name = entry.getName();
    size = entry.getSize();
    checkSize(entry, size);
    chunks = new BackgroundProducer<>("inflate", out -> inflate(zip, entry, out));
  }

  PartStream(SourceFile file) throws IOException {
    this.file = file;
    name = null;
    size = file.size();
    chunks = new BackgroundProducer<>("read", this::copy);
  }

  /** Says that the parser is done with all that it has read. */
  public void startItem() {
    itemStart = delivered;
  }

  public double fraction() {
    return (double) delivered / (double) Math.max(delivered, size);
  }

  public RowshException damaged(String detail, @Nullable Throwable cause) {
    return file.damaged(name == null ? detail : "in " + name + ", " + detail, cause);
  }

  RowshException refused(String why) {
    String subject = name == null ? "it" : "its part " + JsLiteral.visible(name);
    return new RowshException(
        file.label() + " is refused: " + subject + " " + why,
        "if you trust the file, open it in Excel or LibreOffice and save it again");
  }

  @Override
  public int read() {
    return hasMore() ? chunk[at++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] target, int offset, int length) {
    if (!hasMore()) {
      return -1;
    }
    int count = Math.min(length, chunk.length - at);
    System.arraycopy(chunk, at, target, offset, count);
    at += count;
    return count;
  }

  /** Reads to the end, so that the checksum is checked. */
  public void finish() {
    do {
      at = chunk.length;
      startItem();
    } while (hasMore());
  }

  @Override
  public void close() {
    chunks.close();
  }

  private boolean hasMore() {
    if (at < chunk.length) {
      return true;
    }
    file.workspace().cancellation().check();
    if (delivered - itemStart > LONGEST_ITEM) {
      throw refused("has a single value or tag longer than the limit of 8 MB");
    }
    byte[] next = chunks.next();
    if (next == null) {
      return false;
    }
    chunk = next;
    at = 0;
    delivered += next.length;
    return true;
  }

  private void copy(Consumer<byte[]> out) {
    try (InputStream input = file.open()) {
      for (byte[] bytes = input.readNBytes(CHUNK);
          bytes.length > 0;
          bytes = input.readNBytes(CHUNK)) {
        out.accept(bytes);
      }
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  private void inflate(ZipFile zip, ZipEntry entry, Consumer<byte[]> out) {
    CRC32 checksum = new CRC32();
    long inflated = 0;
    try (InputStream input = zip.getInputStream(entry)) {
      int count;
      do {
        byte[] bytes = new byte[(int) Math.min(CHUNK, Math.max(1024, entry.getSize() + 1))];
        count = input.readNBytes(bytes, 0, bytes.length);
        inflated += count;
        checkSize(entry, inflated);
        checksum.update(bytes, 0, count);
        if (count > 0) {
          out.accept(count == bytes.length ? bytes : Arrays.copyOf(bytes, count));
        }
      } while (count > 0);
    } catch (ZipException | EOFException e) {
      throw damaged(String.valueOf(e.getMessage()), e);
    } catch (IOException e) {
      throw file.unreadable(e);
    }
    if (checksum.getValue() != entry.getCrc()) {
      throw damaged("the checksum is wrong", null);
    }
  }

  private void checkSize(ZipEntry entry, long size) {
    if (size > MOST_BYTES
        || (size > ALWAYS_ALLOWED && size / MOST_INFLATION > entry.getCompressedSize())) {
      throw refused(
          "inflates past the limit: 16 GB, or more than 64 MB at over 200 times its zipped size");
    }
  }
}
