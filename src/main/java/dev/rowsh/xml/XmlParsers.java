package dev.rowsh.xml;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.InputStream;
import java.io.Reader;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamReader2;

/** Makes parsers that load nothing from outside their input, and report all faults from next(). */
public final class XmlParsers {
  /** How deep elements may nest. The caller counts, and also refuses a DOCTYPE. */
  public static final int DEEPEST = 100;

  private static final InputFactoryImpl FACTORY = new InputFactoryImpl();

  static {
    FACTORY.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    FACTORY.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
  }

  private XmlParsers() {}

  public static XMLStreamReader2 of(InputStream input) throws XMLStreamException {
    return (XMLStreamReader2) FACTORY.createXMLStreamReader(input);
  }

  static XMLStreamReader2 of(Reader input) throws XMLStreamException {
    return (XMLStreamReader2) FACTORY.createXMLStreamReader(input);
  }

  /** What is wrong, without the position that the parser adds on a second line. */
  public static String reason(XMLStreamException refusal) {
    return String.valueOf(refusal.getMessage()).lines().findFirst().orElse("").strip();
  }
}
