package dev.rowsh.expr;

import dev.rowsh.data.Batch;
import dev.rowsh.data.DataType;
import dev.rowsh.data.DistinctTexts;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.expr.eval.Converted;
import dev.rowsh.expr.eval.Frame;
import dev.rowsh.expr.eval.Node;
import dev.rowsh.expr.syntax.Mistake;
import dev.rowsh.expr.syntax.Parser;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A checked SSIS expression, with its variables' values. Threads may share it. */
public final class Expression {
  private static final int LONGEST_RESULTS = 10_000;

  private final Node root;
  private final List<Integer> columns;
  private final boolean valueless;

  /** Whether it reads one column, and does more with a value than it takes to look that up. */
  private final boolean suitsDictionary;

  private Expression(Node root, List<Integer> columns, int operations, boolean valueless) {
    this.valueless = valueless;
    suitsDictionary = columns.size() == 1 && operations > 1;
    this.root = root;
    this.columns = columns;
  }

  /** Parses and checks; an error is of kind {@code COMPILE} and underlines the part at fault. */
  public static Expression compile(String text, Scope scope) {
    References references = new References(scope);
    try {
      Checker checker = new Checker(text, references, scope.locale(), scope.sources());
      Node root = checker.root(Parser.parse(text));
      return new Expression(
          root, references.columnsUsed(), checker.operations(), checker.isValueless(root));
    } catch (Mistake mistake) {
      throw references.blameUnbracketedName(text, mistake).locate(text);
    }
  }

  public DataType type() {
    return root.type();
  }

  /** Whether it is text only because the columns that it is made of have no values. */
  public boolean isValueless() {
    return valueless;
  }

  /** This expression, which gives the wanted type if it has none of its own. */
  public Expression orAs(DataType wanted) {
    return valueless
        ? new Expression(Converted.assumed("the condition", root, wanted), columns, 0, false)
        : this;
  }

  /** The indexes of the columns that it reads, in order of first use. */
  public List<Integer> columns() {
    return columns;
  }

  /** The value for each row. An error leaves NULL, and a truncation the shortened value. */
  public Vector evaluate(Batch batch, Problems problems) {
    int size = batch.size();
    Problems found = new Problems(size);
    Vector values = suitsDictionary ? byDictionary(batch) : null;
    if (values == null) {
      values = root.evaluate(new Frame(batch.columns(), size, found));
    }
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

  /**
   * Computes each different text once. Null if they are many, or one fails or gives a long text.
   */
  private @Nullable Vector byDictionary(Batch batch) {
    DistinctTexts distinct =
        batch.column(columns.get(0)) instanceof TextVector texts && texts.spellings() == null
            ? DistinctTexts.of(texts)
            : null;
    if (distinct == null) {
      return null;
    }
    int count = distinct.values().size();
    Problems found = new Problems(count);
    List<Vector> input = Collections.nCopies(batch.columns().size(), distinct.values());
    Vector values = root.evaluate(new Frame(input, count, found));
    // Long results are held to the limit on a batch's new text, which counts every row.
    return found.isEmpty() && values.totalLength() <= LONGEST_RESULTS
        ? values.take(distinct.codes(), batch.size())
        : null;
  }
}
