package dev.rowsh.database.load;

import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Problem;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.convert.CodePages;
import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.expr.syntax.Lexer;
import dev.rowsh.message.JsLiteral;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Names each problem with a value, and writes the step or the option that gets past it. */
final class Remedies {
  static final String REJECTS = "{rejects: csv('rejects.csv')}";

  private Remedies() {}

  static String describe(Problem problem, TableColumn target, boolean isKey) {
    String type = target.sqlType();
    return switch (problem.kind()) {
      case TOO_LONG -> "truncation: too long for " + type;
      case CODE_PAGE ->
          "Unicode text that " + type + " cannot hold in code page " + target.type().codePage();
      case OVERFLOW -> "overflow: out of range for " + type;
      case INEXACT, FRACTION_CUT ->
          (target.type().isNumber() ? "lost decimals" : "lost precision")
              + ": too fine for "
              + type;
      case MISSING -> isKey ? "NULL in the key" : "NULL in a NOT NULL column";
      case INVALID -> "invalid value for " + type;
    };
  }

  /** Code to paste, or null if only the problem's own advice helps. */
  static @Nullable String code(Problem problem, Column source, TableColumn target, boolean isKey) {
    String value = Lexer.reference(source.name());
    DataType to = target.type();
    return switch (problem.kind()) {
      case TOO_LONG ->
          source.type().isText() && to.length() > 0 && !isMultiByte(to)
              ? derive(source.name(), "LEFT(" + value + ", " + to.length() + ")", "")
              : "{onTruncation: 'ignore'}";
      case CODE_PAGE -> derive(source.name(), "(" + to + ")" + value, ", {onTruncation: 'ignore'}");
      case INEXACT, FRACTION_CUT ->
          source.type().isNumber() && to.isNumber() && to.family() != TypeKind.Family.FLOAT
              ? derive(source.name(), "ROUND(" + value + ", " + to.scale() + ")", "")
              : "{round: true}";
      case OVERFLOW -> target.nullable() && !isKey ? "{onError: 'ignore'}" : REJECTS;
      case MISSING ->
          isKey || !(to.isText() || to.isNumber()) || to.isText() != source.type().isText()
              ? ".filter(" + JsLiteral.quote("!ISNULL(" + value + ")") + ")"
              : derive(source.name(), "REPLACENULL(" + value + ", " + blank(to) + ")", "");
      case INVALID -> null;
    };
  }

  /** Whether a length counts bytes that can be more than the characters. */
  private static boolean isMultiByte(DataType type) {
    return type.codePage() != 0
        && CodePages.charset(type.codePage()).newEncoder().maxBytesPerChar() > 1;
  }

  /** The same as a sentence. */
  static @Nullable String advice(
      Problem problem, Column source, TableColumn target, boolean isKey, Dialect dialect) {
    String code = code(problem, source, target, isKey);
    return switch (problem.kind()) {
      case TOO_LONG -> "widen the column, or cut the value with " + code;
      case CODE_PAGE -> dialect.unicodeAdvice() + ", or accept ? for such characters with " + code;
      case INEXACT, FRACTION_CUT -> "round it with " + code;
      case OVERFLOW -> "correct the value, or widen the column";
      case MISSING -> "fill in the value, or use " + code;
      case INVALID -> problem.fix();
    };
  }

  /** A step that gives a required column some value. */
  static String supply(TableColumn column) {
    return derive(
        column.name(),
        switch (column.type().family()) {
          case DATE -> "(DT_DBDATE)\"1900-01-01\"";
          case TIME -> "\"00:00:00\"";
          case GUID -> "\"" + new UUID(0, 0) + "\"";
          default -> blank(column.type());
        },
        "");
  }

  private static String blank(DataType type) {
    return type.isNumber() || type.equals(DataType.BOOL) ? "0" : "\"\"";
  }

  private static String derive(String column, String expression, String options) {
    return ".derive({%s: %s}%s)"
        .formatted(JsLiteral.quote(column), JsLiteral.quote(expression), options);
  }
}
