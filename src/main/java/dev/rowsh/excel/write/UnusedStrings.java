package dev.rowsh.excel.write;

import dev.rowsh.flow.Cancellation;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.BitSet;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.codehaus.stax2.XMLStreamWriter2;

/**
 * The workbook's shared strings, with those that only a replaced sheet used left blank. Otherwise
 * its text would stay in the file, unseen. The others keep their numbers.
 */
final class UnusedStrings implements Parts.Content {
  private final Parts parts;
  private final String part;
  private final BitSet used = new BitSet();

  private UnusedStrings(Parts parts, String part) {
    this.parts = parts;
    this.part = part;
  }

  static void blank(Parts parts, Book book, Book.Sheet replaced, Cancellation cancellation)
      throws IOException, XMLStreamException {
    String part = book.sharedStrings();
    if (part == null || !parts.has(part)) {
      return;
    }
    UnusedStrings strings = new UnusedStrings(parts, part);
    for (Book.Sheet sheet : book.sheets()) {
      if (!sheet.equals(replaced) && parts.has(sheet.link().part())) {
        try (InputStream in = parts.open(sheet.link().part())) {
          strings.markUsed(Xml.reader(in), cancellation);
        }
      }
    }
    parts.put(part, strings);
  }

  private void markUsed(XMLStreamReader2 xml, Cancellation cancellation) throws XMLStreamException {
    boolean shared = false;
    while (xml.hasNext()) {
      xml.next();
      if (Xml.isStart(xml, "c")) {
        cancellation.check();
        shared = "s".equals(xml.getAttributeValue(null, "t"));
      } else if (shared && Xml.isStart(xml, "v")) {
        String index = xml.getElementText().strip();
        if (!index.isEmpty()) {
          used.set(Integer.parseUnsignedInt(index));
        }
      }
    }
  }

  @Override
  public void writeTo(OutputStream out) throws IOException, XMLStreamException {
    try (InputStream in = parts.open(part)) {
      XMLStreamReader2 old = Xml.reader(in);
      XMLStreamWriter2 xml = Xml.writer(out);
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
}
