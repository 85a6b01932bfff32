package dev.rowsh.excel.write;

import dev.rowsh.excel.ooxml.PartStream;
import dev.rowsh.excel.ooxml.Parts;
import dev.rowsh.files.SourceFile;
import dev.rowsh.message.RowshException;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.Deflater;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.stream.XMLStreamException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.apache.commons.compress.archivers.zip.Zip64RequiredException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.poi.util.XMLHelper;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * The parts of a workbook's zip, with changes pending. Unchanged parts are copied still deflated.
 */
final class PartEdits implements AutoCloseable {

  /** A fixed time, so that the same rows give the same bytes. */
  private static final LocalDateTime ENTRY_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  /** A part that is made as the zip is written. */
  @FunctionalInterface
  interface Content {
    void writeTo(OutputStream out) throws IOException, XMLStreamException;
  }

  /** Something done with a part's XML as it streams by. */
  @FunctionalInterface
  interface Scan {
    void run(XMLStreamReader2 xml) throws XMLStreamException;
  }

  /** The file twice: inflated within the reader's limits, and as its raw entries. */
  private final @Nullable Parts old;

  private final @Nullable ZipFile zip;
  private final Map<String, ZipArchiveEntry> stored = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Document> trees = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Content> changed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** The parts of a file, or none. */
  PartEdits(@Nullable SourceFile file) throws IOException {
    old = file == null ? null : Parts.open(file);
    try {
      zip = file == null ? null : ZipFile.builder().setPath(file.path()).get();
    } catch (IOException e) {
      Objects.requireNonNull(old).close();
      throw e;
    }
    if (zip != null) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        stored.put(entry.getName(), entry);
      }
    }
  }

  boolean isNew() {
    return zip == null;
  }

  boolean has(String name) {
    return stored.containsKey(name) || changed.containsKey(name);
  }

  /** Streams a part as the file has it, whatever changes are pending. */
  void scan(String name, Scan scan) throws IOException, XMLStreamException {
    try (PartStream in = Objects.requireNonNull(old).stream(name)) {
      scan.run(Xml.reader(in));
      in.finish();
    }
  }

  /** The root of a small part. It is read as one item, so the limit on those bounds its size. */
  Element read(String name) throws IOException {
    Document tree = trees.get(name);
    if (tree == null) {
      try (PartStream in = Objects.requireNonNull(old).stream(name)) {
        tree = parse(name, in);
      }
    }
    return tree.getDocumentElement();
  }

  /** The root of a small part, which is saved with whatever is then done to it. */
  Element edit(String name) throws IOException {
    Element root = read(name);
    changed.put(name, out -> serialize(root.getOwnerDocument(), out));
    return root;
  }

  /** Adds a small part, or replaces one. */
  Element create(String name, String xml) throws IOException {
    parse(name, new ByteArrayInputStream(xml.getBytes(StandardCharsets.UTF_8)));
    return edit(name);
  }

  void put(String name, Content content) {
    changed.put(name, content);
  }

  void remove(String name) {
    stored.remove(name);
    changed.remove(name);
    trees.remove(name);
  }

  void writeTo(OutputStream target) throws IOException, XMLStreamException {
    // Readers that stream the zip expect the content types first.
    Set<String> names = new LinkedHashSet<>(List.of(Relationships.CONTENT_TYPES));
    names.addAll(stored.keySet());
    changed.keySet().stream().filter(name -> !stored.containsKey(name)).forEach(names::add);
    try (ZipArchiveOutputStream out =
        new ZipArchiveOutputStream(new BufferedOutputStream(target, 1 << 16))) {
      out.setLevel(Deflater.BEST_SPEED);
      for (String name : names) {
        writeEntry(name, out);
      }
    } catch (Zip64RequiredException e) {
      throw new RowshException(
          "the sheet would hold more than 4 GB", "write a CSV or Parquet file instead", e);
    }
  }

  private void writeEntry(String name, ZipArchiveOutputStream out)
      throws IOException, XMLStreamException {
    Content content = changed.get(name);
    if (content == null) {
      ZipArchiveEntry entry = stored.get(name);
      out.addRawArchiveEntry(entry, Objects.requireNonNull(zip).getRawInputStream(entry));
      return;
    }
    ZipArchiveEntry entry = new ZipArchiveEntry(name);
    // A zip holds local times, so the library converts with the machine's zone, and this undoes it.
    entry.setTime(ENTRY_TIME.atZone(ZoneId.systemDefault()).toInstant().toEpochMilli());
    out.putArchiveEntry(entry);
    try (OutputStream part = new BufferedOutputStream(CloseShieldOutputStream.wrap(out), 1 << 16)) {
      content.writeTo(part);
    }
    out.closeArchiveEntry();
  }

  private Document parse(String name, InputStream xml) throws IOException {
    try {
      DocumentBuilder builder = XMLHelper.newDocumentBuilder();
      builder.setErrorHandler(new DefaultHandler());
      Document tree = builder.parse(xml);
      tree.setXmlStandalone(true);
      trees.put(name, tree);
      return tree;
    } catch (SAXException e) {
      throw new IOException("the workbook is damaged: its part " + name + " is not valid XML", e);
    }
  }

  private static void serialize(Document tree, OutputStream out) throws IOException {
    try {
      XMLHelper.newTransformer().transform(new DOMSource(tree), new StreamResult(out));
    } catch (TransformerException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(old, zip);
  }
}
