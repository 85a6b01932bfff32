package dev.rowsh.excel.xls;

import dev.rowsh.excel.book.Area;
import dev.rowsh.excel.book.Book;
import java.util.ArrayList;
import java.util.List;
import org.apache.poi.hssf.record.ExternSheetRecord;
import org.apache.poi.hssf.record.NameRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.hssf.record.SupBookRecord;
import org.apache.poi.ss.formula.ptg.Area3DPtg;
import org.apache.poi.ss.formula.ptg.Ptg;
import org.apache.poi.ss.formula.ptg.Ref3DPtg;

/** The defined names of an .xls workbook, which refer to sheets by way of two lists. */
final class LegacyNames {
  private static final int OWN_BOOK = 0x0401;

  private final List<NameRecord> definitions = new ArrayList<>();
  private final List<Boolean> bookIsOwn = new ArrayList<>();
  private final List<Integer> referencedSheets = new ArrayList<>();

  /** Takes a record of the workbook's section, if it is about names. */
  void add(RecordInputStream record) {
    switch (record.getSid()) {
      case NameRecord.sid -> definitions.add(new NameRecord(record));
      case SupBookRecord.sid -> bookIsOwn.add(record.readInt() >>> 16 == OWN_BOOK);
      case ExternSheetRecord.sid -> {
        for (int left = record.readUShort(); left > 0 && LegacyRecords.hasMore(record); left--) {
          int book = record.readUShort();
          int first = record.readShort();
          int last = record.readShort();
          boolean own = book < bookIsOwn.size() && bookIsOwn.get(book);
          referencedSheets.add(own && first == last ? first : -1);
        }
      }
      default -> {}
    }
  }

  List<Book.Name> resolve(List<Book.Sheet> sheets) {
    return definitions.stream()
        .map(
            name ->
                new Book.Name(
                    (name.isBuiltInName() ? "_xlnm." : "") + name.getNameText(),
                    Book.Sheet.at(sheets, name.getSheetNumber() - 1),
                    formula(name, sheets),
                    name.isHiddenName()))
        .toList();
  }

  private String formula(NameRecord name, List<Book.Sheet> sheets) {
    Ptg[] tokens;
    try {
      tokens = name.getNameDefinition();
    } catch (RuntimeException e) {
      // POI does not know every token, but those of a plain range it does.
      return "a formula";
    }
    if (tokens.length != 1) {
      return "a formula";
    }
    int reference;
    Area area;
    if (tokens[0] instanceof Area3DPtg cells) {
      reference = cells.getExternSheetIndex();
      area =
          LegacyBook.area(
              cells.getFirstRow(),
              cells.getLastRow(),
              cells.getFirstColumn(),
              cells.getLastColumn());
    } else if (tokens[0] instanceof Ref3DPtg cell) {
      reference = cell.getExternSheetIndex();
      area = LegacyBook.area(cell.getRow(), cell.getRow(), cell.getColumn(), cell.getColumn());
    } else {
      return "#REF! or a constant";
    }
    boolean known = reference >= 0 && reference < referencedSheets.size();
    Book.Sheet sheet = Book.Sheet.at(sheets, known ? referencedSheets.get(reference) : -1);
    return sheet == null ? "#REF!" : Book.Name.formula(sheet, area);
  }
}
