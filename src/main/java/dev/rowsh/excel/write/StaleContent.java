package dev.rowsh.excel.write;

import dev.rowsh.excel.ooxml.Relationship;
import java.io.IOException;
import java.util.BitSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import javax.xml.namespace.QName;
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

  /** Has Excel refresh, on opening, the pivot tables whose rows may lie on these sheets. */
  static void refreshPivots(PartEdits parts, BookEdits book, Predicate<String> changed)
      throws IOException, XMLStreamException {
    for (Relationship cache : book.pivotCaches()) {
      String part = cache.part();
      if (parts.has(part)) {
        parts.scan(
            part,
            definition -> {
              if (readsSheet(definition, changed)) {
                parts.put(
                    part, out -> parts.scan(part, old -> copyRefreshing(old, Xml.writer(out))));
              }
            });
      }
    }
  }

  // A source without a sheet is a table or a named range. One with an id is in another workbook.
  private static boolean readsSheet(XMLStreamReader2 cache, Predicate<String> changed)
      throws XMLStreamException {
    for (cache.next(); cache.hasNext() && !Xml.isStart(cache, "cacheFields"); cache.next()) {
      if (Xml.isStart(cache, "worksheetSource")) {
        String sheet = cache.getAttributeValue(null, "sheet");
        boolean external =
            IntStream.range(0, cache.getAttributeCount())
                .anyMatch(i -> cache.getAttributeLocalName(i).equals("id"));
        return !external && (sheet == null || changed.test(sheet));
      }
    }
    return false;
  }

  private static void copyRefreshing(XMLStreamReader2 old, XMLStreamWriter2 xml)
      throws XMLStreamException {
    for (old.next(); old.hasNext(); old.next()) {
      if (!Xml.isStart(old, "pivotCacheDefinition") || old.getDepth() > 1) {
        xml.copyEventFromReader(old, false);
        continue;
      }
      xml.writeStartElement(old.getPrefix(), old.getLocalName(), old.getNamespaceURI());
      for (int i = 0; i < old.getNamespaceCount(); i++) {
        xml.writeNamespace(old.getNamespacePrefix(i), old.getNamespaceURI(i));
      }
      for (int i = 0; i < old.getAttributeCount(); i++) {
        QName name = old.getAttributeName(i);
        if (!name.getLocalPart().equals("refreshOnLoad")) {
          xml.writeAttribute(
              name.getPrefix(),
              name.getNamespaceURI(),
              name.getLocalPart(),
              old.getAttributeValue(i));
        }
      }
      xml.writeAttribute("refreshOnLoad", "1");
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
