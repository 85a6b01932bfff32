package dev.rowsh.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.data.FailedRow;
import dev.rowsh.files.FileDestination;
import dev.rowsh.files.SourceFile;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.GoodRows;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.flow.Sink;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.runtime.Workspace;
import dev.rowsh.store.Duck;
import dev.rowsh.testing.Cli;
import dev.rowsh.testing.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetTest {
  @TempDir Path folder;

  @Provide
  Arbitrary<Table> everyType() {
    return Table.of(Table.TYPES);
  }

  @Property(tries = 25, seed = "1")
  void everyTypeComesBackAsItWasWritten(@ForAll("everyType") Table table) throws IOException {
    Path file = Files.createTempFile("rowsh-test", ".parquet");
    Workspace workspace = Workspace.in(file.getParent(), note -> {});
    FileDestination destination =
        new FileDestination(workspace, file.toString(), new ParquetFormat(workspace));
    try (Sink sink = destination.begin(table, LoadOptions.of(null, LoadOptions.Formulas.FAIL))) {
      Consumer<FailedRow> refused = row -> assertThat(row).isNull();
      GoodRows.read(table, "test", workspace, batch -> sink.write(batch, refused));
      sink.prepare(refused);
      sink.commit();
      Flow read =
          new ParquetFile(
              new SourceFile(file, "table", "table", workspace), StepOptions.named("parquet"));
      assertThat(read.schema().columns()).isEqualTo(table.schema().columns());
      assertThat(Table.read(read)).isEqualTo(Table.read(table));
    } finally {
      Files.delete(file);
    }
  }

  private Cli withForeignFile(String name, String query) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    try (Duck duck = new Duck()) {
      duck.execute("COPY (" + query + ") TO ? (FORMAT parquet)", folder.resolve(name).toString());
    }
    return new Cli(folder);
  }

  @Test
  void readsAnotherProgramsTypes() throws IOException {
    Cli cli =
        withForeignFile(
            "year=2024/a [1].parquet",
            "SELECT 'x' t, repeat('y', 300) long, [1, 2] list, {'a': 'b'} pair, TIMESTAMPTZ '2024-01-01 01:00:00+01' utc,"
                + " TIMESTAMP_NS '1960-01-01 00:00:00.0000001' fine");
    String file = "parquet('year=2024/a [1].parquet')";
    assertThat(cli.eval(file + ".drop('long')"))
        .isEqualTo(
            "t,list,pair,utc,fine\nx,\"[1,2]\",\"{\"\"a\"\":\"\"b\"\"}\",2024-01-01 00:00:00 +00:00,1960-01-01 00:00:00.0000001");
    assertThat(cli.eval(file + ".schema().slice(0, 2).map(column => column.type).join(' ')"))
        .contains("DT_WSTR,255 DT_NTEXT");
    assertThat(cli.fail("rows([{t: 'z'}]).into(" + file + ", {mode: 'append'})"))
        .contains("'list' would become text");
  }

  @Test
  void valuesThatDoNotFitFailTheirRows() throws IOException {
    Cli cli =
        withForeignFile(
            "a.parquet",
            "FROM (VALUES (1, '7'), ('nan'::DOUBLE, '8'), (3, 'n/a'), (4, 'x')) t(f, s)");
    assertThat(
            cli.eval(
                "parquet('a.parquet', {types: {s: 'DT_I4'}, nulls: ['n/a']}).errors().select('ErrorValue', 'ErrorSource')"))
        .isEqualTo("ErrorValue,ErrorSource\nNaN,a.parquet row 2\nx,a.parquet row 4");
  }

  @ParameterizedTest
  @CsvSource({
    "'DT_DBTIMESTAMP2,7', 1900-01-01 00:00:00.0000001, TIMESTAMP_NS",
    "'DT_DBTIMESTAMP2,7', 0001-01-01 00:00:00.000001, TIMESTAMP",
    "'DT_DBTIMESTAMP2,7', 9999-12-31 23:59:59.9999999, VARCHAR",
    "'DT_DBTIMESTAMPOFFSET,0', 2024-01-01 00:00:00 +00:00, TIMESTAMP WITH TIME ZONE",
    "'DT_DBTIMESTAMPOFFSET,0', 2024-01-01 00:00:00 -03:30, VARCHAR"
  })
  void timestampIsTextOnlyIfNothingElseHoldsIt(String type, String value, String stored) {
    String write =
        "rows([{T: '" + value + "'}]).convert({T: '" + type + "'}).into(parquet('a.parquet'));";
    assertThat(new Cli(folder).eval(write + "parquet('a.parquet')")).isEqualTo("T\n" + value);
    try (Duck duck = new Duck()) {
      assertThat(
              duck.value(
                  "SELECT typeof(T) FROM read_parquet(?)", folder.resolve("a.parquet").toString()))
          .isEqualTo(stored);
    }
  }

  @Test
  void appendsAndReadsGlobs() {
    assertThat(
            new Cli(folder)
                .eval(
                    """
                    rows([{N: 1, T: 'a'}]).into(parquet('b.parquet'));
                    rows([{T: 'b', N: '2'}]).into(parquet('b.parquet'), {mode: 'append'});
                    rows([{N: 0.5}]).into(parquet('a.parquet'));
                    parquet('*.parquet', {union: true, fileColumn: 'File'})
                    """))
        .isEqualTo("N,T,File\n0.5,,a.parquet\n1,a,b.parquet\n2,b,b.parquet");
  }

  @Test
  void failedLoadLeavesTheOldFile() {
    Cli cli = new Cli(folder);
    cli.eval("rows([{N: 1}]).into(parquet('a.parquet'))");
    assertThat(cli.fail("rows([{N: 'x'}]).into(parquet('a.parquet'), {mode: 'append'})"))
        .contains("cannot convert 'x'");
    assertThat(cli.fail("rows([{n: 1, N: 2}]).into(parquet('a.parquet'))"))
        .contains("only in case");
    assertThat(cli.eval("parquet('a.parquet')")).isEqualTo("N\n1");
  }

  @Test
  void refusesWhatIsNoParquetOrIsDamaged() throws IOException {
    Cli cli =
        withForeignFile("a.parquet", "FROM range(300000)")
            .withFile("b.parquet", "a,b\n1,2\n3,4\n5,6\n");
    assertThat(cli.fail("parquet('b.parquet')"))
        .contains("b.parquet is not a Parquet file, or is cut off");
    byte[] bytes = Files.readAllBytes(folder.resolve("a.parquet"));
    Arrays.fill(bytes, bytes.length * 3 / 4, bytes.length * 7 / 8, (byte) -1);
    Files.write(folder.resolve("a.parquet"), bytes);
    assertThat(cli.fail("parquet('a.parquet').count()")).contains("a.parquet");
  }
}
