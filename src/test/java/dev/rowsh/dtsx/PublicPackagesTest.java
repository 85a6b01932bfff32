package dev.rowsh.dtsx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Real packages, where they are kept beside the repository; expected values come from their data
 * files.
 */
class PublicPackagesTest {
  private static final Path PACKAGES = Path.of("../shared/ssis/packages").toAbsolutePath();

  private Imports imports;

  @BeforeEach
  void open(@TempDir Path folder) {
    assumeTrue(Files.isDirectory(PACKAGES));
    imports = new Imports(folder);
  }

  private static Path find(String name) throws IOException {
    try (Stream<Path> paths = Files.walk(PACKAGES)) {
      return paths.filter(path -> path.endsWith(name)).findFirst().orElseThrow();
    }
  }

  private void run(String name, String... settings) throws IOException {
    imports.cli.withFile("p.js", imports.cli.run("import", find(name).toString()).out());
    Cli.Run run =
        imports.cli.run(
            Stream.concat(
                    Stream.of("run", "p.js"),
                    Stream.of(settings).flatMap(setting -> Stream.of("--set", setting)))
                .toArray(String[]::new));
    assertThat(run.status()).as(run.err()).isZero();
  }

  private static String dataRows(String file) throws IOException {
    return Integer.toString(Files.readAllLines(find(file)).size() - 1);
  }

  @Test
  void onlyThoseWithPartsThatCannotBeTranslatedAreIncomplete() throws IOException {
    try (Stream<Path> paths = Files.walk(PACKAGES)) {
      assertThat(
              paths
                  .filter(path -> path.toString().endsWith(".dtsx"))
                  .filter(path -> !PackageImport.of(path, "p").untranslated().isEmpty())
                  .map(path -> path.getFileName().toString()))
          .containsExactlyInAnyOrder("StgOrderProvenance.dtsx", "Package.dtsx");
    }
  }

  @Test
  void airlines() throws IOException {
    run(
        "My First SSIS Data Load.dtsx",
        "Airlines_Con=" + find("airlines.csv"),
        "localhost.etltraining=shop.db");
    assertThat(imports.rows("SELECT * FROM airlines"))
        .isEqualTo(Files.readAllLines(find("airlines.csv")).stream().skip(1).toList());
  }

  @Test
  void countriesAreReplacedOnEachRun() throws IOException {
    for (int run = 0; run < 2; run++) {
      run(
          "Staging_Load_Countries.dtsx",
          "FFC_ISOCountries=" + find("ISOcountries.csv"),
          "CrimeStatDWH=shop.db");
    }
    assertThat(imports.rows("SELECT COUNT(*) FROM [staging.Country_untyped]"))
        .containsExactly(dataRows("ISOcountries.csv"));
    assertThat(
            imports.rows(
                "SELECT name, [country-code], [intermediate-region] FROM [staging.Country_untyped] WHERE [alpha-2] = 'AX'"))
        .containsExactly("Åland Islands,248,\"\"");
  }

  @Test
  void crimes() throws IOException {
    run(
        "Staging_Load_UNCrime.dtsx",
        "FFC_UNCrime=" + find("kidnapping.csv"),
        "CrimeStatDWH=shop.db");
    assertThat(imports.rows("SELECT COUNT(*) FROM [staging.UNCrime_untyped]"))
        .containsExactly(dataRows("kidnapping.csv"));
    assertThat(
            imports.rows("SELECT SubRegion, Country, Rate FROM [staging.UNCrime_untyped] LIMIT 1"))
        .containsExactly("Eastern Africa,Zimbabwe,1.100214764");
  }

  @Test
  void productsReplaceThoseAlreadyThere() throws IOException {
    imports.exec(
        "CREATE TABLE ImportProducts (ProductID, ProductName, SupplierID, CategoryID, QuantityPerUnit, UnitPrice, UnitsInStock, UnitsOnOrder, ReorderLevel, Discontinued)");
    for (int run = 0; run < 2; run++) {
      run(
          "ImportCSV.dtsx",
          "Foreach Loop Over CSV Files=" + find("Products.csv").getParent(),
          "AdvWrk17=shop.db");
    }
    assertThat(imports.rows("SELECT * FROM ImportProducts"))
        .isEqualTo(Files.readAllLines(find("Products.csv")).stream().skip(1).toList());
  }

  @Test
  void transactionsAreAuditedFileByFile() throws IOException {
    imports.exec(
        "CREATE TABLE dim_audit (id INTEGER PRIMARY KEY, batch_id int, package_name text, file_name text, rows_extracted int, rows_inserted int, rows_rejected int, SuccessfulProcessingInd text, updated_at text);"
            + "INSERT INTO dim_audit (batch_id) VALUES (0); CREATE TABLE dim_imsi_reference (imsi varchar(9), subscriber_id int); INSERT INTO dim_imsi_reference VALUES ('310120265', 7)");
    run(
        "OmarAhmedWahby__Telecom-ETL-SSIS/Package.dtsx",
        "ff_src_folder_path=" + find("01_clean_data.csv").getParent() + "/",
        "ff_dest_archive=.",
        "OLEDB DEST CM EO_Telecom=shop.db");
    // In the second file, 10 dates fit only with day and month swapped. In the third, every row has
    // a value that is too long.
    assertThat(
            imports.rows(
                "SELECT batch_id, file_name, rows_extracted, rows_inserted, rows_rejected FROM dim_audit WHERE id > 1"))
        .containsExactly(
            "1,01_clean_data,5,5,0", "1,02_clean_data_with_null,16,6,10", "1,03_sample_data,7,0,7");
    assertThat(
            imports.rows(
                "SELECT subscriber_id, tac, snr, event_ts FROM fact_transaction WHERE transaction_id IN (1, 9114)"))
        .containsExactly(
            "7,49015420,323751,2020-06-15 07:45:43", "-99999,-99999,-99999,2020-11-12 16:30:00");
    assertThat(imports.read("01_clean_data.csv")).startsWith("id|imsi");
  }
}
