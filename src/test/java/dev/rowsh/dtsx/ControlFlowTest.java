package dev.rowsh.dtsx;

import static dev.rowsh.dtsx.PackageXml.data;
import static dev.rowsh.dtsx.PackageXml.override;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tasks run in the order, and on the conditions, that SSIS gives them. */
class ControlFlowTest {
  private static final PackageXml NEW = PackageXml.NEW;

  private Imports imports;

  @BeforeEach
  void open(@TempDir Path folder) {
    imports = new Imports(folder);
    imports.exec("CREATE TABLE Log (Id INTEGER PRIMARY KEY, What TEXT)");
  }

  private static String log(PackageXml xml, String name) {
    return xml.sql(name, "INSERT INTO dbo.Log (What) VALUES (N'" + name + "')");
  }

  private static String logVariable(PackageXml xml, String name) {
    return xml.sql("Log " + name, "INSERT INTO dbo.Log (What) VALUES (?)", name);
  }

  private List<String> logged() {
    return imports.rows("SELECT What FROM Log");
  }

  @ParameterizedTest
  @EnumSource
  void constraintsChooseAndOrderTheTasks(PackageXml xml) {
    imports.run(
        xml.ssisPackage(
            xml.database(),
            xml.variable("Mode", 3, "1"),
            log(xml, "either"),
            log(xml, "both"),
            log(xml, "two"),
            log(xml, "one"),
            xml.task("STOCK:SEQUENCE", "off", "Disabled=True", log(xml, "never")),
            log(xml, "first"),
            xml.after("first", "off"),
            xml.after("off", "one", "EvalOp=3", "Expression=@Mode == 1"),
            xml.after("off", "two", "EvalOp=3", "Expression=@[User::Mode] == 2"),
            xml.after("one", "either"),
            xml.after("two", "either"),
            xml.after("one", "both", "LogicalAnd=True"),
            xml.after("two", "both", "LogicalAnd=True")),
        "Mode=2");
    assertThat(logged()).containsExactly("first", "two", "either");
  }

  @Test
  void aFailurePathRunsAndThePackageStillFails() {
    Cli.Run run =
        imports.start(
            NEW.ssisPackage(
                NEW.database(),
                NEW.sql("broken", "INSERT INTO Nowhere VALUES (1)"),
                log(NEW, "good"),
                log(NEW, "bad"),
                log(NEW, "always"),
                NEW.after("broken", "good"),
                NEW.after("broken", "bad", "Value=1"),
                NEW.after("broken", "always", "Value=2")));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("Nowhere");
    assertThat(logged()).containsExactlyInAnyOrder("bad", "always");
  }

  @ParameterizedTest
  @EnumSource
  void aLoopSeesComputedAndScopedVariables(PackageXml xml) {
    imports.run(
        xml.ssisPackage(
            xml.database(),
            xml.variable("I", 3, "0"),
            xml.variable("Label", 8, "outer"),
            xml.task(
                "STOCK:FORLOOP",
                "loop",
                "InitExpression=@I = 1",
                "EvalExpression=@I <= 2",
                "AssignExpression=@I = @I + 1",
                xml.variable(
                    "Label",
                    8,
                    "stale",
                    "EvaluateAsExpression=True",
                    "Expression=\"a\\\\\" + (DT_WSTR,3)@[User::I]"),
                logVariable(xml, "User::Label")),
            xml.task(
                "Microsoft.ExpressionTask",
                "grow",
                data(
                    "<ExpressionTask Expression=\"@[User::Label] = @[User::Label] + @[System::PackageName]\"/>")),
            logVariable(xml, "Label"),
            xml.after("loop", "grow"),
            xml.after("grow", "Log Label")));
    assertThat(logged()).containsExactly("a\\1", "a\\2", "outerTest");
  }

