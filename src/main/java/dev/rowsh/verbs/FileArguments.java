package dev.rowsh.verbs;

import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.convert.CodePages;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.excel.WorkbookOptions;
import dev.rowsh.files.FileOptions;
import dev.rowsh.files.GivenTypes;
import dev.rowsh.files.GlobOptions;
import dev.rowsh.files.HeaderOption;
import dev.rowsh.files.grid.CellWriter;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.js.Argument;
import dev.rowsh.js.ArgumentKind;
import dev.rowsh.js.Call;
import dev.rowsh.js.Parameter;
import dev.rowsh.js.StepParameters;
import dev.rowsh.text.LineMarks;
import dev.rowsh.text.TextOptions;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options of the verbs that open files: their declarations, and how they are read. */
final class FileArguments {
  static final List<Parameter> GLOB =
      List.of(
          Parameter.option(
              "union", ArgumentKind.BOOLEAN, "Lets the files of a glob have different columns."),
          Parameter.option(
              "fileColumn",
              ArgumentKind.TEXT,
              "Adds a column of this name, which holds each row's file name."));

  /** The options of every format whose values are typed from their text. */
  static final List<Parameter> VALUES =
      join(
          List.of(
              Parameter.option(
                  "types",
                  ArgumentKind.TYPES,
                  "Types for some columns, or 'text' for all. A value that does not fit fails its row."),
              Parameter.option(
                  "nulls", ArgumentKind.TEXTS, "The texts that mean NULL; none by default.")),
          join(GLOB, StepParameters.ALL));

  private static final List<Parameter> TABLE =
      join(
          List.of(
              Parameter.option(
                  "header",
                  ArgumentKind.ANY,
                  "true (the default), false for columns F1, F2..., or the header's row number as Excel counts."),
              Parameter.option(
                  "columns",
                  ArgumentKind.ANY,
                  "For reading: names the columns by position, whatever the header says. A list, or {name: type}."),
              StepParameters.PER_COLUMN,
              Parameter.option(
                  "skipFooter",
                  ArgumentKind.NUMBER,
                  "How many rows to leave out at the end, not counting empty ones. One that looks like the data above it is an error."),
              Parameter.option(
                  "forceFooter",
                  ArgumentKind.BOOLEAN,
                  "Lets skipFooter leave out rows that look like data.")),
          VALUES);

  static final List<Parameter> TEXT =
      join(
          List.of(
              Parameter.option(
                  "delimiter",
                  ArgumentKind.TEXT,
                  "By default a comma, semicolon, tab or bar, found from the content."),
              Parameter.option(
                  "quote", ArgumentKind.ANY, "The quote character, or false if there is none."),
              Parameter.option(
                  "encoding",
                  ArgumentKind.ANY,
                  "A name such as 'windows-1252', or a code page. UTF-8 by default."),
              Parameter.option(
                  "widths",
                  ArgumentKind.ANY,
                  "For fixed-width text, each field's width: a list, or {name: width} if there is no header."),
              Parameter.option(
                  "likeSsis",
                  ArgumentKind.BOOLEAN,
                  "Reads the given columns as a Flat File Source does: values convert as in a cast, missing fields are empty, and the last column takes the rest of its line. Writes every field in quotes or, with quote false, as it is."),
              Parameter.option(
                  "retainNulls",
                  ArgumentKind.BOOLEAN,
                  "With likeSsis: an empty field is NULL, and not '', 0, false or the type's first date."),
              Parameter.option(
                  "lineColumn",
                  ArgumentKind.TEXT,
                  "With likeSsis: adds a column of this name, which holds each row's whole line."),
              Parameter.option(
                  "bom",
                  ArgumentKind.BOOLEAN,
                  "Writes a byte order mark, by which Excel recognises UTF-8."),
              Parameter.choice("lineEnd", "The line end to write; 'lf' by default.", "lf", "crlf")),
          TABLE);

