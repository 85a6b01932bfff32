package dev.rowsh.verbs;

import dev.rowsh.data.Vector;
import dev.rowsh.excel.Workbook;
import dev.rowsh.excel.WorkbookOptions;
import dev.rowsh.excel.WorkbookQuery;
import dev.rowsh.files.GivenTypes;
import dev.rowsh.files.grid.GridFlow;
import dev.rowsh.flow.Disposition;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.flow.WatchedReference;
import dev.rowsh.js.ArgumentKind;
import dev.rowsh.js.Call;
import dev.rowsh.js.JsValue;
import dev.rowsh.js.Option;
import dev.rowsh.js.Owner;
import dev.rowsh.js.StepParameters;
import dev.rowsh.js.Verb;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import dev.rowsh.steps.sql.SqlQuery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** SQL over flows and workbooks. */
final class SqlVerbs {
  private static final String INPUT = "input";

  private static final Option<String> QUERY = Option.text("query", ArgumentKind.SQL, "One SELECT.");
  private static final Option<JsValue> ARGUMENTS =
      Option.any(
          "arguments",
          "A value for each `?`, and an object of other tables, `{name: flow}`, which may also hold `name`, `onError` and `onTruncation`.");
  private static final Option<String> BOOK_QUERY =
      Option.text(
          "sql", ArgumentKind.SQL, "One SELECT, in DuckDB's dialect plus `[names]` and `TOP`.");
  private static final Option<List<Vector>> PARAMS =
      Option.of("params", ArgumentKind.ANY, "A value for each `?`.", JsValue::asParameters);
  private static final Option<JsValue> TYPES =
      Option.any("types", "The `types` of some of its tables, as in `{'Sheet1$': {Zip: 'text'}}`.")
          .foundBy("dtype dtypes col_types schema parse_dates");

  private static final Option<JsValue> ROWS_BELOW =
      Option.any(
          GridFlow.ROWS_BELOW,
          "The `rowsBelow` of some of its ranges, as in `{'Sheet1$A1:C10': 0}`.");

  private SqlVerbs() {}

  static List<Verb> all() {
    return List.of(
        Verb.step(
                "sql",
                "Runs a query in which this flow is the table `input`. The dialect is DuckDB's, plus `[names]` and `TOP`.")
            .foundBy(
                "rank dense_rank row_number window over lag lead shift cumsum rolling ntile runningTotal",
                "flow.sql('SELECT *, rank() OVER (PARTITION BY State ORDER BY Sales DESC) AS Place FROM input'), or any other window function")
            .required(QUERY)
            .repeated(ARGUMENTS)
            .example(
                "rows([{N: 1}, {N: 2}, {N: 3}]).sql('SELECT TOP 1 N FROM input WHERE N < ? ORDER BY N DESC', 3)",
                "N",
                "2")
            .example(
                "rows([{Id: 1}]).sql('SELECT Name FROM input JOIN people USING (Id)', {people: rows([{Id: 1, Name: 'Ana'}])})",
                "Name",
                "Ana")
            .runs(SqlVerbs::step),
        Verb.on(
                Owner.WORKBOOK,
                "query",
                "Runs a query whose tables are `[Sheet1$]`, `[Sheet1$A1:C10]`, named ranges and Excel tables.")
            .required(BOOK_QUERY)
            .repeated(PARAMS)
            .options(TYPES, ROWS_BELOW)
            .example(
                "rows([{Item: 'tea', Price: 3}, {Item: 'jam', Price: 4.5}]).into(excel('shop.xlsx', 'Stock'))\n"
                    + "workbook('shop.xlsx').query('SELECT Item FROM [Stock$] WHERE Price > ?', 4)",
                "Item",
                "jam")
            .runs(SqlVerbs::query));
  }

  private static Flow query(Call call) {
    JsValue given = call.get(TYPES);
    if (given.isPresent() && !given.isObject()) {
      throw given.mustBe("an object such as {'Sheet1$': {Zip: 'text'}}");
    }
    Map<String, GivenTypes> types = new LinkedHashMap<>();
    given.asEntries().forEach((table, own) -> types.put(table, TypeArguments.fileTypes(own)));
    JsValue limits = call.get(ROWS_BELOW);
    if (limits.isPresent() && !limits.isObject()) {
      throw limits.mustBe("an object such as {'Sheet1$A1:C10': 0}");
    }
    Map<String, Integer> rowsBelow = new LinkedHashMap<>();
    limits
        .asEntries()
        .forEach(
            (table, rows) ->
                rowsBelow.put(table, (int) rows.asLong(0, WorkbookOptions.MOST_ROWS_BELOW)));
    return new WorkbookQuery(
        call.receiver(Workbook.class), call.get(BOOK_QUERY), call.get(PARAMS), types, rowsBelow);
  }

  // The names of the tables are the user's, so the object cannot be declared as options.
  private static Flow step(Call call) {
    Map<String, Flow> tables = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    tables.put(INPUT, call.flow());
    Map<String, JsValue> options = new HashMap<>();
    List<Vector> parameters = new ArrayList<>();
    for (JsValue argument : call.get(ARGUMENTS).asList()) {
      if (argument.isObject()) {
        readObject(argument, tables, options);
      } else {
        parameters.add(argument.asParameter(parameters.size() + 1));
      }
    }
    StepOptions step =
        new StepOptions(
            StepParameters.NAME.readFrom(options, "sql"),
            StepParameters.ON_ERROR.readFrom(options, Disposition.REDIRECT),
            StepParameters.ON_TRUNCATION.readFrom(options, Disposition.REDIRECT),
            null);
    tables.replaceAll(
        (name, flow) ->
            name.equals(INPUT)
                ? flow
                : new WatchedReference(flow, null, step.name(), call.workspace()));
    return new SqlQuery(
        call.get(QUERY),
        call.flow(),
        name -> table(name, tables),
        parameters,
        step,
        call.workspace());
  }

  private static Flow table(String name, Map<String, Flow> tables) {
    Flow flow = tables.get(name);
    if (flow == null) {
      String quoted = JsLiteral.quote(name);
      throw RowshException.misuse(
          "there is no table " + quoted + ", only " + Names.list(tables.keySet()),
          "this flow is the table input; pass others as in sql(query, {" + quoted + ": flow})");
    }
    return flow;
  }

  private static void readObject(
      JsValue object, Map<String, Flow> tables, Map<String, JsValue> options) {
    for (Map.Entry<String, JsValue> entry : object.asEntries().entrySet()) {
      String key = entry.getKey();
      JsValue value = entry.getValue();
      if (key.equals("tables") && value.isObject()) {
        readObject(value, tables, options);
      } else if (value.isText() && Set.of("name", "onError", "onTruncation").contains(key)) {
        options.put(key, value);
      } else if (tables.putIfAbsent(key, value.asFlow()) != null) {
        throw RowshException.misuse(
            "there is already a table " + JsLiteral.quote(key), "give the other flow another name");
      }
    }
  }
}
