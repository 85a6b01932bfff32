package dev.rowsh.shell.terminal;

import dev.rowsh.shell.Input;
import dev.rowsh.shell.InputReader;
import dev.rowsh.shell.PendingInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jline.reader.Buffer;
import org.jline.terminal.Terminal;
import org.jline.utils.NonBlockingReader;

/**
 * Reads the rest of a statement from a terminal that sends a paste as if it were typed. Left to
 * JLine, each character would redraw all the lines before it.
 */
final class UnmarkedPaste {
  private static final int GAP_MILLIS = 100;

  private final NonBlockingReader keys;
  private boolean pasting;
  // The character that was peeked at and not read, or -1.
  private int next = -1;

  UnmarkedPaste(Terminal terminal) {
    keys = terminal.reader();
  }

  /**
   * After Enter, adds the lines that are waiting and belong to the buffer's last statement. Returns
   * false if the last of them has not been entered yet.
   */
  boolean readInto(Buffer buffer) {
    try {
      List<Input> inputs = peek() < 0 ? List.of() : InputReader.split(buffer.toString());
      // What follows a command such as .view is for that command to read.
      if (inputs.isEmpty() || inputs.get(inputs.size() - 1).isCommand()) {
        return true;
      }
      PendingInput input = new PendingInput(inputs.get(inputs.size() - 1).text());
      StringBuilder added = new StringBuilder();
      boolean entered = true;
      while (entered && belongs(peek(), input)) {
        pasting = true;
        int start = added.append('\n').length();
        entered = readLine(added);
        String line = added.substring(start);
        if (new Input(line, 0).isCommand() && !input.isUnfinished()) {
          break;
        }
        input.add(line);
      }
      buffer.write(added);
      return entered;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean belongs(int first, PendingInput input) {
    return first == ' ' || first == '.' || first == '\t' || (first >= 0 && input.isUnfinished());
  }

  /** Reads up to Enter and returns true, or up to a pause or an editing key. */
  private boolean readLine(StringBuilder text) throws IOException {
    while (peek() >= 0) {
      if (next == '\r' || next == '\n') {
        read();
        return true;
      }
      if (Character.isISOControl(next) && next != '\t') {
        break;
      }
      text.append(read());
    }
    return false;
  }

  // JLine's own wait would leave a thread that takes a key meant for a later reader, as an editor.
  private int peek() throws IOException {
    for (int waited = 0; next < 0 && System.in.available() == 0; waited++) {
      if (!pasting || waited == GAP_MILLIS) {
        return -1;
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
    }
    next = keys.peek(0);
    return next;
  }

  private char read() throws IOException {
    next = -1;
    return (char) keys.read();
  }
}
