package dev.rowsh.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.runtime.Cancellation;
import dev.rowsh.steps.cleaning.Counts;
import dev.rowsh.steps.cleaning.ValueCount;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** {@code clusters} never joins values that are not close, in any order. */
class CloseClustersTest {
  private static final List<String> WORDS =
      List.of(
          "senior",
          "front",
          "end",
          "frontend",
          "developer",
          "nurse",
          "no",
          "now",
          "here",
          "where",
          "texas",
          "taxes",
          "café",
          "mississippi",
          "iran",
          "iraq",
          "none",
          "a",
          "c++",
          "12",
          "21");
  private static final List<String> GAPS = List.of(" ", " ", " ", "", " - ", ", ", "  ", "-");

  @Example
  void aValueThatLinksTwoSpellingsTakesNoStrangerAlong() {
    List<String> titles =
        List.of(
            "Senior Developer - Front End",
            "Senior Front End Developer",
            "Nurse",
            "Senior Frontend Developer");
    assertThat(clusters(titles))
        .singleElement()
        .satisfies(
            cluster -> {
              assertThat(cluster.proposed()).isEqualTo("Senior Front End Developer");
              assertThat(cluster.others())
                  .extracting(ValueCount::value)
                  .containsExactly("Senior Developer - Front End", "Senior Frontend Developer");
            });
  }

  @Example
  void signsKeepValuesApart() {
    assertThat(clusters(List.of("a ≠ b", "a = b", "- 5", "5"))).isEmpty();
  }

  @Property(seed = "1431", tries = 500)
  void joinsOnlyWhatIsCloseToTheProposalInAnyOrder(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> values = new ArrayList<>();
    for (int phrase = random.nextInt(5); phrase >= 0; phrase--) {
      List<String> words = new ArrayList<>();
      random.ints(1 + random.nextInt(4), 0, WORDS.size()).forEach(at -> words.add(WORDS.get(at)));
      for (int variant = random.nextInt(8); variant >= 0; variant--) {
        values.addAll(Collections.nCopies(1 + random.nextInt(2), vary(words, random)));
      }
    }
    Collections.shuffle(values, random);
    List<Cluster> clusters = clusters(values);
    for (Cluster cluster : clusters) {
      for (ValueCount spelling : cluster.spellings()) {
        assertThat(isClose(spelling.value(), cluster.proposed()))
            .as("%s becomes %s among %s", spelling.value(), cluster.proposed(), values)
            .isTrue();
      }
    }
    Collections.shuffle(values, random);
    assertThat(clusters(values)).isEqualTo(clusters);
  }

  private static List<Cluster> clusters(List<String> values) {
    Counts counts = new Counts();
    TextVector texts = (TextVector) Vector.of(DataType.NTEXT, values);
    for (int row = 0; row < values.size(); row++) {
      counts.add(texts, row, 1, 0);
    }
    return NearSpellings.of(counts, new Cancellation());
  }

  // The words keep each change, so that the variants drift apart in a chain.
  private static String vary(List<String> words, Random random) {
    int place = random.nextInt(words.size());
    StringBuilder word = new StringBuilder(words.get(place));
    int at = random.nextInt(word.length());
    char letter = word.charAt(at);
    switch (random.nextInt(8)) {
      case 0 -> word.insert(at, letter);
      case 1 -> word.setCharAt(at, "aeiost".charAt(random.nextInt(6)));
      case 2 -> word.deleteCharAt(at).insert(Math.max(0, at - 1), letter);
      case 3 -> word.delete(at, word.length() > 1 ? at + 1 : at);
      default -> {}
    }
    words.set(place, word.toString());
    if (random.nextInt(3) == 0) {
      Collections.shuffle(words, random);
    }
    StringBuilder text = new StringBuilder(words.get(0));
    words.stream().skip(1).forEach(next -> text.append(GAPS.get(random.nextInt(8))).append(next));
    return random.nextInt(4) == 0 ? text.toString().toUpperCase(Locale.ROOT) : text.toString();
  }

  /** The same letters but for one slip, or the proposal's words in another order; never both. */
  private static boolean isClose(String value, String proposed) {
    String own = String.join("", words(value));
    String other = String.join("", words(proposed));
    return own.replaceAll("\\D", "").equals(other.replaceAll("\\D", ""))
        && (oneSlip(own, other)
            || oneSlip(own.replaceAll("(.)\\1+", "$1"), other.replaceAll("(.)\\1+", "$1"))
            || isMadeOf(own, words(proposed)));
  }

  private static List<String> words(String text) {
    return List.of(text.toLowerCase(Locale.ROOT).replace('é', 'e').split("[ ,-]+", -1));
  }

  private static boolean isMadeOf(String letters, List<String> words) {
    for (String word : words) {
      List<String> rest = new ArrayList<>(words);
      rest.remove(word);
      if (letters.startsWith(word) && isMadeOf(letters.substring(word.length()), rest)) {
        return true;
      }
    }
    return letters.isEmpty() && words.isEmpty();
  }

  // Less what they share at both ends, a slip leaves one letter, or two or three reversed.
  private static boolean oneSlip(String a, String b) {
    if (!a.isEmpty() && !b.isEmpty() && a.charAt(0) == b.charAt(0)) {
      return oneSlip(a.substring(1), b.substring(1));
    }
    if (!a.isEmpty() && !b.isEmpty() && a.endsWith(b.substring(b.length() - 1))) {
      return oneSlip(a.substring(0, a.length() - 1), b.substring(0, b.length() - 1));
    }
    return Math.max(a.length(), b.length()) <= 1
        || (a.length() <= 3 && b.contentEquals(new StringBuilder(a).reverse()));
  }
}
