package dev.rowsh.data;

import org.jspecify.annotations.Nullable;

/**
 * A column of a flow.
 *
 * @param sourceName the source column that its values come from, so that a failure can name a cell
 * @param note why its type was chosen, if it was inferred
 * @param valueless whether it is text only for want of values: every row had NULL
 * @param given whether the script gave its type
 * @param notation what its file showed about how the values are written
 */
public record Column(
    String name,
    DataType type,
    @Nullable String sourceName,
    @Nullable String note,
    boolean valueless,
    boolean given,
    Notation notation) {
  /** Starts a {@code sourceName} that stands for another source column in each row. */
  public static final String SEVERAL_SOURCES = "any of ";

  /** Ends the {@code note} of a column whose values are all JSON arrays or objects. */
  public static final String JSON_TEXT = ", kept as JSON text";

  public Column(String name, DataType type, @Nullable String sourceName, @Nullable String note) {
    this(name, type, sourceName, note, false, false, Notation.PLAIN);
  }

  public Column(String name, DataType type) {
    this(name, type, null, null);
  }

  public boolean holdsJson() {
    return note != null && note.endsWith(JSON_TEXT);
  }

  /** Whether it has no values and nobody said that it is text, so that its use may type it. */
  public boolean untyped() {
    return valueless && !given;
  }

  public Column withName(String newName) {
    return new Column(newName, type, sourceName, note, valueless, given, notation);
  }

  public Column withNotation(Notation shown) {
    return new Column(name, type, sourceName, note, valueless, given, shown);
  }

  /** This column, whose text is that of {@code source} and so is written in the same way. */
  public Column writtenLike(Column source) {
    return type.isText() && source.type.isText() ? withNotation(source.notation) : this;
  }

  public Column withType(DataType newType) {
    return new Column(name, newType, sourceName, null);
  }

  /** This column, once it is known whether any row has a value in it. */
  public Column knownToBeEmpty(boolean empty) {
    return new Column(name, type, sourceName, note, empty && type.isText(), given, notation);
  }
}
