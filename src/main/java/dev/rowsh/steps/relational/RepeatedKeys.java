package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Column;
import dev.rowsh.data.Origin;
import dev.rowsh.data.Schema;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Plural;
import dev.rowsh.message.RowshException;
import dev.rowsh.store.Duck;
import dev.rowsh.store.ResultReader;
import java.util.List;
import java.util.StringJoiner;

/** Finds repeated keys in a table that has the columns {@code key} and {@code packed}. */
final class RepeatedKeys {
  private static final int MOST_LISTED = 10;

  private RepeatedKeys() {}

  /**
   * SQL for each row whose key an earlier row has, in order: a column of {@code later}, and the
   * key's first row, packed. A NULL key repeats nothing.
   */
  static String laterAndFirst(String table, String column) {
    return """
        SELECT %2$s, earliest.packed AS first_packed
        FROM (SELECT key, min(rowid) AS number FROM %1$s GROUP BY key HAVING count(*) > 1) AS repeated
        JOIN %1$s AS later ON later.key = repeated.key
        JOIN %1$s AS earliest ON earliest.rowid = number
        WHERE later.rowid <> number ORDER BY later.rowid
        """
        .formatted(table, column);
  }

  /** Stops the run if a key is repeated; {@code whose} is as in "join: the other flow". */
  static void requireNone(
      Duck duck, String table, Keys keys, Schema schema, String whose, String otherwise) {
    ResultReader.Rows rows = duck.run(laterAndFirst(table, "later.packed")).next();
    if (rows == null) {
      return;
    }
    Batch later = PackedRows.unpack(rows.columns().get(0), schema.columns());
    Batch first = PackedRows.unpack(rows.columns().get(1), schema.columns());
    List<Column> columns = keys.columns().stream().map(schema::column).toList();
    StringBuilder message =
        new StringBuilder(
            whose
                + " has "
                + Plural.count(duck.count("finished"), "row")
                + " with a duplicate key");
    for (int row = 0; row < Math.min(MOST_LISTED, later.size()); row++) {
      String one = Origin.describe(first.positions()[row], columns.get(0).sourceName());
      String other = Origin.describe(later.positions()[row], columns.get(0).sourceName());
      message.append('\n').append(keys.describe(later, row));
      message.append(one == null || other == null ? "" : " at " + one + ", and again at " + other);
    }
    throw RowshException.inData(
        message.toString(), howToSee(columns, keys.matching()) + "; " + otherwise);
  }

  static String howToSee(List<Column> key, Matching matching) {
    StringJoiner call = new StringJoiner(", ", "see all such rows with .duplicates(", ")");
    key.forEach(column -> call.add(JsLiteral.quote(column.name())));
    if (!matching.equals(Matching.EXACT)) {
      call.add("{ignoreCase: " + matching.ignoreCase() + ", trim: " + matching.trim() + "}");
    }
    return call.toString();
  }
}
