package dev.rowsh.files;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversions;
import java.util.List;
import java.util.UUID;

/**
 * What an SSIS flat file source does with values, beyond casting them.
 *
 * @param retainNulls whether an empty field is NULL, and not the blank value of its type
 */
public record FlatFileValues(boolean retainNulls) {
  private static final int FIRST_CONVERSION_CODE = 0xC020907F;
  private static final int FIRST_SOURCE_CODE = 0xC0209084;

  /** A column with its empty fields settled. A value that failed stays NULL. */
  public Vector settleEmpty(Vector values, Problems problems) {
    DataType type = values.type();
    Vector blank = retainNulls ? null : blank(type);
    Vector settled = Vector.allocate(type, values.size());
    for (int row = 0; row < values.size(); row++) {
      if (!values.isNull(row) && !(values instanceof TextVector texts && texts.length(row) == 0)) {
        settled.copy(row, values, row);
      } else if (blank != null && problems.get(row) == null) {
        settled.copy(row, blank, 0);
      }
    }
    return settled;
  }

  private static Vector blank(DataType type) {
    String text =
        switch (type.family()) {
          case TEXT, BINARY -> "";
          case GUID -> new UUID(0, 0).toString();
          case TIME -> "00:00:00";
          case DATE -> type.kind() == TypeKind.DATE ? "1899-12-30" : "1753-01-01";
          default -> "0";
        };
    return Conversions.exact(DataType.NTEXT, type)
        .apply(Vector.of(DataType.NTEXT, List.of(text)), new Problems(1));
  }

  /**
   * The problem under the source's own error number; it has one for each of a conversion's four.
   */
  public static Problem renumber(Problem problem) {
    Integer code = problem.code();
    int index = code == null ? -1 : code - FIRST_CONVERSION_CODE;
    return index < 0 || index > 3
        ? problem
        : new Problem(
            problem.kind(),
            FIRST_SOURCE_CODE + index,
            problem.message(),
            problem.value(),
            problem.fix());
  }
}
