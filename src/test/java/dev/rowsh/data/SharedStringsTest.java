package dev.rowsh.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SharedStringsTest {
  // Values that differ only between their first, middle and last characters share a slot.
  @Provide
  Arbitrary<List<String>> columns() {
    return Arbitraries.integers()
        .between(1, 9)
        .flatMap(
            longest ->
                Arbitraries.strings()
                    .withChars("aé")
                    .ofMaxLength(longest)
                    .injectNull(0.1)
                    .list()
                    .ofMaxSize(400));
  }

  @Property(seed = "6", tries = 200)
  void everyRowKeepsItsValue(@ForAll("columns") List<String> values) {
    TextVector texts = ((TextVector) Vector.of(DataType.NTEXT, values)).withStrings();
    for (int row = 0; row < values.size(); row++) {
      assertThat(texts.get(row)).isEqualTo(values.get(row));
    }
  }
}
