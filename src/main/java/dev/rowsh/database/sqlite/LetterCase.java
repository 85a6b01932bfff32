package dev.rowsh.database.sqlite;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.IntUnaryOperator;

/**
 * UPPER and LOWER for every alphabet. They have names of their own, since an index may rely on
 * SQLite's.
 */
final class LetterCase extends org.sqlite.Function {
  private final IntUnaryOperator change;

  private LetterCase(IntUnaryOperator change) {
    this.change = change;
  }

  static void addTo(Connection connection) throws SQLException {
    create(
        connection, "unicode_upper", new LetterCase(Character::toUpperCase), 1, FLAG_DETERMINISTIC);
    create(
        connection, "unicode_lower", new LetterCase(Character::toLowerCase), 1, FLAG_DETERMINISTIC);
  }

  @Override
  protected void xFunc() throws SQLException {
    String text = value_text(0);
    if (text == null) {
      result();
    } else {
      int[] points = text.codePoints().map(change).toArray();
      result(new String(points, 0, points.length));
    }
  }
}
