package dev.rowsh.expr.eval;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A run of {@code +} on text, which copies each character once however many parts there are. */
public record Concatenation(List<Node> parts, Operation node) implements Annotated {
  /** Joins two texts, or two {@code DT_IMAGE} values. */
  public static Node of(Node left, Node right) {
    DataType type = left.type();
    if (!type.isText()) {
      return Operation.of(type, List.of(left, right), Concatenation::joinBytes);
    }
    if (type.kind() != TypeKind.TEXT || !type.equals(right.type())) {
      type = DataType.wstr((long) ValueText.longest(type) + ValueText.longest(right.type()));
    }
    List<Node> parts =
        new ArrayList<>(left instanceof Concatenation run ? run.parts : List.of(left));
    parts.add(right);
    int count = parts.size();
    return new Concatenation(parts, Operation.of(type, parts, row -> joinText(row, count)));
  }

  private static void joinText(Row row, int count) {
    long length = 0;
    for (int part = 0; part < count; part++) {
      length += row.length(part);
    }
    int at = row.reserve(length);
    for (int part = 0; part < count; part++) {
      System.arraycopy(row.chars(part), row.start(part), row.output(), at, row.length(part));
      at += row.length(part);
    }
  }

  private static void joinBytes(Row row) {
    byte[] joined = Arrays.copyOf(row.bytes(0), row.bytes(0).length + row.bytes(1).length);
    System.arraycopy(row.bytes(1), 0, joined, row.bytes(0).length, row.bytes(1).length);
    row.set(joined);
  }
}
