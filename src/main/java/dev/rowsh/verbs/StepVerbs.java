package dev.rowsh.verbs;

import dev.rowsh.data.Schema;
import dev.rowsh.data.convert.TypeSpec;
import dev.rowsh.excel.Workbooks1904;
import dev.rowsh.expr.Expression;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.flow.Writes;
import dev.rowsh.js.ArgumentKind;
import dev.rowsh.js.Call;
import dev.rowsh.js.JsValue;
import dev.rowsh.js.Option;
import dev.rowsh.js.Owner;
import dev.rowsh.js.SsisText;
import dev.rowsh.js.StepParameters;
import dev.rowsh.js.Trait;
import dev.rowsh.js.Transform;
import dev.rowsh.js.Verb;
import dev.rowsh.js.rows.ScriptSteps;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.steps.Computation;
import dev.rowsh.steps.Condition;
import dev.rowsh.steps.Derive;
import dev.rowsh.steps.Routing;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The steps that apply rules to each row. */
final class StepVerbs {
  private static final String RULE_HELP =
      "A string is an SSIS expression; a function is JavaScript.";
  static final List<Option<?>> SCRIPT_OPTIONS =
      List.of(
          TypeArguments.TYPES,
          StepParameters.NAME,
          StepParameters.ON_ERROR,
          StepParameters.ON_TRUNCATION);

  private static final Option<Map<String, JsValue>> RULES =
      Option.of(
          "rules", ArgumentKind.RULES, "A rule for each column. " + RULE_HELP, JsValue::asEntries);
  private static final Option<Map<String, JsValue>> TYPES =
      Option.of(
          "types",
          ArgumentKind.TYPES,
          "For each column a type, or `{type, as, format, locale, round}`, or a list of these.",
          JsValue::asEntries);
  private static final Option<Boolean> CAST =
      Option.flag(
          "cast", "Converts as SSIS does, by the rules of a cast, which may round or drop digits.");
  private static final Option<JsValue> ACTION =
      Option.raw("action", ArgumentKind.ROW_FUNCTION, "Gets the row and its index from 0.");
  private static final Option<JsValue> EXPAND =
      Option.raw(
          "expand",
          ArgumentKind.ROW_FUNCTION,
          "Returns an array or iterable of objects, one object, or nothing.");
  private static final Option<JsValue> RULE = Option.raw("rule", ArgumentKind.RULE, RULE_HELP);
  private static final Option<Map<String, JsValue>> OUTPUTS =
      Option.of(
          "rules", ArgumentKind.RULES, "A rule for each output. " + RULE_HELP, JsValue::asEntries);
  private static final Option<JsValue> TRANSFORM =
      Option.any("transform", "What `transform()` started, or a function.");

  private StepVerbs() {}

