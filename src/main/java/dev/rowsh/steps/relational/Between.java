package dev.rowsh.steps.relational;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BytesVector;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.CommonType;
import java.util.List;
import java.util.stream.Stream;

/**
 * A lookup's range: the flow's column must be at or after one column of the reference, and before
 * another. A NULL there leaves that end open.
 */
public final class Between {
  private final int point;
  private final int from;
  private final int to;
  private final DataType type;
  private final Keys order;

  /** The three columns by name: {@code point} of {@code own}, and the others of {@code other}. */
  public Between(
      Schema own, String point, Schema other, String from, String to, Matching matching) {
    this.point = own.indexOf(point);
    this.from = KeyPair.indexIn(other, from);
    this.to = KeyPair.indexIn(other, to);
    // A column without values, such as ValidTo before any change, has no type of its own.
    List<Column> columns =
        Stream.of(own.column(this.point), other.column(this.from), other.column(this.to))
            .filter(column -> !column.valueless())
            .toList();
    columns.forEach(column -> KeyPair.compare(columns.get(0), column));
    DataType first = columns.isEmpty() ? DataType.NTEXT : columns.get(0).type();
    DataType common = columns.stream().map(Column::type).reduce(first, CommonType::of);
    type = first.isNumber() && common.isText() ? DataType.R8 : common;
    order = Keys.of(List.of(0), matching);
  }

  int point() {
    return point;
  }

  /** The reference's two columns. */
  List<Integer> ends() {
    return List.of(from, to);
  }

  /** One of the three columns, as keys that sort as its values do. */
  BytesVector encode(Batch batch, int column) {
    Vector values = batch.column(column);
    Vector common = values.type().isText() && type.isText() ? values : Union.widen(values, type);
    return order.encode(new Batch(List.of(common), batch.positions()));
  }
}
