package dev.rowsh.data;

/** Floats. A {@code DT_R4} value is held as the double that its float widens to. */
public final class DoubleVector extends Vector {
  final double[] values;

  public DoubleVector(DataType type, int size) {
    super(type, new boolean[size]);
    values = new double[size];
  }

  public double getDouble(int row) {
    return values[row];
  }

  public void setDouble(int row, double value) {
    values[row] = value;
    present[row] = true;
  }

  @Override
  void copyValue(int row, Vector source, int sourceRow) {
    values[row] = ((DoubleVector) source).values[sourceRow];
    present[row] = source.present[sourceRow];
  }

  @Override
  Object box(int row) {
    return values[row];
  }

  @Override
  void unbox(int row, Object value) {
    setDouble(row, ((Number) value).doubleValue());
  }
}