  static final List<Parameter> WORKBOOK =
      join(
          List.of(
              Parameter.option(
                  "fillMerged",
                  ArgumentKind.BOOLEAN,
                  "Repeats a merged cell's value in every cell that it covers."),
              Parameter.option(
                  "displayed",
                  ArgumentKind.BOOLEAN,
                  "Gives each cell as the text that Excel shows."),
              Parameter.option("password", ArgumentKind.PASSWORD, "Opens an encrypted workbook.")),
          TABLE);

  private FileArguments() {}

  static GlobOptions glob(Call call) {
    return glob(call, GlobOptions.NONE);
  }

  /** The call's options, with these defaults for those that it leaves out. */
  static FileOptions file(Call call, FileOptions defaults) {
    Argument skipFooter = call.get("skipFooter");
    Argument nulls = call.get("nulls");
    StepOptions step = call.stepOptions();
    StepOptions inherited = defaults.step();
    HeaderOption header = header(call.get("header"), defaults.header());
    List<String> names = GivenColumns.names(call);
    Argument columns = call.get("columns");
    GivenTypes types = types(call.get("types"), defaults.types());
    return new FileOptions(
        names.isEmpty() ? header : new HeaderOption(header.present(), header.row(), names, false),
        skipFooter.isPresent()
            ? (int) skipFooter.asLong(0, FileOptions.LONGEST_FOOTER)
            : defaults.skipFooter(),
        call.get("forceFooter").asBoolean(defaults.forceFooter()),
        nulls.isPresent()
            ? nulls.asList().stream().map(FileArguments::nullText).toList()
            : defaults.nulls(),
        GivenColumns.asSsisReads(
            call, columns.isObject() ? types.over(types(columns, GivenTypes.NONE)) : types),
        glob(call, defaults.glob()),
        new StepOptions(
            call.get("name").isPresent() ? step.name() : inherited.name(),
            call.get("onError").isPresent() ? step.onError() : inherited.onError(),
            call.get("onTruncation").isPresent() ? step.onTruncation() : inherited.onTruncation(),
            step.locale() != null ? step.locale() : inherited.locale(),
            call.get("perColumn").isPresent() ? step.perColumn() : inherited.perColumn()));
  }

  static WorkbookOptions workbook(Call call, WorkbookOptions defaults) {
    Argument password = call.get("password");
    return new WorkbookOptions(
        call.get("fillMerged").asBoolean(defaults.fillMerged()),
        call.get("displayed").asBoolean(defaults.displayed()),
        password.isPresent() ? password.asText() : defaults.password());
  }

  static TextOptions text(Call call) {
    Argument widths = call.get("widths");
    Collection<Argument> sizes = widths.isObject() ? widths.asEntries().values() : widths.asList();
    if (widths.isPresent() && sizes.isEmpty()) {
      throw widths.mustBe("a list of at least one width");
    }
    if (hasNumberKey(widths)) {
      throw widths.mustBe(
          "a list, with the names in columns, if a name is a number, since JavaScript would put that one first");
    }
    String delimiter = call.get("delimiter").asTextOrNull();
    return new TextOptions(
        "\\t".equals(delimiter) || "tab".equalsIgnoreCase(delimiter) ? "\t" : delimiter,
        quote(call.get("quote")),
        encoding(call.get("encoding")),
        sizes.stream().map(size -> (int) size.asLong(1, CellWriter.MAX_ROW_CHARS)).toList(),
        widths.isObject() ? List.copyOf(widths.asEntries().keySet()) : List.of(),
        GivenColumns.fitting(call));
  }

  /** Whether it is an object whose keys JavaScript does not keep in the order they were written. */
  static boolean hasNumberKey(Argument value) {
    return value.isObject()
        && value.asEntries().keySet().stream().anyMatch(name -> name.matches("0|[1-9]\\d*"));
  }

  static LineMarks marks(Call call) {
    Argument bom = call.get("bom");
    String lineEnd = call.get("lineEnd").asTextOrNull();
    return new LineMarks(
        bom.isPresent() ? bom.asBoolean() : null,
        lineEnd == null ? null : lineEnd.equalsIgnoreCase("crlf") ? "\r\n" : "\n");
  }