  static List<Verb> all() {
    return List.of(
        Verb.step(
                "derive",
                "Adds or replaces columns (Derived Column). Every rule sees the row as it came in.")
            .foundBy(
                "map mutate assign apply addColumn withColumn withColumns compute case_when set update transformColumns")
            .foundBy(
                "addIndexColumn withRowIndex reset_index index",
                "flow.derive({Index: (row, index) => index + 1})")
            .foundBy(
                "mergeColumns combineColumns unite",
                "flow.derive({Label: row => [row.Name, row.State].filter(part => part !== null).join(' ')})")
            .foundBy("duplicateColumn", "flow.derive({Copy: 'Name'})")
            .is(Trait.SAFE_FOR_TAB)
            .required(RULES)
            .options(StepParameters.PER_COLUMN_TOO)
            .example(
                "rows([{Name: 'Ada Byron'}]).derive({Size: 'LEN(Name)', First: row => row.Name.split(' ')[0]})",
                "Name,Size,First",
                "Ada Byron,9,Ada")
            .runs(StepVerbs::derive),
        Verb.step(
                "convert",
                "Changes the types of columns (Data Conversion). It is exact unless told to round.")
            .foundBy("astype cast changeType transformColumnTypes to_datetime to_numeric parse")
            .is(Trait.SAFE_FOR_TAB)
            .required(TYPES)
            .options(CAST)
            .options(StepParameters.PER_COLUMN_TOO)
            .example(
                "rows([{Day: '03/04/2021'}]).convert({Day: {type: 'DT_DBDATE', format: 'dd/MM/yyyy', as: 'Date'}})",
                "Day,Date",
                "03/04/2021,2021-04-03")
            .example(
                "rows([{Sum: '1.234,50'}]).convert({Sum: {type: 'DT_NUMERIC,8,2', locale: 'de-DE'}})",
                "Sum",
                "1234.50")
            .runs(StepVerbs::convert),
        Verb.step(
                "script",
                "Runs a function on each row (Script Component). Assign to change or add a column.")
            .is(Trait.ASSIGNS_COLUMNS)
            .required(ACTION)
            .options(SCRIPT_OPTIONS)
            .example(
                "rows([{State: 'Texsa'}, {State: 'Ohio'}]).script((row, i) => { if (/^tex/i.test(row.State)) row.State = 'TX'; row.N = i + 1 })",
                "State,N",
                "TX,1",
                "Ohio,2")
            .runs(
                call ->
                    scripted(call)
                        .script(call.flow(), call.get(ACTION), call.get(TypeArguments.TYPES))),
        Verb.step("flatMap", "Makes any number of rows from each row.")
            .required(EXPAND)
            .options(SCRIPT_OPTIONS)
            .example(
                "rows([{Id: 1, Tags: 'a b'}]).flatMap(row => row.Tags.split(' ').map(Tag => ({Id: row.Id, Tag})))",
                "Id,Tag",
                "1,a",
                "1,b")
            .runs(
                call ->
                    scripted(call)
                        .flatMap(call.flow(), call.get(EXPAND), call.get(TypeArguments.TYPES))),
        Verb.on(
                Owner.FLOW,
                "forEach",
                "Calls a function for each row, as a script destination, and returns their number. It makes no call if any row has failed, or in a dry run.")
            .foundBy("each iterrows itertuples")
            .is(Trait.ALWAYS_SAVED, Trait.WRITES)
            .required(ACTION)
            .options(StepParameters.NAME)
            .returns("number")
            .example(
                "let sum = 0; rows([{N: 2}, {N: 5}]).forEach(row => { sum += row.N }); sum", "7")
            .runs(
                call -> {
                  try (Writes.Loop loop = Writes.of(call.workspace()).loop(call.flow())) {
                    return scripted(call).forEach(call.flow(), call.get(ACTION));
                  }
                }),
        Verb.step("filter", "Keeps the rows for which a rule is true, as SQL's WHERE does.")
            .foundBy("where query selectRows subset loc find")
            .foundBy("dropna drop_na notNull", "flow.filter('!ISNULL(Column)')")
            .foundBy(
                "removeBlankRows remove_empty",
                "flow.filter(row => Object.values(row).some(value => value !== null && value !== ''))")
            .required(RULE)
            .options(StepParameters.ALL)
            .example("rows([{N: 1}, {N: null}, {N: 3}]).filter('N > 1')", "N", "3")
            .runs(
                call ->
                    Routing.filter(
                        call.flow(),
                        condition(call, call.get(RULE)),
                        call.stepOptions(),
                        call.workspace())),
        Verb.on(
                Owner.FLOW,
                "split",
                "Sends each row to the first rule that it meets, or to `rest` (Conditional Split). A NULL condition fails the row.")
            .foundBy("partition branch")
            .is(Trait.SPLITS)
            .required(OUTPUTS)
            .options(StepParameters.PER_COLUMN_TOO)
            .returns("Record<string, Flow>")
            .example(
                "const {big, rest} = rows([{N: 1}, {N: 30}]).split({big: 'N > 10'}); big",
                "N",
                "30")
            .runs(StepVerbs::split),
        Verb.step("pipe", "Applies a transform, or a function from flow to flow.")
            .is(Trait.APPLIES_STEPS)
            .required(TRANSFORM)
            .example("rows([{N: 1}, {N: 2}]).pipe(flow => flow.filter('N == 2'))", "N", "2")
            .runs(
                call -> {
                  JsValue transform = call.get(TRANSFORM);
                  return transform.isFunction()
                      ? transform.call(call.flow()).asFlow()
                      : transform
                          .as(Transform.class, "a transform or a function")
                          .apply(call.flow());
                }));
  }

