package dev.rowsh.data;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import org.jspecify.annotations.Nullable;

/**
 * The text that typed values were read from, such as {@code 250.1} in a column of two decimals.
 *
 * <p>It travels as {@link Vector#spellings}. A row there is NULL if its value has no source text,
 * and empty or marked if its spelling is lost, as when {@code 250.1} and {@code 250.10} became one
 * row.
 */
public final class SourceText {
  /** Stands for the spelling of a value that had several. No typed value is read from it. */
  public static final String LOST = "";

  /** Comes before the spelling of a row whose exact duplicates were spelt otherwise. */
  private static final char FIRST_OF_SEVERAL = 0;

  /** Stops a load that would write a value whose spelling is lost. */
  public static final class LostException extends RowshException {
    private static final long serialVersionUID = 1;
    private final String column;

    private LostException(String column, String message, String fix) {
      super(message, fix);
      this.column = column;
    }

    public String column() {
      return column;
    }
  }

  private SourceText() {}

  /** The values as text: each as it was spelt or, without a spelling, as {@link ValueText}. */
  public static TextVector of(Vector values) {
    TextVector spellings = values.spellings();
    if (spellings == null) {
      return ValueText.of(values);
    }
    TextVector texts = TextVector.over(DataType.NTEXT, values.size(), spellings.chars());
    TextVector usual = null;
    for (int row = 0; row < values.size(); row++) {
      if (isSpelt(values, row) && spellings.length(row) > 0) {
        int start = spellings.start(row) + (isLost(values, row) ? 1 : 0);
        texts.setRange(row, start, spellings.end(row));
      } else if (!values.isNull(row)) {
        usual = usual == null ? ValueText.of(values) : usual;
        texts.copyValue(row, usual, row);
      }
    }
    return texts;
  }

  /** Whether a row has a value with a spelling, though that may be {@link #LOST}. */
  public static boolean isSpelt(Vector values, int row) {
    TextVector spellings = values.spellings();
    return spellings != null && !values.isNull(row) && !spellings.isNull(row);
  }

  /** Whether a row stands for values that were spelt in several ways. */
  public static boolean isLost(Vector values, int row) {
    TextVector spellings = values.spellings();
    return spellings != null
        && isSpelt(values, row)
        && (spellings.length(row) == 0
            || spellings.chars()[spellings.start(row)] == FIRST_OF_SEVERAL);
  }

  /** One value's spelling; null if it has none, or that is lost. */
  public static @Nullable String at(Vector values, int row) {
    TextVector spellings = values.spellings();
    return spellings != null && isSpelt(values, row) && !isLost(values, row)
        ? spellings.getString(row)
        : null;
  }

  /** Records that a row also stands for an equal value, which may be spelt otherwise. */
  public static void merge(Vector values, int row, Vector other, int otherRow) {
    String own = at(values, row);
    String others = at(other, otherRow);
    if (isLost(other, otherRow) || (own != null && others != null && !own.equals(others))) {
      values.setSpelling(row, LOST);
    }
  }

  /** Marks a spelling as lost, but keeps it for {@link #requireAny}. */
  public static void markFirstOfSeveral(Vector values, int row) {
    String first = at(values, row);
    if (first != null) {
      values.setSpelling(row, FIRST_OF_SEVERAL + first);
    }
  }

  /** Whether a spelling is a whole number's plain digits, which the value alone gives back. */
  public static boolean isPlain(char[] text, int start, int end) {
    for (int at = start; at < end; at++) {
      if (text[at] < '0' || text[at] > '9') {
        return false;
      }
    }
    return end - start == 1 || (end > start && text[start] != '0');
  }

  /** The spellings that differ from the values' usual text; NULL for the other rows. */
  public static TextVector unusual(Vector values) {
    TextVector unusual = new TextVector(DataType.NTEXT, values.size());
    TextVector spellings = values.spellings();
    if (spellings != null) {
      TextVector usual = ValueText.of(values);
      for (int row = 0; row < values.size(); row++) {
        if (isSpelt(values, row) && !spellings.isSame(row, usual)) {
          unusual.copyValue(row, spellings, row);
        }
      }
    }
    return unusual;
  }

  /** The values, unless the spelling of one is lost; that stops a load which would write it. */
  public static Vector requireKept(Column column, Vector values) {
    for (int row = 0; values.spellings() != null && row < values.size(); row++) {
      if (isLost(values, row)) {
        throw refusal(column, values, row);
      }
    }
    return values;
  }

  /** As {@link #requireKept}, for a text file: there the first of duplicate rows will do. */
  public static Vector requireAny(Column column, Vector values) {
    TextVector spellings = values.spellings();
    for (int row = 0; spellings != null && row < values.size(); row++) {
      if (isSpelt(values, row) && spellings.length(row) == 0) {
        throw refusal(column, values, row);
      }
    }
    return values;
  }

  /** The advice that keeps a column's spellings apart. */
  public static String howToReadAsText(Column column) {
    String source = column.sourceName();
    return source == null || source.startsWith(Column.SEVERAL_SOURCES)
        ? "give the columns that it comes from the type 'text' in their source's types"
        : "read the source with {types: {" + JsLiteral.quote(source) + ": 'text'}}";
  }

  private static LostException refusal(Column column, Vector values, int row) {
    String name = JsLiteral.quote(column.name());
    return new LostException(
        column.name(),
        "column %s: its source spells %s in more than one way, and a step has taken those for one value"
            .formatted(name, ValueText.of(values, row)),
        "to keep them apart, %s; if they are one value, add .convert({%s: '%s'}) before the load"
            .formatted(howToReadAsText(column), name, values.type()));
  }
}
