package dev.rowsh.data.convert;

import dev.rowsh.data.Dates;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Tells what an exact conversion would find in a text, allocating nothing. It is for one thread.
 */
public final class DateProbe {
  private final DateSyntax syntax;
  private final DateScanner scanner = new DateScanner();
  private final MutableDateTime moment = new MutableDateTime();

  public DateProbe(@Nullable Locale locale) {
    syntax = new DateSyntax(DateLocale.of(locale));
  }

  /** Reads a text; after {@code READ}, the other methods describe it. */
  public DateReading read(char[] text, int start, int end) {
    scanner.reset(text, start, end);
    return syntax.read(scanner, moment);
  }

  /** The wall clock, or the time of day if there is no date. */
  public long ticks() {
    return moment.ticks;
  }

  public boolean hasDate() {
    return moment.hasDate;
  }

  public boolean hasTime() {
    return moment.hasTime;
  }

  public boolean hasOffset() {
    return moment.hasOffset;
  }

  /**
   * The digits of a second that the value needs; above {@link Dates#MAX_SCALE}, no type holds it.
   */
  public int scale() {
    int scale = 0;
    while (moment.ticks % Dates.resolution(scale) != 0) {
      scale++;
    }
    return moment.finerThanTicks ? Dates.MAX_SCALE + 1 : scale;
  }
}
