package dev.rowsh.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsh.message.RowshException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BackgroundProducerTest {
  @Test
  void givesItemsInOrderAndThenTheFailure() {
    try (BackgroundProducer<Integer> items =
        new BackgroundProducer<>(
            "test",
            out -> {
              IntStream.range(0, 100).forEach(out::accept);
              throw new RowshException("late");
            })) {
      assertThat(Stream.generate(items::next).limit(100))
          .isEqualTo(IntStream.range(0, 100).boxed().toList());
      assertThatThrownBy(items::next).hasMessage("late");
    }
  }

  @Test
  void closingUnwindsAnEndlessProducer() throws Exception {
    CompletableFuture<String> end = new CompletableFuture<>();
    BackgroundProducer<Integer> items =
        new BackgroundProducer<>(
            "test",
            out -> {
              try {
                Stream.generate(() -> 1).forEach(out);
              } finally {
                end.complete("unwound");
              }
            });
    assertThat(items.next()).isOne();
    items.close();
    assertThat(end.get(30, TimeUnit.SECONDS)).isEqualTo("unwound");
    assertThat(items.next()).isNull();
  }
}
