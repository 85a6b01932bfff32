package dev.rowsh.data;

import org.jspecify.annotations.Nullable;

/**
 * A column of a flow.
 *
 * @param sourceName the source column that its values come from, so that a failure can name a cell
 * @param note why its type was chosen, if it was inferred
 */
public record Column(
    String name, DataType type, @Nullable String sourceName, @Nullable String note) {
  public Column(String name, DataType type) {
    this(name, type, null, null);
  }

  public Column withName(String newName) {
    return new Column(newName, type, sourceName, note);
  }

  public Column withType(DataType newType) {
    return new Column(name, newType, sourceName, null);
  }
}
