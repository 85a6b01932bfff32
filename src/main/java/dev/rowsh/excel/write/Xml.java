package dev.rowsh.excel.write;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import com.fasterxml.aalto.stax.OutputFactoryImpl;
import dev.rowsh.excel.ooxml.PartStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamReader2;
import org.codehaus.stax2.XMLStreamWriter2;
import org.codehaus.stax2.util.StreamReader2Delegate;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Reads and writes a workbook's XML by local names, since its namespaces and prefixes vary. */
final class Xml {
  private Xml() {}

  static List<Element> children(@Nullable Element parent, String name) {
    List<Element> found = new ArrayList<>();
    Node node = parent == null ? null : parent.getFirstChild();
    for (; node != null; node = node.getNextSibling()) {
      if (node instanceof Element element && name.equals(element.getLocalName())) {
        found.add(element);
      }
    }
    return found;
  }

  static @Nullable Element child(Element parent, String name) {
    return children(parent, name).stream().findFirst().orElse(null);
  }

  /** The child of this name; a new one goes after the last of the {@code earlier} kinds. */
  static Element ensure(Element parent, String name, String... earlier) {
    Element element = child(parent, name);
    if (element == null) {
      Node next = parent.getFirstChild();
      for (Node node = next; node != null; node = node.getNextSibling()) {
        if (node instanceof Element && List.of(earlier).contains(node.getLocalName())) {
          next = node.getNextSibling();
        }
      }
      element = add(parent, name);
      parent.insertBefore(element, next);
    }
    return element;
  }

  /** Adds a last child with these attribute names and values. */
  static Element add(Element parent, String name, String... attributes) {
    String prefix = parent.getPrefix() == null ? "" : parent.getPrefix() + ":";
    Element element =
        parent.getOwnerDocument().createElementNS(parent.getNamespaceURI(), prefix + name);
    for (int i = 0; i < attributes.length; i += 2) {
      // Unlike setAttribute, this makes a node that equals the same attribute parsed from a
      // file.
      element.setAttributeNS(null, attributes[i], attributes[i + 1]);
    }
    parent.appendChild(element);
    return element;
  }

  static void remove(Element element) {
    element.getParentNode().removeChild(element);
  }

  /** One more than the greatest value of a numeric attribute, and at least {@code least}. */
  static String nextId(List<Element> elements, String attribute, long least) {
    long next = least;
    for (Element element : elements) {
      next = Math.max(next, Long.parseLong(element.getAttribute(attribute)) + 1);
    }
    return Long.toString(next);
  }

  static XMLStreamReader2 reader(PartStream in) throws XMLStreamException {
    XMLInputFactory factory = new InputFactoryImpl();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);

    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    return new StreamReader2Delegate((XMLStreamReader2) factory.createXMLStreamReader(in)) {
      @Override
      public int next() throws XMLStreamException {
        in.startItem();
        return super.next();
      }
    };
  }

  /** A writer that has written the XML declaration. */
  static XMLStreamWriter2 writer(OutputStream out) throws XMLStreamException {
    XMLStreamWriter2 writer =
        (XMLStreamWriter2) new OutputFactoryImpl().createXMLStreamWriter(out, "UTF-8");
    writer.writeStartDocument("1.0", "UTF-8", true);
    return writer;
  }

  static boolean isStart(XMLStreamReader2 reader, String name) {
    return reader.isStartElement() && reader.getLocalName().equals(name);
  }

  /** Text as a workbook stores it: what XML would drop or change is spelt {@code _x000D_}. */
  static String escape(String text) {
    StringBuilder out = new StringBuilder(text.length() + 16);
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      if ((point < ' ' && point != '\n' && point != '\t')
          || Character.getType(point) == Character.SURROGATE
          || point == 0xFFFE
          || point == 0xFFFF
          || startsEscape(text, i)) {
        out.append("_x")
            .append(HexFormat.of().withUpperCase().toHexDigits((char) point))
            .append('_');
      } else {
        out.appendCodePoint(point);
      }
      i += Character.charCount(point);
    }
    return out.toString();
  }

  // The closing underscore is not required: "_x0041" before a carriage return would be
  // written as _x0041_x000D_, which reads as an escape.
  private static boolean startsEscape(String text, int at) {
    return text.startsWith("_x", at)
        && at + 6 < text.length()
        && text.substring(at + 2, at + 6).chars().allMatch(HexFormat::isHexDigit);
  }
}
