package dev.rowsh.verbs;

import dev.rowsh.flow.Flow;
import dev.rowsh.js.Argument;
import dev.rowsh.js.ArgumentKind;
import dev.rowsh.js.Call;
import dev.rowsh.js.StepParameters;
import dev.rowsh.js.Trait;
import dev.rowsh.js.Verb;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.steps.relational.Aggregate;
import dev.rowsh.steps.relational.Distinct;
import dev.rowsh.steps.relational.Measure;
import dev.rowsh.steps.relational.Pivot;
import dev.rowsh.steps.relational.RandomSample;
import dev.rowsh.steps.relational.Sort;
import dev.rowsh.steps.relational.Unpivot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongUnaryOperator;

/** The steps that reorder, group or turn the rows of one flow. */
final class ReshapeVerbs {
  private static final String SALES =
      "rows([{State: 'TX', Year: 2023, Sales: 5}, {State: 'OH', Year: 2023, Sales: 9}, {State: 'TX', Year: 2024, Sales: 7}])";
  private static final String TOTALS =
      "as in aggregate('State', {Total: 'SUM(Sales)', Rows: 'COUNT(*)'})";

  private ReshapeVerbs() {}

  static List<Verb> all() {
    return List.of(
        Verb.step(
                "sort",
                "Sorts the rows; those that tie keep their order. NULL is the smallest value, and text goes by character code unless `locale` names an alphabet.")
            .repeated(
                "keys", ArgumentKind.COLUMNS_OR_MAP, "`'Name'`, `'Name DESC'` or `{Name: 'desc'}`.")
            .option("descending", ArgumentKind.BOOLEAN, "The direction of the keys that give none.")
            .options(MatchArguments.MATCHING)
            .options(StepParameters.ALL)
            .example(
                SALES + ".sort('State', 'Sales DESC')",
                "State,Year,Sales",
                "OH,2023,9",
                "TX,2024,7",
                "TX,2023,5")
            .runs(
                call ->
                    new Sort(
                        call.flow(),
                        SortArguments.keys(call),
                        MatchArguments.matching(call),
                        call.stepOptions(),
                        call.workspace())),
        Verb.step("distinct", "Keeps the first row for each key.")
            .repeated("columns", ArgumentKind.COLUMNS, "The key; all columns if omitted.")
            .options(MatchArguments.MATCHING)
            .options(StepParameters.ALL)
            .example(SALES + ".distinct('State')", "State,Year,Sales", "TX,2023,5", "OH,2023,9")
            .runs(
                call ->
                    new Distinct(
                        call.flow(),
                        call.get("columns").asTexts(),
                        MatchArguments.matching(call),
                        call.stepOptions(),
                        call.workspace())),
        Verb.step(
                "aggregate",
                "Gives one row of totals for each group, in the order that the groups first appear.")
            .is(Trait.SAFE_FOR_TAB)
            .required(
                "by",
                ArgumentKind.COLUMNS_OR_MAP,
                "The columns to group by. Leave them out for one row of grand totals.")
            .optional(
                "totals",
                ArgumentKind.COLUMN_MAP,
                "`{Name: 'SUM(Column)'}`; also `COUNT(*)`, `COUNT`, `COUNT(DISTINCT Column)`, `AVG`, `MIN` and `MAX`.")
            .options(MatchArguments.MATCHING)
            .options(StepParameters.ALL)
            .example(
                SALES + ".aggregate('State', {Total: 'SUM(Sales)', Rows: 'COUNT(*)'})",
                "State,Total,Rows",
                "TX,12,2",
                "OH,9,1")
            .example(SALES + ".aggregate({States: 'COUNT(DISTINCT State)'})", "States", "2")
            .runs(ReshapeVerbs::aggregate),
        Verb.step("pivot", "Makes a column for each value of one column, filled from another.")
            .required("names", ArgumentKind.COLUMN, "The column that holds the new columns' names.")
            .required("values", ArgumentKind.COLUMN, "The column that holds their values.")
            .option(
                "by",
                ArgumentKind.COLUMNS,
                "The columns that identify a row; all the others by default.")
            .choice(
                "aggregate",
                "How several values for one cell are combined; without it they are an error.",
                "sum",
                "count",
                "countDistinct",
                "avg",
                "min",
                "max")
            .option(
                "columns",
                ArgumentKind.TEXTS,
                "The new columns, in order. Without it the flow is read now to find them.")
            .options(StepParameters.ALL)
            .example(SALES + ".pivot('Year', 'Sales')", "State,2023,2024", "TX,5,7", "OH,9,")
            .runs(ReshapeVerbs::pivot),
        Verb.step("unpivot", "Turns columns into rows, each with the column's name and its value.")
            .is(Trait.SAFE_FOR_TAB)
            .required("columns", ArgumentKind.TEXTS, "The list of columns to turn.")
            .optional(
                "nameColumn",
                ArgumentKind.TEXT,
                "What to call the column of names; `Attribute` by default.")
            .optional(
                "valueColumn",
                ArgumentKind.TEXT,
                "What to call the column of values; `Value` by default.")
            .option(
                "dropNulls", ArgumentKind.BOOLEAN, "Give no row for a NULL, as SSIS and SQL do.")
            .options(StepParameters.ALL)
            .example(
                "rows([{State: 'TX', Jan: 5, Feb: 7}]).unpivot(['Jan', 'Feb'], 'Month', 'Sales')",
                "State,Month,Sales",
                "TX,Jan,5",
                "TX,Feb,7")
            .runs(ReshapeVerbs::unpivot),
        Verb.step(
                "sample",
                "Keeps rows picked at random, in their order; the same ones on every run.")
            .required("size", ArgumentKind.NUMBER, "A number of rows, or a fraction below 1.")
            .option("seed", ArgumentKind.NUMBER, "A whole number; another gives other rows.")
            .options(StepParameters.ALL)
            .example(SALES + ".sample(2, {seed: 7}).count()", "2")
            .runs(ReshapeVerbs::sample));
  }

