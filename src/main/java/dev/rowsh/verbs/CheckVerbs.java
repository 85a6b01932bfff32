package dev.rowsh.verbs;

import static dev.rowsh.verbs.MatchArguments.matching;

import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.flow.Flow;
import dev.rowsh.js.ArgumentKind;
import dev.rowsh.js.Call;
import dev.rowsh.js.JsValue;
import dev.rowsh.js.Option;
import dev.rowsh.js.Trait;
import dev.rowsh.js.Verb;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.steps.relational.Compare;
import dev.rowsh.steps.relational.Duplicates;
import dev.rowsh.steps.relational.Expect;
import dev.rowsh.steps.relational.RowCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The steps that check rows, or compare them with others. */
final class CheckVerbs {
  private static final String ORDERS = "rows([{Id: 1, Qty: 5}, {Id: 2, Qty: -1}, {Id: 1, Qty: 7}])";

  private static final Option<JsValue> CHECKS =
      Option.any(
          "checks", "What must hold: an object with any of the options from `unique` to `rows`.");
  private static final Option<JsValue> UNIQUE =
      Option.raw(
          "unique",
          ArgumentKind.OTHER_COLUMNS,
          "A key that no two rows share: a column, or a list that makes one key. A list of lists gives several keys.");
  private static final Option<List<String>> NOT_NULL =
      Option.columns("notNull", "The columns that must have a value.");
  private static final Option<JsValue> ONE_OF =
      Option.raw(
          "oneOf",
          ArgumentKind.COLUMN_VALUES,
          "`{Column: [...]}`: the values that it may have, besides NULL.");
  private static final Option<Map<String, JsValue>> RULES =
      Option.of(
          "rules",
          ArgumentKind.RULES,
          "`{name: rule}`: each must be true. A string is an SSIS expression; a function is JavaScript.",
          JsValue::asEntries);
  private static final Option<List<String>> COLUMNS =
      Option.columns("columns", "Exactly these columns, in any order; otherwise the run stops.");
  private static final Option<JsValue> ROWS =
      Option.any("rows", "`{min, max}`, or the exact number of rows; otherwise the run stops.");
  private static final Option<Long> MIN = Option.count("min", "The fewest rows.");
  private static final Option<Long> MAX = Option.count("max", "The most rows.");
  private static final Option<Boolean> WARN =
      Option.flag("warn", "Count what fails in a note, and let every row pass.");
  private static final List<Option<?>> EXPECTATIONS =
      List.of(UNIQUE, NOT_NULL, ONE_OF, RULES, COLUMNS, ROWS);
  private static final Option<List<String>> REPEATED_KEY =
      Option.columns("columns", "The key; all columns if omitted.");
  private static final Option<Flow> NEWER =
      Option.flow("newer", "The flow to compare this one with.");
  private static final Option<Map<String, String>> KEY =
      MatchArguments.pairs(
          "key",
          "The columns that identify a row: a name, a list, or `{OldColumn: 'NewerColumn'}`.");
  private static final Option<List<String>> IGNORE =
      Option.of(
          "ignore",
          ArgumentKind.OTHER_COLUMNS,
          "Columns of either flow that are not compared.",
          JsValue::asTexts);

  private CheckVerbs() {}

  static List<Verb> all() {
    return List.of(
        Verb.step(
                "expect",
                "Checks the rows. One that breaks a rule fails, with its source cell; wrong columns or a wrong count stop the run.")
            .foundBy("assert validate verify stopifnot ensure test")
            .optional(CHECKS)
            .options(EXPECTATIONS)
            .options(WARN)
            .options(MatchArguments.OPTIONS)
            .example(
                ORDERS
                    + ".expect({unique: 'Id', rules: {positive: 'Qty > 0'}}).errors().select('Id', 'ErrorMessage')",
                "Id,ErrorMessage",
                "2,-1 breaks the rule 'positive'",
                "1,1 is not unique: it is also at rows() row 1")
            .example(ORDERS + ".expect({oneOf: {Qty: [5, 7]}}, {warn: true}).count()", "3")
            .runs(CheckVerbs::expect),
        Verb.step(
                "duplicates",
                "Gives every row whose key is repeated, with each key's rows together.")
            .foundBy("dedupe duplicated dupes")
            .repeated(REPEATED_KEY)
            .options(MatchArguments.OPTIONS)
            .example(ORDERS + ".duplicates('Id')", "Id,Qty", "1,5", "1,7")
            .runs(
                call ->
                    new Duplicates(
                        call.flow(),
                        call.get(REPEATED_KEY),
                        matching(call),
                        call.stepOptions(),
                        call.workspace())),
        Verb.step(
                "compare",
                "Lists the rows that a newer flow adds or removes, and each cell that it changes.")
            .foundBy("diff difference equals setdiff reconcile")
            .is(Trait.SAFE_FOR_TAB)
            .required(NEWER, KEY)
            .options(IGNORE)
            .options(MatchArguments.OPTIONS)
            .example(
                "rows([{Id: 1, Qty: 5}, {Id: 2, Qty: 6}]).compare(rows([{Id: 2, Qty: 7}, {Id: 3, Qty: 8}]), 'Id')",
                "change,Id,column,before,after",
                "removed,1,,,",
                "changed,2,Qty,6,7",
                "added,3,,,")
            .runs(CheckVerbs::compare));
  }

