package dev.rowsh.store;

import dev.rowsh.runtime.Scratch;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.UUID;
import org.duckdb.DuckDBDriver;

/**
 * Opens DuckDB without its own defaults, which are the machine's zone, most of its memory, spilling
 * to the working directory and downloading extensions.
 */
public final class DuckSettings {
  /** Each thread needs its own share of the memory. */
  private static final int MOST_THREADS = 2;

  private DuckSettings() {}

  /**
   * Connects to a {@code jdbc:duckdb:} URL. Results are streamed, and the driver ends a stream that
   * fails part-way as if it were complete, so a reader must know how many rows to expect.
   *
   * @param overrides the driver's properties, which win over these settings
   */
  public static Connection connect(String url, Properties overrides) throws SQLException {
    // Connections to one file share an instance, and must agree on its settings.
    UUID instance =
        url.endsWith(":") || url.endsWith(":memory:")
            ? UUID.randomUUID()
            : UUID.nameUUIDFromBytes(url.getBytes(StandardCharsets.UTF_8));
    int threads = Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());
    Properties settings = new Properties();
    settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("memory_limit", new MemoryLimit().setting());
    settings.setProperty("threads", Integer.toString(threads));
    settings.setProperty(
        "temp_directory", Scratch.folder().resolve(instance.toString()).toString());
    settings.putAll(overrides);
    Connection connection = new DuckDBDriver().connect(url, settings);
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian'");
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
    return connection;
  }
}
