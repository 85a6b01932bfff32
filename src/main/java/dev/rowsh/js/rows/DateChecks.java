package dev.rowsh.js.rows;

import static dev.rowsh.js.rows.TypeChecks.EQUALITY;

import dev.rowsh.data.convert.IsoDates;
import dev.rowsh.js.rows.TypeInference.Inferred;
import dev.rowsh.js.rows.TypeInference.JsType;
import dev.rowsh.js.tree.JsNode;
import dev.rowsh.js.tree.JsNode.Kind;
import dev.rowsh.message.JsLiteral;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The {@link TypeChecks} of dates that are compared, searched for or made text. */
record DateChecks(TypeInference types, TypeChecks checks) {
  private static final String NULL_FIRST = "; test for null first if a date can be NULL";
  private static final String TWO_DATES =
      " compares two Date objects, which differ even when their dates are equal";

  void check(JsNode node) {
    checkText(node);
    if (node.is(Kind.MEMBER) && types.typeOf(node.last()) == JsType.DATE) {
      if (types.keys().hasDigitKey(node.child(0))) {
        checks.refuse(
            types.of(node.last()),
            node.source()
                + " finds nothing, since a date as a key is text such as 'Fri Jan 31 2020 ...'",
            "make the key first, as in row.Day?.toISOString().slice(0, 10)");
      }
    } else if (node.method().equals("is")
        && node.child(0).child(0).isGlobal("Object")
        && node.children().size() == 3) {
      checkComparison(node, node.child(1), node.last());
    } else if (node.is(Kind.BINARY, EQUALITY) || node.is(Kind.BINARY, "<", "<=", ">", ">=")) {
      checkComparison(node, node.child(0), node.last());
    } else if (node.is(Kind.CASE)
        && !node.children().isEmpty()
        && types.typeOf(node.child(0)).isScalar()
        && !isMissingMarker(node.child(0))) {
      checkSearch(node.parent().child(0), "switch");
    } else if (Set.of("includes", "indexOf", "has", "get").contains(node.method())
        && node.children().size() > 1
        && types.typeOf(node.child(1)) == JsType.DATE
        && types.typeOf(node.child(0).child(0)) == JsType.COLLECTION
        && !isMissingMarker(node.child(0).child(0))) {
      checkSearch(node.child(1), node.method());
    }
  }

  /** Refuses to store a column's date as JavaScript spells it. As a key or a message it is fine. */
  private void checkText(JsNode date) {
    JsNode use = date.parent();
    boolean isSpelt =
        use.is(Kind.TEMPLATE)
            || use.is(Kind.BINARY, "+")
            || (use.is(Kind.CALL) && use.child(0).isGlobal("String"));
    if (isSpelt
        && types.typeOf(date) == JsType.DATE
        && types.typeOf(use) == JsType.TEXT
        && !types.of(date).columns().isEmpty()
        && isStored(use)) {
      checks.refuse(
          types.of(date),
          date.source()
              + " is a date, which would be stored as text such as 'Fri Jan 31 2020 00:00:00 GMT...'",
          "write %s?.toISOString().slice(0, 10) for the day, or leave out the slice for the time too"
              .formatted(operand(date)));
    }
  }

  /** Whether text is, or becomes a part of, a column's value or an argument of {@code exec}. */
  private boolean isStored(JsNode text) {
    JsNode use = text.parent();
    if (use.is(Kind.DECLARE) && use.last() == text && use.child(0).is(Kind.NAME)) {
      return use.child(0).binding().mentions().stream()
          .anyMatch(name -> name.start() >= use.end() && isStored(name));
    } else if (use.is(Kind.TEMPLATE)
        || use.is(Kind.BINARY, "+", "||", "??")
        || use.is(Kind.PROPERTY)
        || use.is(Kind.OBJECT)
        || ((use.is(Kind.CONDITIONAL) || use.is(Kind.BINARY, "&&")) && use.child(0) != text)) {
      return isStored(use);
    }
    return use.is(Kind.RETURN)
        ? types.caller() == null && types.function().isOwn(use)
        : use.is(Kind.ASSIGN)
            ? types.function().isRow(use.child(0).object())
            : use.method().equals("exec") && use.children().size() > 2;
  }

  /** Refuses {@code row[c] !== row['old' + c]} for a list of columns of which some are dates. */
  private void checkPairs(JsNode comparison, JsNode left, JsNode right) {
    List<Inferred> lefts = types.columns(left);
    List<Inferred> rights = types.columns(right);
    if (lefts.size() < 2 || lefts.size() != rights.size()) {
      return;
    }
    // An earlier use of c, as in c === 'Day' ? ..., may keep the dates away.
    boolean seesEveryName =
        !comparison.parent().is(Kind.BINARY)
            && left.last().descendants().stream()
                .filter(name -> name.is(Kind.NAME))
                .flatMap(name -> name.binding().mentions().stream())
                .allMatch(use -> use.isTarget() || use.start() >= comparison.start());
    for (int i = 0; seesEveryName && i < lefts.size(); i++) {
      Inferred both = lefts.get(i).or(rights.get(i));
      if (both.type() == JsType.DATE && both.columns().size() == 2) {
        checks.refuse(
            both,
            comparison.source() + TWO_DATES,
            "compare their values: %s?.valueOf() %s %s?.valueOf()"
                .formatted(left.source(), comparison.text(), right.source()));
      }
    }
  }

