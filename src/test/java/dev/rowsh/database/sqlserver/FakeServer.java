package dev.rowsh.database.sqlserver;

import dev.rowsh.database.sqlserver.tds.Reply;
import dev.rowsh.database.sqlserver.tds.TdsEndpoint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A {@link TdsEndpoint} that answers the catalog queries about one table, {@code dbo.Target}. */
final class FakeServer implements AutoCloseable {
  static final String PASSWORD = "hunter2";

  final TdsEndpoint endpoint = new TdsEndpoint();
  private final List<List<Object>> columns = new ArrayList<>();

  FakeServer() throws IOException {
    endpoint.on("sys.", request -> Reply.rows(5, List.of()));
    endpoint.on("DATABASEPROPERTYEX", request -> Reply.value(1252));
    endpoint.on("XACT_STATE()", request -> Reply.value(1));
    endpoint.on("sp_getapplock", request -> Reply.value(0));
    endpoint.on("@open", request -> Reply.value(0));
    endpoint.on("INSERT INTO", request -> Reply.count(1));
    endpoint.on("sys.all_columns", request -> Reply.rows(11, columns));
    endpoint.on(
        "sys.all_objects",
        request ->
            Reply.rows(
                4, columns.isEmpty() ? List.of() : List.of(List.of("dbo", "Target", "U ", 1))));
  }

  String target() {
    return "Server="
        + endpoint.address()
        + ";Database=Sales;User ID=etl;Password="
        + PASSWORD
        + ";Encrypt=false";
  }

  /**
   * Adds a column that allows NULL, with the {@code max_length}, precision and scale of
   * sys.columns.
   */
  FakeServer column(String name, String type, int bytes, int precision, int scale) {
    boolean text = type.endsWith("char");
    columns.add(
        Arrays.asList(
            name,
            type,
            bytes,
            precision,
            scale,
            text ? "Cyrillic_General_CI_AS" : null,
            text ? 1251 : null,
            1,
            0,
            0,
            0));
    return this;
  }

  FakeServer intColumn(String name) {
    return column(name, "int", 4, 10, 0);
  }

  FakeServer identity(String name) {
    columns.add(Arrays.asList(name, "int", 4, 10, 0, null, null, 0, 1, 0, 0));
    return this;
  }

  @Override
  public void close() throws IOException {
    endpoint.close();
  }
}
