package dev.rowsh.js.vector;

import dev.rowsh.js.tree.JsNode;
import dev.rowsh.js.tree.JsNode.Kind;
import dev.rowsh.js.tree.JsNode.Mark;
import dev.rowsh.js.tree.Nullish;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Compiles expressions. It throws {@link Deferral} at the first that is not in the subset. */
final class TermCompiler {
  private final Slots slots;
  private final MemberCompiler members;

  TermCompiler(Slots slots) {
    this.slots = slots;
    members = new MemberCompiler(this, slots);
  }

  /** A row that may fail for a NULL is left to the engine. */
  Term compile(JsNode node) {
    Term term = unwatched(node);
    JsNode test = slots.watched.get(node);
    if (test != null) {
      int flag = slots.flag(test);
      return call -> {
        Object value = term.value(call);
        if (value instanceof Nullish) {
          Deferral.unless(test != node);
          call.locals[flag] = value;
        }
        return value;
      };
    } else if (slots.watched.containsValue(node)) {
      int flag = slots.flag(node);
      return call -> {
        call.locals[flag] = null;
        Object value = term.value(call);
        Deferral.unless(call.locals[flag] == null || !Coercions.isTruthy(value));
        return value;
      };
    }
    return term;
  }

  private Term unwatched(JsNode node) {
    Deferral.unless(!node.has(Mark.UNUSUAL));
    return switch (node.kind()) {
      case STRING -> constant(node.text());
      case LITERAL -> constant(literal(node));
      case NAME -> variable(node);
      case ARGUMENT -> argument(node.text());
      case TEMPLATE -> template(all(node.children()));
      case ARRAY -> array(all(node.children()));
      case OBJECT -> object(node);
      case MEMBER, CALL, NEW -> members.compile(node);
      case UNARY -> JsOperators.unary(node.text(), compile(node.last()));
      case BINARY -> JsOperators.binary(node.text(), compile(node.child(0)), compile(node.last()));
      case CONDITIONAL -> choice(all(node.children()));
      case DECLARE -> declaration(node.child(0), compile(node.last()));
      case ASSIGN -> assignment(node);
      default -> throw new Deferral();
    };
  }

  Term[] all(List<JsNode> nodes) {
    return nodes.stream().map(this::compile).toArray(Term[]::new);
  }

  static Object[] values(Term[] terms, Activation call, Object[] into) {
    for (int i = 0; i < terms.length; i++) {
      into[i] = terms[i].value(call);
    }
    return into;
  }

  static Term constant(Object value) {
    return call -> value;
  }

  private Object literal(JsNode node) {
    String text = node.text();
    if (text.startsWith("/")) {
      // One object serves all rows, so it must be used where it is written and never compared.
      JsNode user = node.isFirstOf(Kind.MEMBER) ? node.parent().parent() : node.parent();
      Deferral.unless(List.of("test", "match", "replace", "replaceAll").contains(user.method()));
      return new Regex(text, slots.lastMatch);
    }
    return switch (text) {
      case "null" -> Nullish.NULL;
      case "true", "false" -> Boolean.valueOf(text);
      default -> Double.valueOf(text);
    };
  }

  private static Term argument(String position) {
    return switch (position) {
      case "0" -> call -> call;
      case "1" -> call -> call.index;
      default -> throw new Deferral();
    };
  }

  private Term variable(JsNode name) {
    if (name.binding().isFree()) {
      int slot = slots.capture(name.text());
      return call -> call.captured[slot];
    }
    int slot = slots.local(name);
    boolean isBare = name.has(Mark.DECLARED_BARE);
    return call -> {
      Object value = call.locals[slot];
      Deferral.unless(value != null || isBare);
      return value != null ? value : Nullish.UNDEFINED;
    };
  }

  private static Term template(Term[] parts) {
    return call -> {
      StringBuilder text = new StringBuilder(32);
      for (Term part : parts) {
        text.append(Coercions.text(part.value(call)));
      }
      return Coercions.bounded(text.toString());
    };
  }

  private static Term array(Term[] items) {
    return call -> values(items, call, new Object[items.length]);
  }

  private static Term choice(Term[] parts) {
    return call -> parts[Coercions.isTruthy(parts[0].value(call)) ? 1 : 2].value(call);
  }

  private Term object(JsNode node) {
    List<String> keys = new ArrayList<>();
    List<Term> terms = new ArrayList<>();
    for (JsNode property : node.children()) {
      if (property.child(0).is(Kind.SPREAD)) {
        Term row = compile(property.child(0).last());
        Deferral.unless(property.child(0).last().is(Kind.NAME) && !slots.keys.isEmpty());
        for (String key : slots.orderedKeys()) {
          keys.add(key);
          terms.add(members.cell(row, key));
        }
      } else {
        String key = keyOf(property);
        Deferral.unless(Slots.isOrdinary(key));
        keys.add(key);
        terms.add(compile(property.last()));
      }
    }
    List<String> names = keys.stream().distinct().toList();
    int[] places = keys.stream().mapToInt(names::indexOf).toArray();
    Term[] parts = terms.toArray(Term[]::new);
    return call -> {
      Object[] values = new Object[names.size()];
      for (int i = 0; i < parts.length; i++) {
        values[places[i]] = parts[i].value(call);
      }
      return new NewRow(names, values);
    };
  }

  private static String keyOf(JsNode property) {
    Deferral.unless(property.key() != null && property.children().size() == 2);
    return Objects.requireNonNull(property.key());
  }

  private Term declaration(JsNode target, Term value) {
    if (!target.is(Kind.OBJECT)) {
      int slot = slots.local(target);
      return call -> {
        Object assigned = value.value(call);
        call.locals[slot] = assigned;
        return assigned;
      };
    }
    // As in {Name, Town: place} = row.
    JsNode source = target.parent().last();
    Deferral.unless(source.is(Kind.ARGUMENT) || source.is(Kind.NAME));
    Deferral.unless(!target.children().isEmpty());
    Term all = constant(Nullish.UNDEFINED);
    for (JsNode property : target.children()) {
      Term cell = members.cell(value, keyOf(property));
      Deferral.unless(property.last().is(Kind.NAME));
      all = JsOperators.binary(",", all, declaration(property.last(), cell));
    }
    return all;
  }

  private Term assignment(JsNode node) {
    JsNode target = node.child(0);
    String operator = node.text().substring(0, node.text().length() - 1);
    Deferral.unless(node.children().size() == 2);
    Term value = compile(node.last());
    if (operator.isEmpty()) {
      return store(target, value);
    }
    // The target is compiled twice, which is harmless while it holds no assignment of its own.
    Deferral.unless(target.descendants().stream().noneMatch(part -> part.is(Kind.ASSIGN)));
    return List.of("&&", "||", "??").contains(operator)
        ? JsOperators.binary(operator, compile(target), store(target, value))
        : store(target, JsOperators.binary(operator, compile(target), value));
  }

  private Term store(JsNode target, Term value) {
    if (target.is(Kind.MEMBER)) {
      return members.store(target, value);
    }
    Deferral.unless(target.has(Mark.VARIABLE));
    // Reading it first defers a row that assigns before the declaration.
    return JsOperators.binary(",", variable(target), declaration(target, value));
  }
}
