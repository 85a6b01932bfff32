package dev.rowsh.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowsh.files.FileOptions;
import dev.rowsh.files.HeaderOption;
import dev.rowsh.files.grid.GridFlow;
import dev.rowsh.flow.Flow;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.testing.Cli;
import dev.rowsh.testing.Flows;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextReadingTest {
  private static final List<String> CLEAN =
      List.of("Id|Name|Paid", "1|Müller, Jan|12.50", "2|Ada|~");

  @TempDir Path folder;
  private TextOptions options = TextOptions.DEFAULTS;
  private final List<String> notes = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Id,Name,Paid\n1,\"Müller, Jan\",12.50\n2,Ada,\n",
        "Id,Name,Paid\r\n1,\"Müller, Jan\",12.50\r\n2,Ada,",
        "Id,Name,Paid\r1,\"Müller, Jan\",12.50\r2,Ada,\r",
        "\ufeffId;Name;Paid\n1;Müller, Jan;12,50\n2;Ada;\n",
        "Id\tName\tPaid\n1\tMüller, Jan\t12.50\n2\tAda\t\n",
        "Id|Name|Paid\n1|Müller, Jan|12.50\n2|Ada| \n",
        "sep=^\r\nId^Name^Paid\n1^Müller, Jan^12.50\n2^Ada^\n",
        "Id, Name, Paid\n1, \"Müller, Jan\", 12.50\n2, Ada, \n",
        "\"Id\",\"Name\",\"Paid\"\n\"1\",\"Müller, Jan\",\"12.50\"\n\"\",\"\",\"\"\n\"2\",\"Ada\",\"\"\n",
        "\n\n Id ,Name,Paid\n\n1,\"Müller, Jan\",12.50\n,,\n  \n2,Ada,\n\n\n",
        "Id,Name,Paid\n1,\"Müller, Jan\",12.50,\n2,Ada,,\n",
        "Id,Name,Paid,\n1,\"Müller, Jan\",12.50\n2,Ada,\n",
        ",Id,Name,Paid,,\n,1,\"Müller, Jan\",12.50,,\n,2,Ada,,,\n"
      })
  void readsEveryOrdinarySpellingAsTheCleanFile(String text) throws IOException {
    Flow flow = read(text);
    assertThat(Flows.lines(flow)).isEqualTo(CLEAN);
    assertThat(Flows.types(flow)).isEqualTo("DT_I4 DT_WSTR,255 DT_NUMERIC,18,2");
    assertThat(notes).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Payments\n",
        "Payments;;\n;;\n",
        "Payments, January\nPrinted Monday, 9:00\n",
        "Payments, by name\nRun on:;2024-01-31\n\n",
        "# one\n# two\n# three\n# four\n"
      })
  void skipsTitlesWithANote(String titles) throws IOException {
    assertThat(Flows.lines(read(titles + "Id;Name;Paid\n1;Müller, Jan;12,50\n2;Ada;\n")))
        .isEqualTo(CLEAN);
    assertThat(notes).singleElement().asString().contains("title row", "{header: N}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          ,value/a,b/c,d => F1|value
          name,,,,city/a,b,c,d,e/f,g,h,i,j => name|F2|F3|F4|city
          name,age/Ann,Lee,Smith/Bob,3 => name|age
          name,age//Ann,unknown/Bob,3 => name|age
          Sales/Land,2023,2024/Peru,1,2 => Land|2023|2024
          Numbers//n/1/2 => n
          Sales//Land,2024/Peru,1 => Land|2024
          a,a,,F3,a_2/1,2,3,4,5 => a|a_3|F3_2|F3|a_2
          """)
  void findsTheHeaderAndNamesEveryColumn(String text, String names) throws IOException {
    assertThat(Flows.lines(read(text.replace('/', '\n'))).get(0)).isEqualTo(names);
  }

  @Test
  void weighsDelimitersThatSplitEveryLine() throws IOException {
    assertThat(Flows.lines(read("k,\"a;b\"\n1,\"c;d\"\n"))).containsExactly("k|a;b", "1|c;d");
    assertThat(Flows.lines(read("Name, first;Paid\nLee, Ann;7\n")))
        .containsExactly("Name, first|Paid", "Lee, Ann|7");
    assertThat(notes).isEmpty();
    assertThatThrownBy(() -> read("k,a;b\n1,c;d\n"))
        .hasMessageContaining("',', ';' split the lines equally well");
    assertThat(Flows.lines(read("Open, January\n\na;b;c\n"))).containsExactly("a|b|c");
  }

  @Test
  void tellsNullFromEmptyTextAndKeepsQuotesAndLineBreaks() throws IOException {
    assertThat(Flows.lines(read("a,b\n\"\",\n\"x\r\n\"\"y\"\"\",5\" disk\nNULL,😀\n")))
        .containsExactly("a|b", "|~", "x\r\n\"y\"|5\" disk", "NULL|😀");
  }

  @Test
  void anEmptyLineIsNullInAFileOfOneColumn() throws IOException {
    assertThat(Flows.lines(read("n\n1.5\n\n2\n\n"))).containsExactly("n", "1.5", "~", "2.0", "~");
    assertThat(Flows.lines(read("n\n1\n2,3\n"))).containsExactly("n", "1", "failed a.csv:3");
  }

  @Test
  void aLineOfAnotherLengthFailsWithItsTextAndHasNoSayInTypes() {
    Cli cli = new Cli(folder).withFile("a.csv", "n,s\n1,\"two\nlines\"\nx,\"q\"\"\",z\n3\n4,d\n");
    assertThat(cli.eval("csv('a.csv').errors().select('n', 'ErrorSource', 'ErrorValue')"))
        .isEqualTo("n,ErrorSource,ErrorValue\nx,a.csv:4,\"x,\"\"q\"\"\"\"\"\",z\"\n3,a.csv:5,3");
    assertThat(cli.eval("csv('a.csv').schema()[0].type")).contains("DT_I4");
    assertThat(cli.eval("csv('a.csv', {onError: 'ignore'}).dropErrors().select('n')"))
        .isEqualTo("n\n1\n3\n4");
  }

  @Test
  void takesItsOptions() {
    Cli cli =
        new Cli(folder)
            .withFile(
                "a.csv", "\"junk\nlines\"\n\nx::'y::z'\n1:: n/a\n2::'NULL'\nend\n\nof file\n");
    String options =
        "delimiter: '::', quote: \"'\", header: 4, skipFooter: 2, nulls: ['n/a', 'NULL']";
    assertThat(cli.eval("csv('a.csv', {" + options + "})")).isEqualTo("x,y::z\n1,\n2,");
    assertThat(cli.fail("csv('a.csv', {delimiter: '::', header: 2})"))
        .contains("row 2, given as the header, is empty");
    assertThat(cli.withInput("\"a\"b,07\n").eval("csv('-', {quote: false, header: false})"))
        .isEqualTo("F1,F2\n\"\"\"a\"\"b\",07");
  }

  @Test
  void aFailedLineKeepsItsExtraFields() {
    Cli cli = new Cli(folder).withFile("a.csv", "id,amt\n\"1,0\",1,234.50\n2,5\n3\n4,7\n");
    assertThat(cli.eval("csv('a.csv').errors().select('id', 'amt')"))
        .isEqualTo("id,amt\n\"1,0\",\"1,234.50\"\n3,");
  }

  @Test
  void widthsWithNumbersForNamesAreRefused() {
    assertThat(
            new Cli(folder)
                .withFile("a.txt", "AAA1 \n")
                .fail("csv('a.txt', {widths: {Code: 3, 2023: 2}})"))
        .contains("JavaScript would put that one first");
  }

  @Test
  void readsFixedWidths() {
    Cli cli =
        new Cli(folder)
            .withFile(
                "a.txt",
                "Id Name Qty\r\n001😀nn    5\r\n\r\n002Bo   \r\n003C\r\n004Di     7 extra");
    assertThat(cli.eval("csv('a.txt', {widths: [3, 5, 3]}).dropErrors()"))
        .isEqualTo("Id,Name,Qty\n001,😀nn,5\n002,Bo,");
    assertThat(cli.eval("csv('a.txt', {widths: [3, 5, 3]}).errors().select('ErrorValue')"))
        .isEqualTo("ErrorValue\n003C\n004Di     7 extra");
    assertThat(cli.eval("csv('a.txt', {widths: {Key: 3, Rest: 20}}).limit(1)"))
        .isEqualTo("Key,Rest\nId,Name Qty");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"})
  void followsAByteOrderMarkAlsoInGzip(String encoding) throws IOException {
    assertThat(Flows.lines(read(gzip("\ufeffa\tb\né\t😀\n".getBytes(Charset.forName(encoding))))))
        .containsExactly("a|b", "é|😀");
  }

  @Test
  void refusesOtherBytesAtTheirLine() throws IOException {
    Files.writeString(
        folder.resolve("a.csv"),
        "a,b\n" + "1,plain\n".repeat(20_000) + "2,æ€\n",
        Charset.forName("windows-1252"));
    Cli cli = new Cli(folder);
    assertThat(cli.fail("csv('a.csv')")).contains("a.csv:20002", "encoding");
    assertThat(cli.eval("csv('a.csv', {encoding: 1252}).filter('a == 2')")).isEqualTo("a,b\n2,æ€");
    assertThatThrownBy(() -> read("a,b\n1,2\n".getBytes(StandardCharsets.UTF_16LE)))
        .hasMessageContaining("NUL");
  }

  @ParameterizedTest
  @ValueSource(strings = {",", ", "})
  void anUnclosedQuoteFailsItsRowOrStopsTheReadAtItsLine(String comma) throws IOException {
    options = new TextOptions(comma, '"', null, List.of(), List.of());
    String start = "a,b\n1,x\n2,\"open".replace(",", comma);
    for (String rest : List.of("", "\n", "\n3,z\n", "\n3,\"z\"\n")) {
      List<String> lines = Flows.lines(read(start + rest.replace(",", comma)));
      assertThat(lines).contains("1|x", "failed a.csv:3").hasSize(rest.length() > 1 ? 4 : 3);
    }
    for (String rest : List.of("\nmore", "\nand more".repeat(600_000))) {
      assertThatThrownBy(() -> read(start + rest))
          .isInstanceOf(RowshException.class)
          .hasMessageContaining("a.csv:3: a quote is");
    }
  }

  @Test
  void refusesWhatIsNoTextTable() throws IOException {
    byte[] zipped = gzip("a,b\n1,2\n".repeat(100).getBytes(StandardCharsets.UTF_8));
    assertThatThrownBy(() -> read(Arrays.copyOf(zipped, zipped.length - 9)))
        .hasMessageContaining("cut off");
    assertThatThrownBy(() -> read("PK\3\4")).hasMessageContaining("is a workbook");
    assertThatThrownBy(() -> read("\n")).hasMessageContaining("is empty");
    assertThatThrownBy(() -> read("x,".repeat(20_000))).hasMessageContaining("16,384 columns");
  }

  private Flow read(String text) throws IOException {
    return read(text.getBytes(StandardCharsets.UTF_8));
  }

  private Flow read(byte[] bytes) throws IOException {
    Files.write(folder.resolve("a.csv"), bytes);
    return new GridFlow(
        Workspace.in(folder, notes::add),
        "a.csv",
        options,
        FileOptions.defaults("csv", HeaderOption.FIND));
  }

  private static byte[] gzip(byte[] plain) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(plain);
    }
    return bytes.toByteArray();
  }
}
