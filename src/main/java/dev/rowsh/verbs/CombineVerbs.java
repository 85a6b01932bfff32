package dev.rowsh.verbs;

import dev.rowsh.flow.Flow;
import dev.rowsh.js.Argument;
import dev.rowsh.js.ArgumentKind;
import dev.rowsh.js.Call;
import dev.rowsh.js.StepParameters;
import dev.rowsh.js.Trait;
import dev.rowsh.js.Verb;
import dev.rowsh.steps.relational.Join;
import dev.rowsh.steps.relational.Lookup;
import dev.rowsh.steps.relational.Union;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The steps that take a second flow. */
final class CombineVerbs {
  private static final String ORDERS = "rows([{Id: 1, State: 'TX'}, {Id: 2, State: 'ZZ'}])";
  private static final String STATES = "rows([{Code: 'TX', Name: 'Texas'}])";

  private CombineVerbs() {}

  static List<Verb> all() {
    return List.of(
        Verb.step(
                "lookup",
                "Adds columns from the reference row that has each row's key. A miss fails the row.")
            .is(Trait.SAFE_FOR_TAB)
            .required("reference", ArgumentKind.FLOW, "The flow to look in; it is held in memory.")
            .options(List.of(MatchArguments.ON))
            .option(
                "add",
                ArgumentKind.COLUMNS_OR_MAP,
                "A list, or `{Name: 'ReferenceColumn'}`, which may replace a column. By default all but the keys.")
            .choice(
                "noMatch",
                "Whether a miss fails its row (the default) or adds NULLs.",
                "fail",
                "null")
            .choice(
                "duplicates",
                "Whether a repeated reference key is an error (the default), or its first row is used.",
                "fail",
                "first")
            .options(MatchArguments.MATCHING)
            .options(StepParameters.ALL)
            .example(
                ORDERS
                    + ".lookup("
                    + STATES
                    + ", {on: {State: 'Code'}, add: ['Name'], noMatch: 'null'})",
                "Id,State,Name",
                "1,TX,Texas",
                "2,ZZ,")
            .runs(CombineVerbs::lookup),
        Verb.step("join", "Pairs the rows of two flows whose keys are equal.")
            .is(Trait.SAFE_FOR_TAB)
            .required("other", ArgumentKind.FLOW, "The right-hand flow.")
            .optional("key", ArgumentKind.COLUMNS, "Short for the option `on`.")
            .options(List.of(MatchArguments.ON))
            .choice(
                "type",
                "Which rows come out; `inner` by default. `anti` keeps the rows with no match, `semi` those with one.",
                "inner",
                "left",
                "right",
                "full",
                "anti",
                "semi")
            .option(
                "add",
                ArgumentKind.COLUMNS_OR_MAP,
                "The other flow's columns to bring: a list, or `{Name: 'OtherColumn'}`. By default all; a name that is taken gets `_1`.")
            .option(
                "matchNulls",
                ArgumentKind.BOOLEAN,
                "Let a NULL key match another, as `lookup` does.")
            .options(MatchArguments.MATCHING)
            .options(StepParameters.ALL)
            .example(
                ORDERS + ".join(" + STATES + ", {on: {State: 'Code'}, type: 'left'})",
                "Id,State,Code,Name",
                "1,TX,TX,Texas",
                "2,ZZ,,")
            .example(
                ORDERS + ".join(" + STATES + ", {on: {State: 'Code'}, type: 'anti'})",
                "Id,State",
                "2,ZZ")
            .runs(CombineVerbs::join),
        Verb.step(
                "union",
                "Adds the rows of other flows below, matching columns by name, as SQL's UNION ALL BY NAME does.")
            .is(Trait.SAFE_FOR_TAB)
            .repeated("others", ArgumentKind.FLOW, "The flows, or lists of them.")
            .options(StepParameters.ALL)
            .example("rows([{A: 1, B: 'x'}]).union(rows([{B: 'y', A: 2}]))", "A,B", "1,x", "2,y")
            .runs(CombineVerbs::union));
  }

  private static Flow lookup(Call call) {
    Flow reference = call.get("reference").asFlow();
    Argument add = call.get("add");
    Map<String, String> added = add.isPresent() ? MatchArguments.pairs(add) : null;
    Lookup.requireFree(
        add.asList().stream().filter(Argument::isText).map(Argument::asText).toList(),
        call.flow().schema());
    Lookup.Plan plan =
        new Lookup.Plan(
            MatchArguments.pairs(call.get("on")),
            added,
            MatchArguments.matching(call),
            "null".equals(call.get("noMatch").asTextOrNull()),
            "first".equals(call.get("duplicates").asTextOrNull()));
    return new Lookup(call.flow(), reference, plan, call.stepOptions(), call.workspace());
  }

  private static Flow join(Call call) {
    Map<String, String> on = MatchArguments.pairs(call.get("key"));
    on.putAll(MatchArguments.pairs(call.get("on")));
    Join.Plan plan =
        new Join.Plan(
            call.get("type").asChoice(Join.Type.INNER),
            on,
            call.get("add").isPresent() ? MatchArguments.pairs(call.get("add")) : null,
            MatchArguments.matching(call),
            call.get("matchNulls").asBoolean(false));
    return new Join(
        call.flow(), call.get("other").asFlow(), plan, call.stepOptions(), call.workspace());
  }

  private static Flow union(Call call) {
    List<Flow> flows = new ArrayList<>(List.of(call.flow()));
    call.get("others")
        .asList()
        .forEach(item -> item.asList().forEach(other -> flows.add(other.asFlow())));
    return new Union(flows, call.stepOptions(), call.workspace());
  }
}
