package dev.rowsh.parquet;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Schema;
import dev.rowsh.data.convert.TypeNames;
import dev.rowsh.store.Duck;
import dev.rowsh.store.DuckTypes;
import dev.rowsh.store.FineTimestamps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The SSIS types of a file's columns, kept in its metadata, as Parquet has no lengths, code pages
 * or offsets. Other programs ignore them, and may copy them into a file with other columns.
 */
final class StoredTypes {
  static final String KEY = "rowsh_types";

  private StoredTypes() {}

  static String write(Schema schema) {
    StringJoiner text = new StringJoiner(";").add(fingerprint(schema.names()));
    schema.columns().forEach(column -> text.add(column.type().toString()));
    return text.toString();
  }

  /** The stored type of each column that still has the form that rowsh gave it. */
  static Map<String, DataType> read(@Nullable String text, List<Duck.Output> columns) {
    List<String> parts = text == null ? List.of() : List.of(text.split(";", -1));
    if (parts.size() != columns.size() + 1
        || !parts.get(0).equals(fingerprint(columns.stream().map(Duck.Output::name).toList()))) {
      return Map.of();
    }
    Map<String, DataType> types = new HashMap<>();
    for (int index = 0; index < columns.size(); index++) {
      Duck.Output column = columns.get(index);
      DataType type = TypeNames.parse(parts.get(index + 1));
      DataType found = DuckTypes.dataType(column.type());
      if (DuckTypes.sqlType(type).equals(column.type())
          || (FineTimestamps.concern(type) && (found.isText() || found.kind() == type.kind()))) {
        types.put(column.name(), type);
      }
    }
    return types;
  }

  private static String fingerprint(List<String> names) {
    return Integer.toHexString(names.hashCode());
  }
}
