package dev.rowsh.data.convert;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TypeKind;
import dev.rowsh.message.RowshException;
import org.jspecify.annotations.Nullable;

/** Which pairs of types can be converted at all. */
final class Legality {
  private Legality() {}

  static void check(Rules rules) {
    DataType from = rules.from();
    DataType to = rules.to();
    if (rules.isInExpression()
        && from.codePage() != 0
        && to.codePage() != 0
        && from.codePage() != to.codePage()) {
      throw refusal(rules, "a cast cannot change the code page; cast to DT_WSTR or DT_NTEXT first");
    }
    if (!isLegal(rules)) {
      throw refusal(rules, fix(rules));
    }
    if (rules.options().format() != null && !takesFormat(from, to)) {
      throw RowshException.misuse(
          "a format does not apply to converting " + from + " to " + to,
          "leave it out; it says how text spells a date or a number");
    }
  }

  /**
   * Dates to dates, and numbers to numbers, accept a format and ignore it: a source may have typed
   * the column already.
   */
  private static boolean takesFormat(DataType from, DataType to) {
    boolean fromValue = from.isNumber() || from.isTemporal();
    boolean toValue = to.isNumber() || to.isTemporal();
    return fromValue ? toValue || to.isText() : toValue && from.isText();
  }

  private static boolean isLegal(Rules rules) {
    DataType from = rules.from();
    DataType to = rules.to();
    if (from.isText() || to.isText() || from.family() == to.family()) {
      return true;
    }
    if ((isNumberOrBoolean(from) && isNumberOrBoolean(to))
        || (isBytesOrGuid(from) && isBytesOrGuid(to))) {
      return true;
    }
    if (from.isTemporal() && to.isTemporal()) {
      return rules.isCast() || from.family() == TypeKind.Family.DATE;
    }
    return switch (rules.mode()) {
      case CAST -> castsAcrossFamilies(from, to);
      case CONVERT ->
          (from.isNumber() && to.isTemporal())
              || (from.isTemporal() && to.isNumber() && rules.options().format() != null);
      case LOAD -> false;
    };
  }

  private static boolean castsAcrossFamilies(DataType from, DataType to) {
    TypeKind target = to.kind();
    boolean plainDate =
        target == TypeKind.DBDATE || target == TypeKind.DBTIME || target == TypeKind.DBTIMESTAMP;
    return switch (from.kind()) {
      case I1, I2, UI1, UI2, R4, R8 -> plainDate || target == TypeKind.DATE;
      case I4, UI4 -> plainDate || target == TypeKind.DATE || target == TypeKind.BYTES;
      case I8, UI8 -> target == TypeKind.FILETIME || target == TypeKind.BYTES;
      case DECIMAL -> plainDate;
      case BOOL -> target == TypeKind.DATE;
      case DATE -> isNumberOrBoolean(to) && to.family() != TypeKind.Family.DECIMAL;
      case FILETIME -> target == TypeKind.I8 || target == TypeKind.UI8;
      case BYTES -> to.family() == TypeKind.Family.INTEGER && Ranges.bits(to) >= Integer.SIZE;
      default -> false;
    };
  }

  private static @Nullable String fix(Rules rules) {
    DataType from = rules.from();
    DataType to = rules.to();
    if (from.isTemporal() && to.isNumber()) {
      return rules.isCast()
          ? "for a number like 20240131 write YEAR(x) * 10000 + MONTH(x) * 100 + DAY(x)"
          : rules.advise("format: 'yyyyMMdd'");
    }
    if (from.isNumber() && to.isTemporal()) {
      return rules.advise("format: 'excel'")
          + " counts days as Excel does, 'epoch' counts seconds from 1970, and 'yyyyMMdd' reads digits";
    }
    return null;
  }

  private static RowshException refusal(Rules rules, @Nullable String fix) {
    String message =
        "cannot " + (rules.isCast() ? "cast " : "convert ") + rules.from() + " to " + rules.to();
    return RowshException.misuse(message, fix);
  }

  static boolean isNumberOrBoolean(DataType type) {
    return type.isNumber() || type.kind() == TypeKind.BOOL;
  }

  static boolean isBytesOrGuid(DataType type) {
    return type.family() == TypeKind.Family.BINARY || type.kind() == TypeKind.GUID;
  }
}
