package dev.rowsh.flow.cleanup.tally;

import dev.rowsh.data.Batch;
import dev.rowsh.data.DataType;
import dev.rowsh.data.TextVector;
import dev.rowsh.flow.Cancellation;
import dev.rowsh.flow.cleanup.text.NullWords;
import dev.rowsh.flow.cleanup.text.Spelling;
import dev.rowsh.flow.cleanup.text.SpellingIndex;
import dev.rowsh.flow.cleanup.text.Tidy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Groups texts by their fingerprints, and then joins the groups that are slips of a commoner one.
 */
public final class NearSpellings {
  private final List<Spelling> spellings = new ArrayList<>();
  private final Counts counts;
  private final int[] groupOf;

  private NearSpellings(Counts counts) {
    this.counts = counts;
    groupOf = new int[counts.size()];
  }

  /** The groups of more than one spelling, the largest first. */
  public static List<Cluster> of(Counts counts, Cancellation cancellation) {
    NearSpellings near = new NearSpellings(counts);
    near.groupByFingerprint(cancellation);
    return near.clusters(near.leaders(cancellation));
  }

  private void groupByFingerprint(Cancellation cancellation) {
    Counts keys = new Counts();
    for (int entry = 0; entry < counts.size(); entry++) {
      cancellation.check();
      String text = Tidy.of(counts.get(entry).value());
      groupOf[entry] = -1;
      if (text.isEmpty()) {
        continue;
      }
      Spelling spelling =
          NullWords.contains(text)
              ? new Spelling(text.toLowerCase(Locale.ROOT), true)
              : Spelling.of(text);
      TextVector key = new TextVector(DataType.NTEXT, 2);
      key.setString(0, spelling.fingerprint());
      key.set(1, spelling.unordered());
      int group = (int) keys.tag(keys.add(key, 0, 1, spellings.size()));
      if (!key.isNull(1)) {
        group = Math.min(group, (int) keys.tag(keys.add(key, 1, 1, group)));
      }
      groupOf[entry] = group;
      if (group == spellings.size()) {
        spellings.add(spelling);
      }
    }
  }

  /**
   * For each group, the one that it joins. Only a leader takes followers, so a chain of slips never
   * ties unlike values together, and a group between two leaders joins neither.
   */
  private int[] leaders(Cancellation cancellation) {
    SpellingIndex index = new SpellingIndex(spellings);
    long[] rows = new long[spellings.size()];
    for (int entry = 0; entry < groupOf.length; entry++) {
      if (groupOf[entry] >= 0) {
        rows[groupOf[entry]] += counts.rows(entry);
      }
    }
    Map<Integer, int[]> near = new HashMap<>();
    for (int group = 0; group < rows.length; group++) {
      cancellation.check();
      int[] slips = index.slipsOf(spellings.get(group));
      if (slips.length > 0) {
        near.put(group, slips);
      }
    }
    List<Map.Entry<Integer, int[]>> order = new ArrayList<>(near.entrySet());
    order.sort(
        Comparator.<Map.Entry<Integer, int[]>>comparingLong(group -> -rows[group.getKey()])
            .thenComparingInt(group -> -group.getValue().length)
            .thenComparing(Map.Entry::getKey));
    int[] leaders = Batch.firstRows(rows.length);
    BitSet leading = new BitSet();
    for (Map.Entry<Integer, int[]> group : order) {
      int[] rivals = Arrays.stream(group.getValue()).filter(leading::get).toArray();
      if (rivals.length == 0) {
        leading.set(group.getKey());
      } else if (rivals.length == 1) {
        leaders[group.getKey()] = rivals[0];
      }
    }
    return leaders;
  }

  private List<Cluster> clusters(int[] leaders) {
    int[] sizes = new int[leaders.length];
    Arrays.stream(groupOf).filter(group -> group >= 0).forEach(group -> sizes[leaders[group]]++);
    Map<Integer, List<Integer>> members = new HashMap<>();
    for (int entry = 0; entry < groupOf.length; entry++) {
      if (groupOf[entry] >= 0 && sizes[leaders[groupOf[entry]]] > 1) {
        members.computeIfAbsent(leaders[groupOf[entry]], leader -> new ArrayList<>(2)).add(entry);
      }
    }
    List<Cluster> clusters = new ArrayList<>();
    members.forEach(
        (leader, entries) -> {
          List<Counted> own =
              entries.stream().filter(entry -> groupOf[entry] == leader).map(counts::get).toList();
          clusters.add(
              new Cluster(
                  Cluster.of(own).proposed(),
                  entries.stream().map(counts::get).sorted(Counted.COMMONEST).toList()));
        });
    clusters.sort(Cluster.LARGEST);
    return clusters;
  }
}
