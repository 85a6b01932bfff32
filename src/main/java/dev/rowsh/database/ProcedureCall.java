package dev.rowsh.database;

import dev.rowsh.data.Batch;
import dev.rowsh.data.ValueText;
import dev.rowsh.data.Vector;
import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.spi.BoundSql;
import dev.rowsh.database.spi.JdbcRunner;
import dev.rowsh.database.spi.Procedures;
import dev.rowsh.database.spi.Procedures.Kind;
import dev.rowsh.database.spi.Procedures.Parameter;
import dev.rowsh.database.spi.Procedures.Procedure;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.flow.Disposition;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.KeptFlow;
import dev.rowsh.flow.RowFailures;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.flow.Writes;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.Names;
import dev.rowsh.message.RowshException;
import dev.rowsh.store.BatchStore;
import dev.rowsh.syntax.PasswordNames;
import dev.rowsh.syntax.SqlNames;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One {@code call} of a stored procedure. Its result sets are read at once, and kept. */
final class ProcedureCall {
  private static final StepOptions READING =
      new StepOptions("call", Disposition.REDIRECT, Disposition.REDIRECT, null);

  private final DatabaseHandle handle;
  private final Procedures procedures;
  private final Procedure procedure;
  private final List<String> messages = new ArrayList<>();
  private final List<String> cursors = new ArrayList<>();

  private ProcedureCall(DatabaseHandle handle, Procedures procedures, Procedure procedure) {
    this.handle = handle;
    this.procedures = procedures;
    this.procedure = procedure;
  }

  static CallResult run(DatabaseHandle handle, String typed, Map<String, Vector> given) {
    Procedures procedures = handle.dialect().procedures();
    if (procedures == null) {
      throw new RowshException(
          "call runs the procedures of SQL Server and PostgreSQL, and "
              + handle.label()
              + " is neither",
          "use exec or firstRow with this database's own SQL");
    }
    TableName name = TableNames.parse(typed, "procedure");
    List<Procedure> found = handle.call(jdbc -> procedures.find(jdbc, name));
    if (handle.skipsWrites() && handle.dryRun().isTouched(name)) {
      // A command that the dry run left out may have created or changed it.
      return leftOut(handle, typed, given, List.of());
    }
    if (found.isEmpty()) {
      String near = Names.nearest(name.name(), handle.call(procedures::names));
      throw new RowshException(
          handle.label() + " has no procedure " + JsLiteral.quote(typed),
          near != null && !near.equalsIgnoreCase(name.name())
              ? "did you mean " + JsLiteral.quote(near) + "?"
              : "give only its name, as in db.call('dbo.Name', {Id: 1}); check its schema, and that this login may execute it");
    }
    Procedure procedure = ProcedureArguments.choose(found, given);
    BoundSql sql = procedures.call(procedure, ProcedureArguments.match(procedure, given));
    if (handle.skipsWrites()) {
      return leftOut(handle, typed, given, procedure.outputs());
    }
    Writes.of(handle.workspace()).toDatabase(handle.resource(null));
    // A cursor lasts only until the commit.
    boolean together =
        procedure.kind() == Kind.FUNCTION
            || procedure.outputs().stream()
                .anyMatch(output -> procedures.isCursor(output.sqlType()));
    ProcedureCall call = new ProcedureCall(handle, procedures, procedure);
    return ScriptRun.commit(handle, together, () -> handle.call(jdbc -> call.execute(jdbc, sql)));
  }

  private static CallResult leftOut(
      DatabaseHandle handle, String name, Map<String, Vector> given, List<Parameter> outputs) {
    StringJoiner listed = new StringJoiner(", ", name + "(", ")");
    given.forEach(
        (key, value) ->
            listed.add(
                PasswordNames.isMentioned(key) ? key : key + " = " + ValueText.of(value, 0)));
    ScriptRun.list(handle, "call", listed.toString());
    handle.dryRun().skipProcedure();
    handle.note(
        "dry run: no procedure is run, so its outputs are null and its results are empty; put what needs them inside if (!dryRun) { ... }");
    Map<String, @Nullable Object> out = new LinkedHashMap<>();
    outputs.forEach(output -> out.put(output.name(), null));
    return new CallResult(0, out, List.of(), List.of());
  }

