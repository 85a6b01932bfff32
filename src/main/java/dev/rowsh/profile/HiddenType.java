package dev.rowsh.profile;

import dev.rowsh.data.convert.TypeSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The type that nearly all of a text column's values have.
 *
 * @param assumption what the values leave open or disagree on, such as {@code day first}
 * @param rows how many convert
 * @param examples values that show why the column is text, such as {@code '$4'} or {@code '00'}
 * @param misfits the values that do not convert, tidied
 */
record HiddenType(
    TypeSpec spec,
    @Nullable String assumption,
    long rows,
    List<String> examples,
    TopValues misfits) {
  /** As in {@code dates (assuming day first)}. */
  String describe() {
    String noun =
        switch (spec.type().family()) {
          case BOOLEAN -> "Booleans";
          case DATE -> "dates";
          case TIME -> "times";
          default -> "numbers";
        };
    return assumption == null ? noun : noun + " (assuming " + assumption + ")";
  }
}
