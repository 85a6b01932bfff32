package dev.rowsh.database.session;

import dev.rowsh.database.spi.Dialect;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.flow.Resource;
import dev.rowsh.runtime.Workspace;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A session as one {@code connect} uses it, with that call's options.
 *
 * @param unicode whether no column is held to a code page
 */
public record DatabaseHandle(
    DatabaseSession session,
    @Nullable Integer timeoutSeconds,
    boolean unicode,
    Workspace workspace,
    DryRun dryRun) {
  public <T> T call(DatabaseSession.Work<T> work) {
    return session.call(timeoutSeconds, work);
  }

  public void run(DatabaseSession.Action action) {
    call(
        jdbc -> {
          action.run(jdbc);
          return true;
        });
  }

  public Dialect dialect() {
    return session.dialect();
  }

  public String label() {
    return session.connector().label();
  }

  public Resource resource(@Nullable String table) {
    return new Resource("database " + session.connector().identity(), table);
  }

  /** Whether writes must be left out: in a dry run that has no private copy of the database. */
  public boolean skipsWrites() {
    return workspace.isDryRun() && !session.connector().dryRunsOnCopy();
  }

  /** Whether the table is there or, in a dry run, would be by now. */
  public boolean exists(TableName name) {
    return describe(name) != null || dryRun.created(name) != null;
  }

  /** The table as the catalog has it, or null. */
  public @Nullable TableInfo describe(TableName name) {
    if (dryRun.isDropped(name)) {
      return null;
    }
    TableInfo table =
        call(jdbc -> Optional.ofNullable(dialect().catalog().describe(jdbc, name))).orElse(null);
    return table == null || !unicode
        ? table
        : new TableInfo(
            table.name(),
            table.columns().stream().map(TableColumn::inUnicode).toList(),
            table.keys(),
            table.foreignKeys(),
            table.checks());
  }
}
