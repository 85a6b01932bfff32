package dev.rowsh.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class BatchCodecTest {
  @Property(seed = "32", tries = 500, shrinking = ShrinkingMode.OFF)
  void textsComeBackHoweverTheyLieInTheirBuffers(@ForAll Random random) {
    int rows = random.nextInt(6);
    char[] chars = new char[10_000];
    IntStream.range(0, chars.length).forEach(at -> chars[at] = (char) ('a' + at % 23));
    List<Vector> columns = new ArrayList<>();
    for (int column = random.nextInt(5); column > 0; column--) {
      columns.add(
          TextVector.over(DataType.NTEXT, rows, random.nextInt(5) == 0 ? chars.clone() : chars));
    }
    int at = 0;
    for (int row = 0; row < rows; row++) {
      for (Vector column : columns) {
        int start = at + (random.nextInt(20) == 0 ? 1 : 0);
        if (random.nextInt(5) > 0) {
          at = start + (random.nextInt(20) == 0 ? 254 : 0) + random.nextInt(4);
          ((TextVector) column).setRange(row, start, at);
        }
      }
    }
    long step = random.nextInt(3);
    long[] positions = LongStream.range(0, rows).map(row -> 7 + row * step).toArray();

    Batch back = BatchCodec.decode(BatchCodec.encode(new Batch(columns, positions)));

    assertThat(back.positions()).isEqualTo(positions);
    for (int column = 0; column < columns.size(); column++) {
      for (int row = 0; row < rows; row++) {
        assertThat(back.column(column).get(row)).isEqualTo(columns.get(column).get(row));
      }
    }
  }

  @Test
  void aFilesCellTakesLittleMoreThanItsCharacters() {
    char[] chars = "x".repeat(50_000).toCharArray();
    List<Vector> columns = new ArrayList<>();
    for (int column = 0; column < 10; column++) {
      TextVector texts = TextVector.over(DataType.NTEXT, 1000, chars);
      for (int row = 0; row < 1000; row++) {
        texts.setRange(row, row * 50 + column * 5, row * 50 + column * 5 + 5);
      }
      columns.add(texts);
    }
    Batch batch = new Batch(columns, LongStream.range(2, 1002).toArray());

    assertThat(BatchCodec.encode(batch).remaining()).isLessThan(65_000);
  }
}
