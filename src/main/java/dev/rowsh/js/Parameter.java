package dev.rowsh.js;

import java.util.List;

/** An option or a positional argument as one verb takes it, for help and completion. */
public record Parameter(Option<?> option, Presence presence) {
  /** How many values it takes. */
  public enum Presence {
    REQUIRED,
    OPTIONAL,
    REPEATED
  }

  public String name() {
    return option.name();
  }

  public ArgumentKind kind() {
    return option.kind();
  }

  public String help() {
    return option.help();
  }

  /** The only texts it may be; empty if any will do. */
  public List<String> choices() {
    return option.choices();
  }
}
