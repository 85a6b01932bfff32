package dev.rowsh.js;

import java.util.List;

/**
 * An argument of a verb, or one key of its options.
 *
 * @param choices the only texts it may be; empty if any will do
 */
public record Parameter(
    String name, ArgumentKind kind, Presence presence, String help, List<String> choices) {
  /** How many values it takes. */
  public enum Presence {
    REQUIRED,
    OPTIONAL,
    REPEATED
  }

  public static Parameter option(String name, ArgumentKind kind, String help) {
    return new Parameter(name, kind, Presence.OPTIONAL, help, List.of());
  }

  public static Parameter choice(String name, String help, String... choices) {
    return new Parameter(name, ArgumentKind.TEXT, Presence.OPTIONAL, help, List.of(choices));
  }
}
