package dev.rowsh.steps.cleaning;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/**
 * Finds the spellings near a given one without looking at the others. Each is filed under itself
 * and under itself less each letter, so two that are one edit apart always share an entry.
 */
public final class SpellingIndex {
  /** How many spellings an index can hold. */
  public static final int CAPACITY = (1 << 20) - 1;

  private static final long BASE = 0x9E3779B97F4A7C15L;
  private static final DamerauLevenshteinDistance ONE_EDIT = new DamerauLevenshteinDistance(1);

  private final List<Spelling> spellings;

  /** Each slot holds a spelling's index plus one, under 12 more bits of the entry's hash. */
  private final int[] slots;

  public SpellingIndex(List<Spelling> spellings) {
    this.spellings = spellings;
    LongAdder entries = new LongAdder();
    spellings.forEach(spelling -> hashes(spelling, false, hash -> entries.increment()));
    slots = new int[Math.toIntExact(entries.sum() * 3 / 2 + 1)];
    for (int index = 0; index < spellings.size(); index++) {
      int number = index + 1;
      hashes(spellings.get(index), false, hash -> file(hash, number));
    }
  }

  /** The indexes of the spellings that a typo turns into this one, in order. */
  public int[] slipsOf(Spelling spelling) {
    return candidates(spelling)
        .filter(index -> TypoRules.between(spelling.words(), spellings.get(index).words()))
        .toArray();
  }

  /** The indexes of those that are one edit of any kind away. */
  public int[] oneEditFrom(Spelling spelling) {
    return candidates(spelling)
        .filter(index -> ONE_EDIT.apply(spelling.words(), spellings.get(index).words()) >= 0)
        .toArray();
  }

  /** The spellings that have to be compared with this one. */
  IntStream candidates(Spelling spelling) {
    Set<Integer> found = new TreeSet<>();
    hashes(
        spelling,
        true,
        hash -> {
          for (int slot = home(hash); slots[slot] != 0; slot = next(slot)) {
            if ((slots[slot] & ~CAPACITY) == ((int) hash & ~CAPACITY)) {
              found.add((slots[slot] & CAPACITY) - 1);
            }
          }
        });
    return found.stream()
        .mapToInt(Integer::intValue)
        .filter(index -> !spellings.get(index).equals(spelling));
  }

  private void file(long hash, int number) {
    int slot = home(hash);
    while (slots[slot] != 0) {
      slot = next(slot);
    }
    slots[slot] = ((int) hash & ~CAPACITY) | number;
  }

  private int home(long hash) {
    return (int) (((hash >>> 32) * slots.length) >>> 32);
  }

  private int next(int slot) {
    return slot + 1 == slots.length ? 0 : slot + 1;
  }

  private static void hashes(Spelling spelling, boolean withSwaps, LongConsumer action) {
    if (spelling.isCode()) {
      return;
    }
    LongConsumer mixed = hash -> action.accept(mix(hash));
    variants(spelling.words(), withSwaps, mixed);
    String single = TypoRules.undoubled(spelling.words());
    if (single.length() < spelling.words().length()) {
      variants(single, withSwaps, mixed);
    }
  }

  // A polynomial hash gives each variant's hash from the whole text's in a few operations.
  private static void variants(String words, boolean withSwaps, LongConsumer action) {
    int length = words.length();
    long[] prefix = new long[length + 1];
    long[] weight = new long[length];
    long power = 1;
    for (int at = 0; at < length; at++) {
      prefix[at + 1] = prefix[at] * BASE + words.charAt(at);
      weight[length - 1 - at] = power;
      power *= BASE;
    }
    long whole = prefix[length];
    action.accept(whole);
    boolean open = false;
    for (int at = 0; at < length; at++) {
      if (at == 0 || words.charAt(at - 1) == ' ') {
        open = TypoRules.wordLength(words, at) >= TypoRules.SHORT;
      }
      if (open && words.charAt(at) != ' ') {
        action.accept(whole + (prefix[at] - prefix[at + 1]) * weight[at]);
        if (withSwaps && at + 2 < length) {
          action.accept(
              whole + (words.charAt(at + 2) - words.charAt(at)) * (weight[at] - weight[at + 2]));
        }
      }
    }
  }

  private static long mix(long hash) {
    long mixed = (hash ^ (hash >>> 29)) * BASE;
    return (mixed ^ (mixed >>> 32)) * BASE;
  }
}
