package dev.rowsh.database.sqlite;

import dev.rowsh.message.JsLiteral;
import java.sql.Connection;
import java.sql.SQLException;

/** A function that passes a number on and fails on other text, which SQLite's own CAST makes 0. */
final class CheckedNumber extends org.sqlite.Function {
  private CheckedNumber() {}

  static void addTo(Connection connection) throws SQLException {
    create(connection, "checked_number", new CheckedNumber(), 1, FLAG_DETERMINISTIC);
  }

  @Override
  protected void xFunc() throws SQLException {
    switch (value_type(0)) {
      case org.sqlite.core.Codes.SQLITE_NULL -> result();
      case org.sqlite.core.Codes.SQLITE_INTEGER -> result(value_long(0));
      case org.sqlite.core.Codes.SQLITE_FLOAT -> result(value_double(0));
      default -> {
        // SQL Server, too, takes blank text for 0.
        String text = value_text(0);
        if (text.isBlank() || SqliteValues.NUMBER.matcher(text).matches()) {
          result(text);
        } else {
          error("cannot convert " + JsLiteral.quote(text) + " to a number");
        }
      }
    }
  }
}
