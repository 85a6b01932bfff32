package dev.rowsh.expr;

import dev.rowsh.data.Batch;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.Vector;
import dev.rowsh.expr.eval.Frame;
import dev.rowsh.expr.eval.Node;
import dev.rowsh.expr.syntax.Mistake;
import dev.rowsh.expr.syntax.Parser;
import java.util.List;

/** A checked SSIS expression, with its variables' values. Threads may share it. */
public final class Expression {
  private final Node root;
  private final List<Integer> columns;

  private Expression(Node root, List<Integer> columns) {
    this.root = root;
    this.columns = columns;
  }

  /** Parses and checks; an error is of kind {@code COMPILE} and underlines the part at fault. */
  public static Expression compile(String text, Scope scope) {
    References references = new References(scope);
    try {
      Node root = new Checker(text, references, scope.locale()).root(Parser.parse(text));
      return new Expression(root, references.columnsUsed());
    } catch (Mistake mistake) {
      throw references.blameUnbracketedName(text, mistake).locate(text);
    }
  }

  public DataType type() {
    return root.type();
  }

  /** The indexes of the columns that it reads, in order of first use. */
  public List<Integer> columns() {
    return columns;
  }

  /** The value for each row. An error leaves NULL, and a truncation the shortened value. */
  public Vector evaluate(Batch batch, Problems problems) {
    int size = batch.size();
    Problems found = new Problems(size);
    Vector values = root.evaluate(new Frame(batch.columns(), size, found));
    if (found.isEmpty()) {
      return values;
    }
    // ISNULL and the like give a value even where their operand failed.
    int[] kept = Batch.firstRows(size);
    for (int row = 0; row < size; row++) {
      Problem truncation = found.truncation(row);
      if (truncation != null) {
        problems.add(row, truncation);
      }
      Problem error = found.error(row);
      if (error != null) {
        problems.add(row, error);
        kept[row] = -1;
      }
    }
    return values.take(kept, size);
  }
}
