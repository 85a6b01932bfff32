package dev.rowsh.shell.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.data.Batch;
import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.FailedRow;
import dev.rowsh.data.Problem;
import dev.rowsh.data.Schema;
import dev.rowsh.data.Vector;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.KeptFlow;
import dev.rowsh.flow.Report;
import dev.rowsh.runtime.Workspace;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TablePrinterTest {
  private static final DataType TEXT = DataType.wstr(9);
  private final Workspace workspace = Workspace.in(Path.of("."), note -> {});

  private Flow flow(Schema schema, Object[]... rows) {
    return KeptFlow.of(schema, Stream.of(rows).map(Arrays::asList).toList(), workspace);
  }

  private static Object[] row(Object... values) {
    return values;
  }

  @Test
  void tellsApartValuesThatLookAlike() {
    Flow flow =
        flow(
            Schema.of(new Column("text", TEXT), new Column("n", DataType.I4)),
            row(null, 1),
            row("", 20),
            row("NULL", null),
            row(" a ", 4),
            row("東京", 5),
            row("\033[2J\u00a0", 6));
    assertThat(new TablePrinter(80, false).render(flow))
        .isEqualTo(
            """
        text                   n
        DT_WSTR,9          DT_I4
        ─────────────────  ─────
        NULL                   1
        ''                    20
        'NULL'              NULL
        ' a '                  4
        東京                   5
        '\\u001b[2J\\u00a0'      6
        6 rows
        """);
    assertThat(new TablePrinter(80, true).render(flow)).contains("\033[").doesNotContain("\033[2J");
  }

  @Test
  void keepsTheLastStepsColumnsInView() {
    Schema schema =
        new Schema(Stream.of("a", "b", "c", "d", "e").map(name -> new Column(name, TEXT)).toList());
    Flow rows = flow(schema, row("x".repeat(50), "b", "c", "d", "e"), row("", "", "", "", ""));
    Flow derived =
        new Flow() {
          @Override
          public Schema schema() {
            return schema;
          }

          @Override
          public BatchReader open(int batchRows) {
            return rows.open(batchRows);
          }

          @Override
          public Set<String> touchedColumns() {
            return Set.of("e");
          }
        };
    assertThat(new TablePrinter(50, false).render(derived, 1))
        .isEqualTo(
            """
        a                          b          …  e
        DT_WSTR,9                  DT_WSTR,9  …  DT_WSTR,9
        ─────────────────────────  ─────────  …  ━━━━━━━━━
        xxxxxxxxxxxxxxxxxxxxxxxx…  b          …  e
        first 1 row; .view shows 2 more columns: c, d
        """);
    assertThat(new TablePrinter(TablePrinter.UNLIMITED, false).render(derived)).doesNotContain("…");
    for (int width = 8; width < 110; width++) {
      int most = width;
      assertThat(new TablePrinter(width, false).render(derived).lines())
          .allMatch(line -> line.length() <= most);
    }
  }

  @Test
  void reportPutsLongTextWholeBelowItsRow() {
    String fix = ".standardize('State', {'Texsa': 'Texas', 'New  York': 'New York'})";
    Flow findings =
        flow(
            Schema.of(
                new Column("column", TEXT),
                new Column("fix", DataType.NTEXT),
                new Column("rows", DataType.I4)),
            row("State", fix, 2),
            row("City", null, 0));
    assertThat(new TablePrinter(40, false).render(new Report(findings)))
        .isEqualTo("column  rows\n──────  ────\nState      2\n  fix: " + fix + "\nCity       0\n");
  }

  @Test
  void stopsReadingAnEndlessFlowOfFailures() {
    FailedRow failed =
        new FailedRow(
            List.of("a"),
            List.of("x"),
            "convert",
            "a",
            Problem.invalid("bad", "x", "mend it"),
            "a.csv:2",
            0);
    Flow failing =
        new Flow() {
          @Override
          public Schema schema() {
            return Schema.of(new Column("a", TEXT));
          }

          @Override
          public BatchReader open(int batchRows) {
            return () -> new Batch(List.of(Vector.allocate(TEXT, 0)), new long[0], List.of(failed));
          }
        };
    assertThat(new TablePrinter(80, false).render(failing))
        .contains("1,001 failed rows so far")
        .endsWith("  a.csv:2: convert, column 'a': bad\n  fix: mend it\n");
  }
}
