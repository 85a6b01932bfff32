package dev.rowsh.database.load;

import dev.rowsh.data.Names;
import dev.rowsh.data.RowshException;
import dev.rowsh.database.dialect.Catalog;
import dev.rowsh.database.dialect.SqlText;
import dev.rowsh.database.dialect.TableName;
import dev.rowsh.database.session.Link;
import dev.rowsh.flow.load.Findings;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps {@code replace} from deleting the rows of other tables through their foreign keys. */
final class Cascades {
  private Cascades() {}

  static void refuse(Link link, TableName table, String label, @Nullable Findings findings) {
    SqlText sql = link.dialect().sql();
    for (Catalog.Dependent dependent :
        link.call(commands -> link.dialect().catalog().dependents(commands, table))) {
      if (dependent.child().equals(table) || link.dryRun().isTouched(dependent.child())) {
        continue;
      }
      String refers =
          dependent.columns().stream()
              .map(column -> sql.quote(column) + " IS NOT NULL")
              .collect(Collectors.joining(" AND "));
      long rows =
          link.call(
              commands ->
                  commands.number(
                      "SELECT COUNT(*) FROM " + sql.quote(dependent.child()) + " WHERE " + refers));
      if (rows == 0) {
        continue;
      }
      String problem =
          "replacing the rows of "
              + label
              + " would delete or change "
              + Names.count(rows, "row")
              + " of "
              + Names.visible(dependent.child().toString())
              + " through a foreign key";
      String fix = "use mode 'upsert', or delete those rows first with exec";
      if (findings == null) {
        throw new RowshException(problem, fix);
      }
      findings.addForAll(new Findings.Topic(null, null, problem), fix);
    }
  }
}
