package dev.rowsh.database;

import dev.rowsh.data.Batch;
import dev.rowsh.data.Problem;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.database.spi.ColumnReader;
import dev.rowsh.database.spi.JdbcValues;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.steps.ValueSurvey;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * A column whose values need not have its declared type, as in SQLite. It keeps that type if every
 * value suits it, and otherwise gets one that holds them all.
 */
final class LooseColumn {
  private final ColumnReader declared;
  private final ValueSurvey survey = new ValueSurvey();
  private Vector scratch;
  private @Nullable String contradiction;

  LooseColumn(ColumnReader declared) {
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
    survey.addStored(value);
  }

  ColumnReader reader() {
    return contradiction == null && !declared.equals(ColumnReader.UNDECIDED)
        ? declared
        : JdbcValues.looseReader(survey.widestType());
  }

  /** Why the type is not the declared one, or null if it is. */
  @Nullable String note() {
    return contradiction == null ? null : "it holds " + JsLiteral.quote(contradiction);
  }
}
