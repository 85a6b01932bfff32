package dev.rowsh.json;

import dev.rowsh.files.FileFlow;
import dev.rowsh.files.FileOptions;
import dev.rowsh.runtime.Workspace;

/** A file flow of JSON files. */
public final class JsonFlow extends FileFlow<JsonRows> {
  public JsonFlow(Workspace workspace, String path, JsonOptions json, FileOptions options) {
    super(workspace, path, new JsonSource(json, options));
  }
}
