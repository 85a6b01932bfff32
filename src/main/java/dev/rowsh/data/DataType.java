package dev.rowsh.data;

import dev.rowsh.data.TypeKind.Family;

/**
 * An SSIS type with its parameters; those that a kind lacks are 0.
 *
 * @param length UTF-16 units for {@code DT_WSTR}, bytes for {@code DT_STR} and {@code DT_BYTES}
 * @param precision all the digits of a decimal type
 * @param scale digits after the point, of a decimal or of a time's seconds
 */
public record DataType(TypeKind kind, int length, int precision, int scale, int codePage) {
  public static final int MAX_WSTR_LENGTH = 4000;
  public static final int MAX_BYTE_LENGTH = 8000;
  public static final int MAX_PRECISION = 38;

  public static final DataType BOOL = of(TypeKind.BOOL);
  public static final DataType I4 = of(TypeKind.I4);
  public static final DataType I8 = of(TypeKind.I8);
  public static final DataType R8 = of(TypeKind.R8);
  public static final DataType CY = of(TypeKind.CY);
  public static final DataType NTEXT = of(TypeKind.NTEXT);
  public static final DataType IMAGE = of(TypeKind.IMAGE);
  public static final DataType GUID = of(TypeKind.GUID);
  public static final DataType DATE = of(TypeKind.DATE);
  public static final DataType DBDATE = of(TypeKind.DBDATE);
  public static final DataType DBTIMESTAMP = of(TypeKind.DBTIMESTAMP);

  /** The type of a kind that takes no parameters. */
  public static DataType of(TypeKind kind) {
    return switch (kind) {
      case CY -> new DataType(kind, 0, 19, 4, 0);
      case DATE, DBTIMESTAMP, FILETIME -> new DataType(kind, 0, 0, 3, 0);
      default -> new DataType(kind, 0, 0, 0, 0);
    };
  }

  /** {@code DT_WSTR} of this length, or {@code DT_NTEXT} if none is that long. */
  public static DataType wstr(long length) {
    return length > MAX_WSTR_LENGTH ? NTEXT : new DataType(TypeKind.WSTR, (int) length, 0, 0, 0);
  }

  /**
   * The type inferred for text up to this long: 255 as in SSIS while that holds it, else unbounded.
   */
  public static DataType inferredText(long longest) {
    return longest <= 255 ? wstr(255) : NTEXT;
  }

  public static DataType str(int length, int codePage) {
    return new DataType(TypeKind.STR, length, 0, 0, codePage);
  }

  /** {@code DT_TEXT}: text of any length in a code page. */
  public static DataType text(int codePage) {
    return new DataType(TypeKind.TEXT, 0, 0, 0, codePage);
  }

  public static DataType bytes(int length) {
    return new DataType(TypeKind.BYTES, length, 0, 0, 0);
  }

  public static DataType numeric(int precision, int scale) {
    return new DataType(TypeKind.NUMERIC, 0, precision, scale, 0);
  }

  public static DataType decimal(int scale) {
    return new DataType(TypeKind.DECIMAL, 0, 29, scale, 0);
  }

  /** {@code DT_DBTIME2}, {@code DT_DBTIMESTAMP2} or {@code DT_DBTIMESTAMPOFFSET}. */
  public static DataType temporal(TypeKind kind, int scale) {
    return new DataType(kind, 0, 0, scale, 0);
  }

  public Family family() {
    return kind.family();
  }

  public boolean isText() {
    return family() == Family.TEXT;
  }

  public boolean isNumber() {
    return family() == Family.INTEGER || family() == Family.FLOAT || family() == Family.DECIMAL;
  }

  public boolean isTemporal() {
    return family() == Family.DATE || family() == Family.TIME;
  }

  /** The type as in a cast without its parentheses, such as {@code DT_STR,100,1252}. */
  @Override
  public String toString() {
    return kind.ssisName()
        + switch (kind) {
          case WSTR, BYTES -> "," + length;
          case STR -> "," + length + "," + codePage;
          case TEXT -> "," + codePage;
          case NUMERIC -> "," + precision + "," + scale;
          case DECIMAL, DBTIME2, DBTIMESTAMP2, DBTIMESTAMPOFFSET -> "," + scale;
          default -> "";
        };
  }
}
