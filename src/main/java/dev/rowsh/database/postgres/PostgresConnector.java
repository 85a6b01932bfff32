package dev.rowsh.database.postgres;

import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.JdbcUrl;
import dev.rowsh.message.RowshException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A PostgreSQL server. */
public record PostgresConnector(JdbcUrl url) implements JdbcUrl.Server {
  /**
   * The driver logs a URL that it cannot read, password and all. Held, as loggers are only weakly
   * kept.
   */
  private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

  @Override
  public Connection open() throws SQLException {
    DRIVER_LOG.setLevel(Level.OFF);
    if (url.hasUserInfo() || org.postgresql.Driver.parseURL(url.forDriver(), null) == null) {
      throw new RowshException(
          "this is not a URL that PostgreSQL's driver reads",
          "write jdbc:postgresql://host:port/database, and give the login with the user and password options");
    }
    Properties properties = url.login();
    properties.setProperty("ApplicationName", "rowsh");
    // In binary the driver writes the text of arrays and the like itself, unlike the server.
    properties.setProperty("binaryTransfer", "false");
    // In the driver the URL wins over the properties.
    String address = url.forDriver();
    for (String name : url.login().stringPropertyNames()) {
      address = address.replaceAll("(?<=[?&])" + name + "=[^&]*&?", "");
    }
    return Objects.requireNonNull(new org.postgresql.Driver().connect(address, properties));
  }

  @Override
  public @Nullable String connectionFix(SQLException failure) {
    return switch (Objects.requireNonNullElse(failure.getSQLState(), "")) {
      case "28P01", "28000", "08004" ->
          "check the login: connect(url, {user: 'name', password: secret('NAME')})";
      case "3D000" -> "check the database's name, which is the last part of the URL";
      case "08001" -> "check the host and the port, and that the server is running";
      default -> null;
    };
  }

  @Override
  public Dialect dialect(JdbcRunner jdbc) throws SQLException {
    // The driver starts a session in this machine's zone.
    jdbc.execute("SET TIME ZONE 'UTC'");
    return new PostgresDialect();
  }
}
