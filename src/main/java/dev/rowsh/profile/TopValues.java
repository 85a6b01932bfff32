package dev.rowsh.profile;

import dev.rowsh.steps.cleaning.Counts;
import dev.rowsh.steps.cleaning.ReportText;
import dev.rowsh.steps.cleaning.ValueCount;
import java.util.ArrayList;
import java.util.List;

/** Counts some of a column's distinct values and their rows, and keeps the commonest few. */
final class TopValues {
  private final int limit;
  private final List<ValueCount> kept = new ArrayList<>();
  private long values;
  private long rows;

  TopValues(int limit) {
    this.limit = limit;
  }

  void add(Counts part, int entry) {
    if (count(part.rows(entry))) {
      keep(part.get(entry));
    }
  }

  void add(ValueCount value) {
    if (count(value.rows())) {
      keep(value);
    }
  }

  long values() {
    return values;
  }

  long rows() {
    return rows;
  }

  /** The commonest first, and equally common ones as they came. */
  List<ValueCount> kept() {
    return kept;
  }

  List<String> quoted() {
    return kept.stream().map(value -> ReportText.quoted(value.value())).toList();
  }

  boolean isComplete() {
    return values == kept.size();
  }

  /** Counts a value, and tells whether it is worth keeping. */
  private boolean count(long count) {
    values++;
    rows += count;
    return kept.size() < limit || count > kept.get(limit - 1).rows();
  }

  private void keep(ValueCount value) {
    int place = kept.size();
    while (place > 0 && kept.get(place - 1).rows() < value.rows()) {
      place--;
    }
    kept.add(place, value);
    if (kept.size() > limit) {
      kept.remove(limit);
    }
  }
}
