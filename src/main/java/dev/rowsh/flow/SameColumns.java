package dev.rowsh.flow;

import dev.rowsh.data.Schema;
import java.util.List;

/** A flow that has the columns of its one input. */
public interface SameColumns extends Flow {
  Flow input();

  @Override
  default Schema schema() {
    return input().schema();
  }

  @Override
  default List<Flow> inputs() {
    return List.of(input());
  }
}
