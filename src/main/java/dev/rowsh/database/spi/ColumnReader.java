package dev.rowsh.database.spi;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Vector;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Reads one column of a result into vectors of one type. */
public record ColumnReader(DataType type, Fetch fetch) {
  /** For a loosely typed column about which nothing is declared. */
  public static final ColumnReader UNDECIDED = JdbcValues.looseReader(DataType.NTEXT);

  /** Copies the current row's value, leaving the vector's row alone for NULL. */
  @FunctionalInterface
  public interface Fetch {
    /** Returns null, or what is wrong if the type cannot hold the value. Columns count from 1. */
    @Nullable Problem into(Vector vector, int row, ResultSet result, int column)
        throws SQLException;
  }
}
