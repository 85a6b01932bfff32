package dev.rowsh.dtsx;

import dev.rowsh.message.RowshException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;

/**
 * Reads a package, connection manager or parameter file. A DOCTYPE is refused, so no entity is ever
 * resolved.
 */
public final class XmlFile extends DefaultHandler2 {
  private static final int MOST_MEGABYTES = 100;
  private static final int DEEPEST = 200;

  private final String label;
  private final Deque<Element> open = new ArrayDeque<>();
  private Element root = Element.MISSING;

  private XmlFile(String label) {
    this.label = label;
  }

  /** The root element; {@code label} is the file's name in errors. */
  public static Element read(Path file, String label) {
    XmlFile handler = new XmlFile(label);
    try (InputStream in = Files.newInputStream(file)) {
      if (Files.size(file) > MOST_MEGABYTES << 20) {
        throw new RowshException(label + " is larger than the limit of " + MOST_MEGABYTES + " MB");
      }
      SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
      factory.setNamespaceAware(true);
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      SAXParser parser = factory.newSAXParser();
      parser.setProperty("http://xml.org/sax/properties/lexical-handler", handler);
      parser.parse(in, handler);
      return handler.root;
    } catch (SAXParseException e) {
      throw handler.root.exists()
          ? new RowshException(
              label + " is cut off or damaged: its XML breaks at line " + e.getLineNumber(),
              "get a whole copy of the file",
              e)
          : new RowshException(
              label + " is not an SSIS file: it is not XML",
              "give a .dtsx file; an .ispac is a zip archive of them",
              e);
    } catch (IOException e) {
      throw new RowshException("cannot read " + label + ": " + e.getMessage(), null, e);
    } catch (SAXException | ParserConfigurationException e) {
      throw new IllegalStateException("the JDK's XML parser cannot be set up", e);
    }
  }

  @Override
  public void startDTD(String name, @Nullable String publicId, @Nullable String systemId) {
    throw new RowshException(
        label + " has a DOCTYPE, which no SSIS file has, so it was not read",
        "check where the file came from");
  }

  @Override
  public void startElement(String namespace, String tag, String prefixed, Attributes given) {
    if (open.size() == DEEPEST) {
      throw new RowshException(label + " nests elements deeper than the limit of " + DEEPEST);
    }
    Map<String, String> attributes = new LinkedHashMap<>();
    for (int i = 0; i < given.getLength(); i++) {
      attributes.put(given.getLocalName(i), given.getValue(i));
    }
    Element element = new Element(tag, attributes);
    if (open.isEmpty()) {
      root = element;
    } else {
      open.getFirst().add(element);
    }
    open.push(element);
  }

  @Override
  public void endElement(String namespace, String tag, String prefixed) {
    open.pop();
  }

  @Override
  public void characters(char[] chars, int start, int length) {
    Element element = open.getFirst();
    // Compiled scripts and diagram layouts are most of a large package.
    if (!element.tag().equals("BinaryItem") && !element.tag().equals("DesignTimeProperties")) {
      element.append(chars, start, length);
    }
  }
}