  private static Flow compare(Call call) {
    Flow newer = call.get(NEWER);
    for (String option : List.of("on", "key", "by", IGNORE.name())) {
      if (call.given(KEY).isObject()
          && call.given(KEY).member(option).isPresent()
          && call.flow().schema().find(option) < 0) {
        throw RowshException.misuse(
            "the key comes before the options",
            "as in old.compare(newer, 'Id', {ignore: ['LoadedAt']})");
      }
    }
    List<String> ignore =
        IGNORE.read(call.given(IGNORE).selecting(Compare.names(call.flow(), newer)));
    Compare.Plan plan = new Compare.Plan(call.get(KEY), ignore, matching(call));
    return new Compare(call.flow(), newer, plan, call.stepOptions(), call.workspace());
  }

  private static Flow expect(Call call) {
    requireObject(call.get(CHECKS), "the checks", "{unique: 'Id', rules: {positive: 'Qty > 0'}}");
    requireObject(given(call, RULES), "rules", "{rules: {positive: 'Qty > 0'}}");
    requireObject(given(call, ONE_OF), "oneOf", "{oneOf: {Status: ['open', 'closed']}}");
    if (EXPECTATIONS.stream().noneMatch(check -> given(call, check).isPresent())) {
      throw RowshException.misuse(
          "say what to expect", "as in expect({unique: 'Id', notNull: ['Id', 'Name']})");
    }
    Schema schema = call.flow().schema();
    boolean warn = call.get(WARN);
    // First, since a missing column would also fail any check that names it.
    if (given(call, COLUMNS).isPresent()) {
      Expect.columns(schema, get(call, COLUMNS), warn, call.stepOptions().name(), call.workspace());
    }
    List<List<String>> unique = uniqueKeys(call);
    if (unique.stream().anyMatch(List::isEmpty)) {
      throw RowshException.misuse("a key in unique has no columns", "as in {unique: 'Id'}");
    }
    JsValue rows = get(call, ROWS);
    if (!rows.isNumber()) {
      requireObject(rows, "rows", "{rows: {min: 1, max: 500}}");
    }
    Map<String, JsValue> range =
        rows.isNumber() ? Map.of("min", rows, "max", rows) : rows.asEntries("min", "max");
    // A misspelt name gives undefined, which would leave the count unchecked.
    range.values().forEach(JsValue::asValue);
    long least = MIN.readFrom(range, 0L);
    long most = MAX.readFrom(range, Long.MAX_VALUE);
    if (least > most) {
      throw RowshException.misuse("rows.min is more than rows.max", "swap them");
    }
    Expect.Plan plan = new Expect.Plan(rowChecks(call), unique, matching(call), least, most, warn);
    return Expect.of(call.flow(), plan, call.stepOptions(), call.workspace());
  }

  private static void requireObject(JsValue given, String what, String example) {
    if (given.isPresent() && !given.isObject()) {
      throw RowshException.misuse(
          "write " + what + " as an object", "as in expect(" + example + ")");
    }
  }

  private static List<List<String>> uniqueKeys(Call call) {
    JsValue given = given(call, UNIQUE);
    boolean several = !given.isPresent() || given.asList().stream().anyMatch(JsValue::isList);
    return (several ? given.asList() : List.of(given))
        .stream().map(key -> key.selecting(call.flow().schema().names()).asTexts()).toList();
  }

  private static List<RowCheck> rowChecks(Call call) {
    Schema schema = call.flow().schema();
    List<RowCheck> checks = new ArrayList<>();
    get(call, NOT_NULL).forEach(column -> checks.add(RowCheck.notNull(schema, column)));
    get(call, ONE_OF)
        .asEntries()
        .forEach(
            (column, list) -> {
              if (list.is(Flow.class)) {
                throw RowshException.misuse(
                    "oneOf takes a list of values, not a flow",
                    "check against a flow with .lookup(flow, {on: %s, add: []})"
                        .formatted(JsLiteral.quote(column)));
              }
              List<Vector> values = list.asList().stream().map(JsValue::asValue).toList();
              if (values.isEmpty()) {
                throw RowshException.misuse(
                    "oneOf lists no values for " + JsLiteral.quote(column),
                    "as in {oneOf: {Status: ['open', 'closed']}}");
              }
              checks.add(
                  RowCheck.oneOf(
                      schema, column, values, matching(call), call.stepOptions().locale()));
            });
    get(call, RULES)
        .forEach(
            (name, rule) -> {
              String place = "rule " + JsLiteral.quote(name);
              checks.add(RowCheck.rule(schema, name, StepVerbs.condition(call, rule, place)));
            });
    return checks;
  }

  // The checks are declared as options, for Tab and help. Before {warn} they are a first argument.
  private static JsValue given(Call call, Option<?> check) {
    String[] names = EXPECTATIONS.stream().map(Option::name).toArray(String[]::new);
    JsValue first = call.get(CHECKS).asEntries(names).get(check.name());
    if (first != null && call.has(check)) {
      throw RowshException.misuse(
          check.name() + " is given twice", "put all the checks in one object");
    }
    JsValue given = first != null ? first : call.given(check);
    if (given.isUndefined() && (first != null || call.values().containsKey(check))) {
      throw RowshException.misuse(
          check.name() + " is undefined, so nothing would be checked",
          "check the name that it was read from; to leave the check out, write null");
    }
    return given;
  }

  private static <T> T get(Call call, Option<T> check) {
    return check.read(given(call, check).selecting(call.flow().schema().names()));
  }
}