  static ScriptSteps scripted(Call call) {
    return new ScriptSteps(call.engine(), call.stepOptions());
  }

  private static Flow derive(Call call) {
    Schema schema = call.flow().schema();
    Map<String, JsValue> arguments = call.get(RULES);
    call.stepOptions().requireColumns(arguments.keySet());
    Map<String, Object> rules = new LinkedHashMap<>();
    arguments.forEach(
        (name, rule) -> {
          Object compiled =
              rule.isFunction()
                  ? rule
                  : Computation.of(schema, name, compile(call, rule, arguments.keySet(), name));
          if (rules.put(Computation.targetName(schema, name), compiled) != null) {
            throw new RowshException("column " + JsLiteral.quote(name) + " is set twice");
          }
        });
    if (arguments.values().stream().anyMatch(JsValue::isFunction)) {
      return scripted(call).derive(call.flow(), rules);
    }
    return new Derive(
        call.flow(),
        rules.values().stream().map(Computation.class::cast).toList(),
        call.stepOptions());
  }

  private static Expression compile(
      Call call, JsValue rule, Set<String> siblings, @Nullable String name) {
    SsisText text = SsisText.of(rule);
    try {
      return text.compile(
          call.engine(), call.flow().schema(), call.flow(), call.stepOptions().locale(), siblings);
    } catch (RowshException e) {
      throw name == null ? e : e.within("rule " + JsLiteral.quote(name));
    }
  }

  private static Flow convert(Call call) {
    StepOptions options = call.stepOptions();
    List<Computation> conversions = new ArrayList<>();
    for (Map.Entry<String, JsValue> column : call.get(TYPES).entrySet()) {
      JsValue targets = column.getValue();
      for (JsValue target : targets.isList() ? targets.asList() : List.of(targets)) {
        TypeSpec type =
            TypeArguments.type(target, options.locale(), "type", "as", "format", "locale", "round");
        String alias = target.isObject() ? target.member("as").asTextOrNull() : null;
        conversions.add(
            Computation.converting(call.flow(), column.getKey(), type, call.get(CAST), alias));
        Schema schema = call.flow().schema();
        if (!schema.type(schema.indexOf(column.getKey())).isTemporal()) {
          Workbooks1904.of(call.workspace()).requireStart(call.flow(), column.getKey(), type);
        }
      }
    }
    options.requireColumns(conversions.stream().map(made -> made.column().name()).toList());
    return new Derive(call.flow(), conversions, options);
  }

  /** One of several rules, which {@code place} names if it has a mistake. */
  static Condition condition(Call call, JsValue rule, String place) {
    if (!rule.isFunction()) {
      // The error for a value that is no rule at all says where it is.
      SsisText.of(rule);
    }
    try {
      return condition(call, rule);
    } catch (RowshException e) {
      throw e.within(place);
    }
  }

  private static Condition condition(Call call, JsValue rule) {
    Schema schema = call.flow().schema();
    return rule.isFunction()
        ? scripted(call).condition(schema, rule)
        : Condition.of(schema, compile(call, rule, Set.of(), null));
  }

  private static Map<String, Flow> split(Call call) {
    Map<String, Condition> conditions = new LinkedHashMap<>();
    Flow input = call.flow();
    // A source that cannot be read must fail here, not be blamed on the first rule.
    input.schema();
    call.get(OUTPUTS)
        .forEach(
            (name, rule) -> {
              if (name.equals("rest") || name.matches("\\d+")) {
                // JavaScript sorts keys that are numbers, which would reorder the tests.
                throw new RowshException(
                    "split: an output cannot be named " + JsLiteral.quote(name),
                    "choose a name that starts with a letter; 'rest' takes the rows that match no rule");
              }
              conditions.put(
                  name,
                  condition(
                      call, rule, call.stepOptions().name() + ": rule " + JsLiteral.quote(name)));
            });
    call.stepOptions().requireColumns(conditions.keySet());
    Iterator<Flow> branches =
        Routing.split(input, conditions, call.stepOptions(), call.workspace()).iterator();
    Map<String, Flow> outputs = new LinkedHashMap<>();
    conditions.keySet().forEach(name -> outputs.put(name, branches.next()));
    outputs.put("rest", branches.next());
    return outputs;
  }
}
