package dev.rowsh.steps.cleaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SpellingIndexTest {
  @Property(tries = 30, seed = "7")
  void findsWhatComparingAllPairsFinds(@ForAll long seed) {
    Random random = new Random(seed);
    List<Spelling> all =
        Stream.generate(
                () ->
                    word(random, "aest", 4 + random.nextInt(3))
                        + (random.nextBoolean() ? "" : " tee"))
            .map(word -> random.nextBoolean() ? word : "street" + word)
            .map(Spelling::of)
            .distinct()
            .limit(300)
            .toList();
    SpellingIndex index = new SpellingIndex(all);
    for (Spelling one : all) {
      int[] expected =
          IntStream.range(0, all.size())
              .filter(
                  i ->
                      !all.get(i).equals(one) && TypoRules.between(one.words(), all.get(i).words()))
              .toArray();
      assertThat(index.slipsOf(one)).as(one.words()).isEqualTo(expected);
    }
  }

  @Test
  void aHundredThousandValuesNeedAFewComparisonsEach() {
    Random random = new Random(7);
    List<Spelling> all =
        IntStream.range(0, 100_000)
            .mapToObj(
                i ->
                    i % 2 == 0
                        ? "Customer " + i
                        : "Mac" + word(random, "abcdefghijklmnopqrstuvwxyz", 5))
            .map(Spelling::of)
            .toList();
    SpellingIndex index = new SpellingIndex(all);

    assertThat(all.stream().mapToLong(one -> index.candidates(one).count()).sum())
        .isLessThan(5L * all.size());
    assertThat(index.slipsOf(Spelling.of("Custmoer 4242"))).containsExactly(4242);
  }

  private static String word(Random random, String letters, int length) {
    return random
        .ints(length, 0, letters.length())
        .mapToObj(i -> letters.substring(i, i + 1))
        .collect(Collectors.joining());
  }
}
