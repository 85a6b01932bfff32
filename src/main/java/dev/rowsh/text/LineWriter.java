package dev.rowsh.text;

import dev.rowsh.data.Problem;
import dev.rowsh.files.grid.CellKind;
import dev.rowsh.files.grid.CellWriter;
import org.jspecify.annotations.Nullable;

/** Passes on the fields of delimited lines as cells. */
final class LineWriter {
  private final CellWriter out;
  private final boolean isRejects;
  private final boolean unwrapsFormulas;
  private final @Nullable FittedLine fitted;
  private int count;

  LineWriter(CellWriter out, TextDialect dialect, boolean isRejects) {
    this.out = out;
    this.isRejects = isRejects;
    unwrapsFormulas = Boolean.TRUE.equals(dialect.rules().unwrapsFormulas());
    TextOptions.Fitting fitting = dialect.options().fitting();
    fitted =
        fitting == null || fitting.fields() == 0
            ? null
            : new FittedLine(fitting, dialect.separator(), dialect.quote(), out);
  }

  /** Starts the window's row, in place of any that was not ended. */
  void start(TextWindow text) {
    out.startRow(text.row(), text.line());
    count = 0;
    if (fitted != null) {
      fitted.clear();
    }
  }

  void add(char[] chars, int offset, int length, boolean quoted) {
    if (fitted != null) {
      fitted.add(chars, offset, length, quoted);
    } else if (unwrapsFormulas && TextFormulas.isOne(chars, offset, length)) {
      out.text(count, CellKind.QUOTED, chars, offset + 2, length - 3);
    } else if (length > 0 || quoted) {
      int escape = isRejects && FormulaText.isEscaped(chars, offset, offset + length) ? 1 : 0;
      out.text(
          count, quoted ? CellKind.QUOTED : CellKind.TEXT, chars, offset + escape, length - escape);
    }
    count++;
  }

  void end(@Nullable Problem fault) {
    if (fault != null) {
      out.fail(fault);
    }
    out.endRow(fitted == null ? count : fitted.end());
  }
}
