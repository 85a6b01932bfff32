package dev.rowsh.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import dev.rowsh.steps.cleaning.CleanText;
import dev.rowsh.steps.cleaning.ValueCount;
import dev.rowsh.store.BatchStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TallyTest {
  @Property(tries = 40, seed = "7")
  void countsExactlyWithinAnyBudget(@ForAll long seed, @ForAll boolean tight) {
    Random random = new Random(seed);
    List<String> values =
        random.ints(2000, 0, 300).mapToObj(n -> (random.nextBoolean() ? "v" : " V") + n).toList();
    Map<String, Long> counted = new HashMap<>();
    List<Cluster> variants = new ArrayList<>();
    try (BatchStore store = new BatchStore()) {
      Tally tally = new Tally(store, tight ? 500 : 1 << 20);
      for (int first = 0; first < values.size(); first += 100) {
        tally.add(
            (TextVector) Vector.of(DataType.NTEXT, values.subList(first, first + 100)),
            LongStream.range(first, first + 100).toArray());
      }
      tally.finish();
      assertThat(store.batches() > 0).isEqualTo(tight);
      tally.forEachPart(
          part -> {
            for (int entry = 0; entry < part.size(); entry++) {
              assertThat(counted.put(part.get(entry).value(), part.rows(entry))).isNull();
              assertThat(part.tag(entry)).isEqualTo(values.indexOf(part.get(entry).value()));
            }
            CaseVariants.find(part, CleanText.of(part.texts()), variants::add);
          });
    }

    assertThat(counted)
        .isEqualTo(
            values.stream().collect(Collectors.groupingBy(value -> value, Collectors.counting())));
    assertThat(variants)
        .hasSize(
            (int)
                counted.keySet().stream()
                    .filter(
                        value ->
                            counted.containsKey(value.replace(" V", "v")) && value.startsWith(" "))
                    .count());
  }

  @Test
  void aPartThatIsTooLargeIsDealtAgain() {
    // These differ only in spaces, so no deal can part them.
    List<String> values = IntStream.range(0, 3000).mapToObj(n -> "x" + " ".repeat(n)).toList();
    List<ValueCount> counted = new ArrayList<>();
    try (BatchStore store = new BatchStore()) {
      Tally tally = new Tally(store, 1000);
      tally.add((TextVector) Vector.of(DataType.NTEXT, values), new long[values.size()]);
      tally.add((TextVector) Vector.of(DataType.NTEXT, values), new long[values.size()]);
      tally.finish();
      tally.forEachPart(
          part -> IntStream.range(0, part.size()).mapToObj(part::get).forEach(counted::add));
    }

    assertThat(counted).isEqualTo(values.stream().map(value -> new ValueCount(value, 2)).toList());
  }
}
