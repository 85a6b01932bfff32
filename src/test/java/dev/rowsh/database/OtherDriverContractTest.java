package dev.rowsh.database;

/** H2, which rowsh knows only through JDBC. */
class OtherDriverContractTest extends DatabaseContract {
  @Override
  String target() {
    return "jdbc:h2:" + folder.resolve("test") + ";DATABASE_TO_LOWER=TRUE";
  }

  @Override
  boolean knowsConstraints() {
    return false;
  }
}
