package dev.rowsh.files.grid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.data.Batch;
import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In each case a slash ends a line, and the rows after the bar are to be skipped. */
class SkippedFooterTest {
  private static final String ORDERS = "Id,Name,Day,Sum/1,Ann,2024-01-30,10.5/2,Bo,2024-01-31,20|";
  private static final String REGIONS = "Region,Sales/East,10/West,20|";

  @TempDir Path folder;

  private Cli with(String lines) {
    return new Cli(folder).withFile("a.csv", lines.replaceAll("[/|]", "\n") + "\n");
  }

  private static int skipped(String lines) {
    return lines.substring(lines.indexOf('|')).split("/+", -1).length
        - (lines.contains("|/") ? 1 : 0);
  }

  private static String count(String lines, String options) {
    return "csv('a.csv', {header: 1, skipFooter: " + skipped(lines) + options + "}).count()";
  }

  private static String rowsAbove(String lines) {
    return Integer.toString(lines.substring(0, lines.indexOf('|')).split("/", -1).length - 1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ORDERS + "Total,,,30.5",
        ORDERS + ",Total,,31",
        ORDERS + ",,,30.5",
        "Id,Name,Sum/1,a,5/2,b,6/3,c,7|3,,18",
        "Name,Age,City/a,5,x/b,6,y|Lines,2",
        ORDERS + "Closing balance,,,99",
        ORDERS + "TRAILER,2",
        ORDERS + "2",
        ORDERS + "(2 rows affected)",
        ORDERS + "Confidential,,,",
        ORDERS + "Total,,,30.5//Source: ledger/Printed on 2024-02-01",
        REGIONS + "Total,30",
        REGIONS + "Grand Total,31",
        REGIONS + "Total sales,30",
        REGIONS + "Total sales,30.01",
        REGIONS + "Company Total,30",
        REGIONS + ",30",
        REGIONS + "Record count,2",
        REGIONS + "All regions,30",
        REGIONS + "Sum,31",
        REGIONS + "Printed by Ann",
        REGIONS + "Source: Ann, Bo, Cy",
        REGIONS + "Total,30/Average,15",
        REGIONS + "Source: survey,",
        REGIONS + "* provisional,",
        REGIONS + "/Provisional,",
        REGIONS + "All figures are in euros,",
        "Region,Sales/East,\"1,000.50\"/West,20/North,5|Yhteensä,\"1,025.50\"",
        "Region;Sales/East;1.000,50/West;20/North;5|Alle;1.025,50",
        "Type,Id,Sum/D,7,10/D,8,20|T,2,99",
        "Type,Id,Sum/1,7,10/1,8,20|9,2,99",
        "Name/Ann/Bo|*** END OF REPORT ***",
        "Region,Sales|Total,0",
        "Region,Sales|No data found,"
      })
  void skipsAndCountsAFooter(String lines) {
    Cli.Run run = with(lines).run("-e", count(lines, ""));
    assertThat(run.err()).contains("a.csv: skipped " + skipped(lines) + " footer row");
    assertThat(run.out().strip()).isEqualTo(rowsAbove(lines));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ORDERS + "3,Cy,2024-02-01,30.5",
        ORDERS + "3,Cy,,",
        ORDERS + "3,,,7",
        ORDERS + "3,Cy,TBD,7",
        ORDERS + "3,Total,2024-02-01,7",
        ORDERS + "X3,Cy,2024-02-01,7",
        ORDERS + ",Cy,2024-02-01,7",
        ORDERS + "3,Cy",
        ORDERS + "/3,Cy,2024-02-01,7",
        ORDERS + "3,Cy,2024-02-01,7/Total,,,37.5",
        REGIONS + "North,30",
        REGIONS + "North,",
        REGIONS + "North,unknown",
        REGIONS + ",7",
        REGIONS + "Colgate Total,7",
        REGIONS + "Total Wine & More,7",
        REGIONS + "Subtotal,30/North,7",
        "Name,City,Sales/Ann,Rome,10/Bo,Oslo,20|Cy,,30",
        "Name,City,Sales/Ann,Rome,10|Cy,,10",
        "Name,City,Sales/Ann,Rome,10/Bo,Oslo,20|Cy,Bern",
        "Sex,Age/M,10/M,20|F,7",
        "Name,City/Ann,Rome/Bo,Oslo|Cy,Bern",
        "Name/Ann/Bo|Mary Ann de Vries",
        "N/1/2|3",
        "Item,Qty,Sum/Pens,2,20.5/Ink,3,30/Tape,9,11|Glue,,",
        "Name,Qty/Ann,1/Bob,1/Cy,1|Dee,3",
        "Id,Name,City,Sum/1,Ann,Oslo,20/2,Bob,Rome,30|4,Smith, John,Oslo,9",
        "Ticker,Name,Sum/ABC,Ann,10/DEF,Bob,20|SUM,Summit,9",
        "Ticker,Name,Sum/ABC,Ann,10/DEF,Bob,20|END,Endeavour,9",
        "Item,Sum/Pens,20/Ink,30|Cups",
        "Region,Sales|East,10"
      })
  void stopsAtARowThatLooksLikeDataUnlessForced(String lines) {
    Cli cli = with(lines);
    assertThat(cli.fail(count(lines, ""))).contains("looks like data", "{forceFooter: true}");
    assertThat(cli.eval(count(lines, ", forceFooter: true"))).isEqualTo(rowsAbove(lines));
  }

  @Test
  void namesTheFileOfAGlobThatHasNoTotal() {
    Cli cli = with(REGIONS + "Total,30").withFile("b.csv", "Region,Sales\nEast,1\nWest,5\n");
    assertThat(cli.fail("csv('*.csv', {skipFooter: 1}).count()"))
        .contains("b.csv: {skipFooter: 1} would leave out row 3 ('West, 5')");
  }

  @Test
  void emptyLinesAfterTheFooterOfOneColumnAreNotCounted() {
    assertThat(with("N/1//2|Total: 3//").eval("csv('a.csv', {skipFooter: 1})"))
        .isEqualTo("N\n1\n\n2");
    assertThat(with("N/1/2|/(2 rows affected)/").eval("csv('a.csv', {skipFooter: 2})"))
        .isEqualTo("N\n1\n2");
    assertThat(with("N/1|2/").fail("csv('a.csv', {skipFooter: 1})")).contains("row 3", "like data");
  }

  @Test
  void checksASheet() {
    Cli cli = with(ORDERS + "3,Cy,2024-02-01,7").withFile("b.csv", "K,N\na,1.5\nb,2\n,3.5\n");
    cli.eval(
        "csv('a.csv').into(excel('a.xlsx')); csv('b.csv', {totals: 'keep'}).into(excel('b.xlsx'))");
    assertThat(cli.fail("excel('a.xlsx', {skipFooter: 1}).count()")).contains("row 4", "like data");
    assertThat(cli.eval("excel('b.xlsx', {skipFooter: 1}).count()")).isEqualTo("2");
  }

  @ParameterizedTest
  @ValueSource(ints = {-2, -1, 0, 1})
  void addsUpTheWholeFile(int more) {
    int rows = 2 * Batch.ROWS + more;
    String data = "K,N" + "/a,2".repeat(rows) + "|";
    assertThat(with(data + "All," + 2 * rows).eval(count(data, ""))).isEqualTo("" + rows);
    assertThat(with(data + "All," + 3 * rows).fail(count(data, ""))).contains("looks like data");
  }
}
