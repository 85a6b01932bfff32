package dev.rowsh.database.load;

import dev.rowsh.data.Column;
import dev.rowsh.data.Schema;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.flow.ColumnMatch;
import dev.rowsh.flow.Findings;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What can be wrong with a column as such. A load stops at the first; a check lists them all. */
record ColumnFaults(
    Dialect dialect, String label, Schema flow, LoadOptions options, @Nullable Findings findings) {
  void checkUnmatched(ColumnMatch match) {
    if (findings == null) {
      match.requireAll(label);
      return;
    }
    // One map for all of them, since a load takes only one.
    Map<String, String> map = new LinkedHashMap<>(options.map());
    for (String column : match.unmatched()) {
      String nearest = match.nearestTarget(column);
      if (nearest != null && match.sources().get(match.targets().indexOf(nearest)) < 0) {
        map.putIfAbsent(nearest, column);
      }
    }
    for (String column : match.unmatched()) {
      String nearest = match.nearestTarget(column);
      findings.addForAll(
          new Findings.Topic(column, nearest, "unmatched column: the table has none of this name"),
          map.containsValue(column) ? ColumnMatch.mapOption(map) : drop(column));
    }
  }

  /**
   * A load by key may only update, so there the rows that it inserts answer for a required column.
   */
  void checkLeftOut(TableColumn column, ColumnMatch match) {
    if (!column.isRequired() || !options.key().isEmpty()) {
      return;
    }
    String nearest =
        Names.nearest(
            column.name(),
            match.unmatched().isEmpty() && options.ignoreExtra()
                ? flow.names()
                : match.unmatched());
    String fix =
        nearest == null ? Remedies.supply(column) : ColumnMatch.mapOption(column.name(), nearest);
    report(
        null,
        column,
        "missing required column: NOT NULL with no default",
        fix,
        "the flow has no column for "
            + JsLiteral.quote(column.name())
            + ", which "
            + label
            + " requires (NOT NULL, no default)",
        "give it a value: " + fix);
  }

  boolean canLoad(Column source, TableColumn column, boolean isKey) {
    String place = JsLiteral.quote(column.name()) + " of " + label;
    if (column.fill() == TableColumn.Fill.COMPUTED) {
      report(
          source,
          column,
          "computed column: it cannot be loaded",
          drop(source.name()),
          place + " is computed by the database and cannot be loaded",
          "leave it out with " + drop(source.name()));
      return false;
    }
    boolean onlyMatched = isKey && options.mode() == LoadOptions.Mode.UPDATE;
    if (column.fill() == TableColumn.Fill.IDENTITY && !options.keepIdentity() && !onlyMatched) {
      report(
          source,
          column,
          "identity column: the database numbers it",
          "{keepIdentity: true}",
          place + " is an identity column, which the database numbers",
          "load the flow's values with {keepIdentity: true}, or leave them out with "
              + drop(source.name()));
    }
    try {
      Conversions.load(source.type(), dialect.loadType(source.type(), column), options.round());
      return true;
    } catch (RowshException e) {
      String fix = Objects.requireNonNullElse(e.fix(), "convert it first");
      report(
          source,
          column,
          "incompatible type: " + source.type() + " into " + column.sqlType(),
          fix,
          "column "
              + JsLiteral.quote(source.name())
              + " cannot go into "
              + column.sqlType()
              + " in "
              + label
              + ": "
              + e.getMessage(),
          fix);
      return false;
    }
  }

  private void report(
      @Nullable Column source,
      TableColumn target,
      String problem,
      String code,
      String message,
      String advice) {
    if (findings == null) {
      throw new RowshException(message, advice);
    }
    findings.addForAll(
        new Findings.Topic(source == null ? null : source.name(), target.name(), problem), code);
  }

  private static String drop(String column) {
    return ".drop(" + JsLiteral.quote(column) + ")";
  }
}
