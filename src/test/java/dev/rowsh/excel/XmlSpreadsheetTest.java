package dev.rowsh.excel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** XML Spreadsheet 2003. In the markup, {@code (a)} stands for the text {@code a}. */
class XmlSpreadsheetTest {
  private static final String STYLES =
      """
      <Styles>
        <Style ss:ID='day'><NumberFormat ss:Format='Short Date'/></Style>
        <Style ss:ID='bold' ss:Parent='day'><Font/></Style>
        <Style ss:ID='clock'><NumberFormat ss:Format='Short Time'/></Style>
        <Style ss:ID='hours'><NumberFormat ss:Format='[h]:mm'/></Style>
        <Style ss:ID='share'><NumberFormat ss:Format='Percent'/></Style>
      </Styles>
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          none => String => 12 => "12"
          none => String => a&#10;<B>b</B> => "a\\nb"
          none => Number => 1.5E-2 => 0.015
          none => Number => 12345678901234567 => "12345678901234567"
          none => Number => 1,5 => "1,5"
          none => Boolean => 1 => true
          none => DateTime => 2024-01-31T09:30:00.000 => "2024-01-31 09:30:00"
          bold => Number => 45322 => "2024-01-31 00:00:00"
          clock => DateTime => 1899-12-31T09:30:00.000 => "09:30:00"
          clock => DateTime => 2024-01-31T09:30:00.000 => "2024-01-31 09:30:00"
          hours => DateTime => 1900-01-01T02:00:00.000 => "26:00:00"
          """)
  void typesACell(String style, String type, String value, String json) {
    String cell = "<Cell ss:StyleID='%s'><Data ss:Type='%s'>%s</Data></Cell>";
    Cli cli = book(sheet("S", "<Row>" + cell.formatted(style, type, value) + "</Row>"));
    assertThat(cli.json("excel('a.xls', {header: false})")).contains(":" + json + "}");
  }

  @Test
  void placesCellsByIndexAndMerges() {
    Cli cli =
        book(
            sheet(
                "S",
                """
                <Row ss:Index='2'><Cell ss:MergeAcross='1' ss:MergeDown='1'>(a)</Cell><Cell>(b)</Cell></Row>
                <Row><Cell ss:Index='3'>(c)<Comment>(no)</Comment></Cell></Row>
                <Row ss:Span='2'/><Row><Cell/><Cell>(d)</Cell></Row>
                """));
    assertThat(cli.eval("excel('a.xls', {header: false, rowColumn: 'R'})"))
        .isEqualTo("F1,F2,F3,R\na,,b,2\n,,c,3\n,d,,7");
    assertThat(cli.eval("excel('a.xls', {header: false, fillMerged: true})"))
        .isEqualTo("F1,F2,F3\na,a,b\na,a,c\n,d,");
  }

  @Test
  void aCellTakesTheStyleOfItsRowOrColumn() {
    String two = "<Cell><Data ss:Type='Number'>2</Data></Cell>".repeat(3);
    String table =
        "<Column ss:Index='2' ss:StyleID='day'/><Row>%s</Row><Row ss:StyleID='share'>%s</Row>";
    assertThat(
            book(sheet("S", table.formatted(two, two)))
                .eval("excel('a.xls', {header: false, displayed: true})"))
        .isEqualTo("F1,F2,F3\n2,1/2/1900,2\n200.00%,200.00%,200.00%");
  }

  @Test
  void hasSheetsAndNames() {
    String rows = "<Row><Cell>(Name)</Cell></Row><Row><Cell>(%s)</Cell></Row>";
    Cli cli =
        book(
            "<Names><NamedRange ss:Name='Top' ss:RefersTo=\"='M 2'!R1C1:R2C1\"/></Names>"
                + sheet("Old", rows.formatted("z"))
                    .replace(
                        "</Table>",
                        "</Table><WorksheetOptions><Visible>SheetHidden</Visible></WorksheetOptions>")
                + sheet("M 1", rows.formatted("a"))
                + sheet("M 2", rows.formatted("b")));
    assertThat(cli.eval("excel('a.xls')")).isEqualTo("Name\na");
    assertThat(cli.eval("excel('a.xls', 'Top')")).isEqualTo("Name\nb");
    assertThat(cli.eval("excel('a.xls', '*', {sheetColumn: 'S'})"))
        .isEqualTo("Name,S\na,M 1\nb,M 2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          <Row><Cell><Data ss:Type="Error">#N/A</Data></Cell></Row> => S!A1
          <Row><Cell ss:Formula="=RC[1]"/></Row> => saved without its value
          <Row ss:Index="3"/><Row ss:Index="2"/> => row 2 comes after row 3
          <Row><Cell ss:Index="2"/><Cell ss:Index="1"/></Row> => row 1 has a cell out of order
          <Row><Cell ss:Index="99999"/></Row> => past the last column
          <Row><Cell>(R&D)</Cell></Row> => malformed at line 8
          """)
  void namesWhatIsWrong(String rows, String message) {
    assertThat(book(sheet("S", rows)).fail("excel('a.xls', {header: false}).toArray()"))
        .contains(message);
  }

  @Test
  void refusesADoctypeAndDeepNesting() {
    assertThat(book("<a>".repeat(200)).fail("excel('a.xls')")).contains("limit of 100");
    Cli cli = new Cli(folder).withFile("a.xls", "<!DOCTYPE a [<!ENTITY e 'x'>]><Workbook >&e;");
    assertThat(cli.fail("excel('a.xls')")).contains("has a DOCTYPE");
  }

  private static String sheet(String name, String rows) {
    String table = rows.replaceAll("\\((.*?)\\)", "<Data ss:Type='String'>$1</Data>");
    return "<Worksheet ss:Name='" + name + "'><Table>" + table + "</Table></Worksheet>";
  }

  private Cli book(String content) {
    String start =
        "<?xml version='1.0'?><Workbook xmlns:ss='urn:schemas-microsoft-com:office:spreadsheet'>";
    return new Cli(folder).withFile("a.xls", start + STYLES + content + "</Workbook>");
  }
}
