package dev.rowsh.flow.cleanup.profile;

import dev.rowsh.flow.cleanup.Clusters;
import dev.rowsh.flow.cleanup.tally.Cluster;
import dev.rowsh.flow.cleanup.tally.Counted;
import dev.rowsh.flow.cleanup.text.NullWords;
import dev.rowsh.flow.cleanup.text.Tidy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Clusters of tidy spellings, as one finding. Only the first few are kept. */
final class Variants {
  private static final int MOST_KEPT = 20;

  private final Clusters.Difference by;
  private final List<Cluster> kept = new ArrayList<>();
  private final Commonest wrong = new Commonest(MOST_KEPT);

  Variants(Clusters.Difference by) {
    this.by = by;
  }

  /** Adds a cluster; the case variants in one of near spellings are another finding's. */
  void add(Cluster cluster) {
    Map<String, Long> tidied = new LinkedHashMap<>();
    cluster
        .spellings()
        .forEach(spelling -> tidied.merge(Tidy.of(spelling.value()), spelling.rows(), Long::sum));
    tidied
        .keySet()
        .removeIf(
            text ->
                by == Clusters.Difference.CASE
                    ? text.equals(cluster.proposed())
                    : text.equalsIgnoreCase(cluster.proposed()));
    List<Counted> others =
        tidied.entrySet().stream()
            .map(other -> new Counted(other.getKey(), other.getValue()))
            .toList();
    if (others.isEmpty() || NullWords.contains(cluster.proposed())) {
      return;
    }
    others.forEach(wrong::add);
    if (kept.size() < MOST_KEPT) {
      kept.add(new Cluster(cluster.proposed(), others));
    }
  }

  /** Adds the finding, if any; {@code tidying} is the step that its fix needs first, or nothing. */
  void report(String column, String tidying, Findings findings) {
    if (!kept.isEmpty()) {
      String step = Clusters.fix(column, kept, by);
      findings.add(
          Finding.of(
              by == Clusters.Difference.CASE ? "case variants" : "near spellings",
              wrong,
              tidying + step));
      findings.then(step);
    }
  }
}
