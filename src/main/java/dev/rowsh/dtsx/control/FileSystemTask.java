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
    context
        .script()
        .line(
            switch (operation) {
              case "", "CopyFile" ->
                  Js.call(
                      "copyFile",
                      path(context, task, "Source"),
                      path(context, task, "Destination"),
                      options.toString());
              case "MoveFile", "RenameFile" ->
                  Js.call(
                      "moveFile",
                      path(context, task, "Source"),
                      path(context, task, "Destination"),
                      options.toString());
              case "DeleteFile" -> Js.call("deleteFile", path(context, task, "Source"));
              case "CreateDirectory" -> Js.call("makeFolder", path(context, task, "Source"));
              default -> throw new RowshException("rowsh has no operation " + operation);
            });
  }

  private static String path(Context context, Element task, String side) {
    String name = task.get("Task" + side + "Path");
    return task.flag("TaskIs" + side + "Variable")
        ? context.script().call(Helper.LOCAL_PATH, context.read(name))
        : context.connection(name).path();
  }
}
