package dev.rowsh.files.write;

import dev.rowsh.data.Schema;
import dev.rowsh.flow.load.LoadOptions;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One load, as its format sees it.
 *
 * @param label the path as the user wrote it
 * @param schema the file's columns, in the file's order
 * @param appendTo the file whose content must come first, if there is one to append to
 */
public record FileLoad(
    String label, Schema schema, LoadOptions options, @Nullable Path appendTo, Output output) {}
