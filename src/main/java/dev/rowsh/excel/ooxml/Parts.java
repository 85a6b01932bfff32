package dev.rowsh.excel.ooxml;

import dev.rowsh.files.SourceFile;
import java.io.Closeable;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** The parts of a zipped workbook, and the relationships through which they are found. */
public final class Parts implements Closeable {
  private final SourceFile file;
  private final ZipFile zip;
  private final Map<String, ZipEntry> entries = new HashMap<>();

  private Parts(SourceFile file, File archive, int mode) throws IOException {
    this.file = file;
    try {
      zip = new ZipFile(archive, mode, StandardCharsets.ISO_8859_1);
    } catch (ZipException | EOFException e) {
      throw file.damaged("its zip directory cannot be read (" + e.getMessage() + ")", e);
    }
    zip.stream().forEach(entry -> entries.put(key(entry.getName()), entry));
  }

  public static Parts open(SourceFile file) throws IOException {
    return new Parts(file, file.path().toFile(), ZipFile.OPEN_READ);
  }

  /** The parts in a temporary copy of a file, which is deleted as it is opened. */
  public static Parts openCopy(SourceFile file, Path copy) throws IOException {
    return new Parts(file, copy.toFile(), ZipFile.OPEN_READ | ZipFile.OPEN_DELETE);
  }

  SourceFile file() {
    return file;
  }

  boolean has(String part) {
    return entries.containsKey(key(part));
  }

  public PartStream stream(String part) throws IOException {
    ZipEntry entry = entries.get(key(part));
    if (entry == null) {
      throw file.damaged("its part " + part + " is missing", null);
    }
    return new PartStream(file, zip, entry);
  }

  XmlPart xml(String part) throws IOException {
    return new XmlPart(stream(part));
  }

  RecordPart records(String part) throws IOException {
    return new RecordPart(stream(part));
  }

  /** The relationships of a part, or of {@link Relationship#ROOT}, to other parts. */
  List<Relationship> links(String owner) throws IOException {
    String list = Relationship.listOf(owner);
    List<Relationship> links = new ArrayList<>();
    if (has(list)) {
      try (XmlPart xml = xml(list)) {
        while (xml.nextListed()) {
          if (xml.name().equals("Relationship")
              && !"External".equals(xml.attribute("TargetMode"))) {
            String part = Relationship.resolve(owner, xml.required("Target"), this::has);
            links.add(new Relationship(xml.required("Id"), xml.required("Type"), part));
          }
        }
      }
    }
    return links;
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }

  // Part names ignore case, and some programs write them with backslashes.
  private static String key(String name) {
    String slashed = name.replace('\\', '/').toLowerCase(Locale.ROOT);
    return slashed.startsWith("/") ? slashed.substring(1) : slashed;
  }
}
