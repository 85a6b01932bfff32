package dev.rowsh.excel.write;

import java.io.IOException;
import java.util.BitSet;
import java.util.Objects;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;

/**
 * One pass over the sheets that a load leaves alone, for what they share with the one it changes.
 */
final class OtherSheets {
  /** Far more than Excel can load; it bounds the memory that a damaged number could claim. */
  private static final int MOST_STRINGS = 1 << 28;

  private final BitSet strings = new BitSet();
  private final Dependencies dependencies;

  OtherSheets(PartEdits parts, BookEdits book, BookEdits.Sheet changed)
      throws IOException, XMLStreamException {
    dependencies = new Dependencies(book);
    for (BookEdits.Sheet sheet : book.sheets()) {
      if (!sheet.equals(changed) && parts.has(sheet.link().part())) {
        parts.scan(sheet.link().part(), xml -> scan(sheet, xml));
      }
    }
  }

  /** The numbers of the shared strings that they use. */
  BitSet strings() {
    return strings;
  }

  Dependencies dependencies() {
    return dependencies;
  }

  private void scan(BookEdits.Sheet sheet, XMLStreamReader2 xml) throws XMLStreamException {
    boolean shared = false;
    while (xml.hasNext() && !(xml.isEndElement() && xml.getLocalName().equals("sheetData"))) {
      xml.next();
      if (Xml.isStart(xml, "c")) {
        shared = "s".equals(xml.getAttributeValue(null, "t"));
      } else if (Xml.isStart(xml, "f")) {
        dependencies.addFormula(sheet.name(), xml.getElementText());
      } else if (shared && Xml.isStart(xml, "v")) {
        String index = xml.getElementText().strip();
        if (!index.isEmpty()) {
          strings.set(Objects.checkIndex(Integer.parseInt(index), MOST_STRINGS));
        }
      }
    }
  }
}
