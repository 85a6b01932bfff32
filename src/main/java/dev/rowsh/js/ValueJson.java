package dev.rowsh.js;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.rowsh.data.BytesVector;
import dev.rowsh.data.DecimalVector;
import dev.rowsh.data.DoubleVector;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.OffsetVector;
import dev.rowsh.data.Problem;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Ticks;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.flow.scripted.Cell;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.CharBuffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Column values as the JSON that {@code values.js} reads and writes. The engine's JSON functions
 * are compiled Java, so a column crosses this way far faster than cell by cell.
 */
final class ValueJson {
  private static final long LARGEST_SAFE_INTEGER = (1L << 53) - 1;
  private static final long SIXTEEN_DIGITS = 1_000_000_000_000_000L;
  private static final int MOST_DECIMAL_DIGITS = 4000;
  private static final long FIRST_MILLISECOND = -Ticks.EPOCH / Ticks.PER_MILLISECOND;
  private static final long LAST_MILLISECOND = (Ticks.MAX - Ticks.EPOCH) / Ticks.PER_MILLISECOND;

  /**
   * A column's JSON, and the form that tells {@code values.js} how much is left to do after
   * parsing.
   */
  record Encoded(String json, String form) {}

  private static final class Parsers {
    static final JsonFactory FACTORY =
        JsonFactory.builder()
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .streamReadConstraints(
                StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
            .build();
  }

  private final Vector vector;
  private final StringBuilder json = new StringBuilder("[");
  private boolean tagged;

  private ValueJson(Vector vector) {
    this.vector = vector;
  }

  static Encoded encode(Vector vector) {
    ValueJson encoder = new ValueJson(vector);
    TypeKind.Family family = vector.type().family();
    TextVector texts =
        family == TypeKind.Family.DATE || family == TypeKind.Family.BINARY
            ? null
            : ValueText.of(vector);
    for (int row = 0; row < vector.size(); row++) {
      if (row > 0) {
        encoder.json.append(',');
      }
      if (vector.isNull(row)) {
        encoder.json.append("null");
      } else if (texts != null) {
        encoder.appendSpelt(texts, row);
      } else if (vector instanceof BytesVector bytes) {
        encoder.appendTagged("bytes", Arrays.toString(bytes.getBytes(row)));
      } else {
        encoder.appendDate(row);
      }
    }
    return new Encoded(
        encoder.json.append(']').toString(),
        family == TypeKind.Family.DATE ? "dates" : encoder.tagged ? "tagged" : "plain");
  }

  private void appendSpelt(TextVector texts, int row) {
    if (!vector.type().isNumber() && vector.type().kind() != TypeKind.BOOL) {
      json.append('"');
      JsonStringEncoder.getInstance()
          .quoteAsString(CharBuffer.wrap(texts.chars(), texts.start(row), texts.length(row)), json);
      json.append('"');
    } else if (survivesAsNumber(row)) {
      json.append(texts.chars(), texts.start(row), texts.length(row));
    } else {
      String tag =
          vector instanceof DoubleVector
              ? "float"
              : vector.type().scale() == 0 ? "bigint" : "decimal";
      appendTagged(tag, '"' + texts.getString(row) + '"');
    }
  }

  private boolean survivesAsNumber(int row) {
    if (vector instanceof LongVector wholes) {
      long whole = wholes.getLong(row);
      return whole <= LARGEST_SAFE_INTEGER
          && whole >= (vector.type().kind() == TypeKind.UI8 ? 0 : -LARGEST_SAFE_INTEGER);
    }
    if (vector instanceof DecimalVector decimals) {
      if (!decimals.isWide(row)
          && decimals.getUnscaled(row) < SIXTEEN_DIGITS
          && decimals.getUnscaled(row) > -SIXTEEN_DIGITS) {
        return true;
      }
      BigDecimal value = decimals.getDecimal(row);
      boolean isSafe = value.abs().compareTo(BigDecimal.valueOf(LARGEST_SAFE_INTEGER)) <= 0;
      return isSafe && (value.scale() == 0 || value.stripTrailingZeros().precision() <= 15);
    }
    return Double.isFinite(((DoubleVector) vector).getDouble(row));
  }

