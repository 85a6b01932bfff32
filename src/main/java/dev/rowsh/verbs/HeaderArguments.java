package dev.rowsh.verbs;

import dev.rowsh.files.FileOptions;
import dev.rowsh.files.HeaderOption;
import dev.rowsh.js.Argument;
import dev.rowsh.js.ArgumentKind;
import dev.rowsh.js.Call;
import dev.rowsh.js.Option;
import dev.rowsh.js.StepParameters;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The options that say where the header and the footer of a sheet or a text file are. */
final class HeaderArguments {
  private static final Option<HeaderOption> HEADER =
      Option.of(
          "header",
          ArgumentKind.ANY,
          "true (the default), false for columns F1, F2..., or the header's row number as Excel counts.",
          HeaderArguments::header);
  static final Option<List<String>> COLUMNS =
      Option.of(
          "columns",
          ArgumentKind.ANY,
          "For reading: names the columns by position, whatever the header says. A list, or {name: type}.",
          HeaderArguments::names);
  static final Option<Integer> SKIP_FOOTER =
      Option.count(
          "skipFooter",
          FileOptions.LONGEST_FOOTER,
          "How many rows to leave out at the end, not counting empty ones. One that looks like the data above it is an error.");
  static final Option<Boolean> FORCE_FOOTER =
      Option.flag("forceFooter", "Lets skipFooter leave out rows that look like data.");

  static final List<Option<?>> OPTIONS =
      List.of(HEADER, COLUMNS, StepParameters.PER_COLUMN, SKIP_FOOTER, FORCE_FOOTER);

  private HeaderArguments() {}

  static HeaderOption read(Call call, HeaderOption fallback) {
    HeaderOption header = call.get(HEADER, fallback);
    List<String> names = new ArrayList<>(call.get(COLUMNS));
    if (call.has(TextArguments.LINE_COLUMN)) {
      names.add(call.get(TextArguments.LINE_COLUMN));
    }
    if (Set.copyOf(names).size() < names.size()) {
      throw call.given(COLUMNS).mustBe("names that differ from each other");
    }
    return names.isEmpty()
        ? header
        : new HeaderOption(header.present(), header.row(), names, false);
  }

  private static HeaderOption header(Argument header) {
    if (header.isBoolean()) {
      return new HeaderOption(header.asBoolean(), 0);
    }
    if (!header.isNumber()) {
      throw header.mustBe("true, false or a row number");
    }
    return new HeaderOption(true, header.asLong(1, Integer.MAX_VALUE));
  }

  private static List<String> names(Argument columns) {
    if (hasNumberKey(columns)) {
      throw columns.mustBe(
          "a list if a name is a number, since JavaScript would put that one first");
    }
    return columns.isObject() ? List.copyOf(columns.asEntries().keySet()) : columns.asTexts();
  }

  /** Whether it is an object whose keys JavaScript does not keep in the order they were written. */
  static boolean hasNumberKey(Argument value) {
    return value.isObject()
        && value.asEntries().keySet().stream().anyMatch(name -> name.matches("0|[1-9]\\d*"));
  }
}
