package dev.rowsh.excel.book;

import dev.rowsh.data.Batch;
import dev.rowsh.data.DataType;
import dev.rowsh.data.TextVector;
import dev.rowsh.files.SourceFile;
import dev.rowsh.store.BatchStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A workbook's table of strings, in pages. Those past a share of the heap go to a store, and are
 * fetched again as needed: sheets mostly use new strings in order, and old ones from early pages.
 */
public final class SharedStringTable implements AutoCloseable {
  private static final int PAGE = 256;
  private static final int PAGES_CACHED = 64;
  private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory() / 4;

  private record Page(char[] chars, int[] ends) {}

  private final SourceFile file;
  private final List<Page> held = new ArrayList<>();
  private final BatchStore spilled = new BatchStore();
  private final @Nullable Page[] cached = new Page[PAGES_CACHED];
  private final int[] cachedNumbers = new int[PAGES_CACHED];
  private final TextBuffer text = new TextBuffer();
  private int[] ends = new int[PAGE];
  private long bytes;
  private int size;

  public SharedStringTable(SourceFile file) {
    this.file = file;
  }

  /** Where the next string's characters go, before {@link #endString}. */
  public TextBuffer text() {
    return text;
  }

  public void endString() {
    ends[size++ % PAGE] = text.length();
    if (size % PAGE == 0) {
      endPage();
    }
  }

  /** Ends the table. */
  public void finish() {
    if (size % PAGE > 0) {
      Arrays.fill(ends, size % PAGE, PAGE, text.length());
      endPage();
    }
  }

  public void write(int index, int column, CellSink out) {
    if (index < 0 || index >= size) {
      throw file.damaged("a cell refers to shared string " + index + " of " + size, null);
    }
    Page page = page(index / PAGE);
    int start = index % PAGE == 0 ? 0 : page.ends()[index % PAGE - 1];
    out.text(column, page.chars(), start, page.ends()[index % PAGE] - start);
  }

  @Override
  public void close() {
    spilled.close();
  }

  private void endPage() {
    char[] chars = Arrays.copyOf(text.chars(), text.length());
    bytes += 2L * chars.length + 4 * PAGE;
    if (bytes <= HEAP_BYTES) {
      held.add(new Page(chars, ends));
    } else {
      TextVector strings = TextVector.over(DataType.NTEXT, PAGE, chars);
      for (int row = 0; row < PAGE; row++) {
        strings.setRange(row, row == 0 ? 0 : ends[row - 1], ends[row]);
      }
      spilled.append(new Batch(List.of(strings), new long[PAGE]));
    }
    ends = new int[PAGE];
    text.clear();
  }

  private Page page(int number) {
    if (number < held.size()) {
      return held.get(number);
    }
    int slot = number % PAGES_CACHED;
    Page page = cached[slot];
    if (page == null || cachedNumbers[slot] != number) {
      TextVector strings = (TextVector) spilled.batch(number - held.size()).column(0);
      page = new Page(strings.chars(), IntStream.range(0, PAGE).map(strings::end).toArray());
      cached[slot] = page;
      cachedNumbers[slot] = number;
    }
    return page;
  }
}
