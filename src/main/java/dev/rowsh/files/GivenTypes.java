package dev.rowsh.files;

import dev.rowsh.data.convert.TypeSpec;
import java.util.Map;
import java.util.Set;

/**
 * The {@code types} option.
 *
 * @param sized the columns given as {@code 'text'} or {@code 'whole'}, whose values set their size
 */
public record GivenTypes(boolean allText, Set<String> sized, Map<String, TypeSpec> specs) {
  public static final GivenTypes NONE = new GivenTypes(false, Set.of(), Map.of());
  public static final GivenTypes ALL_TEXT = new GivenTypes(true, Set.of(), Map.of());
}
