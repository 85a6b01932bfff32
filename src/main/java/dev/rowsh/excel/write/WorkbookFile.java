package dev.rowsh.excel.write;

import dev.rowsh.files.FileDestination;
import dev.rowsh.files.SourceFile;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import javax.xml.stream.XMLStreamException;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.jspecify.annotations.Nullable;

/** A workbook to write, which need not exist. */
record WorkbookFile(SourceFile source) {
  /** Something done with the open workbook. */
  @FunctionalInterface
  interface Work<T> {
    T run(PartEdits parts, BookEdits book) throws IOException, XMLStreamException;
  }

  /** Opens the workbook as it is now, or an empty one. */
  <T> T use(Work<T> work) {
    try (PartEdits parts = new PartEdits(existing())) {
      return work.run(
          parts, new BookEdits(parts, source.label().toLowerCase(Locale.ROOT).endsWith(".xlsm")));
    } catch (IOException e) {
      throw FileDestination.failure(source.label(), e);
    } catch (XMLStreamException | IllegalArgumentException | IndexOutOfBoundsException e) {
      if (e.getCause() instanceof IOException cause) {
        throw FileDestination.failure(source.label(), cause);
      }
      throw notWritable(
          "it is damaged (" + JsLiteral.visible(String.valueOf(e.getMessage())) + ")", e);
    }
  }

  private @Nullable SourceFile existing() throws IOException {
    Path path = source.path();
    if (!FileDestination.hasContent(path)) {
      return null;
    }
    return switch (FileMagic.valueOf(path.toFile())) {
      case OOXML -> source;
      case OLE2 -> throw notWritable("it is encrypted or in the old .xls format", null);
      default -> throw notWritable("it is not an .xlsx workbook", null);
    };
  }

  private RowshException notWritable(String reason, @Nullable Throwable cause) {
    return new RowshException(
        "cannot write to " + source.label() + ": " + reason,
        "write to a new file, or delete this one first",
        cause);
  }
}
