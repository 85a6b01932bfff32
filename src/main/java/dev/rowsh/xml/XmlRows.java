package dev.rowsh.xml;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Origin;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.infer.TextSurvey;
import dev.rowsh.files.FileOptions;
import dev.rowsh.files.RecordCells;
import dev.rowsh.runtime.Progress;
import dev.rowsh.store.BatchStore;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of one file, kept as text, and a survey of each column. */
record XmlRows(BatchStore store, List<TextSurvey> surveys) {
  static XmlRows empty(int columns, FileOptions options) {
    List<TextSurvey> surveys = new ArrayList<>();
    while (surveys.size() < columns) {
      surveys.add(new TextSurvey(options.step().locale()));
    }
    return new XmlRows(new BatchStore(), surveys);
  }

  static XmlRows read(
      XmlDocument document, XmlNode record, List<XmlColumn> columns, FileOptions options) {
    XmlRows rows = empty(columns.size(), options);
    List<XmlCursor> ancestors = new ArrayList<>();
    try (Progress.Task task =
            document.file.workspace().progress().start("reading " + document.label());
        XmlCursor records = new XmlCursor(document, record, columns)) {
      columns.stream()
          .map(XmlColumn::scope)
          .filter(scope -> !scope.equals(record))
          .distinct()
          .forEach(scope -> ancestors.add(new XmlCursor(document, scope, columns)));
      Origin origin = Origin.lines(document.label());
      RecordCells cells = new RecordCells();
      @Nullable String[] row = new String[columns.size()];
      while (records.next(row)) {
        ancestors.forEach(ancestor -> ancestor.follow(records, row));
        add(row, options.nulls(), cells);
        cells.endRow(origin.position(records.line()));
        if (cells.isFull(row.length)) {
          cells.drain(row.length, rows::keep);
          task.addRows(rows.store.rows() - task.rows());
        }
      }
      cells.drain(row.length, rows::keep);
      return rows;
    } catch (RuntimeException e) {
      rows.store.close();
      throw e;
    } finally {
      ancestors.forEach(XmlCursor::close);
    }
  }

  private static void add(@Nullable String[] row, List<String> nulls, RecordCells cells) {
    for (int column = 0; column < row.length; column++) {
      String value = row[column];
      if (value != null
          && (nulls.isEmpty() || !(nulls.contains(value) || nulls.contains(value.strip())))) {
        cells.add(column, value.toCharArray(), 0, value.length());
      }
    }
  }

  private void keep(Batch batch) {
    for (int column = 0; column < surveys.size(); column++) {
      surveys.get(column).add((TextVector) batch.column(column));
    }
    store.append(batch);
  }
}
