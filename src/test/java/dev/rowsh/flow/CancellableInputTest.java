package dev.rowsh.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class CancellableInputTest {
  private final Cancellation cancellation = new Cancellation();

  @Test
  void passesOnEveryByteOfAStreamThatNeverHasAnyReady() throws IOException {
    InputStream slow =
        new ByteByByte() {
          private int next = 253;

          @Override
          public int read() {
            return next > 255 ? -1 : next++;
          }
        };
    assertThat(new CancellableInput(slow, cancellation).readAllBytes()).containsExactly(-3, -2, -1);
  }

  @Test
  void aCancellationEndsAReadThatIsWaiting() {
    Semaphore end = new Semaphore(0);
    InputStream idle =
        new ByteByByte() {
          @Override
          public int read() {
            cancellation.cancel();
            end.acquireUninterruptibly();
            return -1;
          }
        };
    assertThatThrownBy(() -> new CancellableInput(idle, cancellation).read())
        .isInstanceOf(CancelledException.class);
    end.release();
  }

  private abstract static class ByteByByte extends InputStream {
    @Override
    public int read(byte[] target, int offset, int length) {
      throw new AssertionError("this read could not be woken");
    }
  }
}
