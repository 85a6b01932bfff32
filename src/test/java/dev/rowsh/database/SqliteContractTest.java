package dev.rowsh.database;

class SqliteContractTest extends DatabaseContract {
  @Override
  String target() {
    return "test.db";
  }
}
