package dev.rowsh.data;

import java.util.IdentityHashMap;
import java.util.List;

/**
 * Decides which characters a {@link BatchCodec} keeps. A file's columns lie in one buffer, which is
 * far quicker to keep whole, and once, than value by value.
 */
final class TextBuffers {
  private static final class Use {
    long characters;
    int end;
  }

  private final IdentityHashMap<char[], Use> uses = new IdentityHashMap<>();

  TextBuffers(List<Vector> columns) {
    for (Vector column : columns) {
      if (column instanceof TextVector texts) {
        add(texts);
      }
      if (column.spellings != null) {
        add(column.spellings);
      }
    }
  }

  /** The vector itself, or a copy over a buffer of its own if its present one is mostly unused. */
  TextVector compact(TextVector texts) {
    Use use = use(texts);
    if (use.characters * 3 >= use.end * 2L) {
      return texts;
    }
    TextVector copy = new TextVector(texts.type(), texts.size());
    for (int row = 0; row < texts.size(); row++) {
      copy.copyValue(row, texts, row);
    }
    add(copy);
    return copy;
  }

  /** Where the last value in a vector's buffer ends. */
  int end(TextVector texts) {
    return use(texts).end;
  }

  private void add(TextVector texts) {
    long characters = 0;
    int end = 0;
    for (int row = 0; row < texts.size(); row++) {
      characters += texts.ends[row] - texts.starts[row];
      end = Math.max(end, texts.ends[row]);
    }
    Use use = use(texts);
    use.characters += characters;
    use.end = Math.max(use.end, end);
  }

  private Use use(TextVector texts) {
    return uses.computeIfAbsent(texts.chars(), chars -> new Use());
  }
}
