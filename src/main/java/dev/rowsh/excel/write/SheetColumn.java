package dev.rowsh.excel.write;

import dev.rowsh.data.DataType;
import dev.rowsh.data.DecimalVector;
import dev.rowsh.data.DoubleVector;
import dev.rowsh.data.LongVector;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.Ticks;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.TypeKind.Family;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import org.jspecify.annotations.Nullable;

/** Watches a column's values to choose its cells' kind, number format and width. */
final class SheetColumn {
  /** How a column's values are stored. */
  enum Cells {
    TEXT,
    BOOLEAN,
    NUMBER,
    DATE,
    TIME
  }

  private static final int EXACT_DIGITS = 15;
  private static final long LEAST_INEXACT = 1_000_000_000_000_000L;
  private static final int MOST_DECIMALS = 30;
  private static final int WIDEST = 60;

  /** Excel's General format turns to exponents or rounds past this many characters. */
  private static final int GENERAL_WIDTH = 11;

  private final DataType type;
  private final Cells natural;
  private int longest;
  private @Nullable String inexact;
  private long earliest = Long.MAX_VALUE;
  private boolean hasValues;
  private boolean hasTime;
  private boolean hasFraction;

  SheetColumn(DataType type) {
    this.type = type;
    natural =
        switch (type.family()) {
          case BOOLEAN -> Cells.BOOLEAN;
          case INTEGER, FLOAT, DECIMAL -> Cells.NUMBER;
          case DATE -> type.kind() == TypeKind.DBTIMESTAMPOFFSET ? Cells.TEXT : Cells.DATE;
          case TIME -> Cells.TIME;
          case TEXT, BINARY, GUID -> Cells.TEXT;
        };
  }

  /** Whether the type has no kind of cell but text. */
  boolean isText() {
    return natural == Cells.TEXT;
  }

  boolean hasValues() {
    return hasValues;
  }

  void watch(Vector values) {
    TextVector text = ValueText.of(values);
    for (int row = 0; row < values.size(); row++) {
      if (!values.isNull(row)) {
        hasValues = true;
        longest = Math.max(longest, displayWidth(text, row));
        if (natural == Cells.DATE || natural == Cells.TIME) {
          long ticks = ((LongVector) values).getLong(row);
          earliest = Math.min(earliest, ticks);
          hasTime |= ticks % Ticks.PER_DAY != 0;
          hasFraction |= ticks % Ticks.PER_SECOND != 0;
        } else if (values instanceof DoubleVector floats) {
          hasFraction |= floats.getDouble(row) % 1 != 0;
        }
        if (inexact == null && !isExact(values, row)) {
          inexact = text.getString(row);
        }
      }
    }
  }

  private static int displayWidth(TextVector text, int row) {
    int width = text.length(row);
    for (int i = text.start(row); i < text.end(row) && width < WIDEST; i++) {
      if (Character.isIdeographic(text.chars()[i])) {
        width++;
      }
    }
    return width;
  }

  private boolean isExact(Vector values, int row) {
    if (values instanceof DoubleVector floats) {
      double size = Math.abs(floats.getDouble(row));
      return size == 0 || (size >= Double.MIN_NORMAL && Double.isFinite(size));
    }
    if (values instanceof DecimalVector decimals) {
      return (!decimals.isWide(row) && hasFewDigits(decimals.getUnscaled(row)))
          || decimals.getDecimal(row).stripTrailingZeros().precision() <= EXACT_DIGITS;
    }
    if (values instanceof LongVector longs) {
      long value = longs.getLong(row);
      return type.isTemporal()
          ? value % Ticks.PER_MILLISECOND == 0
          : hasFewDigits(value) && (value >= 0 || type.kind() != TypeKind.UI8);
    }
    return true;
  }

  private static boolean hasFewDigits(long value) {
    return value > -LEAST_INEXACT && value < LEAST_INEXACT;
  }

  /** Why the values must be stored as text although their type has its own cells, if they must. */
  @Nullable String reasonForText(DateSystem dates) {
    if (inexact != null) {
      return switch (type.family()) {
        case INTEGER, DECIMAL ->
            "Excel keeps " + EXACT_DIGITS + " digits and would change " + inexact;
        case DATE, TIME -> "Excel keeps milliseconds and would change " + inexact;
        default -> "Excel cannot hold " + inexact;
      };
    }
    return natural == Cells.DATE && earliest < dates.first()
        ? "Excel has no dates before %s, such as %s"
            .formatted(Ticks.toDate(dates.first()), Ticks.toDate(earliest))
        : null;
  }

  Cells cells(DateSystem dates) {
    return reasonForText(dates) == null ? natural : Cells.TEXT;
  }

  /** A number format that shows the whole of each value. */
  String format(DateSystem dates) {
    String time = hasFraction ? "hh:mm:ss.000" : "hh:mm:ss";
    return switch (cells(dates)) {
      case TEXT, BOOLEAN -> "General";
      case DATE -> hasTime ? "yyyy-mm-dd " + time : "yyyy-mm-dd";
      case TIME -> time;
      case NUMBER -> {
        if (type.family() == Family.FLOAT) {
          yield hasFraction || longest <= GENERAL_WIDTH ? "General" : "0";
        }
        yield type.kind() == TypeKind.CY
            ? "#,##0.00##"
            : type.scale() == 0 ? "0" : "0." + "0".repeat(Math.min(type.scale(), MOST_DECIMALS));
      }
    };
  }

  /** The width in characters that shows the values and a bold name. */
  int width(String name, DateSystem dates) {
    int values =
        switch (cells(dates)) {
          case DATE, TIME -> format(dates).length();
          case BOOLEAN -> "FALSE".length();
          case TEXT -> longest;
          case NUMBER ->
              format(dates).equals("General")
                  ? Math.min(longest, GENERAL_WIDTH)
                  : longest + (type.kind() == TypeKind.CY ? longest / 3 + 1 : 0);
        };
    return Math.min(WIDEST, Math.max(values, name.length() + 1) + 2);
  }
}
