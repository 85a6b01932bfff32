package dev.rowsh.js.rows;

import dev.rowsh.js.rows.RowBridge.Result;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import java.util.Set;

/** Refuses the row functions that would run without a word and not do what they say. */
final class FunctionChecks {
  private FunctionChecks() {}

  /** {@code sort} is the function's tag, such as {@code [object AsyncFunction]}. */
  static void check(String sort, String source, Result result) {
    if (sort.contains("Async")) {
      throw misuse("a row function cannot be async", "leave out async and await");
    }
    if (sort.contains("Generator") && result != Result.ROWS) {
      throw misuse("this function cannot be a generator", "yield rows from flatMap");
    }
    if (result == Result.CHANGES) {
      checkChanges(source);
    } else if (result != Result.NOTHING && RowFunctionLint.lacksReturn(source)) {
      throw misuse(
          "the function returns nothing",
          result == Result.ROWS
              ? "add return, or put an object in parentheses: row => ({Name: row.Name})"
              : "add return, or leave out the braces: row => row.Name");
    } else if (result == Result.CONDITION) {
      checkCondition(source);
    }
  }

  private static void checkChanges(String source) {
    String assign = "assign to the row's columns, as in row => { row.Name = ... }";
    String lost = ParameterAssignment.find(source);
    if (lost != null) {
      throw misuse(
          "assigning to the parameter " + JsLiteral.quote(lost) + " does not change the row",
          assign + ", or return new rows from flatMap");
    }
    if (RowFunctionLint.onlyComputes(source)) {
      throw misuse(
          "the function computes a value, which would be lost", assign + ", or use derive");
    }
    if (RowFunctionLint.returnsFalse(source)) {
      throw misuse(
          "returning false does not leave a row out",
          "use filter to leave it out, throw to fail it, or a bare return to go on to the next");
    }
  }

  private static void checkCondition(String source) {
    if (RowFunctionLint.givesExpression(source)) {
      throw misuse(
          "the function gives an expression's text, which would count as true for every row",
          "pass the expression itself, without row =>");
    }
    Set<String> assigned = RowUse.of(source).assigned();
    if (!assigned.isEmpty()) {
      throw misuse(
          "the condition assigns to " + Names.list(assigned) + ", which does not change the row",
          "compare with ===, or change the row in a script step");
    }
  }

  static RowshException misuse(String message, String fix) {
    return RowshException.misuse(message, fix);
  }
}
