package dev.rowsh.data.convert;

import dev.rowsh.data.DataType;
import dev.rowsh.data.Dates;
import dev.rowsh.data.TypeKind;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names of types, as SSIS and as SQL Server write them. */
public final class TypeNames {
  private static final Pattern WRITTEN =
      Pattern.compile("\\(?\\s*(\\w[\\w ]*+)(?:[,(]([^()]*)\\)?)?\\s*\\)?");
  private static final int MAX = -1;
  private static final int MAX_DECIMAL_SCALE = 28;
  private static final List<String> SQL_NAMES =
      List.of(
          "text",
          "nvarchar",
          "varchar",
          "int",
          "bigint",
          "decimal",
          "float",
          "bit",
          "date",
          "datetime",
          "datetime2",
          "time",
          "money",
          "uniqueidentifier",
          "varbinary");

  private TypeNames() {}

  /**
   * Reads {@code DT_STR,100,1252}, a SQL Server name such as {@code nvarchar(50)}, or {@code text}.
   */
  public static DataType parse(String text) {
    Matcher written = WRITTEN.matcher(text.strip());
    if (!written.matches()) {
      throw unknown(text);
    }
    String name = written.group(1).strip();
    List<Integer> parameters = new ArrayList<>();
    if (written.group(2) != null) {
      for (String parameter : written.group(2).split(",", -1)) {
        if (parameter.strip().equalsIgnoreCase("max")) {
          parameters.add(MAX);
        } else if (parameter.strip().matches("\\d{1,9}")) {
          parameters.add(Integer.parseInt(parameter.strip()));
        } else {
          throw RowshException.misuse(
              JsLiteral.quote(text) + " is not a type",
              "its parameters must be whole numbers, as in 'DT_NUMERIC,8,2'");
        }
      }
    }
    TypeKind kind = kind(name);
    return kind != null ? of(kind, parameters) : fromSqlServer(name, parameters);
  }

  /** The kind with this SSIS name, in any case. */
  public static @Nullable TypeKind kind(String name) {
    for (TypeKind kind : TypeKind.values()) {
      if (kind.ssisName().equalsIgnoreCase(name)) {
        return kind;
      }
    }
    return null;
  }

  /** The type of a kind with the parameters of a cast, which are checked. */
  public static DataType of(TypeKind kind, List<Integer> parameters) {
    List<String> names = parameterNames(kind);
    if (parameters.size() != names.size()) {
      String wanted = names.isEmpty() ? "no parameters" : "a " + String.join(" and a ", names);
      throw RowshException.misuse(
          kind.ssisName() + " takes " + wanted, "write it like " + example(kind));
    }
    int first = parameters.isEmpty() ? 0 : parameters.get(0);
    int last = parameters.isEmpty() ? 0 : parameters.get(parameters.size() - 1);
    return switch (kind) {
      case WSTR -> DataType.wstr(length(kind, first, DataType.MAX_WSTR_LENGTH, "DT_NTEXT"));
      case STR ->
          DataType.str(length(kind, first, DataType.MAX_BYTE_LENGTH, "DT_TEXT"), codePage(last));
      case BYTES -> DataType.bytes(length(kind, first, DataType.MAX_BYTE_LENGTH, "DT_IMAGE"));
      case TEXT -> DataType.text(codePage(first));
      case NUMERIC ->
          DataType.numeric(
              within(kind, "precision", first, 1, DataType.MAX_PRECISION),
              within(kind, "scale", last, 0, first));
      case DECIMAL -> DataType.decimal(within(kind, "scale", first, 0, MAX_DECIMAL_SCALE));
      case DBTIME2, DBTIMESTAMP2, DBTIMESTAMPOFFSET ->
          DataType.temporal(kind, within(kind, "scale", first, 0, Dates.MAX_SCALE));
      default -> DataType.of(kind);
    };
  }

  /** The SQL Server type that holds every value of this one. */
  public static String sqlServer(DataType type) {
    int length = Math.max(1, type.length());
    return switch (type.kind()) {
      case BOOL -> "bit";
      case UI1 -> "tinyint";
      case I1, I2 -> "smallint";
      case UI2, I4 -> "int";
      case UI4, I8 -> "bigint";
      case UI8 -> "decimal(20,0)";
      case R4 -> "real";
      case R8 -> "float";
      case CY -> "money";
      case DECIMAL, NUMERIC -> "decimal(" + type.precision() + "," + type.scale() + ")";
      case STR -> "varchar(" + length + ")";
      case WSTR -> "nvarchar(" + length + ")";
      case TEXT -> "varchar(max)";
      case NTEXT -> "nvarchar(max)";
      case BYTES -> "varbinary(" + length + ")";
      case IMAGE -> "varbinary(max)";
      case GUID -> "uniqueidentifier";
      case DBDATE -> "date";
      case DBTIME, DBTIME2 -> "time(" + type.scale() + ")";
      case DATE, DBTIMESTAMP, DBTIMESTAMP2, FILETIME -> "datetime2(" + type.scale() + ")";
      case DBTIMESTAMPOFFSET -> "datetimeoffset(" + type.scale() + ")";
    };
  }

