package dev.rowsh.database.spi;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's name, unquoted. A part that is absent means the connection's default. */
public record TableName(@Nullable String catalog, @Nullable String schema, String name) {
  public static TableName of(String name) {
    return new TableName(null, null, name);
  }

  /** The parts that are present, outermost first. */
  public List<String> parts() {
    return Stream.of(catalog, schema, name).filter(Objects::nonNull).toList();
  }

  @Override
  public String toString() {
    return String.join(".", parts());
  }
}
