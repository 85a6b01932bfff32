package dev.rowsh.parquet;

import dev.rowsh.data.BytesVector;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Problems;
import dev.rowsh.data.TextVector;
import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import dev.rowsh.store.Duck;
import dev.rowsh.store.DuckTypes;
import dev.rowsh.store.ResultReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.EndianUtils;
import org.jspecify.annotations.Nullable;

/**
 * The timestamps that DuckDB would cut to microseconds: those in UTC nanoseconds, and the older
 * INT96. It reads them whole from a copy of the file whose footer declares the first without a
 * zone, and the second as twelve bytes. In a list, struct or map they are the strings in which the
 * JSON of the copy differs from that of the file.
 */
final class Nanoseconds {
  private static final String IS_ZONED =
      "logical_type LIKE 'TimestampType(isAdjustedToUTC=1%NANOS=NanoSeconds%'";

  // The footer is in Thrift's compact protocol, and begins with the list of fields.
  private static final Pattern ZONED = Pattern.compile("\\x8c\\x11(\\x1c\\x3c\\x00{4})");
  private static final String AS_UNZONED = "\u008c\u0012$1";
  private static final Pattern INT96 =
      Pattern.compile(
          "\\x15\\x06(?:\\x25|\\x15[\\x80-\\xff]*[\\x00-\\x7f]\\x15)([\\x00-\\x04]\\x18)");
  private static final String AS_BYTES = "\u0015\u000e\u0015\u0018\u0015$1";

  /** The footer's length, and the four letters that end the file. */
  private static final int TRAILER_BYTES = 8;

