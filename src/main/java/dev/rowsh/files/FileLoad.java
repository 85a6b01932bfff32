package dev.rowsh.files;

import dev.rowsh.data.Schema;
import dev.rowsh.data.convert.AmbiguousNumbers;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.message.RowshException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One load, as its format sees it.
 *
 * @param label the path as the user wrote it
 * @param schema the file's columns, in the file's order
 * @param appendTo the file whose content must come first, if there is one to append to
 * @param sources the files that the rows come from
 */
public record FileLoad(
    String label,
    Schema schema,
    LoadOptions options,
    @Nullable Path appendTo,
    Output output,
    AmbiguousNumbers.Sources sources) {

  /** Refuses the options that describe rows or columns which a load would not write. */
  public void requirePlainTable(FileOptions file) {
    if (file.footer().skip() > 0) {
      throw onlyForReading("skipFooter");
    }
    if (!file.glob().added().isEmpty()) {
      throw onlyForReading(String.join(", ", file.glob().added().keySet()));
    }
    if (file.header().row() > 1 && appendTo == null) {
      List<Long> rows = file.header().rows();
      throw onlyForReading("header: " + (rows.size() == 1 ? rows.get(0) : rows));
    }
    if (file.header().dataFrom() > 0 && appendTo == null) {
      throw onlyForReading("dataFrom");
    }
  }

  public RowshException onlyForReading(String option) {
    return new RowshException(
        "cannot write " + label + " with {" + option + "}, which is an option for reading",
        "name the destination without it");
  }
}
