package dev.rowsh.expr.eval;

import dev.rowsh.data.DataType;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.Ticks;
import dev.rowsh.data.Vector;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** The date and time at which a batch is computed, in the machine's zone or in UTC. */
public record Clock(boolean local) implements Node {
  @Override
  public DataType type() {
    return DataType.DBTIMESTAMP;
  }

  @Override
  public Vector evaluate(Frame frame) {
    long ticks =
        Ticks.of(
            LocalDateTime.ofInstant(frame.now(), local ? ZoneId.systemDefault() : ZoneOffset.UTC));
    LongVector now = new LongVector(type(), 1);
    now.setLong(0, ticks - ticks % Ticks.PER_MILLISECOND);
    return new Constant(now).evaluate(frame);
  }

  @Override
  public boolean isConstant() {
    return false;
  }
}
