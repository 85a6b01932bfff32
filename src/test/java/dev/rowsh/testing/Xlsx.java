package dev.rowsh.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Builds a workbook from raw XML, so that a test can write what other programs do. */
public final class Xlsx {
  private static final String OFFICE =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

  private final Map<String, byte[]> parts = new LinkedHashMap<>();
  private final StringBuilder sheets = new StringBuilder();
  private final List<String> links = new ArrayList<>();
  private String extra = "";

  /** Rows from row 1: text, numbers, Booleans, null for no cell, or a whole {@code <c>} element. */
  public static String rows(List<?>... rows) {
    StringBuilder xml = new StringBuilder();
    for (List<?> row : rows) {
      xml.append("<row>");
      for (Object value : row) {
        if (value instanceof String text) {
          xml.append(
              text.startsWith("<c") ? text : "<c t='inlineStr'><is><t>" + text + "</t></is></c>");
        } else if (value instanceof Boolean flag) {
          xml.append("<c t='b'><v>").append(flag ? 1 : 0).append("</v></c>");
        } else {
          xml.append(value == null ? "<c/>" : "<c><v>" + value + "</v></c>");
        }
      }
      xml.append("</row>");
    }
    return "<sheetData>" + xml + "</sheetData>";
  }

  public static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  /** A number in the nth of the {@link #formats}, counted from 1. */
  public static String styled(int format, Object value) {
    return "<c s='" + format + "'><v>" + value + "</v></c>";
  }

  /** A list of relationships, each given as its kind, a space and its target; ids count from r0. */
  public static String relationships(List<String> links) {
    StringBuilder xml = new StringBuilder("<Relationships>");
    for (int id = 0; id < links.size(); id++) {
      String[] link = links.get(id).split(" ", -1);
      xml.append(
          "<Relationship Id='r"
              + id
              + "' Type='"
              + OFFICE
              + "/"
              + link[0]
              + "' Target='"
              + link[1]
              + "'/>");
    }
    return xml + "</Relationships>";
  }

  public static void zip(Path file, Map<String, byte[]> parts) {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, byte[]> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Xlsx sheet(String name, String content) {
    return sheet(name, "visible", content);
  }

  public Xlsx sheet(String name, String state, String content) {
    sheets.append(
        "<sheet name=\"" + name + "\" state='" + state + "' r:id='r" + links.size() + "'/>");
    return linked(
        "worksheet", "sheet" + links.size() + ".xml", "<worksheet>" + content + "</worksheet>");
  }

  /** Adds a table, given as its XML, to the last sheet added. */
  public Xlsx table(String xml) {
    int sheet = links.size() - 1;
    return part(
            "xl/_rels/sheet" + sheet + ".xml.rels",
            relationships(List.of("table table" + sheet + ".xml")))
        .part("xl/table" + sheet + ".xml", xml);
  }

  public Xlsx strings(String xml) {
    return linked("sharedStrings", "strings.xml", xml);
  }

  public Xlsx formats(String... codes) {
    StringBuilder formats = new StringBuilder();
    StringBuilder styles = new StringBuilder("<xf numFmtId='0'/>");
    for (int i = 0; i < codes.length; i++) {
      formats.append("<numFmt numFmtId='" + (164 + i) + "' formatCode='" + codes[i] + "'/>");
      styles.append("<xf numFmtId='" + (164 + i) + "'/>");
    }
    return linked(
        "styles",
        "styles.xml",
        "<styleSheet><numFmts>"
            + formats
            + "</numFmts><cellXfs>"
            + styles
            + "</cellXfs></styleSheet>");
  }

  /** Adds elements, such as defined names, to the workbook's part. */
  public Xlsx with(String xml) {
    extra += xml;
    return this;
  }

  public void write(Path file) {
    part("_rels/.rels", relationships(List.of("officeDocument xl/book.xml")));
    part("xl/_rels/book.xml.rels", relationships(links));
    part(
        "xl/book.xml",
        "<workbook xmlns:r='"
            + OFFICE
            + "'><sheets>"
            + sheets
            + "</sheets>"
            + extra
            + "</workbook>");
    zip(file, parts);
  }

  private Xlsx linked(String kind, String name, String xml) {
    links.add(kind + " " + name);
    return part("xl/" + name, xml);
  }

  private Xlsx part(String name, String xml) {
    parts.put(name, xml.getBytes(StandardCharsets.UTF_8));
    return this;
  }
}
