package dev.rowsh.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.rowsh.files.FileDestination;
import dev.rowsh.files.FileFormat;
import dev.rowsh.files.FileLoad;
import dev.rowsh.files.FormatWriter;
import dev.rowsh.files.Gzip;
import dev.rowsh.files.SourceFile;
import dev.rowsh.flow.Destination;
import dev.rowsh.json.JsonWriter.Start;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.IOUtils;

/** A JSON array of objects, or JSON Lines, as a destination. */
public final class JsonDestination implements FileFormat {
  private final Workspace workspace;
  private final String path;
  private final JsonOptions options;

  private JsonDestination(Workspace workspace, String path, JsonOptions options) {
    this.workspace = workspace;
    this.path = path;
    this.options = options;
  }

  public static Destination of(Workspace workspace, String path, JsonOptions options) {
    return new FileDestination(workspace, path, new JsonDestination(workspace, path, options));
  }

  @Override
  public FormatWriter open(FileLoad load) throws IOException {
    if (options.at() != null) {
      throw load.onlyForReading("at");
    }
    Path old = load.appendTo();
    OutputStream out = Gzip.wrap(load.output().stream(), path, old);
    return new JsonWriter(load.schema(), out, old == null ? startOfNewFile() : copy(out));
  }

  private Start startOfNewFile() {
    boolean lines =
        Objects.requireNonNullElse(options.lines(), Gzip.hasExtension(path, ".jsonl", ".ndjson"));
    return lines ? Start.LINES : Start.NOTHING;
  }

  /** Copies the old file's rows, and leaves it open for more, whichever form it has. */
  private Start copy(OutputStream out) throws IOException {
    SourceFile file = SourceFile.of(workspace, path);
    End end = JsonInput.parse(file, this::findEnd);
    try (InputStream raw = file.open();
        InputStream old = Gzip.unwrap(raw)) {
      IOUtils.copyLarge(old, out, 0, end.offset());
    }
    if (end.start() == Start.LINES && end.offset() > 0) {
      out.write('\n');
    }
    return end.start();
  }

  /** Where new rows go: just after the last value, or after an array's opening bracket. */
  private record End(long offset, Start start) {}

  private End findEnd(JsonParser json) throws IOException {
    JsonToken first = json.nextToken();
    if (first == null) {
      return new End(0, startOfNewFile());
    }
    if (json.currentLocation().getByteOffset() < 0) {
      throw new RowshException(
          "cannot append to " + path + ": it is not UTF-8", "write a new file");
    }
    boolean array = first == JsonToken.START_ARRAY;
    End end = new End(json.currentLocation().getByteOffset(), Start.EMPTY_ARRAY);
    JsonToken token = array ? json.nextToken() : first;
    for (; token == JsonToken.START_OBJECT; token = json.nextToken()) {
      workspace.cancellation().check();
      end =
          new End(
              json.skipChildren().currentLocation().getByteOffset(),
              array ? Start.ITEMS : Start.LINES);
    }
    if (array ? token != JsonToken.END_ARRAY || json.nextToken() != null : token != null) {
      throw new RowshException(
          "cannot append to " + path + ": it is neither an array of objects nor JSON Lines",
          "write a new file");
    }
    return end;
  }
}
