package dev.rowsh.files.grid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.data.Batch;
import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In each case a slash ends a line, and the lines that start with ! are no data. */
class TotalsTest {

  @TempDir Path folder;

  private Cli with(String lines) {
    return new Cli(folder).withFile("a.csv", lines.replace("!", "").replace('/', '\n') + "\n");
  }

  private static long marked(String lines) {
    return lines.chars().filter(c -> c == '!').count();
  }

  /** What the file gives once the marked lines are taken out, types and all. */
  private String clean(String lines) {
    List<String> data =
        Stream.of(lines.split("/", -1)).filter(line -> !line.startsWith("!")).toList();
    return with(String.join("/", data)).json(read("totals: 'keep', skipFooter: 0"));
  }

  private static String read(String options) {
    return "const t = csv('a.csv', {" + options + "}); [t.schema(), t.toArray()]";
  }

  private Cli.Run readsAsClean(String lines, String options) {
    String clean = clean(lines);
    Cli.Run run = with(lines).run("-e", read(options), "--format", "json");
    assertThat(run.out().strip()).as(run.err()).isEqualTo(clean.strip());
    return run;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k,s,n/a,x,1/b,y,2/c,z,3/!Total,,6",
        "k,s,n/a,x,1/b,y,2/c,z,3/!,,6",
        "k,s,n/a,x,1/b,y,2/c,z,3/!Total,6",
        "Day,Sum/2024-01-30,10.5/2024-01-31,20/!TOTAL:,30.50",
        "Id,Who,Sum/1,a,5/2,b,6/!,Grand Total,11",
        "r,n/North,1/North,2/!North Total,3/South,4/!South Total,4/!Grand Total,7",
        "r,n/North,1/North,2/West,9/South,4/South,5/!Total South,9/!Total,21",
        "r,t,n/N,a,1/!N,Total,1/S,b,4/S,c,5/!S,Total,9",
        "r,t,n/N,a,1/N,a,2/!,a Total,3/N,b,4/!,b Total,4/!N Total,,7/S,c,8/!,c Total,8/!S Total,,8/!Total,,15",
        "Year,t,n/2023,a,1/2023,b,2/!2023,Total,3/2024,a,5/2024,b,6/!2024,Total,11",
        "Item,Sum/Pens,20/Ink,30/!Subtotal,50/Tax,5/!Total,55",
        "k,Share/a,33.3%/b,33.3%/c,33.3%/!Total,100.0%",
        "k,n/a,1204/b,2310/c,877/!Total,4392",
        "k,Qty,Price,Sum/a,2,1.5,3/b,4,2.5,10/!Total,6,2.17,13",
        "k,Rows,Sum/a,x,7/b,y,8/!Total,2,15",
        "k;n/a;1.000,50/b;20/!Summe;1.020,50",
        "k;n/a;1 000,50 €/b;20,00 €/!Total général;1 020,50 €",
        "k,n/a,\"$1,200.00\"/b,($200.00)/!** Total **,\"$1,000.00\"",
        "k,n/a,5/b,-5/!Total,0",
        "k,n/甲,1/乙,2/!小計,3/丙,4/!合計,7",
        "k,n/а,1/б,2/!Итого,3",
        "Day,Hours/Mon,7:45/Tue,20:30/!Total,28:15",
        "k,n/a,1/b,2/!Sum,3",
        "a,b,c,d,e,n/p,q,r,s,t,1/p,q,r,s,u,2/!,,,,Total,3",
        "k,n/a,1/b,2/!OGÓŁEM,3",
        "Plant,Item,n/1000,tea,5/1000,jam,6/!* 1000,,11/2000,oil,4/!* 2000,,4/!**,,15",
        "r,t,n/N,a,1/N,b,2/!N,NULL,3/S,a,4/!S,NULL,4/!NULL,NULL,7",
        "r,t,n/N,a,1/N,b,2/!,,3/S,a,4/S,b,5/!,,9/!Total,,12",
        "Line,n/Sales,100/Other,10/!Total income,110/Pay,150/Rent,20/!Total costs,170/Net,-60",
        "Day,Text,In,Out/2024-01-02,a,5,/2024-01-03,b,,7/2024-01-04,c,2,/!,Totals,7,7/2024-01-05,d,1,",
        "k,n/a,5/!Total,5",
        "k,n/a,0/b,0/!Total,0",
        "k,n/a,10/b,20/!Total (EUR),30",
        "k,n/a,10/b,20/!Sum of sales,30",
        "k,n/a,100/b,20/c,5/!Soma,125",
        "k,n/a,1/b,2/!Total for May,3/c,4",
        "k,n/a,1/!Total (May),1/b,2/c,3/!Total (June),5",
        "Line,k,n/1,a,5/!2,Subtotal,5/3,b,1/4,c,2/!5,Subtotal,3",
        "k,n/!Total,0"
      })
  void skipsAndCountsTotalsThatAddUp(String lines) {
    assertThat(readsAsClean(lines, "").err())
        .contains("skipped " + marked(lines) + " totals row", "{totals: 'keep'}")
        .hasLineCount(1);
    int rows = lines.split("/", -1).length - 1;
    String count = "csv('a.csv', {totals: 'keep', onError: 'ignore'}).count()";
    assertThat(with(lines).eval(count)).isEqualTo("" + rows);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Firm,n/Acme,5/Total,6/Zenith,2",
        "Firm,n/Total,9/Acme,5/Zenith,2",
        "Firm,Land/Acme,US/Total,France",
        "Item,n/Crest,7/Colgate Total,7",
        "Item,n/Ale,10/Rum,20/Total Wine & More,7",
        "Item,n/Ale,1/Rum,2/Totally nuts,3",
        "Ticker,Name,n/ABC,Ann,10/DEF,Bob,20/SUM,Summit,9",
        "Id,Firm,Day,n/1,Acme,2024-01-30,1/2,Bolt,2024-01-31,2/3,Total,2024-02-01,7",
        "Year,Sex,Rate/2023,Total,3/2023,F,2/2023,M,4/2024,Total,3/2024,F,5/2024,M,1",
        "Name,n/Ann,1/Bob,1/Cy,1/Dee,3",
        "k,n/a,1/,2/b,3/,6",
        "n/1/2/3",
        "k,n,s,m/a,1,x,11/b,2,y,22/c,3,z,33",
        "k,n/a,3/b,1/c,2/d,7/e,3/f,5",
        "k,n/a,5/b,5/c,5/d,5/e,5/f,5",
        "k,n/a,1/b,0/c,1/d,1/e,0/f,1",
        "Sku,Product,n,Price/A1,Helix,2,10.50/A2,Castrol,3,12.00/A3,Total Quartz,5,11.25/A4,Mobil,1,9",
        "Day,Type,n/2024-01-01,Monthly,500/2024-01-02,Monthly,500/2024-01-03,Lump sum,1000",
        "First,Last,Age/Ann,Lee,20/Bo,Wong,21/Ka,Sum,41/Di,Ng,33",
        "Item,n/Floss,1/Crest,2/Colgate Total,3/Floss,2/Colgate Total,1",
        "Firm,n/Acme,5/Total,5/Zenith,2",
        "Id,Name,Qty,Year/80664,Skokiaan,1,1984/80725,Soma (New Earth),1,1984/193613,Sparx,1,1984/303605,Allen,1,1983",
        "Id,Name,Eye,Qty/1,Juju,Red,1/2,Skittre,Blue,1/3,Soma (New Earth),Red,1/4,Sparx,,1",
        "Id,Name,Qty/1,Ann,600/2,Bob,1/3,Soma (New Earth),601/4,Cy,1",
        "Name,Qty/Ann,1/Soma (New Earth),1/Cy,1",
        "Name,Qty/Ann,1/Soma (New Earth),1",
        "Name,Qty/Ann,0/Bob,0/Suma,0",
        "Name,Qty/Ann,5/Bob,0/Somme,5",
        "Film,n/Heat,4/Sum of All Fears,4/Jaws,2",
        "Firm,n/Acme,5/Total (France),5/Zenith,2",
        "Firm,n/Acme,500/Bolt,0/Total,500/Zenith,2",
        "Id,Firm,n/1,Acme,5/2,Total (France),5",
        "Id,Firm,Town,n/1,Acme,Rome,500/2,Total,,500/3,Zenith,Oslo,2",
        "Id,Firm,n/101,Shell,600/102,Aral,1/103,Total Wine,601/104,Esso,2",
        "Id,Firm,n/101,Shell,300/102,Aral,300/103,Esso,1/104,Total Wine,601",
        "Id,Firm,n,Year/101,Shell,1,2024/102,Total Wine,1,2024/103,Aral,3,2024",
        "Sku,Name,Qty,Price/A1,Colgate Max,1,2.99/A2,Colgate Total,1,2.99/A3,Aral,3,4.50",
        "k,n/a,10/b,20/c,30",
        "k,n/a,20/b,25/All Saints,7",
        "Name,n/Ann,5/Bo,10/Cy,15/Di,30",
        "Cat,n/A,1/NULL,1/B,2/NULL,2/C,7",
        "Cat,n/A,0/B,1/NULL,1/C,2/NULL,2/D,7",
        "Name,Flag/Ann,1/Bo,0/,1/Cy,0/Di,1/,1",
        "Name,Note,n/Ann,ok,5/Ann,NULL,5/Bob,x,3/Bob,NULL,3",
        "Order,n,Price/A,1,9.99/,1,9.99/B,2,5.50/,2,5.50",
        "Host,n/a.com,100/b.com,20/*.b.com,120/c.com,300/*.c.com,300",
        "Metric,Value/Total users,120/Active users,80/Total revenue,5400",
        "k,n/a,1/b,2/,3",
        "Town,n/Oslo,1/St. Louis,",
        "k,n/a,1/b,2/c,",
        "k,n,Note/a,1,x/,,and the rest of a longer note",
        "Name,Town/Ann,Oslo/Mary Ann Lee,",
        "Name, Town/Ann, Oslo/Bo Li de la Ray, Rome",
        "Note/first: a/second: b/Source: c"
      })
  void readsRecordsWithoutAWord(String lines) {
    assertThat(readsAsClean(lines, "").err()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k,n/a,10/b,20/!Total,31",
        "k,n/a,10.25/b,20.25/!Total,30.6",
        "k,q,n/a,1,10/b,2,20/!Total,3,25",
        "k,s,n/a,x,10/b,y,20/!Total sales,,99",
        "k,n/N,1/N,2/!N Total,9",
        "k,n/a,10/b,20/!Total cases,99"
      })
  void asksAboutALastTotalThatDoesNotAddUp(String lines) {
    assertThat(with(lines).fail("csv('a.csv')"))
        .contains("is not the sum", "{totals: 'skip'}", "{totals: 'keep'}");
    assertThat(readsAsClean(lines, "totals: 'skip'").err())
        .contains("skipped 1 totals row", "does not add up");
    assertThat(readsAsClean(lines, "skipFooter: 1, forceFooter: true").err())
        .contains("skipped 1 footer row");
    assertThat(with(lines).eval("csv('a.csv', {totals: 'keep'}).count()")).isEqualTo("3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k,n/a,1/b,2/!Subtotal,9/c,4/Total,80/d,1",
        "k,n/Ann,100/Bob,250/!Soma (New Earth),350/Cy,4",
        "k,n/HDL,50/LDL,110/!Total cholesterol,160/Glucose,92"
      })
  void notesOtherTotalsThatItCannotVerify(String lines) {
    Cli.Run run = with(lines).run("-e", "csv('a.csv').count()");
    assertThat(run.out().strip()).isEqualTo("" + (lines.split("/", -1).length - 1));
    assertThat(run.err()).contains("read as data", "{totals: 'skip'}");
    readsAsClean(lines, "totals: 'skip'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k,n/a,1/b,2/,/!Source: survey,/!Provisional,",
        "k,n/a,1/b,2/!* provisional",
        "k,s,n/a,x,1/b,y,2//!Notes,,/!1,Figures may be revised.,/!2,Excludes VAT.,",
        "k,n/a,1/b,2/!Source:,the ledger",
        "k,n/a,1/b,2/!All figures are in euros, and rounded, too",
        "k,n/a,1/b,2/c,/!(1) Not counted,",
        "Id,n/1,1/2,2//!Confidential",
        "k,n/a,1/b,2//!Notes/!Provisional",
        "Id,n/1,1/2,2//!(2 rows affected)"
      })
  void skipsAndCountsFootnotes(String lines) {
    assertThat(readsAsClean(lines, "").err())
        .contains("skipped " + marked(lines) + " footnote", "{skipFooter: 0}");
    String all =
        "csv('a.csv', {skipFooter: 0}).dropErrors().count() + csv('a.csv', {skipFooter: 0}).errors().count()";
    long rows = Stream.of(lines.split("/", -1)).filter(line -> !line.matches(",*")).count() - 1;
    assertThat(with(lines).eval(all)).isEqualTo("" + rows);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k,n/a,1/b,2/,/!Provisional,",
        "k,n/a,1/b,2/!Average,1.5",
        "k,s,n/a,x,1/b,y,2/!1,Excludes VAT.,",
        "k,n/a,1/b,2/c,3/!,6",
        "Tag,n/java,1/!#rowsh,",
        "Film,n/Heat,1/Jaws,2/!Alien: Covenant,"
      })
  void notesALastRowThatMayBeAFooter(String lines) {
    assertThat(with(lines).run("-e", "csv('a.csv').count()").err())
        .contains("read as data; {skipFooter: 1}");
    readsAsClean(lines, "skipFooter: 1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k,n/a,100/b,20/!Both,120",
        "k,n/North,20/South,25/!All regions,45",
        "k,n/a,1/b,2/!All,3",
        "Year,k,n/2024,North,20/2024,South,25/!2024,All regions,45",
        "Name,n/Ann,1/Bob,2/!Soma,3",
        "Name,n/Ann,100/Bob,100/!Suma,200",
        "Name,n,Year/Ann,1,1984/Bob,2,1984/!Soma (New Earth),3,1984",
        "Firm,n/Acme,9/Bolt,5/!Total,5",
        "k,Unit,n/a,EUR,10/b,EUR,20/!Total,EUR,30",
        "Id,Operation,n/1,Biopsy,1/!2,Subtotal gastrectomy,1",
        "Year,Firm,n/2023,Shell,1/!2023,Total,1/2024,Shell,1/!2024,Total,1",
        "k,n/a,100/b,20/c,3/!All regions,123",
        "r,n/N,10/S,20/!NULL,30",
        "r,t,n/N,a,1/N,b,2/!,,3/S,a,4/S,b,5/!,,9"
      })
  void asksAboutSumsThatMayBeRecords(String lines) {
    assertThat(with(lines).fail("csv('a.csv')")).contains("may be a record", "{totals: 'skip'}");
    readsAsClean(lines, "totals: 'skip'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k,n/a,500/b,1/c,0/d,500",
        "k,n/a,-500/b,-1/c,0/d,-500",
        "k,day,n/a,2024-01-01,1250.5/b,2024-01-02,0.1/c,2024-01-03,0/d,2024-01-04,1250.5"
      })
  void aLastRecordMayRepeatAValueThatDwarfsTheRest(String lines) {
    assertThat(with(lines).eval("csv('a.csv').count()")).isEqualTo("4");
  }

  @Test
  void asksAboutATotalAboveItsRows() {
    String lines = "k,n/!Total,30/a,10/b,20";
    assertThat(with(lines).fail("csv('a.csv')")).contains("rows below it", "{totals: 'skip'}");
    readsAsClean(lines, "totals: 'skip'");
  }

  @Test
  void doesNotOfferToSkipATotalWhoseSubtotalsWouldStay() {
    String pivot = "k,n/tea,10/jam,20/North,30/tea,5/jam,7/South,12/Grand Total,42";
    assertThat(with(pivot).fail("csv('a.csv')")).contains("half the sum").doesNotContain("'skip'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k,n/!North,3/a,1/b,2/!South,7/c,3/d,4",
        "k,n/!World,123/a,100/b,20/c,3",
        "k,n/!North,30/tea,10/jam,20/!South,12/tea,5/jam,7/!Grand Total,42",
        "k,n/!Total,10/!North,3/a,1/b,2/!South,7/c,3/d,4",
        "k,n/!North,300/a,100/b,200/z,0/!West,5/c,5",
        "k,n/!North,3/a,9/b,-6/!South,700/c,300/d,400",
        "Year,Sex,n/!2023,Total,3/2023,F,1/2023,M,2/!2024,Total,3/2024,F,2/2024,M,1",
        "k,n,Mean/!2023,3,1.5/Jan,1,1/Feb,2,2/!2024,7,3.5/Jan,3,3/Feb,4,4",
        "r,t,n/!North,,3/,a,1/,b,2/!South,,7/,c,3/,d,4",
        "k,n/!N,10/!Oslo,3/a,1/b,2/!Bergen,7/c,3/d,4/!S,11/!Rome,11/e,5/f,6/!Grand Total,21"
      })
  void asksAboutSubtotalsAboveTheirItems(String lines) {
    assertThat(with(lines).fail("csv('a.csv')"))
        .contains("above the items, from row 2", "{totals: 'skip'}", "{totals: 'keep'}");
    assertThat(readsAsClean(lines, "totals: 'skip'").err()).contains("above the items");
    assertThat(with(lines).eval("csv('a.csv', {totals: 'keep'}).count()"))
        .isEqualTo("" + (lines.split("/", -1).length - 1));
  }

  @Test
  void followsSubtotalsAboveTheirItemsAcrossBatches() {
    int items = Batch.ROWS + 1;
    String groups = "k,n" + ("/North," + 2 * items + "/a,2".repeat(items)).repeat(3);
    String count = "csv('a.csv', {totals: 'skip'}).count()";
    assertThat(with(groups).eval(count)).isEqualTo("" + 3 * items);
    assertThat(with(groups + "/South,9/a,2").fail(count))
        .contains("row " + (3 * items + 5) + " is not the sum")
        .doesNotContain("{totals: 'skip'} to");
  }

  @ParameterizedTest
  @ValueSource(strings = {",,300", "NULL,NULL,300", "*,,300"})
  void goesOnSkippingUnlabelledSubtotalsFarDown(String subtotal) {
    String groups = ("/N,a,100/N,b,200/" + subtotal).repeat(4_000);
    String count = "csv('a.csv').count()";
    assertThat(with("r,t,n" + groups + groups).eval(count)).isEqualTo("16000");
    String record = "/N,a,100/,,7/N,b,193/" + subtotal;
    assertThat(with("r,t,n" + groups + record + groups).eval(count)).isEqualTo("16003");
  }

  @ParameterizedTest
  @ValueSource(ints = {-2, -1, 0, 1, 2})
  void findsAnUnlabelledSubtotalAtTheEdgeOfABatch(int more) {
    int items = Batch.ROWS - 7 + more;
    String groups = "/N,a,100/N,b,200/,,300".repeat(2) + "/S,c,5".repeat(items) + "/,," + 5 * items;
    assertThat(with("r,t,n" + groups).eval("csv('a.csv').count()")).isEqualTo("" + (4 + items));
  }

  @Test
  void aLastRecordMayHoldTheLargestNumber() {
    Cli cli = with("Film,Gross/Heat,187/Alien,104/Speed,250/Total Recall,261");
    assertThat(cli.eval("csv('a.csv').count()")).isEqualTo("4");
    assertThat(cli.run("-e", "csv('a.csv').count()").err()).contains("read as data");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Average,,15", ",Closing balance,0"})
  void asksAboutARowBelowTheTotal(String row) {
    Cli cli = with("k,s,n/a,x,10/b,y,20/Total,,30/" + row);
    assertThat(cli.fail("csv('a.csv')")).contains("below the total", "pass {skipFooter: 1}");
    assertThat(cli.eval("csv('a.csv', {skipFooter: 0}).count()")).isEqualTo("3");
    assertThat(cli.eval("csv('a.csv', {skipFooter: 1}).count()")).isEqualTo("2");
  }

  @Property(seed = "16", tries = 40)
  void ordinaryTablesLoseNoRow(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<String> names =
        List.of("Floss", "Crest", "Tea", "Colgate Total", "Total Wine", "Lump sum", "Dim Sum");
    boolean keyed = random.nextBoolean();
    int rows = keyed ? 3 + random.nextInt(20) : 60 + random.nextInt(400);
    StringBuilder text = new StringBuilder(keyed ? "Id,Item,n\n" : "Item,n\n");
    for (int row = 0; row < rows; row++) {
      text.append(keyed ? "A" + row + "," : "").append(names.get(random.nextInt(names.size())));
      text.append(',').append(1 + random.nextInt(3)).append('\n');
    }
    Path own = Files.createTempDirectory("totals");
    try {
      String counts = "[csv('a.csv').count(), csv('a.csv', {totals: 'skip'}).count()].join()";
      assertThat(new Cli(own).withFile("a.csv", text.toString()).eval(counts))
          .contains(rows + "," + rows);
    } finally {
      org.assertj.core.util.Files.delete(own.toFile());
    }
  }

  @Test
  void aTotalOfFormulasWithoutValuesCanBeSkipped() throws IOException {
    try (InputStream file = getClass().getResourceAsStream("uncalculated-total.xlsx")) {
      Files.copy(file, folder.resolve("a.xlsx"));
    }
    Cli cli = new Cli(folder);
    assertThat(cli.fail("excel('a.xlsx')")).contains("formulas have no values", "{totals: 'skip'}");
    assertThat(cli.eval("excel('a.xlsx', {totals: 'skip'}).count()")).isEqualTo("2");
  }

  @Test
  void theRestOfABrokenValueIsNoFootnote() {
    String lines = "Id,n,Note/1,5,ok/2,6,first line/Please call the customer before delivery.";
    assertThat(with(lines).eval("csv('a.csv').errors().count()")).isEqualTo("1");
  }

  @Test
  void aCutOffLineStillFails() {
    assertThat(with("Item,n/Pens,20/Cups").eval("csv('a.csv').errors().count()")).isEqualTo("1");
  }

  @Test
  void aSignOffEndsAFileOfOneColumn() {
    assertThat(with("n/1/2//(2 rows affected)/").eval("csv('a.csv')")).isEqualTo("n\n1\n2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "skipFooter: 1", "skipFooter: 2"})
  void totalsAndFootnotesGoWithOrWithoutSkipFooter(String options) {
    readsAsClean("k,n/a,1/b,2/!Subtotal,3/c,4/!Total,7//!Source: ledger", options);
  }

  @ParameterizedTest
  @ValueSource(ints = {-2, -1, 0, 1})
  void addsUpAcrossBatches(int more) {
    int rows = 3 * Batch.ROWS + more;
    String group = "/a,0.1".repeat(rows) + "/Subtotal," + rows / 10.0;
    Cli cli = with("k,n" + group + group + "/Total," + rows / 5.0 + "/Source: ledger");
    assertThat(cli.eval("csv('a.csv').count()")).isEqualTo("" + 2 * rows);
    assertThat(with("k,n" + group + "/Total,1").fail("csv('a.csv')")).contains("is not the sum");
  }

  @ParameterizedTest
  @ValueSource(strings = {"N,Total", ",Total", "N Total,"})
  void findsASubtotalFarDown(String label) {
    String group = "/N,a,1".repeat(15_000) + "/" + label + ",15000";
    assertThat(with("r,t,n" + group + group + "/S,b,1").eval("csv('a.csv').count()"))
        .isEqualTo("30001");
  }

  @Test
  void readsFilesFromTheFieldAsTextAndAsSheets() throws IOException {
    for (String name : List.of("subtotals.csv", "firm-named-total.csv")) {
      try (InputStream file = getClass().getResourceAsStream("/dev/rowsh/field/" + name)) {
        Files.copy(file, folder.resolve(name));
      }
    }
    Cli cli = new Cli(folder);
    cli.eval("csv('subtotals.csv', {totals: 'keep'}).into(excel('a.xlsx'))");
    assertThat(cli.eval("csv('subtotals.csv')")).isEqualTo("Region,Amount\nN,1\nN,2\nS,4");
    assertThat(cli.eval("excel('a.xlsx')")).isEqualTo("Region,Amount\nN,1\nN,2\nS,4");
    assertThat(cli.eval("csv('firm-named-total.csv')"))
        .isEqualTo("Firm,Amount\nAcme,5\nTotal,9\nZenith,2");
  }
}
