package dev.rowsh.files.grid;

import dev.rowsh.data.DoubleVector;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.convert.AmbiguousNumbers;
import dev.rowsh.data.convert.AmbiguousNumbers.Point;
import dev.rowsh.data.convert.AmbiguousNumbers.Scan;
import dev.rowsh.files.ColumnTypes;
import dev.rowsh.files.FileOptions;
import dev.rowsh.files.GlobOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the ambiguous numbers of sheets and text files in their raw cells. */
final class GridNumbers {
  private GridNumbers() {}

  static AmbiguousNumbers of(
      List<ParsedGrid> grids, List<ColumnTypes.Choice> columns, FileOptions options) {
    List<String> names = columns.stream().map(ColumnTypes.Choice::name).toList();
    List<GridEvidence> evidence = GridEvidence.of(grids, names, options);
    Map<Scan, Point> points = new HashMap<>();
    List<Scan> scans = columns.stream().map(column -> new Scan()).toList();
    for (int column = 0; column < columns.size(); column++) {
      Point point =
          evidence
              .get(column)
              .point(columns.get(column).inference().spec(), options.step().locale());
      if (point != null) {
        points.put(scans.get(column), point);
      }
    }
    for (ParsedGrid grid : grids) {
      int[] places = GlobOptions.places(grid.names(), names);
      Map<Integer, Scan> byGridColumn = new HashMap<>();
      for (int column = 0; column < places.length; column++) {
        if (places[column] >= 0) {
          byGridColumn.put(grid.columns().get(places[column]), scans.get(column));
        }
      }
      boolean worthReading = !points.isEmpty() || grid.layout() instanceof Layout.Cells;
      for (int batch = 0; worthReading && batch < grid.store().batches(); batch++) {
        grid.file().workspace().cancellation().check();
        for (RawBatch.Layer layer : grid.store().batch(batch).layers()) {
          Scan scan = byGridColumn.get(layer.column());
          if (scan != null && layer.values() instanceof DoubleVector numbers) {
            scan.add(numbers);
          } else if (scan != null
              && points.containsKey(scan)
              && layer.values() instanceof TextVector texts) {
            scan.add(texts);
          }
        }
      }
    }
    AmbiguousNumbers found = new AmbiguousNumbers();
    scans.forEach(scan -> found.add(scan, points.getOrDefault(scan, Point.DECIMAL)));
    return found;
  }
}
