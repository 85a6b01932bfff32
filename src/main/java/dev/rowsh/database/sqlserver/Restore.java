package dev.rowsh.database.sqlserver;

import java.sql.SQLException;

/** Puts back a setting of the connection. */
interface Restore extends AutoCloseable {
  @Override
  void close() throws SQLException;
}
