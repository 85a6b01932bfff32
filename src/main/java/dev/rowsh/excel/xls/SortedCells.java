package dev.rowsh.excel.xls;

import dev.rowsh.excel.book.CellFormat;
import dev.rowsh.excel.book.CellSink;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Holds the cells of a sheet whose rows are out of order, and passes them on in order. */
final class SortedCells implements CellSink {
  private final Map<Integer, List<Consumer<CellSink>>> byRow = new TreeMap<>();
  private List<Consumer<CellSink>> current = new ArrayList<>();

  void writeTo(CellSink out) {
    for (Map.Entry<Integer, List<Consumer<CellSink>>> row : byRow.entrySet()) {
      if (!out.row(row.getKey())) {
        return;
      }
      row.getValue().forEach(cell -> cell.accept(out));
    }
  }

  @Override
  public boolean row(int number) {
    current = byRow.computeIfAbsent(number, unused -> new ArrayList<>());
    return true;
  }

  @Override
  public void textFormat(CellFormat format) {
    current.add(out -> out.textFormat(format));
  }

  @Override
  public void text(int column, char[] chars, int offset, int length) {
    String text = new String(chars, offset, length);
    current.add(out -> out.text(column, text));
  }

  @Override
  public void number(int column, double value, CellFormat format) {
    current.add(out -> out.number(column, value, format));
  }

  @Override
  public void isoDate(int column, String text, CellFormat format) {
    current.add(out -> out.isoDate(column, text, format));
  }

  @Override
  public void bool(int column, boolean value) {
    current.add(out -> out.bool(column, value));
  }

  @Override
  public void error(int column, String text) {
    current.add(out -> out.error(column, text));
  }

  @Override
  public void uncalculated(int column, String formula) {
    current.add(out -> out.uncalculated(column, formula));
  }
}
