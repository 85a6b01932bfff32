package dev.rowsh.text.write;

import dev.rowsh.data.convert.ConversionOptions;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a text file is spelt, with every choice made.
 *
 * @param quote null if fields are never quoted
 * @param widths empty for a delimited file
 * @param header whether to start with the column names
 * @param spellings the format and locale of each column's numbers or dates, by its name
 */
record TextStyle(
    String delimiter,
    @Nullable Character quote,
    List<Integer> widths,
    Charset charset,
    String lineEnd,
    boolean header,
    Function<String, ConversionOptions> spellings) {
  static final TextStyle PLAIN =
      new TextStyle(
          ",", '"', List.of(), StandardCharsets.UTF_8, "\n", true, name -> ConversionOptions.NONE);
}
