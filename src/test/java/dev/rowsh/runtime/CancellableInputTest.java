package dev.rowsh.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Semaphore;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;

class CancellableInputTest {
  private final Cancellation cancellation = new Cancellation();

  @Test
  void passesOnEveryByteOfAStreamThatNeverHasAnyReady() throws IOException {
    InputStream slow = neverReady(new ByteArrayInputStream(new byte[] {0, -1, 7})::read);
    assertThat(new CancellableInput(slow, cancellation).readAllBytes()).containsExactly(0, -1, 7);
  }

  @Test
  void aCancellationEndsAReadThatIsWaiting() {
    Semaphore end = new Semaphore(0);
    InputStream idle =
        neverReady(
            () -> {
              cancellation.cancel();
              end.acquireUninterruptibly();
              return -1;
            });
    assertThatThrownBy(() -> new CancellableInput(idle, cancellation).read())
        .isInstanceOf(CancelledException.class);
    end.release();
  }

  private static InputStream neverReady(IntSupplier bytes) {
    return new InputStream() {
      @Override
      public int read() {
        return bytes.getAsInt();
      }

      @Override
      public int read(byte[] target, int offset, int length) {
        throw new AssertionError("this read could not be woken");
      }
    };
  }
}
