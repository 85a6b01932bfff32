package dev.rowsh.dtsx;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.data.convert.Conversions;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A variable or a parameter. */
public final class Variable {
  private final String namespace;
  private final String name;
  private final @Nullable TypeKind kind;
  private final String value;
  private String expression = "";
  private @Nullable String constant;
  private boolean secret;
  private boolean used;
  private boolean assigned;

  /** {@code kind} is null for an object, such as a result set. */
  Variable(String namespace, String name, @Nullable TypeKind kind, String value) {
    this.namespace = namespace;
    this.name = name;
    this.kind = kind;
    this.value = value;
  }

  String name() {
    return name;
  }

  String namespace() {
    return namespace;
  }

  String qualifiedName() {
    return namespace + "::" + name;
  }

  public @Nullable TypeKind kind() {
    return kind;
  }

  /** Its value when the package was saved. */
  public String storedValue() {
    return value;
  }

  boolean isParameter() {
    return namespace.startsWith("$");
  }

  /** Whether a task can give it another value. */
  boolean canChange() {
    return !isParameter() && expression.isEmpty();
  }

  /** The expression that gives its value each time it is read; empty if it holds a value. */
  String expression() {
    return expression;
  }

  void computeBy(String text) {
    expression = text;
  }

  boolean isSecret() {
    return secret;
  }

  void hide() {
    secret = true;
  }

  boolean isUsed() {
    return used;
  }

  void use() {
    used = true;
  }

  boolean isAssigned() {
    return assigned;
  }

  /** The expression that sets it. As in SSIS, that changes nothing if it is computed. */
  public String set(String code, Script script) {
    if (!expression.isEmpty()) {
      script.note(
          "The package sets %s, but that is evaluated as an expression, which overrules the value."
              .formatted(JsLiteral.quote(qualifiedName())));
      return "void " + code;
    }
    assigned = true;
    return slot() + " = " + code;
  }

  String slot() {
    return Js.member(
        "vars", namespace.equals("User") && !name.equals("__proto__") ? name : qualifiedName());
  }

  /** The constant that holds a parameter, if any JavaScript reads it. */
  @Nullable String constant() {
    return constant;
  }

  /** The code for its current value. */
  public String read(Script script) {
    used = true;
    if (isParameter() && !secret) {
      constant = constant == null ? script.name(name) : constant;
      return constant;
    }
    return expression.isEmpty() && !namespace.equals("System")
        ? slot()
        : script.call(Helper.EVALUATE, Js.string("@[" + qualifiedName() + "]"));
  }

  /** The statement that sets it to a value of any type, such as one from a query. */
  public String setConverted(String code, Script script) {
    String converted =
        kind == null
            ? code
            : switch (kind.family()) {
              case TEXT -> script.call(Helper.AS_TEXT, code);
              case INTEGER -> script.call(Helper.AS_WHOLE, code);
              case BOOLEAN -> script.call(Helper.AS_BOOLEAN, code);
              default -> code;
            };
    return set(converted, script);
  }

  /** How an expression reads it: with a cast if a JavaScript value would lose its type. */
  String reference() {
    String plain = "@[" + qualifiedName() + "]";
    if (kind == null || namespace.equals("System")) {
      return plain;
    }
    return switch (kind) {
      case R4, R8, I8, UI4, UI8, DATE, DECIMAL -> "(" + type() + ")" + plain;
      default -> plain;
    };
  }

  /** A value of its type, for checking expressions. */
  Vector sample() {
    return Vector.allocate(type(), 1);
  }

  private DataType type() {
    return kind == null || kind == TypeKind.WSTR
        ? DataType.wstr(value.length())
        : kind == TypeKind.DECIMAL ? DataType.decimal(10) : DataType.of(kind);
  }

  /** The code for its stored value, less any password in it. */
  String literal() {
    String text = value.strip();
    if (kind == null) {
      return "[]";
    }
    return switch (kind.family()) {
      case TEXT -> Js.lines(Secrets.strip(value));
      case BOOLEAN -> String.valueOf(text.matches("(?i)true|-?1"));
      case DATE -> "new Date(" + Js.string(date(text)) + ")";
      default -> number(text.isEmpty() ? "0" : text.replace(',', '.'));
    };
  }

  private String number(String text) {
    if (!text.matches("-?\\d{1,40}(\\.\\d{0,40})?([eE][-+]?\\d{1,3})?")) {
      throw new RowshException("its value " + JsLiteral.quote(value) + " is not a number");
    }
    BigDecimal number = new BigDecimal(text);
    boolean fitsDouble = number.precision() <= 15 || kind == TypeKind.R8;
    return fitsDouble
        ? number.toString()
        : number.scale() == 0 ? number + "n" : "decimal('" + number.toPlainString() + "')";
  }

  private static String date(String text) {
    Vector stored = Vector.of(DataType.NTEXT, List.of(text.isEmpty() ? "1899-12-30" : text));
    for (Locale locale : List.of(Locale.US, Locale.UK)) {
      Vector date =
          Conversions.cast(DataType.NTEXT, DataType.DBTIMESTAMP, locale)
              .apply(stored, new Problems(1));
      String iso = ValueText.of(date, 0);
      if (iso != null) {
        return iso.replace(' ', 'T');
      }
    }
    throw new RowshException("its value " + JsLiteral.quote(text) + " is not a date");
  }
}
