package dev.rowsh.verbs;

import dev.rowsh.data.Vector;
import dev.rowsh.database.Database;
import dev.rowsh.database.Table;
import dev.rowsh.database.spi.ConnectOptions;
import dev.rowsh.js.Argument;
import dev.rowsh.js.ArgumentKind;
import dev.rowsh.js.Call;
import dev.rowsh.js.Engine;
import dev.rowsh.js.Owner;
import dev.rowsh.js.StepParameters;
import dev.rowsh.js.Trait;
import dev.rowsh.js.Verb;
import dev.rowsh.js.rows.RowBridge;
import java.util.List;

/** Connecting to a database, and what can be asked of one. */
final class DatabaseVerbs {
  private static final String SHOP =
      "const db = connect('shop.db')\ndb.exec('CREATE TABLE Items (Name varchar(20), Price int)')\n";
  private static final String STOCKED =
      SHOP + "db.exec(\"INSERT INTO Items VALUES ('tea', 3), ('jam', 4)\")\n";

  private DatabaseVerbs() {}

  static List<Verb> all() {
    return List.of(
        Verb.on(Owner.GLOBAL, "connect", "Opens a database.")
            .opens("db", "db3", "sqlite", "sqlite3", "duckdb")
            .required(
                "target",
                ArgumentKind.CONNECTION,
                "A SQLite file, a .duckdb file, a JDBC URL, or a SQL Server connection string.")
            .option("user", ArgumentKind.TEXT, "The login, in place of one in the target.")
            .option(
                "password",
                ArgumentKind.PASSWORD,
                "Its password; secret('NAME') keeps it out of the script. A function is called for it only if the target is a server.")
            .option(
                "accessToken", ArgumentKind.PASSWORD, "A Microsoft Entra ID token, for SQL Server.")
            .option(
                "timeout",
                ArgumentKind.NUMBER,
                "The most seconds that one command may take; no limit by default.")
            .option(
                "unicode",
                ArgumentKind.BOOLEAN,
                "For SQLite: lets varchar columns take any character, not only those of code page 1252.")
            .option(
                "tsql",
                ArgumentKind.BOOLEAN,
                "Says that the SQL and table names are SQL Server's, so that the plain forms are translated if the target is SQLite.")
            .returns("Database")
            .example("connect('shop.db').query('SELECT 1 + 1 AS two')", "two", "2")
            .runs(DatabaseVerbs::connect),
        Verb.on(Owner.DATABASE, "tables", "Lists the tables and views.")
            .example(SHOP + "db.tables()", "name,kind", "Items,table")
            .runs(call -> database(call).tables()),
        Verb.on(Owner.DATABASE, "table", "A table or view, to read or to load.")
            .is(Trait.SAFE_FOR_TAB)
            .required(
                "name",
                ArgumentKind.TABLE,
                "Such as 'Orders', 'dbo.Orders' or '[Sales 2024].[Order.Lines]'.")
            .options(List.of(StepParameters.ON_ERROR))
            .returns("Table")
            .example(STOCKED + "db.table('dbo.Items')", "Name,Price", "tea,3", "jam,4")
            .runs(
                call ->
                    database(call).table(call.get("name").asText(), call.stepOptions().onError())),
        Verb.on(Owner.DATABASE, "query", "The rows of a query, which runs each time its flow does.")
            .required(
                "sql",
                ArgumentKind.SQL,
                "In the database's own dialect, with ? for each parameter.")
            .repeated("params", ArgumentKind.ANY, "The values to bind.")
            .example(
                STOCKED + "db.query('SELECT Name FROM Items WHERE Price > ?', 3)", "Name", "jam")
            .runs(call -> database(call).query(call.get("sql").asText(), parameters(call))),
        Verb.on(
                Owner.DATABASE,
                "exec",
                "Runs a statement or a script, and returns how many rows it changed.")
            .required(
                "sql", ArgumentKind.SQL, "Sent unchanged, but split at lines that hold only GO.")
            .repeated("params", ArgumentKind.ANY, "The values to bind.")
            .returns("number")
            .is(Trait.WRITES)
            .example(
                SHOP + "db.exec('INSERT INTO Items VALUES (?, ?)', 'tea', 3)\ndb.table('Items')",
                "Name,Price",
                "tea,3")
            .runs(call -> database(call).exec(call.get("sql").asText(), parameters(call))),
        Verb.on(
                Owner.DATABASE,
                "firstRow",
                "Runs SQL once, keeping what it changes, and returns its first row. The values are there by name and by position.")
            .required("sql", ArgumentKind.SQL, "A query, or commands that end in a result.")
            .repeated("params", ArgumentKind.ANY, "The values to bind.")
            .returns("Record<string | number, any>")
            .is(Trait.WRITES)
            .example(
                SHOP + "db.firstRow('INSERT INTO Items VALUES (?, 3) RETURNING rowid', 'tea')[0]",
                "1")
            .runs(
                call ->
                    new RowBridge(Engine.of(call))
                        .row(database(call).firstRow(call.get("sql").asText(), parameters(call)))),
        Verb.on(
                Owner.DATABASE,
                "command",
                "A destination that runs a statement for each row loaded into it (OLE DB Command), all or nothing.")
            .required("sql", ArgumentKind.SQL, "One statement, with ? for each parameter.")
            .repeated("columns", ArgumentKind.TEXT, "The column to bind to each ?.")
            .returns("any")
            .example(
                STOCKED
                    + "rows([{Item: 'tea', Rise: 2}]).into(db.command('UPDATE Items SET Price = Price + ? WHERE Name = ?', 'Rise', 'Item'))\ndb.table('Items')",
                "Name,Price",
                "tea,5",
                "jam,4")
            .runs(
                call ->
                    database(call)
                        .command(call.get("sql").asText(), call.get("columns").asTexts())),
        Verb.on(
                Owner.DATABASE,
                "transaction",
                "Calls a function, and commits its loads and commands together or, if it throws, none of them.")
            .required(
                "fn", ArgumentKind.FUNCTION, "It is given the database; its result is returned.")
            .returns("any")
            .is(Trait.WRITES)
            .example(
                STOCKED
                    + "db.transaction(() => {\n  db.exec('DELETE FROM Items')\n  rows([{Name: 'oil', Price: 9}]).into(db.table('Items'))\n})\ndb.table('Items')",
                "Name,Price",
                "oil,9")
            .runs(call -> database(call).transaction(() -> call.get("fn").call(database(call)))),
        Verb.on(Owner.TABLE, "exists", "Whether the table or view is there.")
            .returns("boolean")
            .example(
                SHOP + "rows([{items: db.table('Items').exists() ? 'yes' : 'no'}])", "items", "yes")
            .runs(call -> call.receiver(Table.class).exists()));
  }

  private static Database connect(Call call) {
    Argument timeout = call.get("timeout");
    String target = call.get("target").asText();
    Argument password = call.get("password");
    ConnectOptions options =
        new ConnectOptions(
            call.get("user").asTextOrNull(),
            !password.isFunction()
                ? password.asTextOrNull()
                : Database.isFile(target) ? null : password.call().asText(),
            call.get("accessToken").asTextOrNull(),
            timeout.isPresent() ? (int) timeout.asLong(0, Integer.MAX_VALUE) : null);
    Database database =
        Database.connect(target, options, call.get("unicode").asBoolean(false), call.workspace());
    return call.get("tsql").asBoolean(false) ? database.speakingTsql() : database;
  }

  private static Database database(Call call) {
    return call.receiver(Database.class);
  }

  private static List<Vector> parameters(Call call) {
    return call.get("params").asParameters();
  }
}
