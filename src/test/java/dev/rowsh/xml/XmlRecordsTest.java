package dev.rowsh.xml;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.shell.Opening;
import dev.rowsh.shell.Transcript;
import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XmlRecordsTest {
  private static final String ORDERS =
      """
      <orders day="2024-01-02">
        <order id="1"><line sku="a"><qty>2</qty></line><line sku="b"><qty>3</qty></line>
          <customer>Al</customer></order>
        <order id="2"><customer>None</customer></order>
        <order id="3"><line sku="c"><qty>4</qty></line></order>
      </orders>""";

  @TempDir Path folder;
  private Cli cli;

  @BeforeEach
  void start() {
    cli = new Cli(folder);
  }

  private String read(String xml, String options) {
    return cli.withFile("a.xml", xml)
        .eval("JSON.stringify(xml('a.xml', {" + options + "}).toArray())")
        .replace("\\\"", "`")
        .replace('"', '\'');
  }

  private String fail(String xml, String options) {
    return cli.withFile("a.xml", xml).fail("xml('a.xml', {" + options + "})");
  }

  @Test
  void readsTheFileFromTheField() throws IOException {
    try (InputStream file = getClass().getResourceAsStream("/dev/rowsh/field/xml-records.xml")) {
      assertThat(read(new String(file.readAllBytes(), StandardCharsets.UTF_8), ""))
          .isEqualTo("[{'Id':1,'Name':'tea'},{'Id':2,'Name':'jam'}]");
    }
    assertThat(Opening.of(folder, "a.XML.gz")).contains("xml('a.XML.gz')");
  }

  @Test
  void infersTypesAsForTextAndKeepsSpellings() {
    String xml = "<r><i zip='01234' n='1.50' x='n/a'/><i zip='99999' n='2' x='7'/></r>";
    assertThat(read(xml, "nulls: ['n/a']"))
        .isEqualTo("[{'zip':'01234','n':1.5,'x':null},{'zip':'99999','n':2,'x':7}]");
    cli.eval("xml('a.xml').convert({n: 'text'}).into(csv('b.csv'))");
    assertThat(folder.resolve("b.csv")).content().contains("01234,1.50,", "99999,2,");
    assertThat(read("<r><n>1.234,5</n><n>2</n></r>", "locale: 'de-DE'")).contains("1234.5");
  }

  @Test
  void asksWhichElementIsTheRecord() {
    assertThat(fail(ORDERS, "")).contains("{at: '/orders/order'} or {at: '/orders/order/line'}");
    assertThat(fail(ORDERS, "at: 'order/lines'")).contains("no element at", "/orders/order/line");
    assertThat(fail("<r><a><i>1</i></a><b><i>2</i></b></r>", "at: 'i'"))
        .contains("/r/a/i", "/r/b/i");
    assertThat(fail("<r><i><Id>1</Id><t>a</t><t>b</t></i></r>", "")).contains("'/r/i'", "'/r/i/t'");
    assertThat(fail(ORDERS, "at: 'order[1]'")).contains("a plain path");
  }

  @Test
  void takesAncestorsValuesFromBeforeAndAfterTheRecord() {
    cli.withFile("a.xml", ORDERS);
    assertThat(
            cli.eval(
                "xml('a.xml', {at: 'order/line', columns: {Order: '../@id', Who: '../customer',"
                    + " Day: '/orders/@day', Item: '@sku'}})"))
        .isEqualTo(
            """
            Order,Who,Day,Item,qty
            1,Al,2024-01-02,a,2
            1,Al,2024-01-02,b,3
            3,,2024-01-02,c,4""");
    assertThat(fail(ORDERS, "at: 'line', columns: {Order: '../@idd'}")).contains("'../@id'");
    assertThat(fail(ORDERS, "at: 'line', columns: {sku: '../@id'}")).contains("sku_2: '@sku'");
  }

  @Test
  void notesTheValuesOutsideTheRecordsThatItFound() {
    cli.withFile("a.xml", "<r><day>5</day><i a='1'/><i a='2'/></r>");
    assertThat(cli.run("-e", "xml('a.xml')").err()).contains("{columns: {day: '../day'}}");
    assertThat(cli.run("-e", "xml('a.xml', {columns: {day: '../day'}})").err()).isEmpty();
  }

  @Test
  void keepsNestedAndRepeatedChildren() {
    assertThat(
            read(
                "<r><i id='1'><id>x</id><home><city>Rome</city></home><p c='EUR'>2</p>"
                    + "<t>a</t><t>b</t></i><i><t>c</t></i><i/></r>",
                ""))
        .isEqualTo(
            "[{'@id':1,'id':'x','home.city':'Rome','p':2,'p.c':'EUR','t':'[`a`,`b`]'},"
                + "{'@id':null,'id':null,'home.city':null,'p':null,'p.c':null,'t':'[`c`]'},"
                + "{'@id':null,'id':null,'home.city':null,'p':null,'p.c':null,'t':null}]");
    assertThat(read(ORDERS, "at: 'order'"))
        .contains("'line':'[{`sku`:`a`,`qty`:`2`},{`sku`:`b`,`qty`:`3`}]'");
    assertThat(read(ORDERS, "at: 'order', columns: {Skus: 'line/@sku'}")).contains("'[`a`,`b`]'");
  }

  @Test
  void readsEmptyNilCdataAndMixedContent() {
    assertThat(
            read(
                """
                <r xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
                  <i><a/></i><i><a xsi:nil="true"/></i><i><a> x<!-- c --> &amp; y </a></i>
                  <i><a>
                    <![CDATA[ <b>&]]>
                  </a></i>
                  <i><a>one <b k="v">two</b><br/> &lt; <b>3</b></a></i>
                </r>""",
                ""))
        .isEqualTo(
            "[{'a':null},{'a':null},{'a':' x & y '},{'a':' <b>&'},"
                + "{'a':'one <b k=`v`>two</b><br/> &lt; <b>3</b>'}]");
  }

  @Test
  void showsPrefixesOnlyToTellSiblingsApart() {
    String xml =
        "<n:r xmlns:n='urn:n' xmlns:m='urn:m' xmlns='urn:d'>"
            + "<n:i><n:id>1</n:id><t>a</t><m:t>b</m:t></n:i><i xmlns='urn:n'><id>2</id></i></n:r>";
    for (String at : List.of("", "at: 'r/i'", "at: '/n:r/n:i'")) {
      assertThat(read(xml, at))
          .isEqualTo("[{'id':1,'t':'a','m:t':'b'},{'id':2,'t':null,'m:t':null}]");
    }
  }

  @Test
  void readsOneRecordOrNone() {
    for (String xml :
        List.of(
            "<r n='1'><i><Id>1</Id></i></r>", "<i><Id>1</Id></i>", "<r><s><i Id='1'/></s></r>")) {
      assertThat(read(xml, "")).isEqualTo("[{'Id':1}]");
    }
    for (String at : List.of("", "at: 'i'", "at: '/r/i'", "at: 'i', types: {Id: 'whole'}")) {
      assertThat(read("<r count='0'>\n</r>", at)).isEqualTo("[]");
    }
    assertThat(fail("<error>denied</error>", "at: '/r/i'")).contains("no element at");
    assertThat(fail("", "")).contains("a.xml:1: there is no complete XML element");
  }

  @Test
  void readsTheDeclaredEncodingOrTheGivenOne() throws IOException {
    for (String name : List.of("windows-1252", "UTF-16", "ISO-8859-15", "UTF-8")) {
      String xml = "<?xml version='1.0' encoding='" + name + "'?><r><i>é€</i></r>";
      Files.writeString(folder.resolve("a.xml"), xml, Charset.forName(name));
      assertThat(cli.eval("xml('a.xml')")).isEqualTo("i\né€");
    }
    Files.writeString(folder.resolve("a.xml"), "<r>\n<i>café</i></r>", StandardCharsets.ISO_8859_1);
    assertThat(cli.fail("xml('a.xml')")).contains("a.xml:2", "encoding option");
    assertThat(cli.eval("xml('a.xml', {encoding: 1252})")).isEqualTo("i\ncafé");
    String declared = "<?xml version='1.0' encoding='%s'?><r><i>Á</i></r>";
    assertThat(fail(declared.formatted("windows-1252"), "")).contains("not valid in its encoding");
    assertThat(fail(declared.formatted("utf-16"), "")).contains("{encoding: 'UTF-8'}");
    assertThat(read(declared.formatted("utf-16"), "encoding: 'UTF-8'")).isEqualTo("[{'i':'Á'}]");
  }

  @Test
  void readsGlobsGzipAndStandardInput() throws IOException {
    cli.withFile("1.xml", "<r><i><t>a</t><t>b</t></i><i/></r>").withFile("2.xml", "<r/>");
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("3.xml.gz")))) {
      out.write("<r><i n='1'><t>c</t></i></r>".getBytes(StandardCharsets.UTF_8));
    }
    assertThat(cli.fail("xml('*.xml*')")).contains("union");
    assertThat(cli.eval("xml('*.xml*', {union: true, fileColumn: 'F'})"))
        .endsWith(",,1.xml\n\"[\"\"c\"\"]\",1,3.xml.gz");
    assertThat(cli.withInput(ORDERS).eval("xml('-', {at: 'line', columns: {O: '../@id'}})"))
        .isEqualTo("O,sku,qty\n1,a,2\n1,b,3\n3,c,4");
  }

  @Test
  void namesTheLineInErrors() {
    String xml = "<r>\n<i n='1'/>\n<i n='x'/>\n</r>";
    assertThat(fail(xml, "types: {n: 'DT_I4'}")).contains("a.xml:3", "'x'");
    assertThat(read(xml, "types: {n: 'DT_I4'}, onError: 'ignore'"))
        .isEqualTo("[{'n':1},{'n':null}]");
    assertThat(fail("<r>\n<i>\n</j></r>", "")).contains("a.xml:3: not valid XML");
    assertThat(fail("<r>\n<i>1</i>\n<i>", "")).contains("a.xml:3: the XML is cut off");
    assertThat(fail("<r>&nbsp;</r>", "")).contains("a.xml:1: not valid XML: unknown entity &nbsp;");
    assertThat(fail("<r>a < b</r>", "")).contains("write < as &lt;");
    assertThat(fail("<r a='1<2'/>", "")).contains("write < as &lt;");
    assertThat(fail("<r/>\n<r/>", "")).contains("a.xml:2: not valid XML");
  }

  @Test
  void namesAnAmpersandThatIsNotEscaped() {
    for (String record :
        List.of(
            "<a>R&D</a>",
            "<a>Smith & Co</a>",
            "<a>R&D</a>\n<a>x &amp; y</a>",
            "<a href='?x=1&y=2'/>",
            "<a>R&D</a>" + "<a>x</a>".repeat(2_200_000))) {
      for (String options : List.of("", "encoding: 1252")) {
        assertThat(fail("<r>\n" + record + "\n<a>x</a>\n</r>", options))
            .contains("a.xml:2: not valid XML: an &", "write & as &amp;");
      }
    }
  }

  @Test
  void asksAmongRecordsOfSeveralNames() {
    String xml = "<tx><debit><a>1</a></debit><debit><a>2</a></debit><credit><a>5</a></credit></tx>";
    assertThat(fail(xml, "")).contains("{at: '/tx/debit'} or {at: '/tx/credit'}");
    assertThat(read(xml, "at: '/tx/debit'")).isEqualTo("[{'a':1},{'a':2}]");
    assertThat(read(xml, "at: '/tx/credit'")).isEqualTo("[{'a':5}]");
    assertThat(cli.eval("xml('a.xml', {at: 'debit'}).union(xml('a.xml', {at: 'credit'}))"))
        .isEqualTo("a\n1\n2\n5");
    assertThat(fail("<r><in><i a='1'/><i a='2'/></in><out><o a='3'/></out></r>", ""))
        .contains("{at: '/r/in/i'} or {at: '/r/out/o'}");
  }

  @Test
  void aHeaderIsNoRecordAndItsValuesAreOfferedUnderAFreeName() {
    String xml = "<r><head id='9' by='Al'/><i id='1'/><i id='2'/></r>";
    assertThat(cli.withFile("a.xml", xml).run("-e", "xml('a.xml')").err())
        .contains("{columns: {head_id: '../head/@id'}}");
    assertThat(read(xml, "columns: {head_id: '../head/@id'}"))
        .isEqualTo("[{'head_id':9,'id':1},{'head_id':9,'id':2}]");
  }

  private void save(String xml, String options) {
    cli.withFile("a.xml", xml);
    try (Transcript session = new Transcript(folder, 100)) {
      session.run("xml('a.xml', {" + options + "}).into(csv('out.csv'))");
      session.run(".save s.js");
    }
  }

  /** Runs the saved script on another file, and gives its notes and errors. */
  private String replay(String xml) {
    return cli.withFile("a.xml", xml).run("run", "s.js").err();
  }

  private List<String> written() throws IOException {
    return Files.readAllLines(folder.resolve("out.csv"));
  }

  @Test
  void aSavedColumnThatALaterFileLacksIsNull() throws IOException {
    save("<r><p id='1'><id>7</id><e>2</e><home><city>Rome</city></home><n>Al</n></p><p/></r>", "");
    assertThat(replay("<r><p id='3'><n>Cy</n><home/></p></r>"))
        .contains("lacks 'id', 'e', 'home.city'", "NULL");
    assertThat(written()).containsExactly("@id,id,e,home.city,n", "3,,,,Cy");
    assertThat(replay("<r><p id='4'/><q id='5'/></r>")).contains("but not /r/q");
  }

  @Test
  void aSavedColumnThatMayHaveBeenRenamedStopsTheScript() throws IOException {
    save("<r><p><n>Al</n><e>x</e></p><p><n>Bo</n></p></r>", "");
    String renamed = "<r><p><n>Cy</n><mail>y</mail></p></r>";
    assertThat(replay(renamed))
        .contains("lacks 'e' and adds 'mail'", "{columns: {e: 'mail'}}", "mail: 'text'");
    assertThat(written()).containsExactly("n,e", "Al,x", "Bo,");
    String script = Files.readString(folder.resolve("s.js"));
    cli.withFile("s.js", script.replace("at: ", "columns: {e: 'mail'}, at: "));
    replay(renamed);
    assertThat(written()).containsExactly("n,e", "Cy,y");
    cli.withFile("s.js", script.replace("e: 'text'", "e: 'text', mail: 'text'"));
    replay(renamed);
    assertThat(written()).containsExactly("n,e,mail", "Cy,,y");
  }

  @Test
  void aSavedPathToAnAncestorsValueIsOptionalToo() throws IOException {
    save(ORDERS, "at: 'line', columns: {Order: '../@id', Who: '../customer'}");
    String order = "<orders><order id='5'><line sku='z'><qty>1</qty></line>%s</order></orders>";
    assertThat(replay(order.formatted(""))).contains("lacks 'Who'");
    assertThat(written()).containsExactly("Order,Who,sku,qty", "5,,z,1");
    assertThat(replay(order.formatted("<client>Al</client>"))).contains("nothing at '../customer'");
  }

  @Test
  void refusesWhatIsPastALimit() {
    assertThat(fail("<!DOCTYPE r [<!ENTITY e 'x'>]><r>&e;</r>", "")).contains("DOCTYPE");
    assertThat(fail("<a>".repeat(101), "")).contains("limit of 100");
    assertThat(read("<a>".repeat(100) + 1 + "</a>".repeat(100), "")).isEqualTo("[{'a':1}]");
    assertThat(fail("<r><i>" + "x".repeat(4_000_001) + "</i></r>", "")).contains("4,000,000");
    assertThat(fail("<r><!--" + "x".repeat(17 << 20) + "--></r>", "")).contains("16 MB");
    assertThat(fail("<r>" + "<i/>".repeat(250_001) + "</r>", "at: 'r'")).contains("250,000");
    assertThat(cli.fail("rows([{a: 1}]).into(xml('b.xml'))")).contains("XML can only be read");
    assertThat(folder.resolve("b.xml")).doesNotExist();
  }

  @Test
  void aSavedScriptReadsLaterFilesTheSameWay() throws IOException {
    cli.withFile("a.xml", "<r><day>1</day><i z='01'><t>a</t><t>b</t></i><i z='02'/></r>");
    try (Transcript session = new Transcript(folder, 100)) {
      session.run("xml('a.xml').into(csv('out.csv'), {allowEmpty: true})");
      session.run(".save s.js");
    }
    assertThat(folder.resolve("s.js"))
        .content()
        .contains("at: '/r/i'", "lists: ['t']", "z: 'text'");
    cli.withFile("a.xml", "<r><day>1</day><i z='3'><t>c</t></i></r>").run("run", "s.js");
    assertThat(folder.resolve("out.csv")).content().contains("3,\"[\"\"c\"\"]\"");
    cli.withFile("a.xml", "<r><day>1</day></r>").run("run", "s.js");
    assertThat(Files.readAllLines(folder.resolve("out.csv"))).containsExactly("z,t");
    cli.withFile("a.xml", "<r><row z='1'/><row z='2'/></r>");
    assertThat(cli.run("run", "s.js").err()).contains("no element at '/r/i'");
    cli.withFile("a.xml", "<r><i><z>1</z><z>2</z><t>c</t></i></r>");
    assertThat(cli.run("run", "s.js").err()).contains("several values for 'z'");
  }
}
