package dev.rowsh.database;

import dev.rowsh.data.Batch;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Problem;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.database.spi.ColumnReader;
import dev.rowsh.database.spi.JdbcValues;
import dev.rowsh.message.JsLiteral;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Finds the type of a loosely typed column: the declared one if every value suits it, else one that
 * holds them all.
 */
final class ObservedType {
  private final ColumnReader declared;
  private Vector scratch;
  private @Nullable String contradiction;
  private boolean wholes;
  private boolean wideWholes;
  private boolean floats;
  private boolean decimals;
  private boolean binaries;
  private boolean others;
  private int wholeDigits;
  private int scale;

  ObservedType(ColumnReader declared) {
    this.declared = declared;
    scratch = Vector.allocate(declared.type(), 1);
  }

  void see(ResultSet result, int column) throws SQLException {
    Object value = result.getObject(column);
    if (value == null) {
      return;
    }
    if (contradiction == null) {
      // A text vector grows with each value that it is given.
      if (scratch instanceof TextVector text && text.chars().length > Batch.LENGTH) {
        scratch = Vector.allocate(declared.type(), 1);
      }
      Problem problem = declared.fetch().into(scratch, 0, result, column);
      contradiction = problem == null ? null : problem.value();
    }
    if (JdbcValues.isWhole(value)) {
      wholes = true;
      wideWholes |= !JdbcValues.isExactInDouble(((Number) value).longValue());
    } else if (value instanceof Double number && Double.isFinite(number)) {
      floats = true;
    } else if (value instanceof BigDecimal decimal) {
      decimals = true;
      wholeDigits = Math.max(wholeDigits, decimal.precision() - decimal.scale());
      scale = Math.max(scale, decimal.scale());
    } else if (value instanceof byte[]) {
      binaries = true;
    } else {
      others = true;
    }
  }

  ColumnReader reader() {
    return contradiction == null && !declared.equals(ColumnReader.UNDECIDED)
        ? declared
        : JdbcValues.looseReader(holdingAll());
  }

  /** Why the type is not the declared one, or null if it is. */
  @Nullable String note() {
    return contradiction == null ? null : "it holds " + JsLiteral.quote(contradiction);
  }

  private DataType holdingAll() {
    boolean numbers = wholes || floats || decimals;
    if (others || binaries == numbers) {
      return DataType.NTEXT;
    }
    if (binaries) {
      return DataType.IMAGE;
    }
    if (decimals) {
      return wholeDigits + scale <= DataType.MAX_PRECISION
          ? DataType.numeric(DataType.MAX_PRECISION, scale)
          : DataType.NTEXT;
    }
    return !floats ? DataType.I8 : wideWholes ? DataType.NTEXT : DataType.R8;
  }
}
