package dev.rowsh.excel.write;

import dev.rowsh.excel.ooxml.Relationship;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/** A workbook's list of sheets, and its other settings that writing a sheet touches. */
final class BookEdits {
  private static final String MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
  private static final String LINKS =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  private static final String EMPTY_BOOK =
      "<workbook xmlns='%s' xmlns:r='%s'><bookViews><workbookView/></bookViews><sheets/></workbook>";
  private static final String CONTENT_TYPE =
      "application/vnd.openxmlformats-officedocument.spreadsheetml.";

  /** One tab, which may also be a chart. */
  record Sheet(String name, boolean visible, Relationship link) {
    boolean hasCells() {
      return link.kind().equals("worksheet");
    }
  }

  record Name(String name, String formula) {}

  private final PartEdits parts;
  private final Relationships links;
  private final Relationship main;
  private final Element root;

  /** The workbook in these parts, or a new one without sheets if there are none. */
  BookEdits(PartEdits parts, boolean macroEnabled) throws IOException {
    this.parts = parts;
    links = new Relationships(parts);
    if (parts.isNew()) {
      links.createPackage();
      String type =
          macroEnabled
              ? "application/vnd.ms-excel.sheet.macroEnabled.main+xml"
              : CONTENT_TYPE + "sheet.main+xml";
      parts.create(
          links.add(Relationship.ROOT, LINKS + "/officeDocument", "xl/workbook.xml", type).part(),
          EMPTY_BOOK.formatted(MAIN, LINKS));
    }
    List<Relationship> documents = links.of(Relationship.ROOT, "officeDocument");
    if (documents.isEmpty() || !documents.get(0).part().endsWith(".xml")) {
      throw new IOException("it is not an .xlsx workbook");
    }
    main = documents.get(0);
    root = parts.edit(main.part());
    if (!root.getLocalName().equals("workbook")) {
      throw new IOException("it is not an .xlsx workbook");
    }
  }

  Relationships links() {
    return links;
  }

  /** The namespace of the sheets' XML, which differs in a strict workbook. */
  String namespace() {
    return root.getNamespaceURI();
  }

  /** The namespace of link ids, which also starts each link's type. */
  String linkNamespace() {
    return main.type().substring(0, main.type().lastIndexOf('/'));
  }

  List<Relationship> pivotCaches() throws IOException {
    return links.of(main.part(), "pivotCacheDefinition");
  }

  DateSystem dates() {
    Element settings = Xml.child(root, "workbookPr");
    return settings != null && List.of("1", "true").contains(settings.getAttribute("date1904"))
        ? DateSystem.FROM_1904
        : DateSystem.FROM_1900;
  }

  List<Sheet> sheets() throws IOException {
    Map<String, Relationship> byId = new HashMap<>();
    links.of(main.part()).forEach(link -> byId.put(link.id(), link));
    List<Sheet> sheets = new ArrayList<>();
    for (Element sheet : Xml.children(Xml.child(root, "sheets"), "sheet")) {
      // The tab of an old macro module has no part.
      Relationship link =
          byId.getOrDefault(
              sheet.getAttributeNS(linkNamespace(), "id"), new Relationship("", "", ""));
      boolean visible = List.of("", "visible").contains(sheet.getAttribute("state"));
      sheets.add(new Sheet(sheet.getAttribute("name"), visible, link));
    }
    return sheets;
  }

  @Nullable Sheet find(String name) throws IOException {
    return sheets().stream()
        .filter(sheet -> sheet.name().equalsIgnoreCase(name))
        .findFirst()
        .orElse(null);
  }

  /** Whether a named range or an Excel table has this name. */
  boolean namesCells(String name) throws IOException {
    List<String> names = new ArrayList<>(namedRanges().stream().map(Name::name).toList());
    for (Sheet sheet : sheets()) {
      names.addAll(tableNames(sheet));
    }
    return names.stream().anyMatch(name::equalsIgnoreCase);
  }

  List<Name> namedRanges() {
    return definedNames().stream()
        .map(range -> new Name(range.getAttribute("name"), range.getTextContent()))
        .toList();
  }

  List<String> tableNames(Sheet sheet) throws IOException {
    return tables(sheet.link().part()).stream()
        .map(table -> table.getAttribute("displayName"))
        .toList();
  }

  /** The definitions of a sheet's Excel tables. */
  List<Element> tables(String sheetPart) throws IOException {
    List<Element> tables = new ArrayList<>();
    for (Relationship table : links.of(sheetPart, "table")) {
      tables.add(parts.read(table.part()));
    }
    return tables;
  }

