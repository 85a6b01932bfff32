package dev.rowsh.data.convert;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Digits;
import dev.rowsh.data.DoubleVector;
import dev.rowsh.data.Spaces;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A number format such as {@code #,##0.00} or {@code 0.0%}, for reading and for writing. */
final class NumberPattern {
  /** What stands around the digits. The space in a format such as {@code 0.00 DR} is optional. */
  private static final class Affixes {
    final char[] prefix;
    final char[] suffix;

    Affixes(String prefix, String suffix) {
      this.prefix = prefix.strip().toCharArray();
      this.suffix = suffix.strip().toCharArray();
    }
  }

  private final Affixes negative;
  private final Affixes positive;
  private final DecimalFormat format;
  private final NumberSyntax syntax;

  NumberPattern(String pattern, @Nullable Locale given) {
    Locale locale = given == null ? Locale.US : given;
    String fix = "use 0 for a digit and # for an optional one, as in '#,##0.00'";
    if (pattern.indexOf('0') < 0 && pattern.indexOf('#') < 0) {
      throw new RowshException(JsLiteral.quote(pattern) + " is not a number format", fix);
    }
    try {
      format = new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(locale));
    } catch (IllegalArgumentException e) {
      throw new RowshException(JsLiteral.quote(pattern) + " is not a number format", fix, e);
    }
    format.setRoundingMode(RoundingMode.HALF_UP);
    syntax = NumberSyntax.of(locale);
    negative = new Affixes(format.getNegativePrefix(), format.getNegativeSuffix());
    positive = new Affixes(format.getPositivePrefix(), format.getPositiveSuffix());
  }

  /** Reads the digits strictly, which {@link DecimalFormat} does not: to it 1,5 is 15. */
  boolean read(TextVector texts, int row, MutableDecimal figure) {
    char[] text = texts.chars();
    int start = Spaces.skip(text, texts.start(row), texts.end(row));
    int end = Spaces.skipBack(text, start, texts.end(row));
    if (readBetween(negative, text, start, end, figure) && figure.signum() >= 0) {
      figure.negate();
    } else if (!readBetween(positive, text, start, end, figure)) {
      return false;
    }
    if (format.getMultiplier() != 1) {
      figure.set(figure.toDecimal().movePointLeft(Digits.count(format.getMultiplier()) - 1));
    }
    return true;
  }

  TextVector write(Vector input) {
    DecimalFormat writer = (DecimalFormat) format.clone();
    TextVector texts = new TextVector(DataType.NTEXT, input.size());
    MutableDecimal figure = new MutableDecimal();
    for (int row = 0; row < input.size(); row++) {
      if (input.isNull(row)) {
        continue;
      }
      if (!(input instanceof DoubleVector floats)) {
        figure.set(input, row);
      } else if (Double.isFinite(floats.getDouble(row))) {
        figure.set(floats.getDouble(row), input.type().kind() == TypeKind.R4, true);
      } else {
        texts.set(row, ValueText.of(input, row));
        continue;
      }
      texts.setString(row, writer.format(figure.toDecimal()));
    }
    return texts;
  }

  private boolean readBetween(
      Affixes affixes, char[] text, int start, int end, MutableDecimal figure) {
    int from = start + affixes.prefix.length;
    int to = end - affixes.suffix.length;
    return from <= to
        && Arrays.equals(text, start, from, affixes.prefix, 0, affixes.prefix.length)
        && Arrays.equals(text, to, end, affixes.suffix, 0, affixes.suffix.length)
        && syntax.read(text, from, to, figure);
  }
}
