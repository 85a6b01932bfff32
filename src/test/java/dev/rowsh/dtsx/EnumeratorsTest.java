package dev.rowsh.dtsx;

import static dev.rowsh.dtsx.PackageXml.data;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Foreach loops over a list of items and over the rows of a recordset. */
class EnumeratorsTest {
  private static final PackageXml XML = PackageXml.NEW;

  private Imports imports;

  @BeforeEach
  void open(@TempDir Path folder) {
    imports = new Imports(folder);
    imports.exec("CREATE TABLE Log (Name TEXT, Size int)");
  }

  private List<String> loggedBy(String enumerator, String... before) {
    imports.run(
        XML.ssisPackage(
            XML.database(),
            XML.variable("Name", 8, ""),
            XML.variable("Size", 3, "0"),
            String.join("", before),
            XML.task(
                "STOCK:FOREACHLOOP",
                "Each",
                XML.element("ForEachEnumerator", data(enumerator)),
                XML.element("ForEachVariableMapping", "VariableName=User::Name", "ValueIndex=0"),
                XML.element("ForEachVariableMapping", "VariableName=User::Size", "ValueIndex=1"),
                XML.sql("Log", "INSERT INTO dbo.Log VALUES (?, ?)", "User::Name", "User::Size"))));
    return imports.rows("SELECT Name, Size FROM Log");
  }

  @Test
  void itemsKeepTheirTypes() {
    String item =
        "<FEIEItem><FEIEItemValue Type=\"8\" Value=\"%s\"/><FEIEItemValue Type=\"3\" Value=\"%s\"/></FEIEItem>";
    assertThat(
            loggedBy(
                "<FEIEItems>"
                    + item.formatted("007", "1")
                    + item.formatted("O'Hara", "-2")
                    + "</FEIEItems>"))
        .containsExactly("007,1", "O'Hara,-2");
  }

  @Test
  void aRecordsetGivesItsColumnsInItsOwnOrder() {
    imports.cli.withFile("In.csv", "Size;Name\n3;tea\n4;jam\n");
    assertThat(
            loggedBy(
                "<FEEADO VarName=\"User::Rows\"/>",
                XML.variable("Rows", 13, ""),
                XML.flatFile("In", "", "Size", "Name"),
                XML.flow(
                    "In>Keep",
                    Part.source("FlatFileSource", "In", "In", List.of(), "Size i4", "Name wstr,9"),
                    new Part("RecordsetDestination", "Keep", "VariableName=User::Rows")
                        .input("in")
                        .reads("In.Name")
                        .reads("In.Size")),
                XML.after("Flow", "Each")))
        .containsExactly("tea,3", "jam,4");
  }
}
