package dev.rowsh.database.spi;

import dev.rowsh.data.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column as the database declares it.
 *
 * @param sqlType the type as a CREATE TABLE writes it, such as {@code varchar(100)}
 * @param type the SSIS type nearest to it
 * @param collation its name, if a staged copy of the column needs it to compare alike
 */
public record TableColumn(
    String name,
    String sqlType,
    DataType type,
    @Nullable String collation,
    boolean nullable,
    Fill fill) {
  /** What the database puts in the column when a load leaves it out. */
  public enum Fill {
    NULL,
    DEFAULT,
    /** A number, which a load may give only with {@code keepIdentity}. */
    IDENTITY,
    /** A computed value or a row version, which a load can never give. */
    COMPUTED;

    public static Fill of(boolean computed, boolean identity, boolean hasDefault) {
      return computed ? COMPUTED : identity ? IDENTITY : hasDefault ? DEFAULT : NULL;
    }
  }

  /** Stands for a number whose type is not known, or is none that SSIS has. */
  public static final DataType ANY_NUMBER = DataType.numeric(DataType.MAX_PRECISION, 6);

  /** A column that allows NULL and has no default. */
  public static TableColumn plain(String name, String sqlType, DataType type) {
    return new TableColumn(name, sqlType, type, null, true, Fill.NULL);
  }

  public static List<String> names(List<TableColumn> columns) {
    return columns.stream().map(TableColumn::name).toList();
  }

  public TableColumn with(boolean allowsNull, Fill newFill) {
    return new TableColumn(name, sqlType, type, collation, allowsNull, newFill);
  }

  public TableColumn withName(String newName) {
    return new TableColumn(newName, sqlType, type, collation, nullable, fill);
  }

  /** What a value that is sent in this type becomes: PostgreSQL's plain numeric is sent text. */
  public DataType storedType(DataType sent) {
    return sent.isText() && sqlType.startsWith("numeric") ? ANY_NUMBER : sent;
  }

  public boolean isGenerated() {
    return fill == Fill.IDENTITY || fill == Fill.COMPUTED;
  }

  public boolean isIdentity() {
    return fill == Fill.IDENTITY;
  }

  public boolean isRequired() {
    return !nullable && fill == Fill.NULL;
  }

  /** The same column, but not held to a code page. */
  public TableColumn inUnicode() {
    return type.codePage() == 0
        ? this
        : new TableColumn(name, sqlType, DataType.wstr(type.length()), collation, nullable, fill);
  }
}
