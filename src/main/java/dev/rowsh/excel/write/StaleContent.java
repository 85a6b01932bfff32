package dev.rowsh.excel.write;

import java.io.IOException;
import java.util.BitSet;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.codehaus.stax2.XMLStreamWriter2;

/** Removes from a workbook's other parts what is out of date once a sheet has changed. */
final class StaleContent {
  private StaleContent() {}

  /**
   * Blanks the shared strings that only a replaced sheet used, which would otherwise stay in the
   * file unseen. The others keep their numbers.
   */
  static void blankStrings(PartEdits parts, BookEdits book, BitSet used) throws IOException {
    String part = book.sharedStrings();
    if (part != null && parts.has(part)) {
      parts.put(part, out -> parts.scan(part, old -> copyStrings(old, Xml.writer(out), used)));
    }
  }

  private static void copyStrings(XMLStreamReader2 old, XMLStreamWriter2 xml, BitSet used)
      throws XMLStreamException {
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

  /**
   * Drops the saved results of a sheet's formulas. Whatever does not calculate, such as a preview
   * or rowsh itself, would otherwise show the old totals beside the new rows.
   */
  static void dropResults(PartEdits parts, BookEdits.Sheet sheet) {
    String part = sheet.link().part();
    parts.put(part, out -> parts.scan(part, old -> copyFormulas(old, Xml.writer(out))));
  }

  private static void copyFormulas(XMLStreamReader2 old, XMLStreamWriter2 xml)
      throws XMLStreamException {
    boolean formula = false;
    for (old.next(); old.hasNext(); old.next()) {
      formula = isInFormulaCell(old, formula);
      copyUnlessResult(old, xml, formula);
    }
    xml.close();
  }

  static boolean isInFormulaCell(XMLStreamReader2 old, boolean wasInOne) {
    return Xml.isStart(old, "f") || (wasInOne && !Xml.isStart(old, "c"));
  }

  static void copyUnlessResult(XMLStreamReader2 old, XMLStreamWriter2 xml, boolean inFormulaCell)
      throws XMLStreamException {
    if (inFormulaCell && Xml.isStart(old, "v")) {
      old.skipElement();
    } else {
      xml.copyEventFromReader(old, false);
    }
  }
}
