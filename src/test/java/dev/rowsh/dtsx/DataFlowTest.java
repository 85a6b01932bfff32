package dev.rowsh.dtsx;

import static dev.rowsh.dtsx.Part.IGNORE;
import static dev.rowsh.dtsx.Part.REDIRECT;
import static dev.rowsh.dtsx.Part.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Data flows in both formats give the rows that SSIS would. */
class DataFlowTest {
  private static final PackageXml NEW = PackageXml.NEW;

  private Imports imports;

  @BeforeEach
  void open(@TempDir Path folder) {
    imports = new Imports(folder);
  }

  private static Part file(String name, List<String> settings, String... columns) {
    return Part.source("FlatFileSource", name, name, settings, columns);
  }

  private static Part query(String name, String sql, String... columns) {
    return Part.source(
        "OLEDBSource", name, "Db", List.of("AccessMode=2", "SqlCommand=" + sql), columns);
  }

  @ParameterizedTest
  @EnumSource
  void aFlatFileIsReadByPositionWithItsDispositionsAndErrorPath(PackageXml xml) {
    imports.cli.withFile(
        "In.csv",
        "any;header;at;all\n1;2,509;ab;x\n;;;\nz;1;ab;x\n4;bad;abcde;rest;of;line\n5;1\n");
    imports.run(
        xml.ssisPackage(
            xml.database(),
            xml.flatFile("In", "", "Id", "Price", "Code", "Note"),
            xml.flatFile("Bad", "", "Line", "Code"),
            xml.flow(
                "In>Good, In:errors>Bad",
                file(
                        "In",
                        List.of("localeId=1031"),
                        "Id i4 " + REDIRECT,
                        "Price numeric,6,2 " + IGNORE,
                        "Code wstr,3 truncationRowDisposition=IgnoreFailure",
                        "Note wstr,20 errorRowDisposition=FailComponent")
                    .errors()
                    .makes("Line", "text"),
                table(
                    "Good",
                    "In.Id Number i4",
                    "In.Price Price numeric,6,2",
                    "In.Code Code wstr,3",
                    "In.Note Note wstr,20"),
                new Part("FlatFileDestination", "Bad", "Overwrite=true")
                    .on("Bad")
                    .input("in")
                    .maps("In.Line Line text", "In.ErrorCode Code i4"))));
    assertThat(imports.rows("SELECT Number, Price, Code, Note FROM Good"))
        .containsExactly(
            "1,2.50,ab,x", "0,0.00,\"\",\"\"", "4,,abc,rest;of;line", "5,1.00,\"\",\"\"");
    assertThat(imports.read("Bad.csv")).isEqualTo("Line;Code\r\nz;1;ab;x;-1071607676\r\n");
  }

  @ParameterizedTest
  @EnumSource
  void derivedColumnsKeepTheirTextAndStoredTypes(PackageXml xml) {
    imports.cli.withFile("In.csv", "Name;Qty\n ann ;7\n;\n");
    imports.run(
        xml.ssisPackage(
            xml.database(),
            xml.flatFile("In", "", "Name", "Qty"),
            xml.variable("Parts", 5, "2"),
            xml.flow(
                "In>Tidy, Tidy>Out",
                table(
                    "Out",
                    "In.Name Name wstr,9",
                    "Tidy.Name Old wstr,9",
                    "Tidy.Half Half r8",
                    "In.Qty Qty i4"),
                new Part("DerivedColumn", "Tidy")
                    .input("in")
                    .reads(
                        "In.Name",
                        "Expression=[UPPER]([TRIM](#{In.Name}))",
                        "FriendlyExpression=UPPER(TRIM([Name]))")
                    .reads("In.Qty", "Expression=#{In.Qty} * 1.3", "FriendlyExpression=Stale * 1.3")
                    .output("out")
                    .makes("Name", "wstr,9", "Expression=#{In.Name}")
                    .makes("Half", "r8", "Expression=#{In.Qty} / @[User::Parts]"),
                file("In", List.of("RetainNulls=true"), "Name wstr,9", "Qty i4"))));
    assertThat(imports.rows("SELECT * FROM Out")).containsExactly("ANN, ann ,3.5,9", ",,,");
    assertThat(imports.read("p.js"))
        .contains("const tidy = ", "'UPPER(TRIM([Name]))'", "'(DT_I4)(Qty * 1.3)'");
  }

