package dev.rowsh.files;

import dev.rowsh.flow.Resource;
import java.util.List;

/**
 * One file's rows, read and surveyed but not yet typed.
 *
 * @param label the file, or its sheet, in messages
 * @param names its columns; none if it is empty
 * @param rows how many rows it has, good or failed
 * @param content the rows, in whatever form the format keeps them
 */
public record ParsedFile<T>(
    SourceFile file, String label, Resource resource, List<String> names, long rows, T content) {}
