package dev.rowsh.verbs;

import dev.rowsh.database.Table;
import dev.rowsh.flow.Destination;
import dev.rowsh.flow.Findings;
import dev.rowsh.flow.KeptRejects;
import dev.rowsh.flow.Load;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.js.Argument;
import dev.rowsh.js.ArgumentKind;
import dev.rowsh.js.Call;
import dev.rowsh.js.Owner;
import dev.rowsh.js.Parameter;
import dev.rowsh.js.StepParameters;
import dev.rowsh.js.Trait;
import dev.rowsh.js.Verb;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Loading a flow into a table or a file, and testing such a load. */
final class LoadVerbs {
  private static final String DESTINATION =
      "a table or a file, such as db.table('Orders') or csv('out.csv')";

  private static final List<Parameter> OPTIONS =
      List.of(
          Parameter.choice(
              "mode",
              "What happens to the rows already there. By default tables are appended to and files overwritten.",
              "append",
              "replace",
              "upsert",
              "update",
              "insertMissing"),
          Parameter.option(
              "create",
              ArgumentKind.BOOLEAN,
              "Whether a missing table, or rejects table, is created. By default it is, unless its name is one slip from another table's."),
          Parameter.option(
              "key",
              ArgumentKind.COLUMNS,
              "The columns that identify a row, for upsert, update and insertMissing."),
          Parameter.choice(
              "duplicates",
              "Whether a repeated key fails its row (the default), or which row with it is loaded.",
              "fail",
              "first",
              "last"),
          Parameter.option(
              "map",
              ArgumentKind.COLUMN_MAP,
              "{TargetColumn: 'FlowColumn'} for names that differ."),
          Parameter.option(
              "extra",
              ArgumentKind.COLUMNS,
              "Flow columns that need no target, or 'ignore' for all such."),
          Parameter.option(
              "rejects",
              ArgumentKind.DESTINATION,
              "Where failed rows go while the others load. With 'keep', however many there are, they are the flow `errors` of the result."),
          Parameter.option(
              "maxRejects",
              ArgumentKind.NUMBER,
              "The load fails if more rows than this are rejected."),
          Parameter.option(
              "allowEmpty",
              ArgumentKind.BOOLEAN,
              "Lets replace empty the destination when there are no rows."),
          Parameter.option(
              "round", ArgumentKind.BOOLEAN, "Rounds numbers and times to the target's scale."),
          Parameter.option(
              "keepIdentity",
              ArgumentKind.BOOLEAN,
              "Loads the flow's values into an identity column."),
          Parameter.option(
              "tableLock",
              ArgumentKind.BOOLEAN,
              "Locks the whole table for the load, which can be faster."),
          Parameter.option(
              "bulk",
              ArgumentKind.BOOLEAN,
              "false sends batched inserts in place of bulk copy or COPY."),
          Parameter.choice(
              "formulas",
              "For CSV files: whether text that a spreadsheet would run fails its row, is escaped or is kept.",
              "fail",
              "escape",
              "keep"),
          StepParameters.NAME,
          StepParameters.ON_ERROR,
          StepParameters.ON_TRUNCATION);

  private LoadVerbs() {}

