package dev.rowsh.bench;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Writes the benchmark's seeded customers, as CSV and as a workbook laid out the way Excel saves
 * one.
 */
final class BenchData {
  private static final List<Object> HEADER =
      List.of(
          "CustomerKey",
          "CustomerName",
          "Gender",
          "MaritalStatus",
          "YearlyIncome",
          "Country",
          "State",
          "BirthDate",
          "HireDate",
          "Email");
  private static final List<String> GIVEN =
      List.of(
          "Ada", "Börje", "Cécile", "Dana", "Emre", "Farid", "Gwen", "Hana", "Inés", "Jo", "Kofi",
          "Lucia", "Mirek", "Nils", "Olga", "Paulo");
  private static final List<String> FAMILY =
      List.of(
          "Adams",
          "Bauer",
          "Costello",
          "Durand",
          "Ekström",
          "Ferrari",
          "Gómez",
          "Ho",
          "Iversen",
          "James",
          "Kaya",
          "Lindgren",
          "O'Hara",
          "Patel");
  private static final List<String> COUNTRIES =
      List.of("United States", "Canada", "Germany", "France", "Korea, Republic of", "Australia");
  private static final List<String> STATES =
      List.of("Texas", "Texsa", "Taxes", "texas", "Ohio", "Utah", "Ontario", "Bavaria", "Victoria");
  private static final LocalDate SERIAL_ZERO = LocalDate.of(1899, 12, 30);
  private static final String SCHEMAS = "http://schemas.openxmlformats.org/";
  private static final String SHEET_NAMESPACE = "xmlns=\"" + SCHEMAS + "spreadsheetml/2006/main\"";
  private static final String RELATIONS = SCHEMAS + "officeDocument/2006/relationships";

  private final Random random = new Random(7);

  private BenchData() {}

  private List<Object> row(int key) {
    return key == 0
        ? HEADER
        : List.of(
            key,
            pick(GIVEN) + " " + pick(FAMILY),
            pick(List.of("M", "F")),
            pick(List.of("M", "S")),
            BigDecimal.valueOf(random.nextInt(1_000_000, 20_000_000), 2),
            pick(COUNTRIES),
            pick(STATES),
            SERIAL_ZERO.plusDays(random.nextInt(18_000, 38_000)),
            random.nextInt(20) == 0
                ? "NULL"
                : SERIAL_ZERO.plusDays(random.nextInt(33_000, 45_000)).toString(),
            "user" + key + "@example.com");
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  static void writeCsv(Path file, int rows) throws IOException {
    BenchData data = new BenchData();
    try (Writer out = Files.newBufferedWriter(file)) {
      for (int key = 0; key <= rows; key++) {
        out.write(
            data.row(key).stream()
                .map(Object::toString)
                .map(text -> text.contains(",") ? '"' + text + '"' : text)
                .collect(Collectors.joining(",", "", "\n")));
      }
    }
  }

  static void writeWorkbook(Path file, int rows) throws IOException {
    try (ZipOutputStream zip =
            new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
        Writer out =
            new java.io.BufferedWriter(new OutputStreamWriter(zip, StandardCharsets.UTF_8))) {
      for (Map.Entry<String, String> part : fixedParts().entrySet()) {
        begin(zip, out, part.getKey());
        out.write(part.getValue());
      }
      Map<String, Integer> strings = new LinkedHashMap<>();
      begin(zip, out, "xl/worksheets/sheet1.xml");
      out.write(
          "<worksheet "
              + SHEET_NAMESPACE
              + "><dimension ref=\"A1:J"
              + (rows + 1)
              + "\"/><sheetData>");
      BenchData data = new BenchData();
      for (int key = 0; key <= rows; key++) {
        out.write("<row r=\"" + (key + 1) + "\" spans=\"1:10\">");
        char letter = 'A';
        for (Object value : data.row(key)) {
          out.write("<c r=\"" + letter++ + (key + 1) + "\"" + cell(value, strings) + "</v></c>");
        }
        out.write("</row>");
      }
      out.write("</sheetData></worksheet>");
      begin(zip, out, "xl/sharedStrings.xml");
      out.write("<sst " + SHEET_NAMESPACE + " uniqueCount=\"" + strings.size() + "\">");
      for (String text : strings.keySet()) {
        out.write("<si><t>" + text + "</t></si>");
      }
      out.write("</sst>");
    }
  }

  private static String cell(Object value, Map<String, Integer> strings) {
    if (value instanceof String text) {
      return " t=\"s\"><v>" + strings.computeIfAbsent(text, key -> strings.size());
    }
    return value instanceof LocalDate date
        ? " s=\"1\"><v>" + (date.toEpochDay() - SERIAL_ZERO.toEpochDay())
        : "><v>" + value;
  }

  private static void begin(ZipOutputStream zip, Writer out, String name) throws IOException {
    out.flush();
    zip.putNextEntry(new ZipEntry(name));
    out.write("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n");
  }

  private static Map<String, String> fixedParts() {
    Map<String, String> parts = new LinkedHashMap<>();
    parts.put(
        "[Content_Types].xml",
        "<Types xmlns=\""
            + SCHEMAS
            + "package/2006/content-types\">"
            + "<Default Extension=\"rels\" ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
            + contentType("workbook", "sheet.main")
            + contentType("worksheets/sheet1", "worksheet")
            + contentType("styles", "styles")
            + contentType("sharedStrings", "sharedStrings")
            + "</Types>");
    parts.put("_rels/.rels", relations(relation("officeDocument", "xl/workbook")));
    parts.put(
        "xl/_rels/workbook.xml.rels",
        relations(
            relation("worksheet", "worksheets/sheet1")
                + relation("styles", "styles")
                + relation("sharedStrings", "sharedStrings")));
    parts.put(
        "xl/workbook.xml",
        "<workbook "
            + SHEET_NAMESPACE
            + " xmlns:r=\""
            + RELATIONS
            + "\"><sheets><sheet name=\"Sheet1\" sheetId=\"1\" r:id=\"worksheet\"/></sheets></workbook>");
    parts.put(
        "xl/styles.xml",
        "<styleSheet "
            + SHEET_NAMESPACE
            + "><cellXfs count=\"2\"><xf numFmtId=\"0\"/><xf numFmtId=\"14\" applyNumberFormat=\"1\"/></cellXfs></styleSheet>");
    return parts;
  }

  private static String contentType(String part, String kind) {
    return "<Override PartName=\"/xl/"
        + part
        + ".xml\" ContentType=\"application/vnd.openxmlformats-officedocument.spreadsheetml."
        + kind
        + "+xml\"/>";
  }

  private static String relation(String kind, String part) {
    return "<Relationship Id=\""
        + kind
        + "\" Type=\""
        + RELATIONS
        + "/"
        + kind
        + "\" Target=\""
        + part
        + ".xml\"/>";
  }

  private static String relations(String items) {
    return "<Relationships xmlns=\""
        + SCHEMAS
        + "package/2006/relationships\">"
        + items
        + "</Relationships>";
  }
}