  @Test
  void aSingleRowResultKeepsWhatItsCommandWrote() {
    imports.run(
        NEW.ssisPackage(
            NEW.database(),
            NEW.variable("Run", 8, ""),
            NEW.task(
                "Microsoft.ExecuteSQLTask",
                "start",
                data(
                    "<SqlTaskData Connection=\"{Db}\" ResultType=\"ResultSetType_SingleRow\" SqlStatementSource=\"INSERT INTO Log (What) VALUES ('started') SELECT SCOPE_IDENTITY() + 40 AS RunId\"><ResultBinding ResultName=\"runid\" DtsVariableName=\"User::Run\"/></SqlTaskData>")),
            logVariable(NEW, "User::Run"),
            NEW.after("start", "Log User::Run")));
    assertThat(logged()).containsExactly("started", "41");
  }

  @Test
  void aVariableKeepsItsType() {
    imports.run(
        NEW.ssisPackage(
            NEW.database(),
            NEW.variable("Count", 3, "0"),
            NEW.variable("Done", 11, "-1"),
            NEW.task(
                "Microsoft.ExecuteSQLTask",
                "read",
                data(
                    "<SqlTaskData Connection=\"{Db}\" ResultType=\"ResultSetType_SingleRow\" SqlStatementSource=\"SELECT '5', '0'\"><ResultBinding ResultName=\"0\" DtsVariableName=\"User::Count\"/><ResultBinding ResultName=\"1\" DtsVariableName=\"User::Done\"/></SqlTaskData>")),
            NEW.task(
                "Microsoft.ExpressionTask",
                "scale",
                data("<ExpressionTask Expression=\"@Count = @Done ? 0 : @Count * 1.25\"/>")),
            logVariable(NEW, "User::Count"),
            NEW.after("read", "scale"),
            NEW.after("scale", "Log User::Count")));
    assertThat(logged()).containsExactly("6");
  }

  private static String eachFile(PackageXml xml) {
    return xml.ssisPackage(
        xml.database(),
        xml.variable("File", 8, "C:\\in\\a.csv"),
        xml.flatFile("In", override("ConnectionString", "@[User::File]"), "What"),
        xml.task(
            "STOCK:FOREACHLOOP",
            "Each",
            xml.element(
                "ForEachEnumerator",
                data(
                    "<ForEachFileEnumeratorProperties><FEFEProperty Folder=\"C:\\in\"/><FEFEProperty FileSpec=\"day*.csv\"/></ForEachFileEnumeratorProperties>")),
            xml.element("ForEachVariableMapping", "VariableName=User::File", "ValueIndex=0"),
            xml.flow(
                "In>Log",
                Part.source("FlatFileSource", "In", "In", List.of(), "What wstr,9"),
                Part.table("Log", "In.What What wstr,9"))));
  }

  @ParameterizedTest
  @EnumSource
  void aFileLoopReadsAFolderOrTheOneFileThatIsSet(PackageXml xml) {
    imports
        .cli
        .withFile("day2.csv", "What\nb;c\n")
        .withFile("DAY1.CSV", "What\na\n")
        .withFile("other.csv", "What\nx\n");
    imports.run(eachFile(xml), "Each=.");
    imports.run(eachFile(xml), "In=other.csv");
    assertThat(logged()).containsExactly("a", "b;c", "x");
  }

  @Test
  void projectFilesBesideThePackageAreUsed() {
    imports
        .cli
        .withFile(
            "Db.conmgr",
            NEW.database()
                .replaceAll("</?DTS:ConnectionManagers>", "")
                .replaceFirst(" ", " xmlns:DTS=\"www.microsoft.com/SqlServer/Dts\" "))
        .withFile(
            "Project.params",
            "<Parameters><Parameter Name=\"Region\"><Properties><Property Name=\"Value\">north</Property><Property Name=\"DataType\">18</Property></Properties></Parameter></Parameters>");
    imports.run(NEW.ssisPackage(logVariable(NEW, "$Project::Region")));
    imports.run(NEW.ssisPackage(logVariable(NEW, "$Project::Region")), "Region=south");
    assertThat(logged()).containsExactly("north", "south");
  }
}