  private static GlobOptions glob(Call call, GlobOptions defaults) {
    Argument fileColumn = call.get("fileColumn");
    if (fileColumn.isPresent() && (!fileColumn.isText() || fileColumn.asText().isBlank())) {
      throw fileColumn.mustBe("a name for the new column, such as 'File'");
    }
    return new GlobOptions(
        call.get("union").asBoolean(defaults.union()),
        fileColumn.isPresent() ? fileColumn.asText() : defaults.fileColumn());
  }

  private static HeaderOption header(Argument header, HeaderOption fallback) {
    if (header.isBoolean()) {
      return new HeaderOption(header.asBoolean(), 0);
    }
    if (header.isPresent() && !header.isNumber()) {
      throw header.mustBe("true, false or a row number");
    }
    return header.isPresent()
        ? new HeaderOption(true, header.asLong(1, Integer.MAX_VALUE))
        : fallback;
  }

  static GivenTypes types(Argument types, GivenTypes fallback) {
    if (!types.isPresent() || isText(types)) {
      return types.isPresent() ? GivenTypes.ALL_TEXT : fallback;
    }
    if (types.isList() && types.asList().stream().allMatch(Argument::isObject)) {
      return GivenTypes.oneOf(
          types.asList().stream().map(shape -> types(shape, fallback)).toList());
    }
    if (!types.isObject()) {
      throw types.mustBe("'text' or an object such as {Zip: 'text', Amount: 'DT_NUMERIC,8,2'}");
    }
    Map<String, TypeSpec> specs = TypeArguments.fileTypes(types);
    Set<String> sized = new HashSet<>();
    types
        .asEntries()
        .forEach(
            (name, given) -> {
              Argument type =
                  given.isObject() ? given.asEntries().getOrDefault("type", given) : given;
              Argument widen = given.isObject() ? given.asEntries().get("widen") : null;
              boolean widens = widen != null && widen.asBoolean(false);
              if (widens
                  && Objects.requireNonNull(specs.get(name)).type().kind() != TypeKind.NUMERIC) {
                throw type.mustBe("a DT_NUMERIC, if it is to widen");
              }
              if (widens || isText(given) || type.asText().matches("(?i)whole|number")) {
                sized.add(name);
              }
            });
    return new GivenTypes(false, sized, specs).withComplete(TypeArguments.isComplete(types));
  }

  private static String nullText(Argument value) {
    return value.isNumber()
        ? Objects.requireNonNull(ValueText.of(value.asValue(), 0))
        : value.asText();
  }

  private static boolean isText(Argument type) {
    return type.isText() && type.asText().equalsIgnoreCase("text");
  }

  private static @Nullable Character quote(Argument quote) {
    if (!quote.isPresent() || quote.isBoolean()) {
      return quote.asBoolean(true) ? TextOptions.DEFAULTS.quote() : null;
    }
    if (!quote.isText() || quote.asText().length() > 1) {
      throw quote.mustBe("one character, or false");
    }
    return quote.asText().isEmpty() ? null : Character.valueOf(quote.asText().charAt(0));
  }

  private static @Nullable Charset encoding(Argument encoding) {
    if (!encoding.isPresent()) {
      return null;
    }
    String name =
        encoding.isNumber() ? Long.toString(encoding.asLong(1, 65_535)) : encoding.asText();
    try {
      return switch (name) {
        case "1200" -> StandardCharsets.UTF_16LE;
        case "1201" -> StandardCharsets.UTF_16BE;
        default ->
            name.matches("\\d{1,5}")
                ? CodePages.charset(Integer.parseInt(name))
                : Charset.forName(name);
      };
    } catch (IllegalArgumentException e) {
      throw encoding.mustBe(
          "an encoding such as 'UTF-8', 'windows-1252', 'ISO-8859-1' or 'UTF-16LE'");
    }
  }

  private static List<Parameter> join(List<Parameter> first, List<Parameter> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
