package dev.rowsh.data;

/** An SSIS data type without its parameters. */
public enum TypeKind {
  BOOL(Family.BOOLEAN),
  I1(Family.INTEGER),
  I2(Family.INTEGER),
  I4(Family.INTEGER),
  I8(Family.INTEGER),
  UI1(Family.INTEGER),
  UI2(Family.INTEGER),
  UI4(Family.INTEGER),
  UI8(Family.INTEGER),
  R4(Family.FLOAT),
  R8(Family.FLOAT),
  CY(Family.DECIMAL),
  DECIMAL(Family.DECIMAL),
  NUMERIC(Family.DECIMAL),
  STR(Family.TEXT),
  WSTR(Family.TEXT),
  TEXT(Family.TEXT),
  NTEXT(Family.TEXT),
  BYTES(Family.BINARY),
  IMAGE(Family.BINARY),
  GUID(Family.GUID),
  DATE(Family.DATE),
  DBDATE(Family.DATE),
  DBTIMESTAMP(Family.DATE),
  DBTIMESTAMP2(Family.DATE),
  DBTIMESTAMPOFFSET(Family.DATE),
  FILETIME(Family.DATE),
  DBTIME(Family.TIME),
  DBTIME2(Family.TIME);

  /**
   * Kinds whose values are of one sort. A {@code DATE} may also have a time; a {@code TIME} has no
   * date.
   */
  public enum Family {
    BOOLEAN,
    INTEGER,
    FLOAT,
    DECIMAL,
    TEXT,
    BINARY,
    GUID,
    DATE,
    TIME
  }

  private final Family family;

  TypeKind(Family family) {
    this.family = family;
  }

  public Family family() {
    return family;
  }

  /** The name as written in a cast, such as {@code DT_I4}. */
  public String ssisName() {
    return "DT_" + name();
  }
}
