package dev.rowsh.json;

import org.jspecify.annotations.Nullable;

/**
 * The options of a JSON file.
 *
 * @param at a JSON Pointer to the rows, if they are inside a larger document
 * @param lines whether to write JSON Lines; null to go by the file's name
 */
public record JsonOptions(@Nullable String at, @Nullable Boolean lines) {
  public static final JsonOptions DEFAULTS = new JsonOptions(null, null);

  public JsonOptions {
    at = at == null || at.startsWith("/") ? at : "/" + at;
  }
}