  private static final Pattern JSON_STRING = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"");
  private static final Pattern JSON_BYTE = Pattern.compile("\\\\\\\\x(..)|\\\\?(.)");
  private static final DateTimeFormatter NESTED =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendLiteral(' ')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .toFormatter(Locale.ROOT);

  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

  private final Map<Integer, DataType> types = new HashMap<>();
  private final Set<Integer> int96Columns = new HashSet<>();

  private final Set<Integer> nestedColumns = new TreeSet<>();
  private int int96Fields;
  private int zonedFields;

  /**
   * Finds them in the result of DuckDB's {@code parquet_schema}, which lists fields depth first.
   */
  Nanoseconds(Duck duck, String fields) {
    String listed =
        duck.value(
            "SELECT string_agg(coalesce(num_children, 0) || CASE WHEN type = 'INT96' THEN ' int96' WHEN "
                + IS_ZONED
                + " THEN ' zoned' ELSE ' other' END, ',') FROM (FROM "
                + fields
                + " OFFSET 1)");
    int column = -1;
    int nested = 0;
    for (String field : Objects.requireNonNull(listed).split(",", -1)) {
      boolean whole = nested == 0;
      column += whole ? 1 : 0;
      nested += Integer.parseInt(field.substring(0, field.indexOf(' '))) - (whole ? 0 : 1);
      boolean zoned = field.endsWith("zoned");
      if (zoned || field.endsWith("int96")) {
        zonedFields += zoned ? 1 : 0;
        int96Fields += zoned ? 0 : 1;
        TypeKind kind = zoned ? TypeKind.DBTIMESTAMPOFFSET : TypeKind.DBTIMESTAMP2;
        types.put(column, whole ? fine(kind) : DataType.NTEXT);
        if (!whole) {
          nestedColumns.add(column);
        } else if (!zoned) {
          int96Columns.add(column);
        }
      }
    }
  }

  private static DataType fine(TypeKind kind) {
    return DataType.temporal(kind, DuckTypes.TICK_SCALE);
  }

  boolean exist() {
    return !types.isEmpty();
  }

  /** The type of a column that holds any; else null. */
  @Nullable DataType typeOf(int column) {
    return types.get(column);
  }

  /** Writes the copy for DuckDB to read. */
  void copy(Path file, Path copy) throws IOException {
    try (FileChannel from = FileChannel.open(file);
        FileChannel to =
            FileChannel.open(copy, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      long end = from.size() - TRAILER_BYTES;
      int length = EndianUtils.readSwappedInteger(read(from, end, Integer.BYTES), 0);
      String footer = new String(read(from, end - length, length), StandardCharsets.ISO_8859_1);
      footer = redeclare(footer, ZONED, AS_UNZONED, zonedFields);
      footer = redeclare(footer, INT96, AS_BYTES, int96Fields);
      OutputStream out = Channels.newOutputStream(to);
      Files.copy(file, out);
      to.truncate(end - length);
      out.write(footer.getBytes(StandardCharsets.ISO_8859_1));
      EndianUtils.writeSwappedInteger(out, footer.length());
      out.write("PAR1".getBytes(StandardCharsets.ISO_8859_1));
    }
  }

  private static byte[] read(FileChannel file, long position, int bytes) throws IOException {
    return Channels.newInputStream(file.position(position)).readNBytes(bytes);
  }

  private static String redeclare(String footer, Pattern declaration, String other, int fields)
      throws IOException {
    Matcher matcher = declaration.matcher(footer);
    StringBuilder result = new StringBuilder();
    for (int field = 0; field < fields; field++) {
      if (!matcher.find()) {
        throw new IOException("its nanosecond timestamps are declared in an unknown way");
      }
      matcher.appendReplacement(result, other);
    }
    return matcher.appendTail(result).toString();
  }

  /** The query whose rows {@link #decode} takes: the copy's, then the file's nested columns. */
  String query(String copy, String file) {
    if (nestedColumns.isEmpty()) {
      return "FROM " + copy;
    }
    String nested =
        nestedColumns.stream().map(column -> "#" + (column + 1)).collect(Collectors.joining(", "));
    return "FROM " + copy + " POSITIONAL JOIN (SELECT " + nested + " FROM " + file + ")";
  }

  /** The rows of the file, with each timestamp whole. */
  ResultReader.Rows decode(ResultReader.Rows rows) {
    int width = rows.columns().size() - nestedColumns.size();
    List<Vector> columns = new ArrayList<>(rows.columns().subList(0, width));
    for (int column : int96Columns) {
      columns.set(column, decode((BytesVector) columns.get(column), rows.problems().get(column)));
    }
    int original = width;
    for (int column : nestedColumns) {
      TextVector copied = (TextVector) columns.get(column);
      TextVector cut = (TextVector) rows.columns().get(original++);
      TextVector whole = new TextVector(DataType.NTEXT, copied.size());
      for (int row = 0; row < copied.size(); row++) {
        whole.set(row, cut.isNull(row) ? null : restore(cut.getString(row), copied.getString(row)));
      }
      columns.set(column, whole);
    }
    return new ResultReader.Rows(columns, rows.problems().subList(0, width));
  }

  private static Vector decode(BytesVector values, Problems problems) {
    Vector moments = Vector.allocate(fine(TypeKind.DBTIMESTAMP2), values.size());
    for (int row = 0; row < values.size(); row++) {
      if (!values.isNull(row)) {
        Problem problem = ResultReader.store(int96(values.getBytes(row)), moments, row);
        if (problem != null) {
          problems.add(row, problem);
        }
      }
    }
    return moments;
  }

  private static String restore(String cut, String copied) {
    Matcher others = JSON_STRING.matcher(copied);
    return JSON_STRING
        .matcher(cut)
        .replaceAll(
            own -> {
              boolean same = !others.find() || others.group().equals(own.group());
              return same ? "$0" : '"' + moment(own.group(), others.group()) + '"';
            });
  }

  // DuckDB writes a byte that is no plain character as \xHH, and JSON doubles the backslash.
  private static String moment(String cut, String copied) {
    String text = copied.substring(1, copied.length() - 1);
    if (cut.endsWith("+00\"")) {
      return text + "+00";
    }
    ByteBuffer bytes = ByteBuffer.allocate(text.length());
    for (Matcher unit = JSON_BYTE.matcher(text); unit.find(); ) {
      String hex = unit.group(1);
      bytes.put((byte) (hex == null ? unit.group(2).charAt(0) : Integer.parseInt(hex, 16)));
    }
    return NESTED.format(int96(bytes.array()));
  }

  // An INT96 is the nanosecond of the day, and then the Julian day.
  private static LocalDateTime int96(byte[] value) {
    ByteBuffer bytes = ByteBuffer.wrap(value).order(ByteOrder.LITTLE_ENDIAN);
    long nanos = bytes.getLong();
    return LocalDate.EPOCH
        .plusDays(bytes.getInt() - JULIAN_DAY_OF_EPOCH)
        .atStartOfDay()
        .plusNanos(nanos);
  }
}
