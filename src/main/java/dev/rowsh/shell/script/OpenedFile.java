package dev.rowsh.shell.script;

import dev.rowsh.files.FileTable;
import dev.rowsh.js.Engine;
import dev.rowsh.js.api.Call;
import dev.rowsh.js.api.Parameter;
import dev.rowsh.js.session.CallSite;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call that made a file source.
 *
 * @param arguments how many it was given before any options
 */
public record OpenedFile(String verb, int arguments, @Nullable CallSite site, FileTable table) {
  public static OpenedFile of(Call call, FileTable table) {
    List<Parameter> parameters = call.verb().parameters();
    int given =
        (int)
            parameters.stream().filter(parameter -> call.get(parameter.name()).isPresent()).count();
    return new OpenedFile(call.verb().name(), given, CallSite.current(Engine.of(call)), table);
  }
}
