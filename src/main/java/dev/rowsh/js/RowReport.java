package dev.rowsh.js;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.rowsh.data.Names;
import dev.rowsh.data.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code rows.js} says of one batch.
 *
 * @param thrown by row: what the function threw
 * @param parents for each row of a {@code flatMap}, the input row that made it
 */
record RowReport(
    int size,
    Map<Integer, Problem> thrown,
    int[] parents,
    Map<String, @Nullable Object[]> columns) {

  static RowReport parse(String json) {
    try (JsonParser parser = ValueJson.parser(json)) {
      parser.nextToken();
      int size = parser.nextIntValue(0);
      Map<Integer, Problem> thrown = new LinkedHashMap<>();
      for (parser.nextToken(); parser.nextToken() == JsonToken.START_ARRAY; parser.nextToken()) {
        thrown.put(
            parser.nextIntValue(0),
            Problem.invalid(Names.visible(parser.nextTextValue()), null, null));
      }
      IntStream.Builder parents = IntStream.builder();
      parser.nextToken();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        parents.add(parser.getIntValue());
      }
      Map<String, @Nullable Object[]> columns = new LinkedHashMap<>();
      for (parser.nextToken(); parser.nextToken() == JsonToken.START_ARRAY; parser.nextToken()) {
        String name = parser.nextTextValue();
        parser.nextToken();
        columns.put(name, ValueJson.decodeColumn(parser, size));
      }
      return new RowReport(size, thrown, parents.build().toArray(), columns);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What a function that gives one value a row returned. */
  @Nullable Object[] results() {
    return Objects.requireNonNull(columns.get(""));
  }
}
