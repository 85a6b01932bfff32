package dev.rowsh.expr;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TypeKind;
import dev.rowsh.expr.eval.Constant;
import dev.rowsh.expr.eval.Node;
import dev.rowsh.expr.functions.Builtin;
import dev.rowsh.expr.functions.DatePart;
import dev.rowsh.expr.functions.Functions;
import dev.rowsh.expr.syntax.Mistake;
import dev.rowsh.expr.syntax.Syntax;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.Plural;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Matches a call to a function, and says what to write for those of other languages. */
final class Calls {
  private static final Map<String, String> ELSEWHERE =
      Map.ofEntries(
          Map.entry("CHARINDEX", "use FINDSTRING(text, search, 1), which takes the text first"),
          Map.entry(
              "INSTR FIND SEARCH POSITION INDEXOF PATINDEX CONTAINS",
              "use FINDSTRING(text, search, 1)"),
          Map.entry("COALESCE IFNULL NVL NZ", "use REPLACENULL(value, otherwise)"),
          Map.entry("NULLIF", "write x == y ? NULL(type) : x"),
          Map.entry("ISBLANK ISEMPTY", "write ISNULL(x) || TRIM(x) == \"\""),
          Map.entry("IF IIF DECODE SWITCH CHOOSE", "write condition ? value : otherwise"),
          Map.entry(
              "CAST CONVERT STR CSTR CINT CDATE VALUE INT TOSTRING",
              "write a cast before its value: (DT_I4)x, (DT_WSTR,50)x"),
          Map.entry(
              "TRY_CAST TRY_CONVERT ISNUMERIC ISDATE",
              "write a cast such as (DT_I4)x, with onError: 'ignore' on the step to get NULL where it fails"),
          Map.entry(
              "FORMAT TEXT TO_CHAR TO_DATE DATENAME",
              "use convert with a format: {type: 'text', format: 'dd/MM/yyyy'}"),
          Map.entry("CONCAT CONCATENATE CONCAT_WS", "join text with +"),
          Map.entry("LENGTH DATALENGTH", "use LEN(text)"),
          Map.entry("MID SUBSTR", "use SUBSTRING(text, start, count)"),
          Map.entry("SUBSTITUTE", "use REPLACE(text, search, replacement)"),
          Map.entry("SPLIT SPLIT_PART", "use TOKEN(text, delimiters, occurrence)"),
          Map.entry("REPT REPEAT SPACE", "use REPLICATE(text, count)"),
          Map.entry("LPAD", "write RIGHT(REPLICATE(\"0\", 5) + x, 5)"),
          Map.entry("UCASE LCASE", "use UPPER(text) or LOWER(text)"),
          Map.entry("ASCII UNICODE", "use CODEPOINT(text)"),
          Map.entry("CHAR CHR NCHAR", "write an escape in a string: \"\\t\", \"\\n\", \"\\x00e9\""),
          Map.entry(
              "NOW TODAY SYSDATETIME CURDATE",
              "use GETDATE(), or (DT_DBDATE)GETDATE() for the date alone"),
          Map.entry(
              "HOUR MINUTE SECOND WEEKDAY WEEK QUARTER",
              "use DATEPART, as in DATEPART(\"hour\", date)"),
          Map.entry("MOD", "write x % y"),
          Map.entry("NOT AND OR", "use the operators !, && and ||"),
          Map.entry(
              "SUM AVG COUNT MIN MAX",
              "an expression sees one row; use aggregate for many, or a > b ? a : b"));

  private Calls() {}

  /** The function that is called, once its name and its number of arguments are right. */
  static Builtin function(Syntax.Call call) {
    String name = call.name().value();
    Builtin function = Functions.find(name);
    if (function == null) {
      throw new Mistake(
          call.name(), "there is no function " + JsLiteral.visible(name), alternative(name));
    }
    int given = call.arguments().size();
    int needed = function.parameters().size();
    if (given != needed) {
      throw new Mistake(
          call,
          function.name() + " takes " + Plural.count(needed, "argument") + ", not " + given,
          function.name().equals("ISNULL") && given == 2
              ? "ISNULL only tests; to replace NULL write REPLACENULL(value, otherwise)"
              : "write " + function.signature());
    }
    return function;
  }

  static void refuseUnquotedPart(Syntax argument) {
    if (argument instanceof Syntax.Name name && DatePart.find(name.name()) != null) {
      throw new Mistake(
          argument, "a date part goes in double quotes", "write \"" + name.name() + "\"");
    }
  }

  /** The argument's node, once it suits its parameter. */
  static Node argument(Builtin function, Builtin.Parameter parameter, Operand argument) {
    DataType type = argument.type();
    DataType wanted =
        switch (parameter.accepts()) {
          case TEXT -> type.isText() ? null : DataType.NTEXT;
          case TEXT_OR_BYTES ->
              type.isText() || argument.is(TypeKind.Family.BINARY) ? null : DataType.NTEXT;
          case INTEGER -> argument.is(TypeKind.Family.INTEGER) ? null : DataType.I4;
          case NUMBER -> type.isNumber() ? null : DataType.R8;
          case DATE -> type.isTemporal() ? null : DataType.DBTIMESTAMP;
          case DATE_PART -> {
            checkPart(argument);
            yield null;
          }
          case ANY -> null;
        };
    if (wanted == null) {
      return argument.node();
    }
    String noun =
        wanted.isText()
            ? "text"
            : wanted.isTemporal()
                ? "a date"
                : wanted.equals(DataType.I4) ? "an integer" : "a number";
    boolean castable = wanted.isText() || type.isText() || type.isNumber();
    throw new Mistake(
        argument.syntax(),
        function.name() + " needs " + noun + " here, but this is " + argument.described(),
        castable ? "cast it: " + argument.castLike(wanted) : "write " + function.signature());
  }

  private static void checkPart(Operand argument) {
    String choices =
        Arrays.stream(DatePart.values())
            .map(part -> '"' + part.names().get(0) + '"')
            .collect(Collectors.joining(", "));
    if (!(Constant.valueOf(argument.node()) instanceof String name)) {
      throw new Mistake(
          argument.syntax(),
          "a date part must be text that is the same for every row",
          "use one of " + choices);
    }
    if (DatePart.find(name) == null) {
      throw new Mistake(
          argument.syntax(),
          "there is no date part " + JsLiteral.quote(name),
          "use one of " + choices);
    }
  }

  private static String alternative(String name) {
    for (Map.Entry<String, String> known : ELSEWHERE.entrySet()) {
      if (List.of(known.getKey().split(" ", -1)).contains(name.toUpperCase(Locale.ROOT))) {
        return known.getValue();
      }
    }
    List<String> names = Functions.all().stream().map(Builtin::name).toList();
    Builtin nearest = Functions.find(String.valueOf(Names.nearest(name, names)));
    return nearest != null
        ? "did you mean " + nearest.signature() + "?"
        : "for what SSIS lacks, pass a JavaScript function: row => ...";
  }
}
