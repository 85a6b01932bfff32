package dev.rowsh.profile;

import java.util.ArrayList;
import java.util.List;

/** The dirt in one column, and the steps that remove all of it. */
final class ColumnFindings {
  private final List<Finding> all = new ArrayList<>();
  private final StringBuilder steps = new StringBuilder();

  void add(Finding finding) {
    all.add(finding);
  }

  /** Adds to the column's whole fix, which has no need to repeat what the findings' fixes share. */
  void then(String step) {
    steps.append(step);
  }

  void addWithItsFix(Finding finding) {
    add(finding);
    then(finding.fix());
  }

  List<Finding> all() {
    return all;
  }

  String fix() {
    return steps.toString();
  }
}