  private void checkComparison(JsNode comparison, JsNode left, JsNode right) {
    boolean dateIsLeft = types.typeOf(left) == JsType.DATE;
    JsNode date = dateIsLeft ? left : right;
    JsNode other = dateIsLeft ? right : left;
    if (types.typeOf(date) != JsType.DATE) {
      if (comparison.is(Kind.BINARY, EQUALITY)) {
        checkPairs(comparison, left, right);
      }
      return;
    }
    Inferred both = types.of(date).or(types.of(other));
    JsType otherType = types.typeOf(other);
    boolean isEquality = comparison.is(Kind.BINARY, EQUALITY) || comparison.is(Kind.CALL);
    String sign = isEquality ? "+" : "";
    String operator = comparison.is(Kind.CALL) ? " === " : " " + comparison.text() + " ";
    UnaryOperator<String> comparedWith =
        code ->
            dateIsLeft
                ? sign + operand(date) + operator + code
                : code + operator + sign + operand(date);
    UnaryOperator<String> withDateOf = text -> comparedWith.apply(sign + "new Date(" + text + ")");
    String fixed = comparedWith.apply((otherType == JsType.DATE ? sign : "") + operand(other));
    if (otherType == JsType.TEXT) {
      // A missing date is never '', so that test is only harmless beside another.
      boolean isAlone = !comparison.parent().is(Kind.BINARY, "&&", "||");
      if (isEquality && isMissingMarker(other) && !(isAlone && other.text().isEmpty())) {
        return;
      }
      String column = checks.textColumn(types.of(other));
      checks.refuse(
          both,
          comparison.source()
              + " compares a date with text, which gives the same answer for every date",
          other.is(Kind.STRING, "")
              ? "a missing date is null: compare with that"
              : column.isEmpty()
                  ? "write " + asDate(other, withDateOf) + NULL_FIRST
                  : TypeChecks.convertFirst(column)
                      + (isEquality ? ", and put + before each date" : ""));
    } else if (other.is(Kind.LITERAL) && other.text().matches("\\d{4}|\\d{8}")) {
      checks.refuse(
          both,
          comparison.source() + " takes the number for milliseconds since 1970",
          "compare with a Date, such as new Date('2020-01-31'), or use getFullYear()");
    } else if (isEquality && otherType == JsType.NUMBER) {
      checks.refuse(
          both,
          comparison.source() + " compares a date with a number, which it never equals",
          "for milliseconds, write " + fixed + "; for a year, use getFullYear()");
    } else if (isEquality && otherType == JsType.DATE && !mayBeOneObject(date, other)) {
      checks.refuse(
          both, comparison.source() + TWO_DATES, "compare their times: " + fixed + NULL_FIRST);
    }
  }

  // JavaScript takes '02/05/2024' for February, and '31.05.2024' for no date at all.
  private static String asDate(JsNode text, UnaryOperator<String> code) {
    return text.is(Kind.STRING) && !IsoDates.isIso(text.text())
        ? IsoDates.offer(text.text(), iso -> code.apply(JsLiteral.quote(iso)))
        : code.apply(text.source()) + ", with the text as yyyy-MM-dd";
  }

  /**
   * Whether it is null, text such as 'n/a', or a list of those. A file's column is text on a day
   * when it holds such a word and a date on other days, so testing for one is right on both.
   */
  private static boolean isMissingMarker(JsNode node) {
    return node.is(Kind.ARRAY)
        ? node.children().stream().allMatch(DateChecks::isMissingMarker)
        : node.is(Kind.LITERAL, "null")
            || (node.is(Kind.STRING) && node.text().chars().noneMatch(Character::isDigit));
  }

  // After const later = row.A > row.B ? row.A : row.B, later === row.A says which it was.
  private boolean mayBeOneObject(JsNode left, JsNode right) {
    return !left.is(Kind.NEW)
        && !right.is(Kind.NEW)
        && !Collections.disjoint(types.of(left).columns(), types.of(right).columns());
  }

  private static String operand(JsNode node) {
    return node.is(Kind.BINARY) && !node.source().endsWith(")")
        ? "(" + node.source() + ")"
        : node.source();
  }

  private void checkSearch(JsNode value, String search) {
    if (types.typeOf(value) == JsType.DATE) {
      checks.refuse(
          types.of(value),
          search + " never finds a date, since Date objects differ even when their dates are equal",
          "use text on both sides, such as row.Day?.toISOString().slice(0, 10) and '2020-01-31'");
    }
  }
}