  private void appendDate(int row) {
    long ticks =
        vector instanceof OffsetVector moments
            ? moments.getLocalTicks(row)
            : ((LongVector) vector).getLong(row);
    long milliseconds = Math.floorDiv(ticks - Ticks.EPOCH, Ticks.PER_MILLISECOND);
    if (vector instanceof OffsetVector moments) {
      appendTagged(
          "date", milliseconds + ",\"" + vector.get(row) + "\"," + moments.getOffsetMinutes(row));
    } else if (ticks % Ticks.PER_MILLISECOND != 0) {
      appendTagged("date", milliseconds + ",\"" + vector.get(row) + '"');
    } else {
      json.append(milliseconds);
    }
  }

  private void appendTagged(String tag, String rest) {
    tagged = true;
    json.append("[\"").append(tag).append("\",").append(rest).append(']');
  }

  static JsonParser parser(String json) throws IOException {
    return Parsers.FACTORY.createParser(json);
  }

  /** The value in an array of one. */
  static @Nullable Object decodeOne(String json) {
    try (JsonParser parser = parser(json)) {
      parser.nextToken();
      return decodeColumn(parser, 1)[0];
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Reads the rest of an array into the values that {@link ScriptedRows} takes; missing ones are
   * null.
   */
  static @Nullable Object[] decodeColumn(JsonParser parser, int size) throws IOException {
    @Nullable Object[] values = new Object[size];
    int row = 0;
    for (JsonToken token = parser.nextToken();
        token != JsonToken.END_ARRAY;
        token = parser.nextToken()) {
      values[row++] =
          switch (token) {
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case START_ARRAY -> decodeTagged(parser);
            default -> null;
          };
    }
    return values;
  }

  private static Object decodeTagged(JsonParser parser) throws IOException {
    String tag = parser.nextTextValue();
    if (tag == null) {
      return Cell.UNCHANGED;
    }
    Object value =
        switch (tag) {
          case "date" -> date(parser.nextLongValue(0));
          case "moment" -> moment(parser.nextTextValue());
          case "decimal" -> decimal(new BigDecimal(parser.nextTextValue()));
          case "bytes" -> bytes(parser);
          case "problem" ->
              Problem.invalid(
                  parser.nextTextValue(),
                  parser.nextTextValue(),
                  "give null where there is no value");
          default -> Cell.DELETED;
        };
    parser.nextToken();
    return value;
  }

  private static Object date(long milliseconds) {
    if (milliseconds < FIRST_MILLISECOND || milliseconds > LAST_MILLISECOND) {
      return outOfRange(Instant.ofEpochMilli(milliseconds).toString());
    }
    return Ticks.toDateTime(Ticks.EPOCH + milliseconds * Ticks.PER_MILLISECOND);
  }

  private static Object moment(String text) {
    var parsed =
        java.time.format.DateTimeFormatter.ISO_DATE_TIME.parseBest(
            text, OffsetDateTime::from, LocalDateTime::from);
    LocalDateTime wallClock = LocalDateTime.from(parsed);
    if (wallClock.toLocalTime().toNanoOfDay() % 100 != 0) {
      return Problem.invalid(
          "the result has more than 7 digits after its seconds", text, "cut it with truncatedTo");
    }
    return wallClock.getYear() < 1 || wallClock.getYear() > 9999 ? outOfRange(text) : parsed;
  }

  private static Problem outOfRange(String date) {
    return Problem.invalid("the result is a date outside the years 1 to 9999", date, null);
  }

  private static Object decimal(BigDecimal value) {
    return value.precision() + Math.abs((long) value.scale()) > MOST_DECIMAL_DIGITS
        ? Problem.invalid(
            "the result has more than " + MOST_DECIMAL_DIGITS + " digits", null, "round it")
        : value.setScale(Math.max(0, value.scale()));
  }

  private static byte[] bytes(JsonParser parser) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    parser.nextToken();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      bytes.write(parser.getIntValue());
    }
    return bytes.toByteArray();
  }
}
