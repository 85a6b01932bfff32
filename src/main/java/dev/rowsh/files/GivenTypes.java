package dev.rowsh.files;

import dev.rowsh.data.convert.TypeSpec;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The {@code types} option.
 *
 * @param sized the columns given as {@code 'text'} or {@code 'whole'}, whose values set their size
 * @param flatFile how an SSIS flat file source would read the values, if they are to be read so
 */
public record GivenTypes(
    boolean allText,
    Set<String> sized,
    Map<String, TypeSpec> specs,
    @Nullable FlatFileValues flatFile) {
  public static final GivenTypes NONE = new GivenTypes(false, Set.of(), Map.of());
  public static final GivenTypes ALL_TEXT = new GivenTypes(true, Set.of(), Map.of());

  public GivenTypes(boolean allText, Set<String> sized, Map<String, TypeSpec> specs) {
    this(allText, sized, specs, null);
  }

  /** These types, and the others for the columns that these leave out. */
  public GivenTypes over(GivenTypes others) {
    Map<String, TypeSpec> all = new LinkedHashMap<>(others.specs);
    all.putAll(specs);
    Set<String> allSized = new HashSet<>(others.sized);
    allSized.removeAll(specs.keySet());
    allSized.addAll(sized);
    return new GivenTypes(allText, allSized, all, flatFile);
  }
}