  static List<Verb> all() {
    return List.of(
        Verb.on(
                Owner.FLOW,
                "into",
                "Loads the flow into a table or a file, all or nothing, and returns the counts.")
            .is(Trait.LOADS)
            .required(
                "destination",
                ArgumentKind.DESTINATION,
                "A table, which is created if it is missing, or a file.")
            .options(OPTIONS)
            .returns(
                "{ read: number; written: number; rejected: number; created?: true; errors?: Flow; [count: string]: any }")
            .is(Trait.WRITES)
            .example(
                """
                const prices = connect('shop.db').table('Prices')
                rows([{Item: 'tea', Price: 3}, {Item: 'jam', Price: 4}]).into(prices)
                rows([{Item: 'jam', Price: 5}]).into(prices, {mode: 'upsert', key: 'Item'})
                prices""",
                "Item,Price",
                "tea,3",
                "jam,5")
            .runs(LoadVerbs::into),
        Verb.on(
                Owner.FLOW,
                "check",
                "Tests every row against a destination and lists what would go wrong. It writes nothing.")
            .required("destination", ArgumentKind.DESTINATION, "A table or a file.")
            .options(OPTIONS)
            .example(
                """
                const db = connect('shop.db')
                db.exec('CREATE TABLE Items (Name varchar(3) NOT NULL)')
                rows([{Name: 'tea'}, {Name: 'coffee'}]).check(db.table('Items')).select('column', 'problem', 'rows')""",
                "column,problem,rows",
                "Name,truncation: too long for varchar(3),1")
            .runs(
                call ->
                    Findings.check(
                        call.flow(), destination(call), options(call, true), call.workspace())),
        Verb.on(
                Owner.FLOW,
                "ddl",
                "The CREATE TABLE statement that a load would run if the table were missing.")
            .required("destination", ArgumentKind.DESTINATION, "A table.")
            .options(OPTIONS)
            .returns("string")
            .example(
                "rows(rows([{Item: 'tea'}]).ddl(connect('shop.db').table('Items')).split('\\n').map(line => ({line: line.trim()})))",
                "line",
                "\"CREATE TABLE \"\"Items\"\" (\"",
                "\"\"\"Item\"\" TEXT NULL\"",
                ")")
            .runs(
                call ->
                    call.get("destination")
                        .as(Table.class, "a database table")
                        .ddl(call.flow(), options(call, true))));
  }

  private static Map<String, Object> into(Call call) {
    LoadOptions options = options(call, false);
    Map<String, Object> result =
        new LinkedHashMap<>(Load.run(call.flow(), destination(call), options, call.workspace()));
    result.replace("created", true);
    if (options.rejects() instanceof KeptRejects kept) {
      result.put("errors", kept.rows());
    }
    return result;
  }

  private static @Nullable Destination rejects(Call call) {
    Argument rejects = call.get("rejects");
    if (rejects.isText() && rejects.asText().equals("keep")) {
      return new KeptRejects(call.workspace());
    }
    return rejects.isPresent() ? rejects.as(Destination.class, DESTINATION) : null;
  }

  private static Destination destination(Call call) {
    return call.get("destination").as(Destination.class, DESTINATION);
  }

  private static LoadOptions options(Call call, boolean checkOnly) {
    Argument extra = call.get("extra");
    boolean ignoreExtra = extra.isText() && extra.asText().equals("ignore");
    Argument maxRejects = call.get("maxRejects");
    Argument create = call.get("create");
    Destination rejects = rejects(call);
    return new LoadOptions(
        call.givenOptions().stream()
            .filter(name -> call.get(name).isPresent())
            // A file refuses create, which may be meant for its rejects table.
            .filter(name -> !(name.equals("create") && rejects instanceof Table))
            .collect(Collectors.toSet()),
        call.stepOptions(),
        call.get("mode").asChoice(LoadOptions.Mode.class),
        create.isPresent() ? create.asBoolean(true) : null,
        call.get("key").asTexts(),
        call.get("duplicates").asChoice(LoadOptions.Duplicates.FAIL),
        call.get("map").asTextMap(),
        ignoreExtra ? List.of() : extra.asTexts(),
        ignoreExtra,
        call.get("round").asBoolean(false),
        call.get("keepIdentity").asBoolean(false),
        call.get("tableLock").asBoolean(false),
        call.get("bulk").asBoolean(true),
        call.get("allowEmpty").asBoolean(false),
        call.get("formulas").asChoice(LoadOptions.Formulas.FAIL),
        rejects,
        maxRejects.isPresent() ? maxRejects.asLong(0, Long.MAX_VALUE) : null,
        checkOnly);
  }
}