  /** Adds an Excel table that has no cells yet, with a name and an id that no other has. */
  Relationship addTable(String sheetPart, String sheetName) throws IOException {
    // The prefix keeps it from being a sheet's name, or a cell's such as Q1.
    String stem = "Table_" + sheetName.replaceAll("([^\\p{L}\\p{Nd}]|[^\\x00-\\x{FFFF}])+", "_");
    String name = stem;
    for (int number = 2; namesCells(name) || find(name) != null; number++) {
      name = stem + "_" + number;
    }
    List<Element> others = new ArrayList<>();
    for (Sheet sheet : sheets()) {
      others.addAll(tables(sheet.link().part()));
    }
    int number = 1;
    while (parts.has(links.resolve(sheetPart, "../tables/table" + number + ".xml"))) {
      number++;
    }
    Relationship link =
        links.add(
            sheetPart,
            linkNamespace() + "/table",
            "../tables/table" + number + ".xml",
            CONTENT_TYPE + "table+xml");
    Element table = parts.create(link.part(), "<table xmlns='" + namespace() + "'/>");
    table.setAttribute("id", Xml.nextId(others, "id", 1));
    table.setAttribute("name", name);
    table.setAttribute("displayName", name);
    Xml.add(table, "tableStyleInfo", "name", "TableStyleMedium2", "showRowStripes", "1");
    return link;
  }

  /** Forgets the range of a sheet's own filter, which goes with the sheet's cells. */
  void dropFilter(Sheet sheet) throws IOException {
    String position = Integer.toString(sheets().indexOf(sheet));
    for (Element range : definedNames()) {
      if (range.getAttribute("name").equals("_xlnm._FilterDatabase")
          && range.getAttribute("localSheetId").equals(position)) {
        Xml.remove(range);
      }
    }
    if (definedNames().isEmpty()) {
      Xml.children(root, "definedNames").forEach(Xml::remove);
    }
  }

  private List<Element> definedNames() {
    return Xml.children(Xml.child(root, "definedNames"), "definedName");
  }

  /** Adds a tab at a position from 0, and gives the name of the part that must hold it. */
  String addSheet(String name, int position) throws IOException {
    int number = 1;
    while (parts.has(links.resolve(main.part(), "worksheets/sheet" + number + ".xml"))) {
      number++;
    }
    Relationship link = addPart("worksheet", "worksheets/sheet" + number + ".xml");
    Element sheets = Xml.ensure(root, "sheets");
    List<Element> tabs = Xml.children(sheets, "sheet");
    Element tab = Xml.add(sheets, "sheet", "name", name, "sheetId", Xml.nextId(tabs, "sheetId", 1));
    tab.setAttributeNS(linkNamespace(), "r:id", link.id());
    if (position < tabs.size()) {
      sheets.insertBefore(tab, tabs.get(position));
      // A name that belongs to a sheet gives that sheet's position.
      for (Element range : definedNames()) {
        String owner = range.getAttribute("localSheetId");
        if (!owner.isEmpty() && Integer.parseInt(owner) >= position) {
          range.setAttribute("localSheetId", Integer.toString(Integer.parseInt(owner) + 1));
        }
      }
    }
    return link.part();
  }

  private Relationship addPart(String kind, String name) throws IOException {
    return links.add(main.part(), linkNamespace() + "/" + kind, name, CONTENT_TYPE + kind + "+xml");
  }

  CellStyles styles() throws IOException {
    List<Relationship> found = links.of(main.part(), "styles");
    return new CellStyles(
        found.isEmpty()
            ? parts.create(
                addPart("styles", "styles.xml").part(), "<styleSheet xmlns='" + namespace() + "'/>")
            : parts.edit(found.get(0).part()));
  }

  @Nullable String sharedStrings() throws IOException {
    return links.of(main.part(), "sharedStrings").stream()
        .map(Relationship::part)
        .findFirst()
        .orElse(null);
  }

  /** Has Excel work out every formula again, since some may read the cells that changed. */
  void recalculateOnOpening() throws IOException {
    // Excel calls a workbook corrupt if this cache lists a cell that no longer has a formula.
    for (Relationship chain : links.of(main.part(), "calcChain")) {
      links.remove(main.part(), chain.id()::equals);
    }
    Xml.ensure(root, "calcPr", "sheets", "functionGroups", "externalReferences", "definedNames")
        .setAttribute("fullCalcOnLoad", "1");
  }
}
