package dev.rowsh.data.infer;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Notation;
import dev.rowsh.data.TypeKind;
import dev.rowsh.message.Plural;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The numbers in a column of text, read under both decimal marks until one is ruled out. */
final class NumberSurvey {
  private static final int OUTLINE_BITS = 8;

  private final @Nullable Locale locale;
  private final NumberShape shape = new NumberShape();
  private final NumberReading point = new NumberReading('.');
  private final NumberReading comma = new NumberReading(',');
  private final long[] outlines = new long[1 << OUTLINE_BITS];
  private long count;
  private int fewestMarks = Integer.MAX_VALUE;
  private boolean anyNegative;
  private @Nullable String signed;
  private @Nullable String bracketed;
  private @Nullable String marked;
  private @Nullable String loss;
  private @Nullable String digitCode;

  NumberSurvey(@Nullable Locale locale) {
    this.locale = locale;
  }

  /** Counts text that is shaped like an earlier number, and so shows nothing new. */
  boolean addFamiliar(char[] text, int start, int end) {
    long outline = NumberShape.outline(text, start, end);
    boolean familiar = outline != 0 && outlines[slot(outline)] == outline;
    count += familiar ? 1 : 0;
    return familiar;
  }

  private static int slot(long outline) {
    return (int) ((outline * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - OUTLINE_BITS));
  }

  /** Adds text that has no outer spaces if it is a number, and tells whether it is. */
  boolean add(char[] text, int start, int end) {
    if (!shape.read(text, start, end) || !isNumberSomewhere()) {
      return false;
    }
    long outline = NumberShape.outline(text, start, end);
    outlines[slot(outline)] = outline;
    count++;
    fewestMarks = Math.min(fewestMarks, shape.marks);
    anyNegative |= shape.negative;
    if (loss == null && shape.loss() != null) {
      loss = TextSurvey.example(text, start, end) + " " + shape.loss();
    }
    if (digitCode == null && shape.marks == 0 && !shape.hasExponent && shape.loss() != null) {
      digitCode = TextSurvey.example(text, start, end) + " " + shape.loss();
    }
    if (signed == null && shape.plus) {
      signed = TextSurvey.example(text, start, end);
    }
    if (bracketed == null && shape.accounting) {
      bracketed = TextSurvey.example(text, start, end);
    }
    if (marked == null && shape.marks > 0) {
      marked = TextSurvey.example(text, start, end);
    }
    point.add(shape, text, start, end);
    comma.add(shape, text, start, end);
    return true;
  }

  void add(NumberSurvey other) {
    point.add(other.point);
    comma.add(other.comma);
    count += other.count;
    fewestMarks = Math.min(fewestMarks, other.fewestMarks);
    anyNegative |= other.anyNegative;
    signed = signed != null ? signed : other.signed;
    bracketed = bracketed != null ? bracketed : other.bracketed;
    marked = marked != null ? marked : other.marked;
    loss = loss != null ? loss : other.loss;
    digitCode = digitCode != null ? digitCode : other.digitCode;
  }

  long count() {
    return count;
  }

  boolean mayMixMarks() {
    return comma.mayMixMarks() || point.mayMixMarks();
  }

  boolean mayBeLists() {
    return comma.group == 0 && !anyNegative;
  }

  boolean mayGroupByPoints() {
    return comma.possible && comma.group == '.';
  }

  /** A value that is more likely a code than a number of this type, and why; or null. */
  @Nullable String code(DataType type) {
    return type.scale() > 0 ? null : type.family() == TypeKind.Family.FLOAT ? digitCode : loss;
  }

  /** Whether neither the values nor a custom of decimal points settle the decimal mark. */
  boolean isUndecided() {
    return loss == null && (point.possible || comma.possible) && reading(true) == null;
  }

  boolean fitInt() {
    return point.fitsInt && comma.fitsInt;
  }

  DataType widen(DataType least, @Nullable Locale written) {
    return (written == null ? point : readingIn(written)).widen(least);
  }

  private NumberReading readingIn(Locale written) {
    return Notation.hasDecimalComma(written) ? comma : point;
  }

  /** Whether the values leave no doubt that this is their decimal mark. */
  boolean shows(char mark) {
    NumberReading reading = mark == '.' ? point : comma;
    return loss == null
        && (reading.hasFraction || reading.group == ',')
        && reading.possible
        && point.possible != comma.possible;
  }

  boolean fitsBothMarks() {
    return point.possible && comma.possible;
  }

  /** The inference, which is {@code text} with the reason if the numbers cannot all be held. */
  Inference infer(DataType text, boolean assumeDecimalPoint) {
    NumberReading reading = reading(assumeDecimalPoint);
    if (loss != null || reading == null) {
      return keptAs(text, loss != null ? loss : undecided());
    }
    if (signed != null && !anyNegative && !reading.hasFraction) {
      return keptAs(text, signed + " would lose its plus sign");
    }
    if (bracketed != null && locale == null && reading.locale() == null) {
      return keptAs(text, bracketed + " may be no amount; a locale reads it as a negative one");
    }
    DataType type = reading.type();
    if (type == null) {
      return keptAs(text, "no number type has so many digits");
    }
    String found =
        !reading.hasFraction && type.family() != TypeKind.Family.FLOAT && type.scale() == 0
            ? Plural.count(count, "whole number")
            : Plural.count(count, "number") + (reading.point == ',' ? " with a decimal comma" : "");
    return Inference.of(type, locale != null ? locale : reading.locale(), found);
  }

  /** The one way to read the numbers, or null if there are two or none. */
  @Nullable NumberReading reading(boolean assumeDecimalPoint) {
    if (locale != null) {
      DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(locale);
      NumberReading given = readingIn(locale);
      boolean grouped =
          given.group == 0 || given.group == NumberShape.mark(symbols.getGroupingSeparator());
      boolean marked = !given.hasFraction || given.point == symbols.getDecimalSeparator();
      return given.possible && grouped && marked ? given : null;
    }
    // Without a fraction, groups between spaces or points may be a phone number or an address.
    boolean asPoint =
        point.possible && point.group != ' ' && (assumeDecimalPoint || !point.mayMixMarks());
    boolean asComma =
        comma.possible
            && !(assumeDecimalPoint && comma.mayMixMarks())
            && comma.group != '\''
            && (comma.hasFraction
                || comma.group == 0
                || (comma.group == '.' && !assumeDecimalPoint && fewestMarks < 3));
    if (asPoint && asComma) {
      boolean assumed = assumeDecimalPoint && point.group == 0;
      return marked == null || assumed ? point : null;
    }
    return asPoint ? point : asComma ? comma : null;
  }

  private static Inference keptAs(DataType text, String reason) {
    return Inference.of(text, "kept as text, as " + reason);
  }

  private String undecided() {
    if (locale != null) {
      return "the numbers are not written as in " + locale.toLanguageTag();
    }
    return point.possible || comma.possible
        ? "the decimal mark of numbers such as "
            + marked
            + " is ambiguous; {locale: 'en-US'} reads a decimal point, 'de-DE' or 'fr-FR' a comma"
        : "the numbers mix decimal marks; set a locale for the column in types";
  }

  private boolean isNumberSomewhere() {
    boolean fraction = shape.lastMark == '.' || shape.lastMark == ',';
    return shape.marks == 0
        || (fraction && shape.marks == 1)
        || (shape.startsGroups()
            && ((fraction && shape.lastMark != shape.earlierMark)
                || (shape.lastRun == 3
                    && (shape.marks == 1 || shape.lastMark == shape.earlierMark))));
  }
}
