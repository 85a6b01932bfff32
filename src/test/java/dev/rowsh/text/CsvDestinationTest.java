package dev.rowsh.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.message.JsLiteral;
import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvDestinationTest {
  @TempDir Path folder;

  private Cli cli() {
    return new Cli(folder);
  }

  private String written(String flow, String fileOptions, String loadOptions) throws IOException {
    cli().eval(flow + ".into(csv('out.csv', {" + fileOptions + "}), {" + loadOptions + "})");
    return Files.readString(folder.resolve("out.csv"));
  }

  private String appended(String old, String flow, String fileOptions) throws IOException {
    cli().withFile("out.csv", old);
    String all = written(flow, fileOptions, "mode: 'append'");
    assertThat(all).startsWith(old);
    return all.substring(old.length());
  }

  @Test
  void quotesOnlyWhatNeedsItAndTellsNullFromEmptyText() throws IOException {
    assertThat(
            written(
                "rows([{a: null, b: '', 'c,d': 'say \"hi\"', e: 'x\\ny', f: ' a;b '}])", "", ""))
        .isEqualTo("a,b,\"c,d\",e,f\n,\"\",\"say \"\"hi\"\"\",\"x\ny\", a;b \n");
  }

  @Test
  void numbersAndDatesAreQuotedIfTheyHoldTheDelimiter() throws IOException {
    String flow = "rows([{n: -1, d: new Date('2024-03-01T05:06:07Z')}])";
    assertThat(written(flow, "delimiter: '-'", ""))
        .isEqualTo("n-d\n\"-1\"-\"2024-03-01 05:06:07\"\n");
    assertThat(written(flow, "delimiter: ':'", "")).isEqualTo("n:d\n-1:\"2024-03-01 05:06:07\"\n");
  }

  @Test
  void aSingleColumnIsNotMistakenForTwo() throws IOException {
    written("rows([{a: 'x;y'}, {a: null}, {a: 'z;w'}])", "", "");
    assertThat(cli().json("csv('out.csv').toArray().map(row => row.a).join('/')"))
        .contains("x;y//z;w");
  }

  @Test
  void takesTheTextOptions() throws IOException {
    String flow =
        "rows([{a: 'x|y', n: 1234.5, d: new Date('2024-03-01')}]).convert({d: 'DT_DBDATE'})";
    assertThat(written(flow, "delimiter: '|', quote: \"'\", header: false", ""))
        .isEqualTo("'x|y'|1234.5|2024-03-01\n");
    assertThat(written(flow, "locale: 'de-DE', lineEnd: 'crlf', bom: true", ""))
        .isEqualTo("\ufeffa;n;d\r\nx|y;1234,5;2024-03-01\r\n");
    assertThat(written(flow, "types: {d: {type: 'date', format: 'dd/MM/yyyy'}}", ""))
        .endsWith(",01/03/2024\n");
    assertThat(cli().fail(flow + ".into(csv('b.csv', {delimiter: '|', quote: false}))"))
        .contains("quoting is off");
    cli().eval(flow + ".into(csv('out.TSV'))");
    assertThat(folder.resolve("out.TSV")).hasContent("a\tn\td\nx|y\t1234.5\t2024-03-01\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "=1+1",
        " =A1",
        "\t=A1",
        "@SUM(A1)",
        "+HYPERLINK(\"http://x\")",
        "-2+3+cmd|' /C calc'!A0",
        "-hyperlink (\"http://x\")",
        "+LOG10(5)",
        "+[book.xlsx]Sheet1!A1",
        "-'file:///etc/passwd'#$passwd.A1"
      })
  void textThatASpreadsheetWouldRunNeedsAChoice(String text) throws IOException {
    String flow = "rows([{n: 1, a: " + JsLiteral.quote(text) + "}])";
    assertThat(cli().fail(flow + ".into(csv('out.csv'))"))
        .contains("column 'a'", "formulas: 'escape'");
    assertThat(cli().fail(flow)).contains("as a formula");
    written(flow, "", "formulas: 'escape'");
    assertThat(cli().json("csv('out.csv').toArray()[0].a === \"'\" + " + JsLiteral.quote(text)))
        .contains("true");
    written(flow, "", "formulas: 'keep'");
    assertThat(cli().json("csv('out.csv').toArray()[0].a === " + JsLiteral.quote(text)))
        .contains("true");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "+1 (555) 010-9999",
        "+44(0)20 7946 0958",
        "+1 555 0100 (mobile)",
        "-12.5",
        "-",
        "=",
        "@alice",
        "- pens (blue)",
        "- done!",
        "a=b",
        "-40 #2"
      })
  void ordinaryTextIsUntouched(String text) throws IOException {
    assertThat(written("rows([{n: -1, a: " + JsLiteral.quote(text) + "}])", "", ""))
        .isEqualTo("n,a\n-1," + text + "\n");
  }

  @Test
  void aHeaderIsGuardedAndRejectsAreEscaped() throws IOException {
    assertThat(cli().fail("rows([{'=A1': 1}]).into(csv('out.csv'))"))
        .contains("header", "rename the column");
    assertThat(written("rows([{a: '=A1'}, {a: 'ok'}])", "", "rejects: csv('bad.csv')"))
        .isEqualTo("a\nok\n");
    assertThat(Files.readAllLines(folder.resolve("bad.csv")).get(1)).startsWith("'=A1,");
  }

  @Test
  void aCharacterThatTheEncodingLacksFailsItsRow() throws IOException {
    String load =
        "rows([{a: 'café €'}, {a: 'Łódź'}]).into(csv('out.csv', {encoding: 'windows-1252'})";
    assertThat(cli().fail(load + ")")).contains("U+0141", "windows-1252");
    cli().eval(load + ", {rejects: csv('bad.csv')})");
    assertThat(Files.readString(folder.resolve("out.csv"), Charset.forName("windows-1252")))
        .isEqualTo("a\ncafé €\n");
    assertThat(cli().fail("rows([{a: '😀'.slice(0, 1)}]).into(csv('out.csv'))"))
        .contains("half of a character");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-16BE", "UTF-32LE"})
  void wideEncodingsHaveOneByteOrderMark(String encoding) {
    cli().eval("rows([{a: 'é', b: 1}]).into(csv('out.csv', {encoding: '" + encoding + "'}))");
    cli().eval("rows([{a: '😀', b: 2}]).into(csv('out.csv'), {mode: 'append'})");
    assertThat(cli().eval("csv('out.csv')")).isEqualTo("a,b\né,1\n😀,2");
  }

  @Test
  void fixedWidthsPadAndNeverCut() throws IOException {
    assertThat(
            written("rows([{id: 7, name: '😀b'}, {id: null, name: 'abcd'}])", "widths: [3, 4]", ""))
        .isEqualTo(" idname\n  7😀b  \n   abcd\n");
    String tooLong = "rows([{a: 'abcde', n: 12345}])";
    assertThat(cli().fail(tooLong + ".into(csv('b.txt', {widths: [4, 5]}))"))
        .contains("5 characters", "4 wide");
    assertThat(
            cli().fail(tooLong + ".into(csv('b.txt', {widths: [4, 4]}), {onTruncation: 'ignore'})"))
        .contains("'12345'");
    assertThat(written(tooLong, "widths: [4, 5], header: false", "onTruncation: 'ignore'"))
        .isEqualTo("abcd12345\n");
    assertThat(cli().fail(tooLong + ".into(csv('b.txt', {widths: [4]}))"))
        .contains("1 width for 2 columns");
  }

  @Test
  void compressesByNameAndAppendsToWhatItCompressed() throws IOException {
    cli().eval("for (const a of [1, 2]) rows([{a}]).into(csv('out.csv.gz'), {mode: 'append'})");
    try (InputStream in = new GZIPInputStream(Files.newInputStream(folder.resolve("out.csv.gz")))) {
      assertThat(in).hasContent("a\n1\n2\n");
    }
  }

  @Test
  void writesToStandardOutput() {
    cli().withFile("a.js", "rows([{a: 1, b: null}]).into(csv('-'))");
    assertThat(cli().run("run", "a.js").out()).isEqualTo("a,b\n1,\n");
  }

  @Test
  void appendFollowsTheFilesColumnsAndDialect() throws IOException {
    assertThat(
            appended(
                "Report\r\nName;Note;Price\r\nA;x;2,5", "rows([{price: 1.234, name: 'B;C'}])", ""))
        .isEqualTo("\r\n\"B;C\";;1,234\r\n");
    assertThat(appended("sep=|\na|b\n", "rows([{b: 1.5, a: 'x'}])", "")).isEqualTo("x|1.5\n");
    assertThat(appended("a,b\n1,2,\n3,4,\n", "rows([{a: 5, b: 6}])", "")).isEqualTo("5,6,\n");
    assertThat(appended("1\t2\n3\t4\n", "rows([{x: 5, y: 6}])", "header: false"))
        .isEqualTo("5\t6\n");
    assertThat(appended(",a\n0,x\n", "rows([{a: 'y', F1: 1}])", "")).isEqualTo("1,y\n");
    assertThat(appended("", "rows([{a: 1}])", "")).isEqualTo("a\n1\n");
  }

  @Test
  void appendAsksForTheDecimalMarkThatTheFileLeavesOpen() throws IOException {
    String old = "a;p\n1;1,250\n2;3,125\n";
    String flow = "rows([{a: 3, p: 1.375}])";
    assertThat(
            cli().withFile("out.csv", old).fail(flow + ".into(csv('out.csv'), {mode: 'append'})"))
        .contains("decimal mark", "locale");
    assertThat(appended(old, flow, "locale: 'de-DE'")).isEqualTo("3;1,375\n");
  }

  @Test
  void appendRefusesWhatDoesNotMatch() throws IOException {
    String append = "rows([{Nmae: 'é'}]).into(csv('out.csv', {%s}), {mode: 'append', %s})";
    cli().withFile("out.csv", "Name,Age\nA,1\n");
    assertThat(cli().fail(append.formatted("", ""))).contains("did you mean 'Name'");
    assertThat(cli().fail(append.formatted("header: false", ""))).contains("2 fields");
    Files.writeString(
        folder.resolve("out.csv"),
        "Name,Age\n" + "A,1\n".repeat(50_000) + "é,2\n",
        StandardCharsets.ISO_8859_1);
    assertThat(cli().fail(append.formatted("", "map: {Name: 'Nmae'}")))
        .contains("not valid UTF-8", "encoding");
  }
}
