package dev.rowsh.profile;

import dev.rowsh.data.TextVector;
import dev.rowsh.steps.cleaning.Counts;
import dev.rowsh.steps.cleaning.ValueCount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Groups the texts that differ only in case, once they are tidied. */
public final class CaseVariants {
  private CaseVariants() {}

  /** Passes on each group in one part of a tally, given that part's texts tidied. */
  public static void find(Counts part, TextVector tidy, Consumer<Cluster> action) {
    TextVector folded = folded(tidy);
    if (folded == null) {
      return;
    }
    Counts groups = new Counts();
    int[] groupOf = new int[part.size()];
    BitSet varied = new BitSet();
    for (int entry = 0; entry < part.size(); entry++) {
      int group = tidy.isNull(entry) ? -1 : groups.add(folded, entry, 1, entry);
      groupOf[entry] = group;
      if (group >= 0 && !areEqual(tidy, entry, tidy, (int) groups.tag(group))) {
        varied.set(group);
      }
    }
    Map<Integer, List<ValueCount>> members = new LinkedHashMap<>();
    for (int entry = 0; entry < part.size(); entry++) {
      if (groupOf[entry] >= 0 && varied.get(groupOf[entry])) {
        members.computeIfAbsent(groupOf[entry], group -> new ArrayList<>()).add(part.get(entry));
      }
    }
    members.values().forEach(spellings -> action.accept(Cluster.of(spellings)));
  }

  /** Whether two values that are not NULL are the same text. */
  public static boolean areEqual(TextVector a, int rowA, TextVector b, int rowB) {
    return Arrays.equals(
        a.chars(), a.start(rowA), a.end(rowA), b.chars(), b.start(rowB), b.end(rowB));
  }

  static char fold(char unit) {
    if (unit < 0x80) {
      return unit >= 'A' && unit <= 'Z' ? (char) (unit | 0x20) : unit;
    }
    return Character.toLowerCase(Character.toUpperCase(unit));
  }

  /** The texts in one case, or null if they already are. */
  private static @Nullable TextVector folded(TextVector texts) {
    char[] text = texts.chars();
    char[] out = null;
    for (int row = 0; row < texts.size(); row++) {
      for (int at = texts.start(row), end = texts.end(row); at < end; at++) {
        char unit = fold(text[at]);
        if (unit != text[at]) {
          out = out == null ? text.clone() : out;
          out[at] = unit;
        }
      }
    }
    if (out == null) {
      return null;
    }
    TextVector folded = TextVector.over(texts.type(), texts.size(), out);
    for (int row = 0; row < texts.size(); row++) {
      folded.setRange(row, texts.start(row), texts.end(row));
    }
    return folded;
  }
}
