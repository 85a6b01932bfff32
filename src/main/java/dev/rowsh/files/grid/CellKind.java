package dev.rowsh.files.grid;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TypeKind;
import java.util.List;

/** What a raw cell holds. */
public enum CellKind {
  TEXT("text cell", DataType.NTEXT),
  /** A field in quotes. It is kept as {@link #TEXT}. */
  QUOTED("text cell", DataType.NTEXT),
  /** Text that is declared to be text, in a grid whose other text may spell numbers and dates. */
  LITERAL("text cell", DataType.NTEXT),
  NUMBER("number", DataType.R8),
  /** A number in a currency format. */
  CURRENCY("currency amount", DataType.R8),
  BOOLEAN("Boolean", DataType.BOOL),
  /** A date at midnight. */
  DAY("date", DataType.DBDATE),
  MOMENT("timestamp", DataType.DATE),
  TIME("time", DataType.temporal(TypeKind.DBTIME2, 3)),
  /** Elapsed time, as text such as {@code 255:10:10}: no SSIS type holds one. */
  DURATION("duration", DataType.NTEXT),
  /** Text such as {@code #N/A}. */
  ERROR("error", DataType.NTEXT),
  /** The text of a formula that was saved without its value. */
  UNCALCULATED("formula", DataType.NTEXT);

  static final List<CellKind> ALL = List.of(values());

  private final String noun;

  @SuppressWarnings("ImmutableEnumChecker") // A record of numbers and an enum.
  private final DataType type;

  private final boolean characters;

  CellKind(String noun, DataType type) {
    this.noun = noun;
    this.type = type;
    characters = type.isText();
  }

  String noun() {
    return noun;
  }

  /** The type of the vector that keeps such cells. */
  DataType type() {
    return type;
  }

  boolean hasCharacters() {
    return characters;
  }

  /** Whether such a cell fails its row, and has no say in its column's type. */
  boolean isFault() {
    return this == ERROR || this == UNCALCULATED;
  }
}