  private static Flow aggregate(Call call) {
    Argument first = call.get("by");
    Argument second = call.get("totals");
    if (first.isFunction() || (second.isPresent() && !second.isObject())) {
      throw RowshException.misuse(
          "give the columns to group by as one list, and then the totals as an object", TOTALS);
    }
    List<String> by = new ArrayList<>(first.isObject() ? List.of() : first.asTexts());
    Map<String, Argument> entries =
        new LinkedHashMap<>(first.isObject() ? first.asEntries() : Map.of());
    entries.putAll(second.asEntries());
    List<Measure> measures = new ArrayList<>();
    entries.forEach(
        (name, total) -> {
          if (first.isObject() && (name.equals("by") || name.equals("groupBy"))) {
            by.addAll(total.asTexts());
          } else if (total.isText()) {
            measures.add(Measure.parse(name, total.asText(), call.flow().schema()));
          } else {
            throw RowshException.misuse(
                "the total " + JsLiteral.quote(name) + " must be written as text", TOTALS);
          }
        });
    if (by.isEmpty() && measures.isEmpty()) {
      throw RowshException.misuse("there is nothing to group by or to total", TOTALS);
    }
    return new Aggregate(
        call.flow(),
        by,
        measures,
        MatchArguments.matching(call),
        call.stepOptions(),
        call.workspace());
  }

  private static Flow pivot(Call call) {
    Argument combine = call.get("aggregate");
    Argument columns = call.get("columns");
    Pivot.Plan plan =
        new Pivot.Plan(
            call.get("names").asText(),
            call.get("values").asText(),
            call.get("by").isPresent() ? call.get("by").asTexts() : null,
            combine.isPresent() ? Measure.Kind.named(combine.asText()) : null,
            columns.isPresent()
                ? columns.asList().stream().map(name -> Pivot.nameAt(name.asValue(), 0)).toList()
                : null);
    return new Pivot(call.flow(), plan, call.stepOptions(), call.workspace());
  }

  private static Flow unpivot(Call call) {
    if (call.get("columns").isObject()) {
      throw RowshException.misuse("the columns to turn come first, as a list", Unpivot.FORM);
    }
    return new Unpivot(
        call.flow(),
        call.get("columns").asTexts(),
        Objects.requireNonNullElse(call.get("nameColumn").asTextOrNull(), "Attribute"),
        Objects.requireNonNullElse(call.get("valueColumn").asTextOrNull(), "Value"),
        call.get("dropNulls").asBoolean(false));
  }

  private static Flow sample(Call call) {
    double size = call.get("size").asDouble();
    if (!(size >= 0 && (size < 1 || size % 1 == 0))) {
      throw call.get("size").mustBe("a number of rows, or a fraction such as 0.1");
    }
    LongUnaryOperator rows = total -> size < 1 ? Math.round(total * size) : (long) size;
    long seed =
        call.get("seed").isPresent() ? call.get("seed").asLong(Long.MIN_VALUE, Long.MAX_VALUE) : 0;
    return new RandomSample(call.flow(), rows, seed, call.workspace());
  }
}
