package dev.rowsh.xml;

import dev.rowsh.files.Gzip;
import dev.rowsh.files.SourceFile;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.io.BufferedInputStream;
import java.io.CharConversionException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import javax.xml.stream.Location;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** The events of an XML file, within the limits, and with errors that name the line. */
final class XmlInput implements AutoCloseable {
  /** The parser holds one tag, text or comment at a time, so this bounds its memory. */
  private static final int LONGEST_ITEM = 16 << 20;

  private static final int DECLARATION_BYTES = 1 << 16;

  private static final String BARE_AMPERSAND = "not valid XML: an & does not start an entity";
  private static final String ESCAPE_AMPERSAND =
      "write & as &amp;, and other characters as they are";
  private static final Pattern UNKNOWN_ENTITY =
      Pattern.compile("General entity reference \\((&[\\w.-]+;)\\).*");

  final XMLStreamReader2 reader;
  private final SourceFile file;
  private final InputStream bytes;
  private long itemBytes;
  private int depth;

  /** {@code bytes} is the file's content, which is closed with this. */
  XmlInput(SourceFile file, InputStream bytes, @Nullable Charset encoding) throws IOException {
    this.file = file;
    this.bytes = bytes;
    try {
      reader = parser(new BufferedInputStream(limited(Gzip.unwrap(bytes))), encoding);
    } catch (XMLStreamException e) {
      bytes.close();
      throw malformed(e, 1);
    } catch (IOException | RuntimeException e) {
      bytes.close();
      throw e;
    }
  }

  private static XMLStreamReader2 parser(InputStream content, @Nullable Charset given)
      throws IOException, XMLStreamException {
    Charset encoding = given;
    if (encoding == null) {
      content.mark(DECLARATION_BYTES);
      XMLStreamReader2 parser = XmlParsers.of(content);
      encoding = Charset.forName(parser.getEncoding());
      if (encoding.name().startsWith("UTF-")) {
        return parser;
      }
      // In other encodings, the parser's own decoder would replace bad bytes without a word.
      content.reset();
    }
    InputStream unmarked = BOMInputStream.builder().setInputStream(content).get();
    return XmlParsers.of(new InputStreamReader(unmarked, encoding.newDecoder()));
  }

  private InputStream limited(InputStream content) {
    return new ProxyInputStream(content) {
      @Override
      protected void afterRead(int count) {
        file.workspace().cancellation().check();
        itemBytes += count;
        if (itemBytes > LONGEST_ITEM) {
          RowshException tooLong =
              refusal("a single text or tag is longer than the limit of 16 MB", null);
          throw isInEntity(tooLong) ? refusal(BARE_AMPERSAND, ESCAPE_AMPERSAND) : tooLong;
        }
      }
    };
  }

  static String label(SourceFile file) {
    return file.isStandardInput() ? "standard input" : file.label();
  }

  int next() {
    int event;
    try {
      itemBytes = 0;
      event = reader.next();
    } catch (XMLStreamException e) {
      throw malformed(e, line());
    }
    if (event == XMLStreamConstants.END_ELEMENT) {
      depth--;
    } else if (event == XMLStreamConstants.START_ELEMENT && ++depth > XmlParsers.DEEPEST) {
      throw refusal("elements nest past the limit of " + XmlParsers.DEEPEST, null);
    } else if (event == XMLStreamConstants.DTD) {
      throw refusal(
          "a DOCTYPE is refused, since it could declare external entities",
          "remove the <!DOCTYPE ...> declaration, and write out any entities that it declares");
    }
    return event;
  }

  /** Moves from the start of an element to its end. */
  void skip() {
    for (int own = depth; depth >= own; ) {
      next();
    }
  }

  /** Whether the current text is only XML's white space. */
  boolean isSpace() {
    char[] text = reader.getTextCharacters();
    int end = reader.getTextStart() + reader.getTextLength();
    for (int at = reader.getTextStart(); at < end; at++) {
      if (text[at] > ' ') {
        return false;
      }
    }
    return true;
  }

  /** False for xsi:nil and xsi:schemaLocation, which are about the document. */
  static boolean isData(QName attribute) {
    return !attribute.getNamespaceURI().equals(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI)
        || attribute.getLocalPart().equals("type");
  }

  int line() {
    // The reader is null while it reads the XML declaration.
    return reader == null ? 1 : Math.max(1, reader.getLocation().getLineNumber());
  }

  RowshException refusal(String what, @Nullable String fix) {
    return new RowshException(label(file) + ":" + line() + ": " + what, fix);
  }

  private RowshException malformed(XMLStreamException refusal, int lastLine) {
    Throwable cause =
        refusal.getCause() != null ? refusal.getCause() : refusal.getNestedException();
    if (cause instanceof EOFException || cause instanceof ZipException) {
      return file.damaged(
          "gzip: " + Objects.toString(cause.getMessage(), "it ends too soon"), cause);
    }
    String reason = XmlParsers.reason(refusal);
    boolean undecodable =
        cause instanceof CharacterCodingException
            || cause instanceof CharConversionException
            || reason.contains("UTF-8");
    if (!undecodable && cause instanceof IOException failure && !reason.contains("encoding")) {
      return file.unreadable(failure);
    }
    Location where = refusal.getLocation();
    String place =
        label(file) + ":" + Math.max(lastLine, where == null ? 0 : where.getLineNumber());
    if (undecodable) {
      return new RowshException(
          place + ": the text is not valid in its encoding",
          "name the file's real one with the encoding option; 'windows-1252' is usual in the West",
          refusal);
    }
    Matcher entity = UNKNOWN_ENTITY.matcher(reason);
    if (entity.matches()) {
      return new RowshException(
          place + ": not valid XML: unknown entity " + entity.group(1), ESCAPE_AMPERSAND, refusal);
    }
    if (isInEntity(refusal) || reason.contains("entity")) {
      return new RowshException(place + ": " + BARE_AMPERSAND, ESCAPE_AMPERSAND, refusal);
    }
    if (reason.matches("(?i).*(end.of.input|\\bEOF\\b).*")) {
      return new RowshException(
          place + (depth == 0 ? ": there is no complete XML element" : ": the XML is cut off"),
          "get a fresh copy",
          refusal);
    }
    String fix =
        reason.contains("encoding")
            ? "name the file's real encoding, such as {encoding: 'UTF-8'}"
            : reason.contains("name start") || reason.contains("'<'")
                ? "write < as &lt; where it does not start a tag"
                : null;
    return new RowshException(
        place + ": not valid XML: " + JsLiteral.visible(reason), fix, refusal);
  }

  // After the & of R&D the parser looks for a semicolon as far as the end of the file, and then
  // reports only that end. Where it was at the time is the one sign of the cause.
  private static boolean isInEntity(Exception failure) {
    return Stream.of(failure.getStackTrace())
        .anyMatch(frame -> frame.getMethodName().equals("handleEntityInText"));
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(bytes);
  }
}
