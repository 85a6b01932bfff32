package dev.rowsh.verbs;

import dev.rowsh.flow.ErrorOutput;
import dev.rowsh.flow.KeptFlow;
import dev.rowsh.flow.Masked;
import dev.rowsh.js.ArgumentKind;
import dev.rowsh.js.JsValue;
import dev.rowsh.js.Option;
import dev.rowsh.js.StepParameters;
import dev.rowsh.js.Trait;
import dev.rowsh.js.Verb;
import dev.rowsh.steps.DropErrors;
import dev.rowsh.steps.Limit;
import dev.rowsh.steps.Project;
import java.util.List;
import java.util.Map;

/** The steps that choose columns and rows without computing anything. */
final class ColumnVerbs {
  private static final String SAMPLE = "rows([{A: 1, B: 2, C: 3}])";
  private static final String FAILING = "rows([{N: '7'}, {N: 'n/a'}]).convert({N: 'DT_I4'})";

  private static final Option<List<String>> COLUMNS = Option.columns("columns", "Their names.");
  private static final Option<Map<String, String>> NAMES =
      Option.of("names", ArgumentKind.COLUMN_MAP, "`{old: 'new'}`.", JsValue::asTextMap);
  private static final Option<Long> COUNT = Option.count("count", "How many.");

  private ColumnVerbs() {}

  static List<Verb> all() {
    return List.of(
        Verb.step("select", "Keeps these columns, in this order.")
            .is(Trait.SAFE_FOR_TAB)
            .repeated(COLUMNS)
            .options(StepParameters.NAME)
            .example(SAMPLE + ".select('C', 'A')", "C,A", "3,1")
            .runs(call -> Project.select(call.flow(), call.get(COLUMNS))),
        Verb.step("drop", "Leaves out these columns.")
            .is(Trait.SAFE_FOR_TAB)
            .repeated(COLUMNS)
            .options(StepParameters.NAME)
            .example(SAMPLE + ".drop('B')", "A,C", "1,3")
            .runs(call -> Project.drop(call.flow(), call.get(COLUMNS))),
        Verb.step("rename", "Renames columns.")
            .is(Trait.SAFE_FOR_TAB)
            .required(NAMES)
            .options(StepParameters.NAME)
            .example(SAMPLE + ".rename({A: 'Id'})", "Id,B,C", "1,2,3")
            .runs(call -> Project.rename(call.flow(), call.get(NAMES))),
        Verb.step("limit", "Keeps the first rows.")
            .required(COUNT)
            .options(StepParameters.NAME)
            .example("rows([{N: 1}, {N: 2}]).limit(1)", "N", "1")
            .runs(call -> new Limit(call.flow(), call.get(COUNT))),
        Verb.step(
                "cache",
                "Reads the flow now and keeps its rows, so that later runs do not read its sources again.")
            .example("rows([{N: 1}]).cache()", "N", "1")
            .runs(call -> KeptFlow.keep(call.flow(), call.workspace())),
        Verb.step(
                "errors",
                "Gives the failed rows, with `ErrorStep`, `ErrorColumn`, `ErrorCode`, `ErrorValue`, `ErrorMessage` and `ErrorSource`.")
            .is(Trait.SAFE_FOR_TAB)
            .example(
                FAILING + ".errors().select('N', 'ErrorStep', 'ErrorSource')",
                "N,ErrorStep,ErrorSource",
                "n/a,convert,rows() row 2")
            .runs(call -> Masked.causes(ErrorOutput.of(call.flow()), call.workspace())),
        Verb.step("dropErrors", "Leaves out the failed rows.")
            .example(FAILING + ".dropErrors()", "N", "7")
            .runs(call -> new DropErrors(call.flow())));
  }
}
