package dev.rowsh.flow;

import dev.rowsh.data.Schema;
import java.util.List;

/** A flow with one input, whose columns it has unless it overrides {@link #schema}. */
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
