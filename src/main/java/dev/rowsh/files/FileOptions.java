package dev.rowsh.files;

import dev.rowsh.flow.StepOptions;
import java.util.List;

/**
 * The options that sheets and text files share.
 *
 * @param forceFooter whether {@code skipFooter} also leaves out rows that look like data
 * @param nulls the texts that mean NULL
 * @param step the source's label in errors, its dispositions and its locale
 */
public record FileOptions(
    HeaderOption header,
    int skipFooter,
    boolean forceFooter,
    List<String> nulls,
    GivenTypes types,
    GlobOptions glob,
    StepOptions step) {

  public static final int LONGEST_FOOTER = 10_000;

  public static FileOptions defaults(String step, HeaderOption header) {
    return new FileOptions(
        header, 0, false, List.of(), GivenTypes.NONE, GlobOptions.NONE, StepOptions.named(step));
  }

  public FileOptions withTypes(GivenTypes given) {
    return new FileOptions(header, skipFooter, forceFooter, nulls, given, glob, step);
  }
}
