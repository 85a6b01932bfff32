package dev.rowsh.xml;

import dev.rowsh.files.SourceFile;
import dev.rowsh.message.Plural;
import dev.rowsh.runtime.Progress;
import dev.rowsh.runtime.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLStreamConstants;
import org.apache.commons.io.input.TeeInputStream;
import org.jspecify.annotations.Nullable;

/** An XML file that has been read once, to check it and to learn its outline. */
final class XmlDocument {
  private static final int MOST_PATHS = 50_000;
  private static final int LONGEST_NAME = 1000;
  private static final int MOST_KEPT = 32;

  private record Key(SourceFile file, @Nullable Charset encoding) {}

  private static final class Cache {
    final Map<Key, XmlDocument> latest = new LinkedHashMap<>(16, 0.75f, true);
  }

  final SourceFile file;
  final XmlNode outline = new XmlNode();
  private final @Nullable Charset encoding;
  private final Object version;

  /** A copy of a pipe's content, which cannot be read again. */
  private final @Nullable Path copy;

  private long elements;
  private int paths;

  private XmlDocument(SourceFile file, @Nullable Charset encoding) {
    this.file = file;
    this.encoding = encoding;
    version = file.version();
    copy =
        file.isStandardInput() || !Files.isRegularFile(file.location()) ? Scratch.newPath() : null;
  }

  /** The file as it is now, surveyed only if the session has not just done so. */
  static XmlDocument of(SourceFile file, @Nullable Charset encoding) {
    Map<Key, XmlDocument> latest = file.workspace().shared(Cache.class, Cache::new).latest;
    synchronized (latest) {
      Key key = new Key(file, encoding);
      XmlDocument document = latest.get(key);
      if (document == null || !document.version.equals(file.version())) {
        document = new XmlDocument(file, encoding);
        document.survey();
        latest.put(key, document);
        if (latest.size() > MOST_KEPT) {
          latest.remove(latest.keySet().iterator().next());
        }
      }
      return document;
    }
  }

  String label() {
    return XmlInput.label(file);
  }

  XmlInput open() {
    try {
      return new XmlInput(file, copy == null ? file.open() : Files.newInputStream(copy), encoding);
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  private void survey() {
    try (Progress.Task unused = file.workspace().progress().start("reading " + file.label());
        XmlInput input = new XmlInput(file, firstReading(), encoding)) {
      survey(input, outline);
    } catch (IOException e) {
      throw file.unreadable(e);
    }
    outline.settleNames();
  }

  private InputStream firstReading() throws IOException {
    if (copy == null) {
      return file.open();
    }
    file.workspace().onClose(() -> Scratch.delete(copy));
    return new TeeInputStream(file.open(), Files.newOutputStream(copy), true);
  }

  private void survey(XmlInput input, XmlNode node) {
    long number = elements++;
    boolean text = false;
    boolean children = false;
    while (true) {
      switch (input.next()) {
        case XMLStreamConstants.START_ELEMENT -> {
          XmlNode child = add(input, node, input.reader.getName(), false);
          child.repeats |= child.lastParent == number;
          child.lastParent = number;
          children = true;
          for (int at = 0; at < input.reader.getAttributeCount(); at++) {
            QName attribute = input.reader.getAttributeName(at);
            if (XmlInput.isData(attribute)) {
              add(input, child, attribute, true);
            }
          }
          survey(input, child);
        }
        case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA ->
            text = text || !input.isSpace();
        case XMLStreamConstants.END_ELEMENT, XMLStreamConstants.END_DOCUMENT -> {
          node.hasText |= text;
          node.mixed |= text && children;
          return;
        }
        default -> {}
      }
    }
  }

  private XmlNode add(XmlInput input, XmlNode parent, QName tag, boolean attribute) {
    XmlNode known = (attribute ? parent.attributes : parent.children).get(tag);
    if (known != null) {
      return known;
    }
    if (++paths > MOST_PATHS) {
      throw input.refusal(
          "the file has more than " + Plural.count(MOST_PATHS, "different path") + ", the limit",
          null);
    }
    if (tag.getLocalPart().length() > LONGEST_NAME) {
      throw input.refusal(
          "a name has more than " + Plural.count(LONGEST_NAME, "character") + ", the limit", null);
    }
    return parent.add(tag, attribute);
  }
}
