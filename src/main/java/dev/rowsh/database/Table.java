package dev.rowsh.database;

import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Column;
import dev.rowsh.data.Schema;
import dev.rowsh.database.load.LoadPlanner;
import dev.rowsh.database.load.LoadRequest;
import dev.rowsh.database.load.NewTables;
import dev.rowsh.database.load.SourceDeclarations;
import dev.rowsh.database.load.TableSink;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.flow.Destination;
import dev.rowsh.flow.Disposition;
import dev.rowsh.flow.Findings;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.KeptFlow;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.flow.Resource;
import dev.rowsh.flow.Sink;
import dev.rowsh.message.Diagnosis.Category;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import dev.rowsh.runtime.Journal;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table or view: a flow to read, and a destination to load. */
public final class Table implements Flow, Destination, SourceDeclarations.Source {
  private final Database database;
  private final DatabaseHandle handle;
  private final TableName typed;
  private final TableName name;
  private final Disposition onError;
  private @Nullable Flow rows;
  private Flow original = this;
  private boolean lacksSkippedWrites;

  Table(Database database, DatabaseHandle handle, TableName typed, Disposition onError) {
    this.database = database;
    this.handle = handle;
    this.typed = typed;
    this.onError = onError;
    name = handle.dialect().resolve(typed);
  }

  public Database database() {
    return database;
  }

  @Override
  public DatabaseHandle handle() {
    return handle;
  }

  @Override
  public TableName name() {
    return name;
  }

  public boolean exists() {
    return handle.exists(name);
  }

  /** The statement that would create this table for a flow. */
  public String ddl(Flow flow, LoadOptions options) {
    return LoadPlanner.ddl(request(flow, options, null));
  }

  @Override
  public String label() {
    return JsLiteral.visible(TableNames.format(typed));
  }

  @Override
  public Category category() {
    return Category.SQL;
  }

  @Override
  public boolean appendsByDefault() {
    return true;
  }

  @Override
  public Resource writes() {
    return handle.resource(name.toString());
  }

  @Override
  public boolean checkCreation() {
    return NewTables.checkRejects(handle, name, label());
  }

  @Override
  public void reported(Journal.Entry load) {
    handle.session().reported(load);
  }

  @Override
  public Sink begin(Flow flow, LoadOptions options) {
    return TableSink.open(request(flow, options, null));
  }

  @Override
  public Sink check(Flow flow, LoadOptions options, Findings findings) {
    return TableSink.open(request(flow, options, findings));
  }

  private LoadRequest request(Flow flow, LoadOptions options, @Nullable Findings findings) {
    return new LoadRequest(handle, name, label(), flow, options, findings);
  }

  @Override
  public Flow current() {
    Table current = new Table(database, handle, typed, onError);
    current.original = original;
    return current;
  }

  @Override
  public Flow original() {
    return original;
  }

  @Override
  public Schema schema() {
    return rows().schema();
  }

  @Override
  public BatchReader open(int batchRows) {
    if (handle.skipsWrites() && handle.dryRun().firstStaleRead(name)) {
      handle
          .workspace()
          .note(
              "dry run: "
                  + label()
                  + " is read without the changes listed above, so a step that needs them may fail only here");
    }
    BatchReader reader = rows().open(batchRows);
    lacksSkippedWrites =
        handle.skipsWrites() && (handle.dryRun().isTouched(name) || rows().lacksSkippedWrites());
    return reader;
  }

  @Override
  public List<Schema> failedSchemas() {
    return rows().failedSchemas();
  }

  @Override
  public Set<Resource> reads() {
    return Set.of(writes());
  }

  @Override
  public boolean mayRead(Resource written) {
    String table = written.part();
    return Flow.super.mayRead(written)
        || (table != null
            && handle.resource(null).overlaps(written)
            && TableLinks.mayLink(handle, read -> TableLinks.mentions(name.name(), read), table));
  }

  @Override
  public boolean lacksSkippedWrites() {
    return lacksSkippedWrites;
  }

  private synchronized Flow rows() {
    if (rows == null) {
      TableInfo table = handle.describe(name);
      rows = table == null ? notYetCreated() : Query.of(handle, table, label(), onError);
    }
    return rows;
  }

  /** A table that a dry run has only pretended to create reads as empty. */
  private Flow notYetCreated() {
    TableInfo planned = handle.dryRun().created(name);
    if (planned == null) {
      List<String> known = database.tableNames();
      String shown = JsLiteral.quote(TableNames.format(typed));
      throw RowshException.misuse(
          "there is no table " + shown + " in " + handle.label(),
          known.isEmpty() ? "the database is empty or new: check its name" : suggest(known));
    }
    List<Column> columns =
        planned.columns().stream().map(column -> new Column(column.name(), column.type())).toList();
    return KeptFlow.of(new Schema(columns), List.of(), handle.workspace());
  }

  private @Nullable String suggest(List<String> known) {
    String nearest =
        Names.nearest(
            name.name(), known.stream().map(other -> TableNames.parse(other).name()).toList());
    return known.stream()
        .filter(other -> TableNames.parse(other).name().equals(nearest))
        .findFirst()
        .map(other -> "did you mean " + JsLiteral.quote(other) + "?")
        .orElse(Names.suggest(name.name(), known));
  }

  @Override
  public String toString() {
    return "table " + label() + " in " + handle.label();
  }
}
