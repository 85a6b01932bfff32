package dev.rowsh.files.grid;

import dev.rowsh.data.Problem;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns rows into columns, leaving out what means NULL and marking the lines that do not fit. */
final class Transposer {
  private static final int KINDS = CellKind.ALL.size();
  private static final int TEXT = CellKind.TEXT.ordinal();

  private final Layout.@Nullable Lines lines;
  private final int fields;
  private final boolean padded;
  private final boolean keepsTextAsItIs;
  private final char[][] nullTexts;
  private final double[] nullNumbers;
  private @Nullable Misfits check;

  Transposer(Layout layout, int fields, List<String> nulls) {
    lines = layout instanceof Layout.Lines text ? text : null;
    padded = lines != null && lines.delimiter().isEmpty();
    keepsTextAsItIs = lines != null && !padded && nulls.isEmpty();
    this.fields = fields;
    nullTexts = nulls.stream().map(String::toCharArray).toArray(char[][]::new);
    nullNumbers =
        nulls.stream()
            .filter(text -> text.matches("-?\\d+(\\.\\d+)?"))
            .mapToDouble(Double::parseDouble)
            .toArray();
  }

  RawBatch transpose(DataRows data) {
    RowBlock block = data.block();
    @Nullable Vector[] vectors = new Vector[block.width * KINDS];
    long[] numbers = new long[data.count()];
    Map<Integer, Problem> misfits = new HashMap<>();
    if (check == null && lines != null && data.count() > 0) {
      check = new Misfits(lines, fields, data);
    }
    for (int i = 0; i < numbers.length; i++) {
      int row = data.rows()[i];
      numbers[i] = block.lines[row];
      Problem misfit = check == null ? null : check.of(block, row);
      if (misfit != null) {
        misfits.put(i, misfit);
      }
      if (!keepsTextAsItIs || !addTexts(block, row, vectors, i)) {
        addRow(block, row, vectors, i, numbers.length);
      }
    }
    List<RawBatch.Layer> layers = new ArrayList<>();
    for (int slot = 0; slot < vectors.length; slot++) {
      Vector vector = vectors[slot];
      if (vector != null) {
        layers.add(new RawBatch.Layer(slot / KINDS, CellKind.ALL.get(slot % KINDS), vector));
      }
    }
    return new RawBatch(numbers, layers, misfits);
  }

  /** Adds the usual row, of text in columns that have had some, and tells whether it is one. */
  private static boolean addTexts(RowBlock block, int row, @Nullable Vector[] vectors, int target) {
    for (int cell = block.firstCells[row]; cell < block.firstCells[row + 1]; cell++) {
      if (!block.isText(cell)
          || !(vectors[block.columns[cell] * KINDS + TEXT] instanceof TextVector texts)) {
        return false;
      }
      texts.setRange(target, block.start(cell), block.end(cell));
    }
    return true;
  }

  private void addRow(RowBlock block, int row, @Nullable Vector[] vectors, int target, int size) {
    for (int cell = block.firstCells[row]; cell < block.firstCells[row + 1]; cell++) {
      CellKind kind = block.kind(cell);
      int column = block.columns[cell];
      if ((lines != null && column >= fields)
          || (padded && block.isBlank(cell))
          || (nullTexts.length > 0 && meansNull(block, cell, kind))) {
        continue;
      }
      int slot = column * KINDS + (block.isText(cell) ? TEXT : kind.ordinal());
      Vector vector = vectors[slot];
      if (vector == null) {
        vector =
            kind.hasCharacters()
                ? TextVector.over(kind.type(), size, block.chars)
                : Vector.allocate(kind.type(), size);
        vectors[slot] = vector;
      }
      if (padded) {
        int start = skipSpaces(block, cell);
        ((TextVector) vector).setRange(target, start, dropSpaces(block, cell, start));
      } else {
        block.copy(cell, vector, target);
      }
    }
  }

  private boolean meansNull(RowBlock block, int cell, CellKind kind) {
    if (kind == CellKind.NUMBER || kind == CellKind.CURRENCY) {
      for (double number : nullNumbers) {
        if (number == Double.longBitsToDouble(block.values[cell])) {
          return true;
        }
      }
    } else if (kind.hasCharacters()) {
      int start = skipSpaces(block, cell);
      int end = dropSpaces(block, cell, start);
      for (char[] text : nullTexts) {
        if (Arrays.equals(text, 0, text.length, block.chars, start, end)
            || Arrays.equals(
                text, 0, text.length, block.chars, block.start(cell), block.end(cell))) {
          return true;
        }
      }
    }
    return false;
  }

  private static int skipSpaces(RowBlock block, int cell) {
    int start = block.start(cell);
    while (start < block.end(cell) && block.chars[start] == ' ') {
      start++;
    }
    return start;
  }

  private static int dropSpaces(RowBlock block, int cell, int start) {
    int end = block.end(cell);
    while (end > start && block.chars[end - 1] == ' ') {
      end--;
    }
    return end;
  }
}
