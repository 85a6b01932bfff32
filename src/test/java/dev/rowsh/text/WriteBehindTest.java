package dev.rowsh.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.stream.IntStream;
import org.apache.commons.io.output.BrokenOutputStream;
import org.junit.jupiter.api.Test;

class WriteBehindTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  @Test
  void buffersArriveInOrder() throws IOException {
    try (WriteBehind writer = new WriteBehind(out)) {
      for (byte value = 0; value < 100; value++) {
        writer.send();
        writer.buffer().put(value);
      }
      writer.finish();
    }

    assertThat(out.toByteArray()).containsExactly(IntStream.range(0, 100).toArray());
  }

  @Test
  void closingWaitsForWhatWasSentAndDropsTheRest() throws IOException {
    try (WriteBehind writer = new WriteBehind(out)) {
      writer.buffer().put((byte) 1);
      writer.send();
      writer.buffer().put((byte) 2);
    }

    assertThat(out.toByteArray()).containsExactly(1);
  }

  @Test
  void aFailedWriteIsThrownByEveryLaterCall() throws IOException {
    try (WriteBehind writer =
        new WriteBehind(new BrokenOutputStream(() -> new IOException("the disk is full")))) {
      writer.buffer().put((byte) 1);
      writer.send();

      assertThatThrownBy(writer::send)
          .isInstanceOf(IOException.class)
          .hasMessage("the disk is full");
      assertThatThrownBy(writer::finish).hasMessage("the disk is full");
    }
  }
}
