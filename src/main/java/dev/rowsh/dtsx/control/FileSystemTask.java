package dev.rowsh.dtsx.control;

import dev.rowsh.dtsx.Context;
import dev.rowsh.dtsx.Element;
import dev.rowsh.dtsx.Helper;
import dev.rowsh.dtsx.Js;
import dev.rowsh.dtsx.Overrides;
import dev.rowsh.message.RowshException;
import java.util.StringJoiner;

/** The File System task, for single files and new folders. */
final class FileSystemTask {
  private FileSystemTask() {}

  static void translate(Context context, Overrides overrides) {
    overrides.requireAllTaken();
    Element task = context.owner().child("ObjectData").child("FileSystemData");
    String operation = task.get("TaskOperationType");
    StringJoiner options = new StringJoiner(", ", "{ ", " }").setEmptyValue("{}");
    if (task.flag("TaskOverwriteDestFile")) {
      options.add("overwrite: true");
    }
    if (operation.equals("RenameFile")) {
      options.add("asFile: true");
    }
    String verb =
        switch (operation) {
          case "", "CopyFile" -> "copyFile";
          case "MoveFile", "RenameFile" -> "moveFile";
          case "DeleteFile" -> "deleteFile";
          case "CreateDirectory" -> "makeFolder";
          default -> throw new RowshException("rowsh has no operation " + operation);
        };
    String source = path(context, task, "Source");
    context
        .script()
        .line(
            verb.equals("copyFile") || verb.equals("moveFile")
                ? Js.call(verb, source, path(context, task, "Destination"), options.toString())
                : Js.call(verb, source));
  }

  private static String path(Context context, Element task, String side) {
    String name = task.get("Task" + side + "Path");
    return task.flag("TaskIs" + side + "Variable")
        ? context.script().call(Helper.LOCAL_PATH, context.read(name))
        : context.connection(name).path();
  }
}
