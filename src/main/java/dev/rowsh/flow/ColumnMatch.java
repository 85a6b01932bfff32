package dev.rowsh.flow;

import dev.rowsh.data.Schema;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Workspace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which of a flow's columns goes to each column of a destination.
 *
 * @param targets the destination's columns
 * @param sources for each target the index of its flow column, or -1
 * @param unmatched the flow's columns that have no target, and that {@code extra} does not name
 */
public record ColumnMatch(List<String> targets, List<Integer> sources, List<String> unmatched) {
  /** Matches by name, and by the {@code map} and {@code extra} options. */
  public static ColumnMatch of(Schema schema, List<String> targets, LoadOptions options) {
    List<Integer> sources = new ArrayList<>(Collections.nCopies(targets.size(), -1));
    Set<Integer> excused = extraColumns(schema, options);
    Set<Integer> mapped = new HashSet<>();
    for (Map.Entry<String, String> entry : options.map().entrySet()) {
      String target = entry.getKey();
      String source = entry.getValue();
      int index = Names.find(targets, target);
      if (index < 0) {
        throw unknownTarget(target, source, schema, targets);
      }
      if (!mapped.add(index)) {
        throw new RowshException(
            "map names the target column " + JsLiteral.quote(targets.get(index)) + " twice",
            "keep one of them");
      }
      sources.set(index, indexOf(schema, source, "map"));
    }
    for (int column = 0; column < schema.size(); column++) {
      String name = schema.names().get(column);
      int target = Names.find(targets, name);
      if (mapped.contains(target)) {
        excused.add(column);
      } else if (target >= 0 && schema.find(targets.get(target)) == column) {
        sources.set(target, column);
      }
    }
    List<String> unmatched = new ArrayList<>();
    for (int column = 0; column < schema.size() && !options.ignoreExtra(); column++) {
      if (!excused.contains(column) && !sources.contains(column)) {
        unmatched.add(schema.names().get(column));
      }
    }
    return new ColumnMatch(targets, List.copyOf(sources), List.copyOf(unmatched));
  }

  /**
   * The columns of a destination that the load creates: the flow's, renamed by {@code map} and less
   * {@code extra}.
   */
  public static ColumnMatch ofNew(Schema schema, LoadOptions options) {
    Set<Integer> extra = extraColumns(schema, options);
    List<String> mapTargets = List.copyOf(options.map().keySet());
    List<String> targets = new ArrayList<>();
    List<Integer> sources = new ArrayList<>();
    for (int column = 0; column < schema.size(); column++) {
      for (Map.Entry<String, String> entry : options.map().entrySet()) {
        if (indexOf(schema, entry.getValue(), "map") == column) {
          targets.add(entry.getKey());
          sources.add(column);
        }
      }
      String name = schema.names().get(column);
      if (!sources.contains(column)
          && !extra.contains(column)
          && Names.find(mapTargets, name) < 0) {
        targets.add(name);
        sources.add(column);
      }
    }
    return new ColumnMatch(List.copyOf(targets), List.copyOf(sources), List.of());
  }

  /** This match, if it leaves no flow column without a target. */
  public ColumnMatch requireAll(String destination) {
    if (unmatched.isEmpty()) {
      return this;
    }
    String first = unmatched.get(0);
    String nearest = nearestTarget(first);
    String quoted = unmatched.stream().map(JsLiteral::quote).collect(Collectors.joining(", "));
    String leaveOut =
        "leave %s out with {extra: [%s]}".formatted(unmatched.size() == 1 ? "it" : "them", quoted);
    throw RowshException.inData(
        destination + " has no column for " + Names.list(unmatched),
        nearest == null
            ? "its columns are %s; choose one with {map: {Target: %s}}, or %s"
                .formatted(Names.list(targets), JsLiteral.quote(first), leaveOut)
            : "did you mean %s? Then use %s; or %s"
                .formatted(JsLiteral.quote(nearest), mapOption(nearest, first), leaveOut));
  }

  /**
   * Names the targets that get nothing under {@code extra: 'ignore'}, which would hide a renamed
   * column.
   *
   * @param loadable whether a target is one that a flow would normally fill
   */
  public void noteUnfilled(
      String destination, LoadOptions options, IntPredicate loadable, Workspace workspace) {
    List<String> unfilled = unfilled(loadable);
    if (options.ignoreExtra() && !unfilled.isEmpty() && options.mode() != LoadOptions.Mode.UPDATE) {
      workspace.note(
          "the flow has no column for %s of %s: left empty, or at the default, in new rows"
              .formatted(Names.list(unfilled), destination));
    }
  }

  /** The target that an unmatched column was most likely meant for, a free one if possible. */
  public @Nullable String nearestTarget(String column) {
    String nearest = Names.nearest(column, unfilled(target -> true));
    return nearest != null ? nearest : Names.nearest(column, targets);
  }

  private List<String> unfilled(IntPredicate among) {
    return IntStream.range(0, targets.size())
        .filter(target -> sources.get(target) < 0 && among.test(target))
        .mapToObj(targets::get)
        .toList();
  }

  /** The option that sends a flow column to a target, as the user would type it. */
  public static String mapOption(String target, String source) {
    return mapOption(Map.of(target, source));
  }

  public static String mapOption(Map<String, String> sourceByTarget) {
    return sourceByTarget.entrySet().stream()
        .map(pair -> JsLiteral.quote(pair.getKey()) + ": " + JsLiteral.quote(pair.getValue()))
        .collect(Collectors.joining(", ", "{map: {", "}}"));
  }

  private static RowshException unknownTarget(
      String target, String source, Schema schema, List<String> targets) {
    if (schema.find(target) >= 0 && Names.find(targets, source) >= 0) {
      return new RowshException(
          "map: there is no target column " + JsLiteral.quote(target),
          "the target comes first: " + mapOption(/* target= */ source, /* source= */ target));
    }
    return Names.unknown("target column", target, targets).within("map");
  }

  private static Set<Integer> extraColumns(Schema schema, LoadOptions options) {
    Set<Integer> columns = new HashSet<>();
    options.extra().forEach(name -> columns.add(indexOf(schema, name, "extra")));
    return columns;
  }

  private static int indexOf(Schema schema, String name, String option) {
    try {
      return schema.indexOf(name);
    } catch (RowshException e) {
      throw e.within(option);
    }
  }
}
