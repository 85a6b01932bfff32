package dev.rowsh.database.spi;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import java.util.function.UnaryOperator;

/** Values as the text that PostgreSQL and DuckDB read back exactly. */
public final class Literals {
  private Literals() {}

  /** The text of every row; {@code hex} writes a binary value from its hexadecimal digits. */
  public static TextVector of(Vector values, UnaryOperator<String> hex) {
    TypeKind kind = values.type().kind();
    TextVector texts = ValueText.of(values);
    boolean binary = kind.family() == TypeKind.Family.BINARY;
    if (!binary && kind != TypeKind.DBTIMESTAMPOFFSET) {
      return texts;
    }
    TextVector literals = new TextVector(DataType.NTEXT, values.size());
    for (int row = 0; row < values.size(); row++) {
      if (!values.isNull(row)) {
        literals.setString(
            row, binary ? hex.apply(texts.getString(row)) : closeUpOffset(texts.getString(row)));
      }
    }
    return literals;
  }

  private static String closeUpOffset(String moment) {
    int space = moment.lastIndexOf(' ');
    return moment.substring(0, space) + moment.substring(space + 1);
  }
}
