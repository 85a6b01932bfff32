package dev.rowsh.syntax;

import java.util.Locale;
import java.util.regex.Pattern;

/** How scripts spell a Java constant: {@code INSERT_MISSING} is {@code insertMissing}. */
public final class ScriptName {
  private static final Pattern WORD_START = Pattern.compile("_(.)");

  private ScriptName() {}

  public static String of(Enum<?> constant) {
    return WORD_START
        .matcher(constant.name().toLowerCase(Locale.ROOT))
        .replaceAll(start -> start.group(1).toUpperCase(Locale.ROOT));
  }
}