  private static DataType fromSqlServer(String name, List<Integer> given) {
    boolean unbounded = given.isEmpty() || given.equals(List.of(MAX));
    List<Integer> scale = given.isEmpty() ? List.of(Dates.MAX_SCALE) : given;
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "bit", "bool", "boolean" -> of(TypeKind.BOOL, given);
      case "tinyint" -> of(TypeKind.UI1, given);
      case "smallint" -> of(TypeKind.I2, given);
      case "int", "integer" -> of(TypeKind.I4, given);
      case "bigint" -> of(TypeKind.I8, given);
      case "real" -> of(TypeKind.R4, given);
      case "float", "double", "double precision" ->
          DataType.of(!unbounded && given.get(0) <= 24 ? TypeKind.R4 : TypeKind.R8);
      case "money" -> of(TypeKind.CY, given);
      case "smallmoney" -> DataType.numeric(10, 4);
      case "decimal", "numeric" ->
          of(
              TypeKind.NUMERIC,
              given.size() > 1 ? given : List.of(given.isEmpty() ? 18 : given.get(0), 0));
      case "whole" -> of(TypeKind.I8, given);
      case "number" -> of(TypeKind.R8, given);
      case "text", "ntext", "xml" -> of(TypeKind.NTEXT, given);
      case "nvarchar", "nchar" -> unbounded ? DataType.NTEXT : of(TypeKind.WSTR, given);
      case "varchar", "char" -> {
        List<Integer> withCodePage = new ArrayList<>(given);
        withCodePage.add(CodePages.WESTERN);
        yield unbounded ? DataType.text(CodePages.WESTERN) : of(TypeKind.STR, withCodePage);
      }
      case "varbinary", "binary", "image" -> unbounded ? DataType.IMAGE : of(TypeKind.BYTES, given);
      case "uniqueidentifier" -> of(TypeKind.GUID, given);
      case "date" -> of(TypeKind.DBDATE, given);
      case "datetime", "smalldatetime" -> of(TypeKind.DBTIMESTAMP, given);
      case "time" -> of(TypeKind.DBTIME2, scale);
      case "datetime2" -> of(TypeKind.DBTIMESTAMP2, scale);
      case "datetimeoffset" -> of(TypeKind.DBTIMESTAMPOFFSET, scale);
      default -> throw unknown(name);
    };
  }

  /** The error for a name that is no type, with the nearest that is. */
  public static RowshException unknown(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    String meant =
        switch (lower.startsWith("dt_") ? lower.substring(3) : lower) {
          case "int", "integer" -> "DT_I4";
          case "bigint", "long" -> "DT_I8";
          case "float", "double" -> "DT_R8";
          case "string", "nvarchar", "varchar" -> example(TypeKind.WSTR);
          case "datetime", "timestamp" -> "DT_DBTIMESTAMP";
          case "bit", "boolean" -> "DT_BOOL";
          case "money", "currency" -> "DT_CY";
          default -> {
            List<String> known = new ArrayList<>(lower.startsWith("dt") ? List.of() : SQL_NAMES);
            Arrays.stream(TypeKind.values()).map(TypeKind::ssisName).forEach(known::add);
            yield Names.nearest(name, known);
          }
        };
    return RowshException.misuse(
        "there is no type " + JsLiteral.quote(name),
        meant != null
            ? "did you mean " + meant + "?"
            : "use one such as DT_I4, DT_WSTR,50, DT_NUMERIC,8,2 or DT_DBDATE");
  }

  private static List<String> parameterNames(TypeKind kind) {
    return switch (kind) {
      case WSTR, BYTES -> List.of("length");
      case STR -> List.of("length", "code page");
      case TEXT -> List.of("code page");
      case NUMERIC -> List.of("precision", "scale");
      case DECIMAL, DBTIME2, DBTIMESTAMP2, DBTIMESTAMPOFFSET -> List.of("scale");
      default -> List.of();
    };
  }

  private static String example(TypeKind kind) {
    return new DataType(kind, 50, 18, 2, CodePages.WESTERN).toString();
  }

  private static int length(TypeKind kind, int length, int most, String unbounded) {
    if (length > most) {
      throw RowshException.misuse(
          "the length of " + kind.ssisName() + " is at most " + most,
          "use " + unbounded + " for more");
    }
    return within(kind, "length", length, 0, most);
  }

  private static int within(TypeKind kind, String parameter, int value, int least, int most) {
    if (value < least || value > most) {
      throw RowshException.misuse(
          "the " + parameter + " of " + kind.ssisName() + " must be from " + least + " to " + most,
          null);
    }
    return value;
  }

  private static int codePage(int number) {
    CodePages.charset(number);
    return number;
  }
}
