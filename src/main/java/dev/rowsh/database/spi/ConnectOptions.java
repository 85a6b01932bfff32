package dev.rowsh.database.spi;

import org.jspecify.annotations.Nullable;

/** The options of {@code connect}; each one that is given overrides the target's own. */
public record ConnectOptions(
    @Nullable String user,
    @Nullable String password,
    @Nullable String accessToken,
    @Nullable Integer timeoutSeconds) {
  public static final ConnectOptions NONE = new ConnectOptions(null, null, null, null);

  @Override
  public String toString() {
    return "ConnectOptions[user=" + user + "]";
  }
}
