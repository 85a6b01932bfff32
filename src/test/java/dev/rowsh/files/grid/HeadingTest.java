package dev.rowsh.files.grid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In these files a slash is a line break. */
class HeadingTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          Sales, January 2024/Id,Amount/1,2.5 => Id,Amount/1,2.5 => 1 title row
          Sales, by region, by month//Id,Amount/1,2.5 => Id,Amount/1,2.5 => 1 title row
          Sales, January/a,b,c/x,y,z => a,b,c/x,y,z => 1 title row
          Report:,Sales/Id,Name/1,Ann => Id,Name/1,Ann => 1 title row
          Report/Id, Name/1, Ann => Id,Name/1,Ann => 1 title row
          Customer list/Name,City/Ann,Oslo => Name,City/Ann,Oslo => 1 title row
          Budget,,/,2023,2024/a,1,2 => F1,2023,2024/a,1,2 => 1 title row
          1,Ann,2024-01-31/2,Bob,2024-02-01 => F1,F2,F3/1,Ann,2024-01-31/2,Bob,2024-02-01 => read as data
          Ann,a@example.com/Bob,b@example.com => F1,F2/Ann,a@example.com/Bob,b@example.com => read as data
          Id,Name/1,Ann/Id,Name/2,Bob => Id,Name/1,Ann/2,Bob => 1 repeated header, first in row 3
          1,,/2,Bob,Oslo/3,Cy,Rome => F1,F2,F3/1,,/2,Bob,Oslo/3,Cy,Rome => read as data
          1,NA,5/2,7,6 => F1,F2,F3/1,NA,5/2,7,6 => read as data
          INV-001,Pens/INV-002,Ink => F1,F2/INV-001,Pens/INV-002,Ink => read as data
          SW1A 1AA,London/M1 1AE,Leeds/B33 8TH,York => F1,F2/SW1A 1AA,London/M1 1AE,Leeds/B33 8TH,York => read as data
          en-US,English/de-DE,German/fr-FR,French => F1,F2/en-US,English/de-DE,German/fr-FR,French => read as data
          user1,Ann/user2,Bo/user3,Cy => F1,F2/user1,Ann/user2,Bo/user3,Cy => read as data
          example.com/example.org => F1/example.com/example.org => read as data
          1,10/2,9 => F1,F2/1,10/2,9 => read as data
          1,4,7/2,5,8 => F1,F2,F3/1,4,7/2,5,8 => read as data
          Ward 4,Date:2024-01-31,,/Bed,Who,Qty,Sum/1,a,2,3 => Bed,Who,Qty,Sum/1,a,2,3 => 1 title row
          AT/BE/CH => F1/AT/BE/CH => read as data
          A1,Pens/A2,Ink/B1,Pad => F1,F2/A1,Pens/A2,Ink/B1,Pad => read as data
          www.example.com,Ann/www.example.org,Bo => F1,F2/www.example.com,Ann/www.example.org,Bo => read as data
          Sales,,Page: 1/Id,Qty,Sum/1,2,3 => Id,Qty,Sum/1,2,3 => 1 title row
          ,Sales of the first quarter,/Id,Qty,Sum/1,2,3 => Id,Qty,Sum/1,2,3 => 1 title row
          1,Ann,2024-01-31 => F1,F2,F3/1,Ann,2024-01-31 => read as data
          Id,Name/--,----/1,Ann => Id,Name/1,Ann => skipped the line under the header, in row 2
          Report/Id,Name/=======/1,Ann/2,Bob => Id,Name/1,Ann/2,Bob => skipped the line under the header, in row 3
          Stock,,Page 1/Item,Qty,Bin/tea,5,A/Stock,,Page 2/Item,Qty,Bin/oil,7,C => Item,Qty,Bin/tea,5,A/oil,7,C => 1 repeated header
          Style,36,38,40,42/Oxford,3,5,2,1/Derby,0,4,6,2 => Style,36,38,40,42/Oxford,3,5,2,1/Derby,0,4,6,2 => even steps
          Sales in April,/,/Item,Qty/tea,5/,/Sales in May,/,/Item,Qty/oil,7 => Item,Qty/tea,5/oil,7 => 1 repeated header
          Sales in April,/Item,Qty/tea,5/jam,/Item,Qty/oil,7 => Item,Qty/tea,5/jam,/oil,7 => 1 repeated header
          n,c/Ann,Oslo/n,c/Bob,Rome => n,c/Ann,Oslo/Bob,Rome => 1 repeated header
          d,s,n/2024-01-31,x,1/Saldo,,1 => d,s,n/2024-01-31,x,1/Saldo,,1 => totals row
          """)
  void readsWithANote(String text, String rows, String note) {
    Cli.Run run = cli(text).run("-e", "csv('a.csv')", "--format", "csv");
    assertThat(run.out()).isEqualTo(rows.replace('/', '\n') + "\n");
    assertThat(run.err()).contains(note);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Land,2023,2024/Peru,1,2",
        "Country,2021,2022,2023/UK,1850,1990,2100/FR,2010,2040,1975",
        "Account Manager,Region/Ann Lee,North/Bo Ray,South",
        "Person,Role,Manager/Ann,Manager,Bo/Cy,Clerk,Ann",
        "City,Oslo,Rome/Oslo,here,far/Rome,far,here",
        "Start Station,End Station/Hyde Park,Kings Cross/Union Station,Hyde Park",
        "Home Side,Away Side/Real Madrid,Aston Villa/West Ham,Real Betis",
        "Full Name,Home/Ann Lee,Oslo/Bo Ray,Rome",
        "Lead singer,Band/Ann Lee,Owls/Bo Ray,Foxes",
        "Likely cause,Fix/Disk full,Delete/No access,Grant",
        "Singer,Band/Ann Lee,Owls/Bo Ray,Foxes",
        "a,b,c/1,2,3/4,5,6",
        "a,b,c/1,2,3/4,5,x",
        "a,b,c/1,2,3/x,y,z",
        "Metric,Value/visits,9/# of users,5",
        "Id,Name,1,2,3/7,Ann,5,6,7",
        "Name,2024-01-01,2024-02-01/Ann,1,2",
        "Name:,Age:/Ann,unknown/Bob,3",
        "Name,Active/Ann,Active/Bob,Inactive",
        "key,en,de/locale,en,de/hello,Hello,Hallo",
        "Customer Name//Ann/Bob",
        "Code,Name/---,---/a,b",
        "Code,Name/---,/x,y",
        "n,w/-,-/a,1",
        "ID,Town/AB,Oslo/CD,Rome",
        "Land,Town/AT,Graz/BE,Gent",
        "day,item/mon,tea/tue,jam",
        "lang,title/de,Eins/en,One",
        "col1,col2/val11,val21/val12,val22",
        "ICD10,Illness/A01.1,Typhoid/B02.9,Zoster",
        "Who,Price/Ann,$5 each/Bob,5/Cy,7",
        "Who,Phone,Zip/Ann,555-1234 x2,K1A 0B1/Bo,5551234,10001",
        "Q1,Q2/A1,B2/A2,B1",
        "From,To/LHR,JFK/OSL,FCO",
        "Salutation,First,Last/,Ann,Lee/Dr,Bo,Ray/Ms,Cy,Fox",
        "Who,Qty,Sum/Ann,2000,1500/Bob,5,7",
        "Who,Qty,Sum/Ann,pending,unknown/Bob,5,7",
        "Rating/---/++/+",
        "Email Address//a@example.com/b@example.com",
        "Code/A1/B2//C3/100/200"
      })
  void takesTheFirstRowWithoutAWord(String text) {
    Cli.Run run = cli(text).run("-e", "csv('a.csv')", "--format", "csv");
    assertThat(run.out()).isEqualTo(text.replace('/', '\n') + "\n");
    assertThat(run.err()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          name/Smith, John/Doe, Jane => 2
          Full name/Smith, John/Doe, Jane => 2
          Name,,/Ann,Oslo,NO/Bob,Rome,IT => 2
          Full name,/Ann Lee,/Bo Ray,left/Cy Do,/Di Da,new => 3
          Region,Sales/North,10/South,20//Item,Qty,Price/Pen,1,2.5 => 5
          Name,Q1,,Q2,/,Units,Value,Units,Value/Ann,1,2,3,4 => 2
          Report,Sales/Date,2024-01-01//Name,Amount/Ann,1/Bob,2 => 4
          Region,1,2,3/North,5,6,7 => 1
          ST,CAPITAL/TX,Austin/OR,Salem => 1
          SRC,DST/LHR,JFK/OSL,FCO => 1
          Rent,2000,1950/Food,350,20 => 1
          Ann,unknown/Bob,3/Cy,4 => 1
          Ann,2019,2020,2021/Bo,2001,2005,2010 => 1
          Ann,10,20,30,40/Bo,5,33,2,1/Cy,9,4,70,2 => 1
          Ann Lee,Oslo/Bo Ray,Rome/Cy Fox,New York => 1
          Ann Lee,tea/Bo Ray,jam/Mary Ann Fox,oil/Di Ng,rum => 1
          Oslo,Ann/Rome,Bo/"Oslo",Cy => 1
          red apple,fruit/green bean,pod/wild rice,grain/sweet corn,cob => 1
          Key,10,20/Lock,5,3 => 1
          Mary Ann Lee,Oslo/Bo Ray,Rome => 1
          0,1,2/5,9,7/3,1,4 => 1
          ,5,10,25/a,7,3,9/b,1,8,2 => 1
          Rent,2000/Food,350 => 1
          Ann,Oslo/Bob,Rome/Cy,Oslo => 1
          Ann,Key West/Bob,Rome/Cy,Key West => 1
          Ann,Bo/Bo,Cy/Cy,Di => 1
          Union Station,Penn Station/Hyde Park,Kings Cross/Bond Street,Hyde Park => 1
          Sales, January/Name,City/Ann,Oslo => 2
          """)
  void refusesWhereARowMayBeData(String text, int row) {
    Cli cli = cli(text);
    assertThat(cli.fail("csv('a.csv')")).contains("may be", "{header: 1}", "{header: " + row + "}");
    assertThat(cli.eval("csv('a.csv', {header: " + row + "}).schema().length > 1"))
        .isEqualTo("true");
  }

  @Test
  void asksAboutAFirstValueThatRecursFarBelow() {
    assertThat(cli("Oslo,Ann" + "/Rome,Bo".repeat(300) + "/Oslo,Cy").fail("csv('a.csv')"))
        .contains("may be the header or data");
  }

  @Test
  void aRecordBelowAnEmptyRowIsNoSecondTable() {
    assertThat(cli("Who,Qty/Ann,1//Bo,unknown/Cy,2//Di,3").eval("csv('a.csv').count()"))
        .isEqualTo("4");
  }

  @Test
  void refusesWhatMayBeATitleAboveOneColumnOfWords() {
    Cli cli = cli("Our list//Name/Ann");
    assertThat(cli.fail("csv('a.csv')")).contains("may be", "{header: 1}", "{header: 3}");
    assertThat(cli.eval("csv('a.csv', {header: 3})")).isEqualTo("Name\nAnn");
  }

  @Test
  void aStatedHeaderIsTakenWhateverItHolds() {
    Cli cli = cli("7,x/8,y/7,x");
    assertThat(cli.eval("csv('a.csv', {header: true})")).isEqualTo("7,x\n8,y");
    assertThat(cli.eval("csv('a.csv', {header: 1})")).isEqualTo("7,x\n8,y\n7,x");
    assertThat(cli.fail("rows([{a: 1, b: 'z'}]).into(csv('a.csv'), {mode: 'append'})"))
        .contains("starts with values", "{header: false}");
  }

  @Test
  void aSheetInDoubtIsStillListed() {
    Cli cli = new Cli(folder);
    cli.eval(
        "rows([{a: 'Region', b: 1, c: 2}, {a: 'North', b: 5, c: 6}]).into(excel('a.xlsx', {header: false}))");
    assertThat(cli.eval("workbook('a.xlsx').tables().select('columns')")).isEqualTo("columns\n3");
    assertThat(cli.fail("excel('a.xlsx')")).contains("may be the header or data");
  }

  private Cli cli(String text) {
    return new Cli(folder).withFile("a.csv", text.replace('/', '\n') + "\n");
  }
}
