package dev.rowsh.js;

import dev.rowsh.data.Vector;
import dev.rowsh.flow.Flow;
import dev.rowsh.message.RowshException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A JavaScript value given to a verb. Each {@code as} method fails with a message that names the
 * verb and the argument if the value is of another sort, or absent.
 */
public interface Argument {
  /** Whether it is anything but missing, {@code undefined} or {@code null}. */
  boolean isPresent();

  boolean isText();

  boolean isNumber();

  boolean isBoolean();

  boolean isList();

  boolean isFunction();

  /** Whether it is a plain object, which {@link #asEntries} can read. */
  boolean isObject();

  /** Whether it is one of rowsh's own objects, such as a {@code Flow}, of this type. */
  boolean is(Class<?> type);

  String asText();

  /** A whole number within these bounds. */
  long asLong(long least, long most);

  double asDouble();

  boolean asBoolean();

  /**
   * The items of an array; one value that is no array counts as a list of one, and none as empty.
   */
  List<Argument> asList();

  /** An object's properties in order; none if it is absent. */
  Map<String, Argument> asEntries();

  /** A nested options object: as {@link #asEntries}, but any other key is an error. */
  Map<String, Argument> asEntries(String... allowedKeys);

  /** One of rowsh's own objects; {@code description} is as in "must be <em>a flow</em>". */
  <T> T as(Class<T> type, String description);

  /**
   * A single value with its SSIS type, as a vector of one row. Null is a text NULL; {@code
   * undefined}, the value of a misspelt name, is an error.
   */
  Vector asValue();

  /**
   * As {@link #asValue}, for the value that a statement or a template binds in this place, from 1.
   */
  Vector asParameter(int place);

  default List<Vector> asParameters() {
    List<Argument> items = asList();
    return IntStream.range(0, items.size()).mapToObj(i -> items.get(i).asParameter(i + 1)).toList();
  }

  /** Calls a function with anything that a {@link Verb.Body} may return. */
  Argument call(Object... arguments);

  /** The error for a value that is not what it must be, such as {@code "a column name"}. */
  RowshException mustBe(String description);

  default Flow asFlow() {
    return as(Flow.class, "a flow").current();
  }

  /** The texts in a list, where an item may itself be a list. */
  default List<String> asTexts() {
    return asList().stream().flatMap(item -> item.asList().stream()).map(Argument::asText).toList();
  }

  default Map<String, String> asTextMap() {
    Map<String, String> texts = new LinkedHashMap<>();
    asEntries().forEach((key, value) -> texts.put(key, value.asText()));
    return texts;
  }

  default @Nullable String asTextOrNull() {
    return isPresent() ? asText() : null;
  }

  default boolean asBoolean(boolean fallback) {
    return isPresent() ? asBoolean() : fallback;
  }
}
