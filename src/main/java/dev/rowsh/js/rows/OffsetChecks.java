package dev.rowsh.js.rows;

import dev.rowsh.data.Batch;
import dev.rowsh.data.OffsetVector;
import dev.rowsh.data.Schema;
import dev.rowsh.data.TypeKind;
import dev.rowsh.js.tree.JsNode;
import dev.rowsh.js.tree.JsNode.Kind;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Stops a function that compares or subtracts two dates whose offsets differ. A Date has the
 * wall-clock value, so 10:00 +02:00 would come after 09:00 +00:00.
 */
final class OffsetChecks {
  private record Pair(String source, int left, int right) {}

  private final Schema schema;
  private final List<Pair> pairs = new ArrayList<>();

  OffsetChecks(TypeInference types, Schema schema) {
    this.schema = schema;
    List<JsNode> nodes = types.function().nodes();
    if (nodes.stream().anyMatch(node -> node.is(Kind.STRING, "offsetMinutes"))) {
      return;
    }
    for (JsNode node : nodes) {
      if (node.is(Kind.BINARY, "-", "<", "<=", ">", ">=")
          || node.is(Kind.BINARY, TypeChecks.EQUALITY)) {
        int left = column(types, node.child(0));
        int right = column(types, node.last());
        if (left >= 0 && right >= 0) {
          pairs.add(new Pair(node.source(), left, right));
        }
      }
    }
  }

  /** The index of the column with offsets whose moment a node is; otherwise -1. */
  private int column(TypeInference types, JsNode node) {
    if (node.is(Kind.UNARY, "+")) {
      return column(types, node.last());
    } else if (Set.of("getTime", "valueOf").contains(node.method())) {
      return column(types, node.child(0).child(0));
    }
    TypeInference.Inferred value = types.of(node);
    int index = value.columns().size() == 1 ? value.columns().iterator().next() : -1;
    return index >= 0
            && value.type() == TypeInference.JsType.DATE
            && schema.type(index).kind() == TypeKind.DBTIMESTAMPOFFSET
        ? index
        : -1;
  }

  void check(Batch batch) {
    for (Pair pair : pairs) {
      OffsetVector left = (OffsetVector) batch.column(pair.left);
      OffsetVector right = (OffsetVector) batch.column(pair.right);
      for (int row = 0; row < batch.size(); row++) {
        if (!left.isNull(row)
            && !right.isNull(row)
            && left.getOffsetMinutes(row) != right.getOffsetMinutes(row)) {
          throw RowshException.misuse(
              "%s takes no account of the offsets, which differ between %s and %s"
                  .formatted(
                      JsLiteral.visible(pair.source),
                      JsLiteral.quote(schema.column(pair.left).name()),
                      JsLiteral.quote(schema.column(pair.right).name())),
              "write each date as (date - date.offsetMinutes * 60000), or use an expression,"
                  + " which compares moments in UTC");
        }
      }
    }
  }
}
