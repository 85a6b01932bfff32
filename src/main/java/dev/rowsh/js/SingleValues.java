package dev.rowsh.js;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Ticks;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import dev.rowsh.js.rows.JsColumns;
import dev.rowsh.steps.ValueSurvey;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Collections;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Gives a lone value, such as a variable's or a parameter's, its SSIS type. */
final class SingleValues {
  private SingleValues() {}

  /**
   * A vector of one row. It takes what {@link JsColumns} reads, and what {@link Vector#get} gives.
   */
  static Vector vectorOf(@Nullable Object value) {
    if (value == null || value instanceof String) {
      return single(DataType.wstr(value instanceof String text ? text.length() : 0), value);
    } else if (value instanceof Long || value instanceof BigInteger) {
      return vectorOf(new BigDecimal(value.toString()));
    } else if (value instanceof LocalDate date) {
      return single(DataType.DBDATE, date);
    } else if (value instanceof LocalTime time) {
      return single(DataType.temporal(TypeKind.DBTIME2, 7), time);
    } else if (value instanceof UUID guid) {
      return single(DataType.GUID, guid);
    } else if (value instanceof byte[] bytes) {
      return single(
          bytes.length <= DataType.MAX_BYTE_LENGTH ? DataType.bytes(bytes.length) : DataType.IMAGE,
          bytes);
    } else if (value instanceof LocalDateTime moment
        && Ticks.of(moment) % Ticks.PER_MILLISECOND == 0
        && moment.getYear() >= 100) {
      // As SSIS types a DateTime variable.
      return single(DataType.DATE, moment);
    }
    ValueSurvey survey = new ValueSurvey();
    survey.add(value);
    DataType type = survey.type();
    if (value instanceof LocalDateTime) {
      return single(DataType.temporal(TypeKind.DBTIMESTAMP2, 7), value);
    }
    return single(
        type, type.isText() && value instanceof BigDecimal wide ? wide.toPlainString() : value);
  }

  private static Vector single(DataType type, @Nullable Object value) {
    return Vector.of(type, Collections.singletonList(value));
  }
}