  @Test
  void aLaterRedirectDoesNotSwallowAnEarlierFailure() {
    imports.cli.withFile("In.csv", "A;B\n1;2\nx;3\n");
    Cli.Run run =
        imports.start(
            NEW.ssisPackage(
                NEW.database(),
                NEW.flatFile("In", "", "A", "B"),
                NEW.flow(
                    "In>Convert, Convert>Out",
                    file("In", List.of(), "A i4 errorRowDisposition=FailComponent", "B wstr,5"),
                    new Part("DataConvert", "Convert")
                        .input("in")
                        .reads("In.B")
                        .output("out")
                        .makes("N", "i4", "SourceInputColumnLineageID=#{In.B}", REDIRECT)
                        .errors(),
                    table("Out", "Convert.N N i4"))));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("In.csv:3");
    assertThat(imports.rows("SELECT name FROM sqlite_schema")).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void insertingNewRowsDoesNotChangeWhichRowsAreUpdated(PackageXml xml) {
    imports.exec(
        "CREATE TABLE Items (Id int, Price int, Edits int DEFAULT 0); INSERT INTO Items VALUES (1, 5, 0), (2, 6, 0); CREATE TABLE Log (Rows int)");
    imports.cli.withFile("In.csv", "Id;Price\n1;5\n2;8\n3;9\n");
    imports.run(
        xml.ssisPackage(
            xml.database(),
            xml.flatFile("In", "", "Id", "Price"),
            xml.variable("Added", 3, "0"),
            xml.sql("Log", "INSERT [dbo].[Log] VALUES (?)", "User::Added"),
            xml.after("Flow", "Log"),
            xml.flow(
                "In>Find, Find:miss>Count, Count>Items, Find>Split, Split:Changed>Update",
                file("In", List.of(), "Id i4", "Price i4"),
                table("Items", "In.Id Id i4", "In.Price Price i4"),
                new Part("RowCount", "Count", "VariableName=User::Added").input("in").output("out"),
                new Part(
                        "Lookup",
                        "Find",
                        "SqlCommand=select Id, Price from [dbo].[Items] WITH (NOLOCK)",
                        "NoMatchBehavior=1")
                    .on("Db")
                    .input("in")
                    .reads("In.Id", "JoinToReferenceColumn=Id")
                    .output("out")
                    .makes("Price", "i4", "CopyFromReferenceColumn=Price")
                    .output("miss")
                    .errors(),
                new Part("ConditionalSplit", "Split")
                    .input("in")
                    .reads("In.Price")
                    .reads("Find.Price")
                    .output("Same", "IsDefaultOut=true")
                    .output(
                        "Changed",
                        "EvaluationOrder=0",
                        "Expression=#{In.Price} != #{Find.Price}",
                        "FriendlyExpression=[In].Price != Find.Price"),
                new Part(
                        "OLEDBCommand",
                        "Update",
                        "SqlCommand=UPDATE dbo.Items SET Price = ?, Edits = Edits + 1 WHERE Id = ?")
                    .on("Db")
                    .input("in")
                    .maps("In.Id Param_1 i4", "In.Price Param_0 i4")
                    .output("out"))));
    assertThat(imports.rows("SELECT * FROM Items")).containsExactly("1,5,0", "2,8,1", "3,9,0");
    assertThat(imports.rows("SELECT * FROM Log")).containsExactly("1");
  }

  @Test
  void aSourceThatAlsoChangesATableIsMarked() {
    String sql = "SET NOCOUNT ON; UPDATE dbo.Jobs SET Sent = 1; SELECT Id FROM dbo.Jobs";
    String xml =
        NEW.ssisPackage(
            NEW.database(),
            NEW.flow("In>Out", query("In", sql, "Id i4"), table("Out", "In.Id Id i4")));
    assertThat(imports.attempt(xml).out()).contains("its query also changes Jobs", "todo(");
  }

  @Test
  void rowsThatATableRefusesFollowTheErrorPathWithAllTheirColumns() {
    imports.exec("CREATE TABLE Out (Id int, Number int NOT NULL CHECK (Number > 0))");
    imports.run(
        NEW.ssisPackage(
            NEW.database(),
            NEW.flow(
                "In>Out, Out:errors>Refused",
                query(
                    "In",
                    "SELECT 1 AS Id, 'a' AS Note UNION ALL SELECT -2, 'b'",
                    "Id i4",
                    "Note wstr,5"),
                new Part("OLEDBDestination", "Out", "OpenRowset=Out")
                    .on("Db")
                    .input("in", REDIRECT)
                    .maps("In.Id Number i4")
                    .errors(),
                table("Refused", "In.Id Id i4", "In.Note Note wstr,5"))));
    assertThat(imports.rows("SELECT * FROM Out")).containsExactly(",1");
    assertThat(imports.rows("SELECT * FROM Refused")).containsExactly("-2,b");
  }

  private static Part sort(String name, String source, String... columns) {
    Part sort = new Part("Sort", name, "EliminateDuplicates=true").input("in");
    for (String column : columns) {
      sort.reads(source + "." + column, "NewSortKeyPosition=" + (column.equals("Key") ? 1 : 0));
    }
    sort.output("out", "isSorted=true");
    for (String column : columns) {
      sort.makes(
          column,
          "wstr,5",
          "SortColumnId=#{" + source + "." + column + "}",
          "sortKeyPosition=" + (column.equals("Key") ? 1 : 0));
    }
    return sort;
  }

  @ParameterizedTest
  @EnumSource
  void sortedInputsAreJoinedInFull(PackageXml xml) {
    imports.run(
        xml.ssisPackage(
            xml.database(),
            xml.flow(
                "A>SortA, B>SortB, SortA>Join:left, SortB>Join:right, Join>Out",
                query(
                    "A",
                    "SELECT 'b' AS [Key], 'a1' AS Val UNION ALL SELECT 'b', 'a2' UNION ALL SELECT 'C', 'a3'",
                    "Key wstr,5",
                    "Val wstr,5"),
                query(
                    "B",
                    "SELECT 'b' AS [Key], 'b1' AS Val UNION ALL SELECT 'd', 'b2'",
                    "Key wstr,5",
                    "Val wstr,5"),
                sort("SortA", "A", "Key", "Val"),
                sort("SortB", "B", "Key", "Val"),
                new Part("MergeJoin", "Join", "JoinType=0", "NumKeyColumns=1")
                    .input("left")
                    .reads("SortA.Key")
                    .reads("SortA.Val")
                    .input("right")
                    .reads("SortB.Key")
                    .reads("SortB.Val")
                    .output("out")
                    .makes("Key", "wstr,5", "InputColumnID=#{Join.left Key}")
                    .makes("Val", "wstr,5", "InputColumnID=#{Join.right Val}")
                    .makes("Mine", "wstr,5", "InputColumnID=#{Join.left Val}"),
                table(
                    "Out",
                    "Join.Key Key wstr,5",
                    "Join.Mine Mine wstr,5",
                    "Join.Val Other wstr,5"))));
    assertThat(imports.rows("SELECT * FROM Out")).containsExactly("b,a1,b1", "C,a3,", ",,b2");
  }

  @Test
  void mergeKeepsTheOrderAndCopyColumnCopies() {
    imports.run(
        NEW.ssisPackage(
            NEW.database(),
            NEW.flow(
                "A>Merge:one, B>Merge:two, Merge>Copy, Copy>Out",
                query("A", "SELECT 9 AS N UNION ALL SELECT 1", "N i4"),
                query("B", "SELECT 5 AS M", "M i4"),
                new Part("Merge", "Merge")
                    .input("one")
                    .reads("A.N", "OutputColumnLineageID=#{Merge.N}")
                    .input("two")
                    .reads("B.M", "OutputColumnLineageID=#{Merge.N}")
                    .output("out")
                    .makes("N", "i4", "sortKeyPosition=-1"),
                new Part("CopyMap", "Copy")
                    .input("in")
                    .reads("Merge.N")
                    .output("out")
                    .makes("Twin", "i4", "copyColumnId=#{Merge.N}"),
                table("Out", "Merge.N N i4", "Copy.Twin Twin i4"))));
    assertThat(imports.rows("SELECT * FROM Out")).containsExactly("9,9", "5,5", "1,1");
  }

  @ParameterizedTest
  @EnumSource
  void aMulticastIsUnitedAndTotalled(PackageXml xml) {
    imports.run(
        xml.ssisPackage(
            xml.database(),
            xml.flow(
                "In>Both, Both>All:one, Both:second>All:two, All>Sum, Sum>Out",
                query(
                    "In",
                    "SELECT 'x' AS K, 1 AS A, 10 AS B UNION ALL SELECT 'y', 2, NULL",
                    "K wstr,5",
                    "A i4",
                    "B i4"),
                new Part("Multicast", "Both").input("in").output("out").output("second"),
                new Part("UnionAll", "All")
                    .input("one")
                    .reads("In.K", "OutputColumnLineageID=#{All.K}")
                    .reads("In.A", "OutputColumnLineageID=#{All.N}")
                    .input("two")
                    .reads("In.B", "OutputColumnLineageID=#{All.N}")
                    .reads("In.K", "OutputColumnLineageID=#{All.K}")
                    .input("dangling")
                    .output("out")
                    .makes("K", "wstr,5")
                    .makes("N", "i4"),
                new Part("Aggregate", "Sum")
                    .input("in")
                    .reads("All.K")
                    .reads("All.N")
                    .output("out")
                    .makes("Group", "wstr,5", "AggregationType=0", "AggregationColumnId=#{All.K}")
                    .makes("N", "i8", "AggregationType=4", "AggregationColumnId=#{All.N}")
                    .makes("Rows", "ui8", "AggregationType=2")
                    .makes("Mean", "r8", "AggregationType=5", "AggregationColumnId=#{All.N}"),
                table(
                    "Out",
                    "Sum.Group K wstr,5",
                    "Sum.N N i8",
                    "Sum.Rows Rows i4",
                    "Sum.Mean Mean r8"))));
    assertThat(imports.rows("SELECT * FROM Out")).containsExactly("x,11,2,5.5", "y,2,2,2");
  }

  @ParameterizedTest
  @CsvSource({"SELECT * FROM Known,0", "'SELECT ABS(No) AS No, Day FROM Known WHERE No > 1',1"})
  void aLookupsKeysHaveThePackagesTypesOnSqlite(String sql, String misses) {
    imports.exec(
        "CREATE TABLE Known (No int, Day TEXT); INSERT INTO Known VALUES (1, '2021-03-04')");
    imports.run(
        NEW.ssisPackage(
            NEW.database(),
            NEW.flow(
                "In>Find,Find:none>Out",
                Part.source(
                    "OLEDBSource",
                    "In",
                    "Db",
                    List.of("AccessMode=0", "OpenRowset=Known"),
                    "No i4",
                    "Day dbDate"),
                new Part("Lookup", "Find", "SqlCommand=" + sql, "NoMatchBehavior=1")
                    .on("Db")
                    .input("in")
                    .reads("In.No", "JoinToReferenceColumn=No")
                    .reads("In.Day", "JoinToReferenceColumn=Day")
                    .output("out")
                    .output("none"),
                table("Out", "In.No No i4"))));
    assertThat(imports.rows("SELECT COUNT(*) FROM Out")).containsExactly(misses);
  }

  @Test
  void aFileColumnThatItsConnectionManagerLacksIsMarked() {
    Cli.Run run =
        imports.attempt(
            NEW.ssisPackage(
                NEW.database(),
                NEW.flatFile("File", "", "Renamed"),
                NEW.flow(
                    "In>Out",
                    Part.source(
                        "OLEDBSource",
                        "In",
                        "Db",
                        List.of("AccessMode=0", "OpenRowset=T"),
                        "No i4"),
                    new Part("FlatFileDestination", "Out")
                        .on("File")
                        .input("in")
                        .maps("In.No No i4"))));
    assertThat(run.err()).contains("its connection manager has no column 'No'");
  }

  private static String fromExcel(List<String> settings) {
    return fromExcel(settings, "r8");
  }

  private static String fromExcel(List<String> settings, String typeOfNo) {
    return NEW.ssisPackage(
        NEW.database(),
        NEW.manager(
            "EXCEL",
            "Book",
            "",
            "Provider=Microsoft.ACE.OLEDB.12.0;Data Source=C:\\in\\book.xlsx;Extended Properties=\"Excel 12.0;HDR=YES\";"),
        NEW.flow(
            "In>Out",
            Part.source("ExcelSource", "In", "Book", settings, "No " + typeOfNo, "Name wstr,255"),
            table("Out", "In.No No i4", "In.Name Name wstr,9")));
  }

  @Test
  void aSheetIsReadWithItsDeclaredTypes() {
    imports.cli.eval(
        "rows([{No: '1', Name: 7}, {No: 'n/a', Name: 8}]).into(excel('book.xlsx', 'Old Data'))");
    imports.run(fromExcel(List.of("AccessMode=0", "OpenRowset='Old Data$'")), "Book=book.xlsx");
    assertThat(imports.rows("SELECT * FROM Out")).containsExactly("1,7", ",8");
  }

  @Test
  void aSheetsTextIsConvertedInThePackagesLocale() {
    imports.cli.eval("rows([{No: '1,200', Name: 'tea'}]).into(excel('book.xlsx', 'Data'))");
    List<String> sheet = List.of("AccessMode=0", "OpenRowset=Data$");
    imports.run(fromExcel(sheet, "wstr,255"), "Book=book.xlsx");
    assertThat(imports.rows("SELECT No FROM Out")).containsExactly("1200");
  }

  @Test
  void jetsStringsAndTheirSumsAreRespelt() {
    imports.cli.eval("rows([{No: 1, A: 'x'}, {No: 2, A: null}]).into(excel('book.xlsx', 'Data'))");
    imports.run(
        fromExcel(
            List.of(
                "AccessMode=2",
                "SqlCommand=SELECT [No] + 1 AS [No], A + \"'`\"+A AS Name FROM `Data$`")),
        "Book=book.xlsx");
    assertThat(imports.rows("SELECT * FROM Out")).containsExactly("2,x'`x", "3,");
  }

  @Test
  void withoutItsConnectionManagerAFileIsReadByItsHeader() {
    String xml =
        NEW.ssisPackage(
            NEW.database(),
            NEW.flow(
                "In>Out",
                Part.source("FlatFileSource", "In", "Lost", List.of(), "No i4", "Name wstr,9"),
                table("Out", "In.No No i4", "In.Name Name wstr,9")));
    imports.cli.withFile("bare.csv", "1;a\n2;b\n").withFile("named.csv", "Name;More;No\na;x;1\n");
    assertThat(imports.start(xml, "{Lost}=bare.csv").err()).contains("'No'");
    imports.run(xml, "{Lost}=named.csv");
    assertThat(imports.rows("SELECT * FROM Out")).containsExactly("1,a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "No > 3 AND Name IS NOT NULL|0",
        "Name = 'ann'|1",
        "'ann' = Name|1",
        "Name + Name IS NULL|1",
        "Name LIKE 'a%'|1",
        "LEN(Name) > 1|1"
      })
  void sqlOverASheetIsMarkedWhereJetMayDiffer(String condition, int status) {
    Cli.Run run =
        imports.attempt(
            fromExcel(
                List.of(
                    "AccessMode=2", "SqlCommand=SELECT No, Name FROM [Data$] WHERE " + condition)));
    assertThat(run.status()).isEqualTo(status);
    assertThat(run.err().contains("Jet may answer it differently")).isEqualTo(status == 1);
  }

  @Test
  void aSheetsTotalsAndFootnotesAreRowsAsInThePackage() {
    imports.cli.eval(
        "rows([{Name: 'a', No: 1}, {Name: 'Total', No: 1}, {Name: 'Source: x'}]).into(excel('book.xlsx', 'Data'))");
    imports.run(fromExcel(List.of("AccessMode=0", "OpenRowset=Data$")), "Book=book.xlsx");
    assertThat(imports.rows("SELECT * FROM Out")).containsExactly("1,a", "1,Total", ",Source: x");
  }
}
