package dev.rowsh.js;

/** What an argument or option holds. It drives completion and the TypeScript declarations. */
public enum ArgumentKind {
  TEXT("string"),
  NUMBER("number"),
  BOOLEAN("boolean"),
  PATH("string"),
  /** Text that must never be stored or shown. */
  PASSWORD("string"),
  /** A database file, URL or connection string, which may hold a password. */
  CONNECTION("string"),
  /** A sheet, range or table. */
  TABLE("string"),
  SQL("string"),
  TEXTS("string | string[]"),
  COLUMN("string"),
  COLUMNS("string | string[]"),
  /** An object whose keys or values are column names. */
  COLUMN_MAP("Record<string, string>"),
  /** A column, a list of them, or a {@link #COLUMN_MAP}. */
  COLUMNS_OR_MAP("string | string[] | Record<string, string>"),
  /** An object from column names to types. */
  TYPES("Types"),
  EXPRESSION("string | Expression"),
  RULE("Rule"),
  /** An object from names to rules. */
  RULES("Record<string, Rule>"),
  ROW_FUNCTION("(row: Row, index: number) => unknown"),
  FUNCTION("(...args: any[]) => unknown"),
  FLOW("Flow"),
  DESTINATION("Flow"),
  ANY("any");

  private final String typeScript;

  ArgumentKind(String typeScript) {
    this.typeScript = typeScript;
  }

  /** Whether a plain object can be such an argument, and so is not taken for the options. */
  public boolean takesObject() {
    return this == COLUMN_MAP || this == COLUMNS_OR_MAP || this == TYPES || this == RULES;
  }

  public String typeScript() {
    return typeScript;
  }
}