  private CallResult execute(JdbcRunner jdbc, BoundSql sql) throws SQLException {
    List<KeptFlow> results = results(jdbc, sql);
    List<Parameter> outputs = procedure.outputs();
    Map<String, @Nullable Object> out = new LinkedHashMap<>();
    int returnCode = 0;
    int first = procedure.kind() == Kind.WITH_RETURN_CODE ? 1 : 0;
    if (first + outputs.size() > 0) {
      if (results.isEmpty()) {
        throw new SQLException("the procedure ended without giving its outputs");
      }
      try (BatchStore last = results.remove(results.size() - 1).store()) {
        Batch row = RowFailures.requireNone(last.batch(0), "call");
        if (first > 0 && row.column(0).get(0) instanceof Number code) {
          returnCode = code.intValue();
        }
        for (int i = 0; i < outputs.size(); i++) {
          out.put(outputs.get(i).name(), row.column(first + i));
        }
      }
    }
    for (String cursor : List.copyOf(cursors)) {
      results.addAll(
          results(jdbc, new BoundSql("FETCH ALL FROM " + SqlNames.quote(cursor), List.of())));
      // Inside a transaction, the next call may want the same name.
      jdbc.execute("CLOSE " + SqlNames.quote(cursor));
    }
    return new CallResult(returnCode, out, List.<Flow>copyOf(results), messages);
  }

  private List<KeptFlow> results(JdbcRunner jdbc, BoundSql sql) throws SQLException {
    // PostgreSQL's numeric is typed by its values, so those are read twice.
    int type =
        procedure.kind() == Kind.WITH_RETURN_CODE
            ? ResultSet.TYPE_FORWARD_ONLY
            : ResultSet.TYPE_SCROLL_INSENSITIVE;
    try (PreparedStatement statement = sql.prepare(jdbc, handle.dialect(), type)) {
      try {
        return jdbc.run(statement, () -> readAll(statement));
      } finally {
        messages.addAll(ServerMessages.show(handle, statement));
      }
    }
  }

  private List<KeptFlow> readAll(PreparedStatement statement) throws SQLException {
    List<KeptFlow> results = new ArrayList<>();
    for (boolean isRows = statement.execute();
        isRows || statement.getUpdateCount() >= 0;
        isRows = statement.getMoreResults()) {
      if (isRows) {
        ResultSet result = statement.getResultSet();
        boolean isData = takeCursors(result);
        if (isData || !procedure.outputs().isEmpty()) {
          results.add(keep(result));
        }
      }
    }
    return results;
  }

  /** Notes the cursors that a result names, and returns whether it has anything else. */
  private boolean takeCursors(ResultSet result) throws SQLException {
    ResultSetMetaData columns = result.getMetaData();
    boolean hasData = false;
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      String type = columns.getColumnTypeName(column);
      if (procedures.isCursor(type)) {
        while (result.next()) {
          Optional.ofNullable(result.getString(column)).ifPresent(cursors::add);
        }
        result.beforeFirst();
      } else {
        hasData |= !type.equals("void");
      }
    }
    return hasData;
  }

  private KeptFlow keep(ResultSet result) throws SQLException {
    ResultColumns columns = new ResultColumns(handle.dialect(), result);
    FetchedRows rows = new FetchedRows(columns, READING);
    BatchStore store = new BatchStore();
    while (!rows.hasEnded()) {
      handle.workspace().cancellation().check();
      store.append(rows.read(result, Batch.ROWS));
    }
    return new KeptFlow(columns.schema(), store, List.of(), handle.workspace());
  }
}
