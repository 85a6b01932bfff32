package dev.rowsh.excel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rowsh.testing.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Reads other projects' test files, if they are beside the checkout, and compares listed cells. */
class PublicFilesTest {
  private static final Path FILES = Path.of("../shared/workbooks");

  private static final String CHECK =
      """
      const Files = Java.type('java.nio.file.Files'), Path = Java.type('java.nio.file.Path')
      const faults = []
      const expect = (where, got, wanted) => { if (got !== wanted) faults.push(`${where}: ${got}, not ${wanted}`) }
      const shown = value => value instanceof Date ? value.toISOString().slice(0, 19) : value ?? null

      function sheetCell(line, cell) {
        const flow = excel(line.file, `${line.sheet}$${cell}`, {header: false})
        return flow.errors().toArray()[0]?.ErrorValue ?? shown(flow.toArray()[0]?.F1)
      }
      function textCell(line, cell) {
        const rows = csv(line.file, {...line.options, header: false}).toArray()
        return rows[cell.slice(1) - 1]['F' + (cell.charCodeAt(0) - 64)]
      }
      function check(line) {
        const isText = line.file.endsWith('.csv')
        const cells = {...line.cells, ...line.times, ...line.durations}
        const tables = isText ? csv(line.file, line.options).toArray() : workbook(line.file).tables().toArray()
        expect(line.file + ' opens', tables.length > 0 && !line.refuse, true)
        for (const [cell, value] of Object.entries(cells)) {
          expect(`${line.file} ${cell}`, (isText ? textCell : sheetCell)(line, cell), value?.date ?? value?.error ?? value)
        }
        const range = name => tables.find(table => table.name === name.replace('!', '$'))?.range
        for (const [name, cells] of Object.entries(line.tables ?? {})) expect(name, range(name), `${line.sheet}$${cells}`)
        for (const [name, formula] of Object.entries(line.names ?? {})) {
          const cells = formula.replaceAll('$', '').replace('!', '$').replace(/^[^:]*\\$(\\w+)$/, '$&:$1')
          if (formula.includes('$')) expect(name, range(name), cells)
          else expect(name + ' is listed', range(name) !== undefined, !formula.includes('#REF!'))
        }
        for (const area of line.merged ?? []) {
          const rows = excel(line.file, `${line.sheet}$${area}`, {header: false, fillMerged: true}).toArray()
          expect(area, [...new Set(rows.flatMap(Object.values))].join(), sheetCell(line, area.split(':')[0]))
        }
      }
      for (const text of Files.readAllLines(Path.of(param('list', '')))) {
        const line = JSON.parse(text)
        try {
          check(line)
        } catch (error) {
          if (!line.refuse || !`${error.message} ${error.fix}`.toLowerCase().includes(line.refuse)) faults.push(error.message)
        }
      }
      faults.join('\\n') || 'all as listed'
      """;

  @Test
  void everyListedCellHolds() {
    assumeTrue(Files.isDirectory(FILES));
    Cli.Run run =
        new Cli(FILES)
            .run(
                "-e",
                CHECK,
                "--format",
                "csv",
                "--set",
                "list=" + FILES.resolve("expected.jsonl").toAbsolutePath());
    assertThat(run.out()).as(run.err()).isEqualToIgnoringNewLines("all as listed");
  }
}
