package dev.rowsh.js.verbs;

import dev.rowsh.files.FileOptions;
import dev.rowsh.files.FileTable;
import dev.rowsh.files.HeaderOption;
import dev.rowsh.files.write.FileDestination;
import dev.rowsh.flow.Workspace;
import dev.rowsh.js.api.ArgumentKind;
import dev.rowsh.js.api.Call;
import dev.rowsh.js.api.Owner;
import dev.rowsh.js.api.Verb;
import dev.rowsh.parquet.ParquetFormat;
import dev.rowsh.parquet.ParquetSource;
import java.util.List;

/** Parquet files, as sources and destinations. */
final class ParquetVerbs {
  private ParquetVerbs() {}

  static List<Verb> all() {
    return List.of(
        Verb.on(Owner.GLOBAL, "parquet", "A Parquet file, to read or to write.")
            .required("path", ArgumentKind.PATH, "A file or a glob.")
            .options(FileArguments.VALUES)
            .example(
                "rows([{Id: 1, Zip: '01234'}]).into(parquet('a.parquet'))\nparquet('a.parquet')",
                "Id,Zip",
                "1,01234")
            .runs(ParquetVerbs::parquet));
  }

  private static FileTable parquet(Call call) {
    Workspace workspace = call.workspace();
    String path = call.get("path").asText();
    FileOptions options =
        FileArguments.file(call, FileOptions.defaults("parquet", HeaderOption.NONE));
    return new FileTable(
        () -> ParquetSource.of(workspace, path, options),
        () -> new FileDestination(workspace, path, new ParquetFormat(workspace)),
        path);
  }
}
