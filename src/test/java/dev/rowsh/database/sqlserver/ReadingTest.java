package dev.rowsh.database.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.data.Problem;
import dev.rowsh.data.Ticks;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.database.spi.ColumnReader;
import dev.rowsh.database.spi.ConnectOptions;
import dev.rowsh.database.sqlserver.tds.Reply;
import dev.rowsh.database.sqlserver.tds.Reply.Cell;
import java.sql.Connection;
import java.sql.ResultSet;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The bytes that a server sends for each type, read through Microsoft's driver. */
class ReadingTest {
  private static List<String> read(Cell... cells) throws Exception {
    try (FakeServer server = new FakeServer();
        Connection connection =
            SqlServerConnector.of(server.target(), ConnectOptions.NONE).open()) {
      server.endpoint.on("SELECT *", request -> Reply.row(cells));
      ResultSet result = connection.createStatement().executeQuery("SELECT *");
      result.next();
      List<String> values = new ArrayList<>();
      for (int column = 1; column <= cells.length; column++) {
        ColumnReader reader = SqlServerReaders.of(result.getMetaData(), column, null);
        Vector vector = Vector.allocate(reader.type(), 1);
        Problem problem = reader.fetch().into(vector, 0, result, column);
        values.add(
            problem != null ? problem.message() : reader.type() + " " + ValueText.of(vector, 0));
      }
      return values;
    }
  }

  private static String littleEndian(long value, int bytes) {
    return HexFormat.of().toHexDigits(Long.reverseBytes(value)).substring(0, 2 * bytes);
  }

  private static String datetime2(LocalDateTime moment) {
    long ticks = Ticks.of(moment);
    return littleEndian(ticks % Ticks.PER_DAY, 5) + littleEndian(ticks / Ticks.PER_DAY, 3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          68 01              | 01 01                                  | DT_BOOL true
          26 01              | 01 FF                                  | DT_UI1 255
          26 02              | 02 0080                                | DT_I2 -32768
          26 04              | 00                                     | DT_I4 null
          26 08              | 08 FFFFFFFFFFFFFF7F                    | DT_I8 9223372036854775807
          6D 04              | 04 CDCCCC3D                            | DT_R4 0.1
          6D 08              | 08 343333333333D33F                    | DT_R8 0.30000000000000004
          6E 08              | 08 FFFFFF7F FFFFFFFF                   | DT_CY 922337203685477.5807
          6E 04              | 04 00000080                            | DT_CY -214748.3648
          6A 11 26 02        | 11 00 FFFFFFFF3F228A097AC4865AA84C3B4B | DT_NUMERIC,38,2 -999999999999999999999999999999999999.99
          A7 0A00 0904D00034 | 0300 E2809D                            | DT_WSTR,10 â€\u009D
          A7 FFFF 0904D00034 | 0100000000000000 01000000 81 00000000  | DT_NTEXT \u0081
          A7 0A00 1904D00000 | 0200 C4E0                              | DT_WSTR,10 Да
          A7 401F 0904D00034 | FFFF                                   | DT_NTEXT null
          E7 0800 0904D00034 | 0400 3DD800DE                          | DT_WSTR,4 😀
          F1 00              | 0800000000000000 08000000 3C0061002F003E00 00000000 | DT_NTEXT <a/>
          A5 0400            | 0200 00FF                              | DT_BYTES,4 00FF
          24 10              | 10 FF19966F868B11D0B42D00C04FC964FF    | DT_GUID {6F9619FF-8B86-D011-B42D-00C04FC964FF}
          24 10              | 00                                     | DT_GUID null
          28                 | 03 000000                              | DT_DBDATE 0001-01-01
          29 07              | 05 FFBF692AC9                          | DT_DBTIME2,7 23:59:59.9999999
          6F 08              | 08 462EFFFF 02000000                   | DT_DBTIMESTAMP 1753-01-01 00:00:00.007
          6F 04              | 04 FFFF 9F05                           | DT_DBTIMESTAMP 2079-06-06 23:59:00
          2B 07              | 00                                     | DT_DBTIMESTAMPOFFSET,7 null
          62 491F0000        | 06000000 38 00 2A000000                | DT_NTEXT 42
          62 491F0000        | 05000000 28 00 000000                  | DT_NTEXT 0001-01-01
          62 491F0000        | 0B000000 2A 01 07 FFBF692AC9 DAB937    | DT_NTEXT 9999-12-31 23:59:59.9999999
          F0 FFFF 00 00 0B 6800690065007200610072006300680079006900640000 00 | 0100000000000000 01000000 58 00000000 | DT_IMAGE 58
          """)
  void readsEachTypeExactly(String type, String value, String expected) throws Exception {
    assertThat(read(new Cell("v", type, value))).containsExactly(expected);
  }

  @Test
  void readsMomentsInADaylightSavingGapAndBeforeTheGregorianCalendar() throws Exception {
    for (String text :
        List.of(
            "2021-03-14 02:30:00.05",
            "0001-01-01 00:00:00",
            "1000-03-01 00:10:00",
            "1500-03-01 01:00:00",
            "1582-10-04 10:00:00",
            "1582-10-25 10:00:00",
            "9999-12-31 10:00:00.0000001")) {
      LocalDateTime moment = LocalDateTime.parse(text.replace(' ', 'T'));
      int minutes = moment.getYear() == 1 ? -210 : 330;
      String withOffset = datetime2(moment.minusMinutes(minutes)) + littleEndian(minutes, 2);
      assertThat(
              read(
                  new Cell("a", "2A 07", "08" + datetime2(moment)),
                  new Cell("b", "2B 07", "0A" + withOffset)))
          .containsExactly(
              "DT_DBTIMESTAMP2,7 " + text,
              "DT_DBTIMESTAMPOFFSET,7 " + text + (minutes < 0 ? " -03:30" : " +05:30"));
    }
  }

  @ParameterizedTest
  @CsvSource({"05,05,15", "14,14,24", "15,05,15", "24,14,24"})
  void failsADateThatTheDriverTakesForAnother(String day, String early, String late)
      throws Exception {
    String moment = datetime2(LocalDateTime.parse("1582-10-" + day + "T10:00"));
    assertThat(
            read(
                new Cell("a", "2B 07", "0A" + moment + "7800"),
                new Cell("b", "62 491F0000", "0B000000 2A 01 07" + moment),
                new Cell("c", "62 491F0000", "05000000 28 00" + moment.substring(10))))
        .containsOnly(
            "the driver cannot tell whether this date is 1582-10-%s or 1582-10-%s"
                .formatted(early, late));
  }
}
