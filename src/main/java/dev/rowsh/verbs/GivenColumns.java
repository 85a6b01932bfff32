package dev.rowsh.verbs;

import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.files.FlatFileValues;
import dev.rowsh.files.GivenTypes;
import dev.rowsh.js.Argument;
import dev.rowsh.js.Call;
import dev.rowsh.message.RowshException;
import dev.rowsh.text.TextOptions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the option {@code columns} of a file, and {@code likeSsis} with the options that need it.
 */
final class GivenColumns {
  private GivenColumns() {}

  /** The names by position, with that of any line column last. */
  static List<String> names(Call call) {
    Argument columns = call.get("columns");
    List<String> names =
        new ArrayList<>(columns.isObject() ? columns.asEntries().keySet() : columns.asTexts());
    if (FileArguments.hasNumberKey(columns)) {
      throw columns.mustBe(
          "a list if a name is a number, since JavaScript would put that one first");
    }
    if (isGiven(call, "lineColumn")) {
      names.add(call.get("lineColumn").asText());
    }
    if (Set.copyOf(names).size() < names.size()) {
      throw columns.mustBe("names that differ from each other");
    }
    return names;
  }

  static TextOptions.@Nullable Fitting fitting(Call call) {
    if (!isLikeSsis(call)) {
      if (isGiven(call, "retainNulls") || isGiven(call, "lineColumn")) {
        throw new RowshException(
            "retainNulls and lineColumn go with likeSsis",
            "add {likeSsis: true}, or leave them out");
      }
      return null;
    }
    boolean withLine = isGiven(call, "lineColumn");
    int fields = names(call).size() - (withLine ? 1 : 0);
    if (fields == 0 && withLine) {
      throw new RowshException(
          "lineColumn needs the file's columns",
          "add {columns: {Id: 'DT_I4', Name: 'DT_WSTR,50'}}");
    }
    return new TextOptions.Fitting(fields, withLine);
  }

  /**
   * With {@code likeSsis}, the given types are reached by casts, and every other column is text.
   */
  static GivenTypes asSsisReads(Call call, GivenTypes types) {
    if (!isLikeSsis(call)) {
      return types;
    }
    Map<String, TypeSpec> specs = new LinkedHashMap<>();
    types
        .specs()
        .forEach((name, spec) -> specs.put(name, spec.casting(call.stepOptions().locale())));
    return new GivenTypes(
        true,
        types.sized(),
        specs,
        types.shapes().stream().map(shape -> asSsisReads(call, shape)).toList(),
        new FlatFileValues(call.get("retainNulls").asBoolean(false)),
        types.complete());
  }

  private static boolean isLikeSsis(Call call) {
    return isGiven(call, "likeSsis") && call.get("likeSsis").asBoolean(false);
  }

  // A workbook's verbs do not declare the options of text files.
  private static boolean isGiven(Call call, String option) {
    return call.givenOptions().contains(option) && call.get(option).isPresent();
  }
}
