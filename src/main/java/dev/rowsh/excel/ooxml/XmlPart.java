package dev.rowsh.excel.ooxml;

import dev.rowsh.excel.book.Area;
import dev.rowsh.excel.book.TextBuffer;
import dev.rowsh.files.SourceFile;
import dev.rowsh.files.grid.CellWriter;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import dev.rowsh.xml.XmlParsers;
import java.io.IOException;
import javax.xml.stream.Location;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.codehaus.stax2.typed.TypedValueDecoder;
import org.jspecify.annotations.Nullable;

/** A cursor over the elements of an XML part. Names are local, as programs differ in namespaces. */
public final class XmlPart implements AutoCloseable {
  private static final int MOST_LISTED = 1_000_000;

  private final PartStream input;
  private final XMLStreamReader2 reader;
  private int depth;
  private int listed;

  XmlPart(PartStream input) {
    this.input = input;
    try {
      reader = XmlParsers.of(input);
    } catch (XMLStreamException e) {
      input.close();
      throw malformed(e);
    }
  }

  /** The XML that is a whole file. */
  public static XmlPart of(SourceFile file) throws IOException {
    return new XmlPart(new PartStream(file));
  }

  public PartStream input() {
    return input;
  }

  /** Moves to the next element at any depth, and tells whether there is one. */
  public boolean next() {
    return nextWithin(0);
  }

  /** As {@link #next}, in a part whose items are all kept in memory and so must be few. */
  public boolean nextListed() {
    countListed();
    return next();
  }

  /** Counts an item that is kept in memory. */
  public void countListed() {
    if (++listed > MOST_LISTED) {
      throw input.refused("has more than the limit of " + Plural.count(MOST_LISTED, "element"));
    }
  }

  /** Moves to the next element inside the open one of this depth, or else to that one's end. */
  public boolean nextWithin(int outerDepth) {
    while (true) {
      int event = advance();
      if (event == XMLStreamConstants.START_ELEMENT) {
        return true;
      }
      if (depth < outerDepth || event == XMLStreamConstants.END_DOCUMENT) {
        return false;
      }
    }
  }

  /** Moves to the end of the current element. */
  public void skip() {
    int own = depth;
    while (depth >= own) {
      advance();
    }
  }

  /** Adds the current element's text to a buffer, and moves to its end. */
  void appendText(TextBuffer text) {
    int own = depth;
    while (depth >= own) {
      int event = advance();
      if (event == XMLStreamConstants.CHARACTERS
          || event == XMLStreamConstants.CDATA
          || event == XMLStreamConstants.SPACE) {
        if (text.length() > CellWriter.MAX_ROW_CHARS) {
          throw input.refused(
              "has a text past the limit of "
                  + Plural.count(CellWriter.MAX_ROW_CHARS, "character"));
        }
        text.append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
      }
    }
  }

  /** Adds the text of a string item: its runs, without their phonetic guides. */
  void appendRuns(TextBuffer text) {
    int own = depth;
    while (nextWithin(own)) {
      if (name().equals("t")) {
        int start = text.length();
        appendText(text);
        text.unescape(start);
      } else if (!name().equals("r")) {
        skip();
      }
    }
  }

  public String text() {
    TextBuffer text = new TextBuffer();
    appendText(text);
    return text.toString();
  }

  public int depth() {
    return depth;
  }

  public String name() {
    return reader.getLocalName();
  }

  int attributeCount() {
    return reader.getAttributeCount();
  }

  String attributeName(int index) {
    return reader.getAttributeLocalName(index);
  }

  /** Hands an attribute's characters to a decoder, without making a String of them. */
  void decodeAttribute(int index, TypedValueDecoder decoder) {
    try {
      reader.getAttributeAs(index, decoder);
    } catch (XMLStreamException e) {
      throw malformed(e);
    }
  }

  public @Nullable String attribute(String name) {
    for (int index = 0; index < attributeCount(); index++) {
      if (attributeName(index).equals(name)) {
        return reader.getAttributeValue(index);
      }
    }
    return null;
  }

  public String required(String name) {
    String value = attribute(name);
    if (value == null) {
      throw input.damaged("a <" + name() + "> has no " + name, null);
    }
    return value;
  }

  /** An attribute that holds a name, in which Excel escapes unusual characters. */
  String unescaped(String name) {
    char[] chars = required(name).toCharArray();
    TextBuffer text = new TextBuffer();
    text.append(chars, 0, chars.length);
    text.unescape(0);
    return text.toString();
  }

  public boolean flag(String name) {
    String value = attribute(name);
    return "1".equals(value) || "true".equalsIgnoreCase(value);
  }

  public int number(String name, int fallback) {
    String value = attribute(name);
    try {
      return value == null || value.isBlank() ? fallback : Integer.parseInt(value.strip());
    } catch (NumberFormatException e) {
      throw input.damaged("the " + name + " of a <" + name() + "> is not a number", e);
    }
  }

  Area area(String name) {
    Area area = Area.parse(required(name));
    if (area == null) {
      throw input.damaged("the " + name + " of a <" + name() + "> is not a range", null);
    }
    return area;
  }

  @Override
  public void close() {
    input.close();
  }

  private int advance() {
    int event;
    try {
      input.startItem();
      event = reader.next();
    } catch (XMLStreamException e) {
      throw malformed(e);
    }
    if (event == XMLStreamConstants.END_ELEMENT) {
      depth--;
    } else if (event == XMLStreamConstants.START_ELEMENT && ++depth > XmlParsers.DEEPEST) {
      throw input.refused("nests elements past the limit of " + XmlParsers.DEEPEST);
    } else if (event == XMLStreamConstants.DTD) {
      throw input.refused("has a DOCTYPE, which could declare external entities");
    }
    return event;
  }

  private RowshException malformed(XMLStreamException cause) {
    Location at = cause.getLocation();
    String line = at == null ? "" : " at line " + at.getLineNumber();
    return input.damaged(
        "the XML is malformed" + line + " (" + XmlParsers.reason(cause) + ")", cause);
  }
}
