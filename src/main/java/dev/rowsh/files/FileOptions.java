package dev.rowsh.files;

import dev.rowsh.flow.StepOptions;
import java.util.List;

/**
 * The options that sheets and text files share.
 *
 * @param nulls the texts that mean NULL
 * @param step the source's label in errors, its dispositions and its locale
 */
public record FileOptions(
    HeaderOption header,
    FooterOption footer,
    List<String> nulls,
    GivenTypes types,
    GlobOptions glob,
    StepOptions step) {

  public static FileOptions defaults(String step, HeaderOption header) {
    return new FileOptions(
        header,
        FooterOption.FIND,
        List.of(),
        GivenTypes.NONE,
        GlobOptions.NONE,
        StepOptions.named(step));
  }

  public FileOptions withTypes(GivenTypes given) {
    return new FileOptions(header, footer, nulls, given, glob, step);
  }
}
