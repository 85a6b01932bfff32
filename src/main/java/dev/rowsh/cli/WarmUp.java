package dev.rowsh.cli;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;

/**
 * Runs a small job of each common kind in the current folder, for the launcher to archive its
 * classes.
 */
public final class WarmUp {
  private static final String JOBS =
      """
      rows([{Id: 1, Name: 'a', Pay: 1.5, Born: new Date(0), Day: '2020-01-02'}]).into(csv('a.csv'))
      csv('a.csv').into(excel('a.xlsx'))
      rows([1, 2, 3, 4].map(n => ({Id: n, Name: 'a, ' + n, Pay: n + 0.25}))).into(csv('b.csv'))
      csv('b.csv').derive({Sex: 'Name == "M" ? "Male" : UPPER(Name)'}).into(csv('c.csv'))
      csv('b.csv').derive({
        Short: row => row.Name.length > 3 && row.Id !== null ? row.Name.trim().slice(0, 3) : undefined,
        Day: row => row.Id === 1 || row.Pay < 2 ? null : new Date('2020-01-02'),
      }).filter(row => row.Id + 1).into(csv('d.csv'))
      print(rows(['a', 'A', 'a ', 'b', 'b', 'n/a'].map((Name, Id) => ({Id, Name, Pay: Id / 4, Day: new Date(Id)}))).profile())
      const db = connect(param('Connection', 'a.db'))
      if (!db.table('dbo.T').exists()) db.exec('create table T (Id int, Name nvarchar(9), Pay numeric(8,2), Born date, Day date, N int, G varchar(6), J text)')
      const flow = excel('a.xlsx', 'Sheet1$')
        .derive({N: 'LEN(UPPER(Name)) + 1', G: 'ISNULL(Name) || Name == "M" ? "Male" : (DT_STR,6,1252)Name'})
        .convert({Id: 'DT_I4'})
        .filter(ssis`Id > ${0}`)
        .script(row => { row.J = `${row.Name.toUpperCase()}`.replace(/x+/g, '') })
      flow.into(db.table('dbo.T'), {mode: 'replace', maxRejects: 1, rejects: csv('rejects.csv')})
      flow.into(db.table('dbo.T'), {mode: 'upsert', key: 'Id'})
      db.table('dbo.T').preview()
      print(flow.schema(), flow.toArray(), flow.count())
      flow
      """;

  private WarmUp() {}

  public static void main(String[] arguments) {
    byte[] typed = "const flow = rows([{A: 'a'}])\nflow\n= LEN(A)".getBytes(StandardCharsets.UTF_8);
    InputStream in = new ByteArrayInputStream(typed);
    new Rowsh(new Surroundings(Path.of(""), Map.of(), in, System.out, System.err, false)).run();
    Main.main(new String[] {"-e", JOBS});
  }
}
