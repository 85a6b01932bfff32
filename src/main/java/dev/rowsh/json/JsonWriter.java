package dev.rowsh.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.OwnDecimals;
import dev.rowsh.data.Schema;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind.Family;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversion;
import dev.rowsh.files.FormatWriter;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes each row as an object on a line of its own, with or without an array around them. */
final class JsonWriter implements FormatWriter {
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .rootValueSeparator((String) null)
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .build();

  /** What comes before the rows. */
  enum Start {
    /** Nothing, or whole lines, of JSON Lines. */
    LINES(""),
    NOTHING("[\n"),
    EMPTY_ARRAY("\n"),
    /** An array that is open after an item. */
    ITEMS(",\n");

    private final String beforeFirstRow;

    Start(String beforeFirstRow) {
      this.beforeFirstRow = beforeFirstRow;
    }
  }

  private final Schema schema;
  private final SerializableString[] keys;
  private final JsonGenerator out;
  private final Start start;
  private boolean empty = true;

  JsonWriter(Schema schema, OutputStream bytes, Start start) throws IOException {
    this.schema = schema;
    this.start = start;
    keys = schema.names().stream().map(SerializedString::new).toArray(SerializableString[]::new);
    out = FACTORY.createGenerator(new BufferedOutputStream(bytes, 1 << 17));
  }

  @Override
  public Conversion conversion(int column) {
    return (input, problems) ->
        input.type().family() == Family.BOOLEAN ? input : OwnDecimals.of(input);
  }

  @Override
  public void write(List<Vector> columns, int rows) throws IOException {
    for (int row = 0; row < rows; row++) {
      if (start != Start.LINES) {
        out.writeRaw((empty ? start : Start.ITEMS).beforeFirstRow);
      }
      empty = false;
      out.writeStartObject();
      for (int column = 0; column < keys.length; column++) {
        out.writeFieldName(keys[column]);
        value(columns.get(column), row, schema.type(column).isNumber());
      }
      out.writeEndObject();
      if (start == Start.LINES) {
        out.writeRaw('\n');
      }
    }
  }

  private void value(Vector values, int row, boolean isNumber) throws IOException {
    if (values.isNull(row)) {
      out.writeNull();
    } else if (values instanceof TextVector text) {
      // JSON has no NaN or infinity. They are the only numbers whose text ends in a letter.
      if (isNumber && Character.isDigit(text.chars()[text.end(row) - 1])) {
        out.writeNumber(text.chars(), text.start(row), text.length(row));
      } else {
        out.writeString(text.chars(), text.start(row), text.length(row));
      }
    } else {
      out.writeBoolean(((LongVector) values).getLong(row) != 0);
    }
  }

  @Override
  public void finish() throws IOException {
    if (start != Start.LINES) {
      out.writeRaw(empty && start == Start.NOTHING ? "[]\n" : "\n]\n");
    }
    out.close();
  }
}
