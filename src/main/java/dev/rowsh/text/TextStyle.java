package dev.rowsh.text;

import dev.rowsh.data.convert.ConversionOptions;
import java.nio.charset.Charset;
import java.util.function.Function;

/**
 * How the lines of one load are spelt, with every choice made.
 *
 * @param start what comes before the first line
 * @param header whether the first line has the column names
 * @param spellings the format and locale of each column's numbers or dates, by its name
 */
record TextStyle(
    LineLayout layout,
    Charset charset,
    String start,
    String lineEnd,
    boolean header,
    Function<String, ConversionOptions> spellings) {
  static final char BYTE_ORDER_MARK = 0xFEFF;
}
