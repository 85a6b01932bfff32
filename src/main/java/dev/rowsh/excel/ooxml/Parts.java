package dev.rowsh.excel.ooxml;

import dev.rowsh.files.SourceFile;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** The parts of a zipped workbook, and the relationships through which they are found. */
public final class Parts implements Closeable {
  /**
   * A link to a part.
   *
   * @param kind the last word of its type, which is the same in strict and transitional files
   */
  record Link(String id, String kind, String target) {}

  private final SourceFile file;
  private final ZipFile zip;
  private final Map<String, ZipEntry> entries = new HashMap<>();

  private Parts(SourceFile file, File archive, int mode) throws IOException {
    this.file = file;
    try {
      zip = new ZipFile(archive, mode, StandardCharsets.ISO_8859_1);
    } catch (ZipException | java.io.EOFException e) {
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

  /** The links from a part, or from the package itself for the empty name. */
  List<Link> links(String part) throws IOException {
    String folder = part.substring(0, part.lastIndexOf('/') + 1);
    String list = folder + "_rels/" + part.substring(folder.length()) + ".rels";
    List<Link> links = new ArrayList<>();
    if (has(list)) {
      try (XmlPart xml = xml(list)) {
        while (xml.nextListed()) {
          if (xml.name().equals("Relationship")
              && !"External".equals(xml.attribute("TargetMode"))) {
            String type = xml.required("Type");
            links.add(
                new Link(
                    xml.required("Id"),
                    type.substring(type.lastIndexOf('/') + 1),
                    resolve(folder, xml.required("Target"))));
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

  private String resolve(String folder, String target) {
    String slashed = target.replace('\\', '/');
    Deque<String> steps = new ArrayDeque<>();
    for (String step : (slashed.startsWith("/") ? slashed : folder + slashed).split("/", -1)) {
      if (step.equals("..")) {
        steps.pollLast();
      } else if (!step.isEmpty() && !step.equals(".")) {
        steps.add(step);
      }
    }
    String part = String.join("/", steps);
    return has(part) || !part.matches("([^%+]|%\\p{XDigit}{2})*")
        ? part
        : URLDecoder.decode(part, StandardCharsets.UTF_8);
  }

  // Part names ignore case, and some programs write them with backslashes.
  private static String key(String name) {
    String slashed = name.replace('\\', '/').toLowerCase(Locale.ROOT);
    return slashed.startsWith("/") ? slashed.substring(1) : slashed;
  }
}
