package dev.rowsh.xml;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One element or attribute of a record, in memory. */
final class XmlElement {
  private static final JsonFactory JSON = new JsonFactory();

  final XmlNode node;

  /** How much of its parent's text comes before it. */
  final int offset;

  /** Its attributes, and then its children. */
  final List<XmlElement> parts = new ArrayList<>();

  /** Its own text, without that of its children. */
  String text = "";

  /** The stretch of its text that CDATA sections span; both are -1 without one. */
  int cdataStart = -1;

  int cdataEnd = -1;

  XmlElement(XmlNode node, int offset) {
    this.node = node;
    this.offset = offset;
  }

  /** Its text, or a JSON object if only its parts have values; null if it is empty. */
  @Nullable String value() {
    return node.hasText || node.isLeaf() ? content() : parts.isEmpty() ? null : json(this::write);
  }

  static String array(List<XmlElement> elements) {
    return json(json -> writeAll(elements, json));
  }

  private @Nullable String content() {
    if (node.mixed && parts.stream().anyMatch(part -> !part.node.isAttribute)) {
      StringBuilder markup = new StringBuilder();
      appendContent(markup);
      return markup.toString();
    }
    String content = node.isAttribute ? text : withoutIndentation();
    return content.isEmpty() ? null : content;
  }

  // Only a text on lines of its own, between its tags, is indented. CDATA is never.
  private String withoutIndentation() {
    int start = 0;
    int end = text.length();
    while (start < (cdataStart < 0 ? end : cdataStart) && text.charAt(start) <= ' ') {
      start++;
    }
    while (end > Math.max(cdataEnd, 0) && text.charAt(end - 1) <= ' ') {
      end--;
    }
    boolean indented = text.lastIndexOf('\n', start - 1) >= 0 && text.indexOf('\n', end) >= 0;
    return indented ? text.substring(start, Math.max(start, end)) : text;
  }

  private void appendContent(StringBuilder markup) {
    int done = 0;
    for (XmlElement child : parts) {
      if (!child.node.isAttribute) {
        markup.append(escape(text.substring(done, child.offset)));
        done = child.offset;
        markup.append('<').append(child.node.prefixed());
        for (XmlElement part : child.parts) {
          if (part.node.isAttribute) {
            String value = escape(part.text).replace("\"", "&quot;");
            markup.append(' ').append(part.node.prefixed()).append("=\"" + value + '"');
          }
        }
        int empty = markup.append('>').length();
        child.appendContent(markup);
        if (markup.length() == empty) {
          markup.insert(empty - 1, '/');
        } else {
          markup.append("</").append(child.node.prefixed()).append('>');
        }
      }
    }
    markup.append(escape(text.substring(done)));
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  private interface Writing {
    void to(JsonGenerator json) throws IOException;
  }

  private static String json(Writing writing) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      writing.to(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void writeAll(List<XmlElement> elements, JsonGenerator json) throws IOException {
    json.writeStartArray();
    for (XmlElement element : elements) {
      element.write(json);
    }
    json.writeEndArray();
  }

  private void write(JsonGenerator json) throws IOException {
    if (node.isLeaf() || (node.mixed && node.attributes.isEmpty())) {
      json.writeString(content());
      return;
    }
    Map<XmlNode, List<XmlElement>> groups = new LinkedHashMap<>();
    for (XmlElement part : parts) {
      if (part.node.isAttribute || !node.mixed) {
        groups.computeIfAbsent(part.node, unused -> new ArrayList<>()).add(part);
      }
    }
    json.writeStartObject();
    for (Map.Entry<XmlNode, List<XmlElement>> group : groups.entrySet()) {
      json.writeFieldName(group.getKey().key());
      if (group.getKey().repeats) {
        writeAll(group.getValue(), json);
      } else {
        group.getValue().get(0).write(json);
      }
    }
    if (node.hasText) {
      json.writeStringField("#text", content());
    }
    json.writeEndObject();
  }
}
