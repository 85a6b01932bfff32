package dev.rowsh.excel.book;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** The number format of each cell style, collected in the order of the file. */
public final class Styles {
  private final Map<Integer, String> codes = new HashMap<>();
  private final List<Integer> formatIds = new ArrayList<>();

  public void addFormat(int id, String code) {
    codes.put(id, code);
  }

  public void addStyle(int formatId) {
    formatIds.add(formatId);
  }

  /** The format of a style's index. Excel shows a cell whose style is missing as General. */
  public IntFunction<CellFormat> formats() {
    Map<Integer, CellFormat> byId = new HashMap<>();
    CellFormat[] formats =
        formatIds.stream()
            .map(id -> byId.computeIfAbsent(id, unused -> CellFormat.of(id, codes.get(id))))
            .toArray(CellFormat[]::new);
    return style -> style >= 0 && style < formats.length ? formats[style] : CellFormat.GENERAL;
  }
}
