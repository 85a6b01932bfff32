package dev.rowsh.dtsx;

import dev.rowsh.data.DataType;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.convert.CodePages;
import dev.rowsh.data.convert.TypeNames;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import java.util.List;
import java.util.Locale;
import org.apache.poi.util.LocaleID;
import org.jspecify.annotations.Nullable;

/** Types and locales as a package stores them. */
public final class PackageTypes {
  private PackageTypes() {}

  /** The type of a column in a data flow. */
  public static DataType of(Element column) {
    String name = column.get("dataType");
    TypeKind kind = name.equals("dateTime") ? TypeKind.FILETIME : TypeNames.kind("DT_" + name);
    if (kind == null) {
      throw new RowshException(
          "the column %s has the unknown type %s"
              .formatted(JsLiteral.quote(column.name()), JsLiteral.quote(name)));
    }
    int length = column.number("length", 0);
    int scale = column.number("scale", 0);
    int codePage =
        column.number("codePage", 0) == 0 ? CodePages.WESTERN : column.number("codePage", 0);
    int precision = column.number("precision", 0);
    return switch (kind) {
      case WSTR -> DataType.wstr(Math.max(0, length));
      case STR ->
          length > DataType.MAX_BYTE_LENGTH
              ? DataType.text(codePage)
              : DataType.str(length, codePage);
      case TEXT -> DataType.text(codePage);
      case BYTES -> length > DataType.MAX_BYTE_LENGTH ? DataType.IMAGE : DataType.bytes(length);
      // ADO.NET gives money the scale 255, for none.
      case NUMERIC ->
          scale == 255
              ? DataType.CY
              : TypeNames.of(kind, List.of(precision == 0 ? 18 : precision, scale));
      case DECIMAL, DBTIME2, DBTIMESTAMP2, DBTIMESTAMPOFFSET -> TypeNames.of(kind, List.of(scale));
      default -> DataType.of(kind);
    };
  }

  /** As {@link #of}, for a column that is read from text. */
  public static DataType parsed(Element column) {
    DataType type = of(column);
    if (column.flag("FastParse") && type.isTemporal()) {
      throw new RowshException(
          "the column %s is a date read with FastParse; give it a format"
              .formatted(JsLiteral.quote(column.name())));
    }
    return type;
  }

  /** The type of a variable or package parameter, by its VARIANT code; null for an object. */
  public static @Nullable TypeKind ofVariant(int code) {
    return switch (code) {
      case 2 -> TypeKind.I2;
      case 3, 22 -> TypeKind.I4;
      case 4 -> TypeKind.R4;
      case 5 -> TypeKind.R8;
      case 7 -> TypeKind.DATE;
      case 8 -> TypeKind.WSTR;
      case 11 -> TypeKind.BOOL;
      case 6, 14 -> TypeKind.DECIMAL;
      case 16 -> TypeKind.I1;
      case 17 -> TypeKind.UI1;
      case 18 -> TypeKind.UI2;
      case 19, 23 -> TypeKind.UI4;
      case 20 -> TypeKind.I8;
      case 21 -> TypeKind.UI8;
      default -> null;
    };
  }

  /** The type of a project parameter, by its .NET type code. */
  public static TypeKind ofTypeCode(int code) {
    return switch (code) {
      case 3 -> TypeKind.BOOL;
      case 5 -> TypeKind.I1;
      case 6 -> TypeKind.UI1;
      case 7 -> TypeKind.I2;
      case 9 -> TypeKind.I4;
      case 10 -> TypeKind.UI4;
      case 11 -> TypeKind.I8;
      case 12 -> TypeKind.UI8;
      case 13 -> TypeKind.R4;
      case 14 -> TypeKind.R8;
      case 15 -> TypeKind.DECIMAL;
      case 16 -> TypeKind.DATE;
      default -> TypeKind.WSTR;
    };
  }

  /** The locale that an element sets for itself, or else the one that it inherits. */
  public static Locale locale(Element element, Locale inherited) {
    int id = element.number("LocaleID", element.number("localeId", 0));
    LocaleID known = id <= 0 ? null : LocaleID.lookupByLcid(id & 0xFFFF);
    Locale locale = Locale.forLanguageTag(known == null ? "" : known.getLanguageTag());
    return locale.getCountry().length() == 2 && locale.getLanguage().length() == 2
        ? new Locale(locale.getLanguage(), locale.getCountry())
        : inherited;
  }
}
