package dev.rowsh.excel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An .xls that is really HTML. In the expected rows, a slash is a line break. */
class HtmlTablesTest {
  private static final String STOCK =
      "<table><tr><th>Item<th>Qty<tr><td>tea<td>1<tr><td>jam<td>2</table>";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          <td> 12 => 12
          <td>007 => "007"
          <td>1,234.50 => 1234.50
          <td>2024-01-31 => "2024-01-31"
          <td>&nbsp; => null
          <td>R&amp;D &eacute;&#8364; => "R&D é€"
          <td> a  <b>b</b>c <br> d<br><br>e<br> => "a bc\\nd\\n\\ne"
          <td><p>a</p><p>b</p> => "a\\nb"
          <td>a<span style='mso-spacerun:yes'>&nbsp; </span>b => "a  b"
          <td><script>f()</script><a href='x'>a</a><img src='y'> => "a"
          <td><table><tr><td>a<td>b<tr><td>c</table> => "a b\\nc"
          <td>120<sup>1</sup> => "120¹"
          <td><sup><a href='#n'>2</a></sup>120 => "²120"
          <td>10<span style='vertical-align: super'>-3</span> => "10⁻³"
          <td>101<sub>2</sub> => "101₂"
          <td>1<sup>st</sup> => "1st"
          <td><del>10</del>12 => "10 12"
          <td><select><option>1<option selected>2</select> => 2
          <td><select><option>1<option>2</select> => 1
          <td><input value=5><input type=hidden value=6><input type=submit value=Go> => 5
          <td x:num>12 => 12
          <td x:num='0.125'>13% => 0.125
          <td x:num='12345678901234567'>1.2E+16 => "12345678901234567"
          <td class=day x:num='45322'>31-Jan => "2024-01-31 00:00:00"
          <td x:bool='TRUE'>WAHR => true
          <td x:str>12 => "12"
          <td x:str="'12">12 => "12"
          <td>="12" => "12"
          <td class='a text'>12 => "12"
          <td class=text>true => "true"
          <td style="mso-number-format:'\\@'">2024-01 => "2024-01"
          <td style='mso-number-format:\\@;'>12 => "12"
          """)
  void typesACell(String cell, String json) {
    Cli cli =
        page(
            "<style><!-- td {mso-number-format:General;} .b, .text {mso-number-format:\"\\@\";}"
                + " td.day {mso-number-format:\"d\\\\-mmm\"} --></style>"
                + "<table><tr><td>Id<td>V<tr><td>1"
                + cell
                + "</table>");
    assertThat(cli.json("excel('a.xls', {header: 1}).select('V')")).contains(":" + json + "}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          <tr><td rowspan=2>a<td colspan=2>b<tr><td>c<td>d => {} => a,b,/,c,d
          <tr><td rowspan=2>a<td colspan=2>b<tr><td>c<td>d => {fillMerged: true} => a,b,b/a,c,d
          <tr><td>a<td rowspan=9>b<td>c<tr><td>d<td>e => {fillMerged: true} => a,b,c/d,b,e
          <thead><tr><td rowspan=0>a<td>b<tr><td>c<tbody><tr><td>d<td>e => {} => a,b/,c/d,e
          <tr><td colspan=x>a<td colspan='2px'>b<td>c => {} => a,b,,c
          <tfoot><tr><td>z<td>y<tbody><tr><td>a<td>b<tr><td>c<td>d => {} => a,b/c,d/z,y
          <tr><td>a<td>b</tr><p>stray</p><form><tr><td>c<td>d</form> => {} => a,b/c,d
          <tr><td><table><tr><td>a<td>b</table><table><tr><td>c<td>d</table> => {} => a,b/c,d
          <tr><td><table><tr><td>a</table><td><table><tr><td>b</table> => {} => a,b
          <tr><td x:num=0.125>13%<td>1.50 => {displayed: true} => 13%,1.50
          """)
  void laysOutCells(String rows, String options, String expected) {
    String csv =
        page("<table>" + rows + "</table>")
            .eval("excel('a.xls', {header: false, ..." + options + "})");
    assertThat(csv.substring(csv.indexOf('\n') + 1)).isEqualTo(expected.replace('/', '\n'));
  }

  @Test
  void aTableOrColumnCanDeclareText() {
    String rows = "<tr><td>A<td>B<tr><td>1<td x:num>2</table>";
    for (String top :
        new String[] {"<table x:str>", "<table><col style='mso-number-format:\"@\"'>"}) {
      assertThat(page(top + rows).json("excel('a.xls')")).contains("{\"A\":\"1\",\"B\":2}");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"<tr><td>7<td>1</tr>\n", "<tbody><tr><td><font>7<td>1</tbody>"})
  void readsALongTableInsideALayout(String row) {
    Cli cli =
        page(
            "<table><tr><td>Menu<td><table><tr><th>Id<th>Qty</table><div><table>"
                + row.repeat(40_000)
                + "</table></div></table>");
    assertThat(cli.eval("excel('a.xls').filter('Id == 7 && Qty == 1').count()")).isEqualTo("40000");
  }

  @Test
  void titlesAndPagesMakeOneTable() {
    Cli cli = page("<h1>Shop</h1><table><tr><td colspan=2>Our stock</table>" + STOCK + STOCK);
    assertThat(cli.eval("excel('a.xls')")).isEqualTo("Item,Qty\ntea,1\njam,2\ntea,1\njam,2");
  }

  @Test
  void asksWhichOfSeveralTablesToRead() {
    Cli cli = page("<table><tr><td>Shop<td>North<tr><td>Run<td>Monday</table>" + STOCK);
    assertThat(cli.fail("excel('a.xls')")).contains("excel('a.xls', 'Table2')", "'Sheet1$'");
    assertThat(cli.eval("excel('a.xls', 'Table2')")).isEqualTo("Item,Qty\ntea,1\njam,2");
    assertThat(cli.eval("excel('a.xls', 'Sheet1$', {header: false}).count()")).isEqualTo("5");
    assertThat(cli.eval("workbook('a.xls', {header: 1}).tables().select('name', 'range')"))
        .isEqualTo("name,range\nSheet1$,\nTable1,Sheet1$A1:B2\nTable2,Sheet1$A3:B5");
  }

  @Test
  void failuresNameTheCellOnTheNamedSheet() {
    Cli cli =
        page(
            "<html><!--<x:ExcelWorksheet> <x:Name>R&amp;D</x:Name>-->"
                + "<table><tr><td>A<td>B<tr><td>1<td x:err='#N/A'>#NV</table>");
    assertThat(cli.fail("excel('a.xls').toArray()")).contains("R&D!B2", "#N/A");
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8, '', {}",
    "UTF-16, '', {}",
    "x-UTF-16LE-BOM, <meta charset=unicode>, {}",
    "windows-1252, <meta charset=iso-8859-1>, {}",
    "windows-1252, <meta charset=utf-8>, {encoding: 1252}"
  })
  void decodes(String charset, String meta, String options) throws IOException {
    String html = meta + "<table><tr><td>Name<tr><td>é€</table>";
    Files.writeString(folder.resolve("a.xls"), html, Charset.forName(charset));
    assertThat(new Cli(folder).eval("excel('a.xls', " + options + ")")).isEqualTo("Name\né€");
  }

  @Test
  void guessesNoEncoding() throws IOException {
    Files.writeString(folder.resolve("a.xls"), "<table><td>é.", Charset.forName("windows-1252"));
    assertThat(new Cli(folder).fail("excel('a.xls')")).contains("{encoding: 'windows-1252'}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "</td></tr>", "<tr><td cla", "<td><table><td>a</table>", "</tab"})
  void stopsAtAPageThatEndsInsideATable(String end) {
    assertThat(page(STOCK.replace("</table>", end)).fail("excel('a.xls')"))
        .contains("a.xls is cut off", "add </html>");
  }

  @ParameterizedTest
  @ValueSource(strings = {"</html>", "</BODY>\n", "</TABLE\n><p>Printed on Monday"})
  void readsAPageThatEndsItsTableOrItself(String end) {
    assertThat(page(STOCK.replace("</table>", end)).eval("excel('a.xls')"))
        .isEqualTo("Item,Qty\ntea,1\njam,2");
  }

  @Test
  void refusesAPagePastItsLimits() {
    assertThat(page("<table><td>" + "x".repeat(8_100_000)).fail("excel('a.xls')"))
        .contains("8,000,000 characters");
    assertThat(page("<table><td>" + "<i></i>".repeat(101_000)).fail("excel('a.xls')"))
        .contains("100,000 elements");
    assertThat(page("<table>" + "<td colspan=1000>a".repeat(17)).fail("excel('a.xls')"))
        .contains("row 1", "16,384 columns");
    assertThat(page("<table><td>".repeat(100) + "a").fail("excel('a.xls')")).contains("50 deep");
  }

  private Cli page(String html) {
    return new Cli(folder).withFile("a.xls", html);
  }
}
