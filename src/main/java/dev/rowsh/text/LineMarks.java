package dev.rowsh.text;

import org.jspecify.annotations.Nullable;

/**
 * The options that only writing has.
 *
 * @param byteOrderMark whether a new file starts with one; null for UTF-16 and UTF-32 only
 * @param lineEnd null for that of the file appended to, or else a line feed
 */
public record LineMarks(@Nullable Boolean byteOrderMark, @Nullable String lineEnd) {
  public static final LineMarks DEFAULTS = new LineMarks(null, null);
}
