package dev.rowsh.excel.write;

import java.io.IOException;
import java.io.OutputStream;
import java.util.BitSet;
import java.util.Objects;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.codehaus.stax2.XMLStreamWriter2;

/**
 * The workbook's shared strings, with those that only a replaced sheet used left blank. Otherwise
 * its text would stay in the file, unseen. The others keep their numbers.
 */
final class UnusedStrings implements PartEdits.Content {
  /** Far more than Excel can load; it bounds the memory that a damaged number could claim. */
  private static final int MOST_STRINGS = 1 << 28;

  private final PartEdits parts;
  private final String part;
  private final BitSet used = new BitSet();

  private UnusedStrings(PartEdits parts, String part) {
    this.parts = parts;
    this.part = part;
  }

  static void blank(PartEdits parts, BookEdits book, BookEdits.Sheet replaced)
      throws IOException, XMLStreamException {
    String part = book.sharedStrings();
    if (part == null || !parts.has(part)) {
      return;
    }
    UnusedStrings strings = new UnusedStrings(parts, part);
    for (BookEdits.Sheet sheet : book.sheets()) {
      if (!sheet.equals(replaced) && parts.has(sheet.link().part())) {
        parts.scan(sheet.link().part(), strings::markUsed);
      }
    }
    parts.put(part, strings);
  }

  private void markUsed(XMLStreamReader2 xml) throws XMLStreamException {
    boolean shared = false;
    while (xml.hasNext()) {
      xml.next();
      if (Xml.isStart(xml, "c")) {

        shared = "s".equals(xml.getAttributeValue(null, "t"));
      } else if (shared && Xml.isStart(xml, "v")) {
        String index = xml.getElementText().strip();
        if (!index.isEmpty()) {
          used.set(Objects.checkIndex(Integer.parseInt(index), MOST_STRINGS));
        }
      }
    }
  }

  @Override
  public void writeTo(OutputStream out) throws IOException, XMLStreamException {
    parts.scan(part, old -> copy(old, Xml.writer(out)));
  }

  private void copy(XMLStreamReader2 old, XMLStreamWriter2 xml) throws XMLStreamException {
    int index = 0;
    for (old.next(); old.hasNext(); old.next()) {
      xml.copyEventFromReader(old, false);
      if (Xml.isStart(old, "si") && !used.get(index++)) {
        xml.writeEmptyElement(old.getPrefix(), "t", old.getNamespaceURI());
        xml.writeEndElement();
        old.skipElement();
      }
    }
    xml.close();
  }
}
