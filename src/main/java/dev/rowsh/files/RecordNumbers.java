package dev.rowsh.files;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Notation;
import dev.rowsh.data.SourceText;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.AmbiguousNumbers;
import dev.rowsh.data.convert.AmbiguousNumbers.Point;
import dev.rowsh.data.convert.AmbiguousNumbers.Scan;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.data.infer.TextSurvey;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the ambiguous numbers of JSON and XML, whose decimal mark is a point as a rule. */
final class RecordNumbers {
  private RecordNumbers() {}

  static AmbiguousNumbers of(
      BatchReader rows, List<ColumnTypes.Choice> columns, @Nullable Locale locale) {
    List<Scan> scans = columns.stream().map(column -> new Scan()).toList();
    List<TextSurvey> surveys = columns.stream().map(column -> new TextSurvey(null)).toList();
    List<Boolean> readWithCommas = columns.stream().map(RecordNumbers::isReadWithCommas).toList();
    AmbiguousNumbers found = new AmbiguousNumbers();
    try (rows) {
      if (locale != null && !Notation.hasDecimalComma(locale)) {
        return found;
      }
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        for (int column = 0; column < columns.size(); column++) {
          Vector values = batch.column(column);
          if (values instanceof TextVector texts) {
            scans.get(column).add(texts);
            surveys.get(column).add(texts);
          } else if (readWithCommas.get(column)) {
            scans.get(column).add(SourceText.of(values));
          }
        }
      }
    }
    boolean commas =
        locale != null
            || readWithCommas.contains(true)
            || surveys.stream().anyMatch(TextSurvey::showsDecimalComma);
    for (int column = 0; column < columns.size(); column++) {
      if (!surveys.get(column).showsDecimalPoint()) {
        found.add(scans.get(column), commas ? Point.THOUSANDS : Point.DECIMAL);
      }
    }
    return found;
  }

  private static boolean isReadWithCommas(ColumnTypes.Choice column) {
    TypeSpec spec = column.inference().spec();
    return spec.type().isNumber() && Notation.hasDecimalComma(spec.options().locale());
  }
}
