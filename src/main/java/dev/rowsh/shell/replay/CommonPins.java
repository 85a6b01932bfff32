package dev.rowsh.shell.replay;

import dev.rowsh.data.DataType;
import dev.rowsh.data.convert.TypeNames;
import dev.rowsh.files.FileTable;
import dev.rowsh.files.GivenTypes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options under which one call reads each of the files that it opened as it did before.
 *
 * @param whole false if some types are left to inference
 */
record CommonPins(Map<String, Object> options, boolean whole) {
  private static final CommonPins NONE = new CommonPins(Map.of(), false);

  static CommonPins of(List<OpenedFile> files) {
    CommonPins common = agreed(files);
    Object types = common.options.get("types");
    if (!common.whole || types == null) {
      return common;
    }
    if (files.get(0).table() instanceof FileTable) {
      return new CommonPins(Map.of("types", complete(types)), true);
    }
    // A query's types are by table, and then by column.
    Map<Object, Object> tables = new LinkedHashMap<>((Map<?, ?>) types);
    tables.replaceAll((table, own) -> complete(own));
    return new CommonPins(Map.of("types", tables), true);
  }

  /** The types with the entry that makes a replay tell of a column which they lack. */
  private static Object complete(Object types) {
    if (types instanceof List<?> shapes) {
      return shapes.stream().map(CommonPins::complete).toList();
    }
    Map<Object, Object> columns = new LinkedHashMap<>((Map<?, ?>) types);
    columns.putIfAbsent(GivenTypes.OTHERS, GivenTypes.UNEXPECTED);
    return columns;
  }

  private static CommonPins agreed(List<OpenedFile> files) {
    List<Map<String, Object>> all =
        files.stream().map(file -> file.table().pinnedOptions()).distinct().toList();
    if (all.size() == 1) {
      return new CommonPins(all.get(0), true);
    }
    if (!(files.get(0).table() instanceof FileTable)) {
      return NONE;
    }
    Map<Set<?>, Map<Object, Object>> shapes = new LinkedHashMap<>();
    for (Map<String, Object> options : all) {
      Map<?, ?> types = (Map<?, ?>) Objects.requireNonNull(options.get("types"));
      Map<Object, Object> shape =
          shapes.computeIfAbsent(types.keySet(), names -> new LinkedHashMap<>(types));
      types.forEach(
          (name, type) -> shape.computeIfPresent(name, (key, known) -> common(known, type)));
    }
    List<Map<Object, Object>> list = List.copyOf(shapes.values());
    if (shapes.entrySet().stream()
        .allMatch(shape -> shape.getKey().size() == shape.getValue().size())) {
      return new CommonPins(Map.of("types", list.size() == 1 ? list.get(0) : list), true);
    }
    // A shape that lacks columns could be taken for another, and a given type must not be lost.
    return list.size() == 1
            && !list.get(0).isEmpty()
            && files.stream().allMatch(OpenedFile::allInferred)
        ? new CommonPins(Map.of("types", list.get(0)), false)
        : NONE;
  }

  // The narrower of two decimals widens to the other in the file that needs it.
  private static @Nullable Object common(Object one, Object other) {
    if (one.equals(other)) {
      return one;
    }
    if (!(one instanceof Map<?, ?> first
        && other instanceof Map<?, ?> second
        && first.containsKey("widen"))) {
      return null;
    }
    DataType left = TypeNames.parse(String.valueOf(first.get("type")));
    DataType right = TypeNames.parse(String.valueOf(second.get("type")));
    Map<Object, Object> merged = new LinkedHashMap<>(first);
    merged.put("type", second.get("type"));
    if (!merged.equals(second)) {
      return null;
    }
    merged.put(
        "type",
        DataType.numeric(
                Math.min(left.precision(), right.precision()),
                Math.min(left.scale(), right.scale()))
            .toString());
    return merged;
  }
}
