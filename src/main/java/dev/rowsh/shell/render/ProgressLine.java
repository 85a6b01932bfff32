package dev.rowsh.shell.render;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Plural;
import dev.rowsh.runtime.Progress;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jline.utils.AttributedString;

/** The one line that says how far the running work has come. */
public final class ProgressLine {
  private static final int BAR = 20;
  private static final int SHORTEST_LABEL = 10;

  private ProgressLine() {}

  /**
   * For nested tasks, oldest first: the outermost that has counted rows, with any size that is
   * known.
   */
  public static String of(List<Progress.Task> tasks, int width) {
    Progress.Task task =
        tasks.stream()
            .filter(counting -> counting.rows() > 0)
            .findFirst()
            .orElse(tasks.get(tasks.size() - 1));
    double fraction =
        tasks.stream()
            .mapToDouble(Progress.Task::fraction)
            .filter(Double::isFinite)
            .findFirst()
            .orElse(Double.NaN);
    return of(task.label(), task.rows(), fraction, task.elapsed(), width);
  }

  /** {@code fraction} is from 0 to 1, or NaN if the size is unknown. */
  static String of(String label, long rows, double fraction, Duration elapsed, int width) {
    double seconds = Math.max(1, elapsed.toMillis()) / 1000.0;
    StringBuilder figures = new StringBuilder();
    if (!Double.isNaN(fraction)) {
      double done = Math.max(0, Math.min(1, fraction));
      int bar = Math.min(BAR, width / 6);
      int filled = (int) (done * bar);
      figures.append("  " + "█".repeat(filled) + "░".repeat(bar - filled));
      figures.append(String.format(Locale.ROOT, " %3d%%", (int) (done * 100)));
    }
    if (rows > 0) {
      figures.append(
          String.format(Locale.ROOT, "  %s  %,.0f/s", Plural.count(rows, "row"), rows / seconds));
    }
    figures.append(String.format(Locale.ROOT, "  %.1f s", seconds));
    AttributedString name =
        Cells.cut(
            new AttributedString(JsLiteral.visible(label)),
            Math.max(SHORTEST_LABEL, width - figures.length()));
    return Cells.cut(new AttributedString(name.toString() + figures), width).toString();
  }
}
