package dev.rowsh.js;

import dev.rowsh.flow.Flow;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Steps that wait for a flow, which {@code pipe} gives them. */
public record Transform(List<Call> steps) {

  Transform then(Call step) {
    return new Transform(Stream.concat(steps.stream(), Stream.of(step)).toList());
  }

  public Flow apply(Flow input) {
    Flow flow = input;
    for (Call step : steps) {
      flow = (Flow) Objects.requireNonNull(step.on(flow).run());
    }
    return flow;
  }

  @Override
  public String toString() {
    return steps.stream()
        .map(step -> "." + step.verb().name() + "(...)")
        .collect(Collectors.joining("", "transform()", ""));
  }
}
