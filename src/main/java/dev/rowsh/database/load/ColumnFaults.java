package dev.rowsh.database.load;

import dev.rowsh.data.Column;
import dev.rowsh.data.Schema;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.flow.ColumnMatch;
import dev.rowsh.flow.Findings;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.message.Diagnosis;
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
    if (!column.isRequired() || options.matchesRows()) {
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
    if (findings == null) {
      throw new RowshException(
              "the flow has no column for %s, which %s requires (NOT NULL, no default)"
                  .formatted(JsLiteral.quote(column.name()), label),
              "give it a value: " + fix)
          .diagnosed(Diagnosis.of(Diagnosis.Category.DATA));
    }
    String problem = "missing required column: NOT NULL with no default";
    findings.addForAll(new Findings.Topic(null, column.name(), problem), fix);
  }

  boolean canLoad(Column source, TableColumn column, boolean isKey) {
    String place = JsLiteral.quote(column.name()) + " of " + label;
    String drop = drop(source.name());
    if (column.fill() == TableColumn.Fill.COMPUTED) {
      stopLoad(
              place + " is computed by the database and cannot be loaded",
              "leave it out with " + drop)
          .addForAll(topic(source, column, "computed column: it cannot be loaded"), drop);
      return false;
    }
    boolean onlyMatched = isKey && options.mode() == LoadOptions.Mode.UPDATE;
    if (column.isIdentity() && !options.keepIdentity() && !onlyMatched) {
      Findings.Topic topic = topic(source, column, "identity column: the database numbers it");
      stopLoad(
              place + " is an identity column, which the database numbers",
              "load the flow's values with {keepIdentity: true}, or leave them out with " + drop)
          .addForAll(topic, "{keepIdentity: true}");
    }
    try {
      Conversions.load(source.type(), dialect.loadType(source.type(), column), options.round());
      return true;
    } catch (RowshException e) {
      String fix = Objects.requireNonNullElse(e.fix(), "convert it first");
      String message =
          "column %s cannot go into %s in %s: %s"
              .formatted(JsLiteral.quote(source.name()), column.sqlType(), label, e.getMessage());
      String problem = "incompatible type: " + source.type() + " into " + column.sqlType();
      if (findings == null) {
        throw RowshException.inData(message, fix);
      }
      findings.addForAll(topic(source, column, problem), fix);
      return false;
    }
  }

  /** Throws in a load; in a check, returns the findings to add to. */
  private Findings stopLoad(String message, String fix) {
    if (findings == null) {
      throw new RowshException(message, fix);
    }
    return findings;
  }

  private static Findings.Topic topic(Column source, TableColumn target, String problem) {
    return new Findings.Topic(source.name(), target.name(), problem);
  }

  private static String drop(String column) {
    return ".drop(" + JsLiteral.quote(column) + ")";
  }
}
