package dev.rowsh.dtsx;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An imported package creates its tables on a fresh database, however alike their names are. */
class SimilarTablesTest {
  private Imports imports;

  @BeforeEach
  void open(@TempDir Path folder) {
    imports = new Imports(folder);
  }

  private static Part source(String name) {
    return Part.source(
        "OLEDBSource", name, "Db", List.of("AccessMode=2", "SqlCommand=SELECT 1 AS N"), "N i4");
  }

  @ParameterizedTest
  @EnumSource
  void onlyTheSimilarOnesAreToldToCreate(PackageXml xml) {
    imports.run(
        xml.ssisPackage(
            xml.database(),
            xml.flow(
                "A>Sale, B>Sales, C>Stock",
                source("A"),
                Part.table("Sale", "A.N N i4"),
                source("B"),
                Part.table("Sales", "B.N N i4"),
                source("C"),
                Part.table("Stock", "C.N N i4"))));
    assertThat(imports.rows("SELECT * FROM Sale, Sales, Stock")).containsExactly("1,1,1");
    assertThat(imports.read("p.js").lines().filter(line -> line.contains("create: true")))
        .hasSize(2)
        .noneMatch(line -> line.contains("Stock"));
  }

  @ParameterizedTest
  @EnumSource
  void aVariableMayNameOne(PackageXml xml) {
    imports.run(
        xml.ssisPackage(
            xml.database(),
            xml.variable("Target", 8, "[dbo].[Sale]"),
            xml.flow(
                "A>Named, B>Sales",
                source("A"),
                new Part(
                        "OLEDBDestination",
                        "Named",
                        "OpenRowsetVariable=User::Target",
                        "AccessMode=4")
                    .on("Db")
                    .input("in")
                    .maps("A.N N i4"),
                source("B"),
                Part.table("Sales", "B.N N i4"))));
    assertThat(imports.rows("SELECT * FROM Sale, Sales")).containsExactly("1,1");
  }
}
