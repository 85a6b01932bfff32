package dev.rowsh.verbs;

import dev.rowsh.data.TypeKind;
import dev.rowsh.data.Vector;
import dev.rowsh.database.Table;
import dev.rowsh.flow.Destination;
import dev.rowsh.flow.Findings;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.KeptRejects;
import dev.rowsh.flow.Load;
import dev.rowsh.flow.LoadCounts;
import dev.rowsh.flow.LoadOptions;
import dev.rowsh.js.ArgumentKind;
import dev.rowsh.js.Call;
import dev.rowsh.js.JsValue;
import dev.rowsh.js.Option;
import dev.rowsh.js.Owner;
import dev.rowsh.js.StepParameters;
import dev.rowsh.js.Trait;
import dev.rowsh.js.Verb;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Loading a flow into a table or a file, and testing such a load. */
final class LoadVerbs {
  private static final String DESTINATION_FORM =
      "a table or a file, such as db.table('Orders') or csv('out.csv')";

  private static final Option<LoadOptions.Mode> MODE =
      Option.choice(
              "mode",
              "What happens to the rows already there. By default tables are appended to and files overwritten.",
              List.of(LoadOptions.Mode.values()))
          .foundBy("if_exists")
          .choiceFoundBy("merge", "'upsert' with a key")
          .choiceFoundBy("overwrite truncate", "'replace'")
          .choiceFoundBy("insert", "'append', or 'insertMissing' with a key")
          .choiceFoundBy("scd history", "'scd2'");
  private static final Option<Boolean> CREATE =
      Option.flag(
          "create",
          "Whether a missing table is created. By default it is, unless its name is one slip from another table's. A missing rejects table always is.");
  private static final Option<List<String>> KEY =
      Option.columns(
          "key",
          "The columns that identify a row, in the modes that match rows. A new table gets them as its primary key.");
  private static final Option<String> FROM =
      Option.text("from", "For scd2: the table's column for the moment at which a version starts.");
  private static final Option<LoadOptions.Marker> TO =
      Option.of(
          "to",
          ArgumentKind.ANY,
          "For scd2: the column for the moment at which it ends. {ValidTo: '2099-12-31'} also gives its value while the version is open.",
          to -> marker(to, 1, "{ValidTo: '9999-12-31'}"));
  private static final Option<LoadOptions.Marker> CURRENT =
      Option.of(
          "current",
          ArgumentKind.ANY,
          "For scd2: the column that flags the current version. {Status: ['Live', 'Old']} also gives its two values.",
          current -> marker(current, 2, "{IsCurrent: ['Y', 'N']}"));
  private static final Option<Vector> AS_OF =
      Option.of(
          "asOf",
          ArgumentKind.ANY,
          "For scd2: when the changes took effect, as a date or a flow column. By default now().",
          LoadVerbs::asOf);
  private static final Option<List<String>> OVERWRITE =
      Option.columns(
          "overwrite", "For scd2: columns that change in every version, and make no new one.");
  private static final Option<LoadOptions.Missing> MISSING =
      Option.of(
          "missing",
          ArgumentKind.ANY,
          "What happens to rows whose key the flow lacks: 'delete', {Column: value} or, for scd2, 'close'.",
          LoadVerbs::missing);
  private static final Option<Long> MAX_MISSING =
      Option.count("maxMissing", "The load fails if more rows than this are missing.");
  private static final Option<UnaryOperator<List<String>>> RETURNING =
      Option.of(
          "returning",
          ArgumentKind.OTHER_COLUMNS,
          "Columns of the table, such as an identity, that the result's flow `rows` adds to the loaded rows.",
          chosen -> names -> chosen.selecting(names).asTexts());
  private static final Option<LoadOptions.Duplicates> DUPLICATES =
      Option.choice(
          "duplicates",
          "Whether a repeated key fails its row (the default), or which row with it is loaded.",
          List.of(LoadOptions.Duplicates.values()));
  private static final Option<Map<String, String>> MAP =
      Option.of(
          "map",
          ArgumentKind.COLUMN_MAP,
          "{TargetColumn: 'FlowColumn'} for names that differ.",
          JsValue::asTextMap);
  private static final Option<LoadOptions.Extra> EXTRA =
      Option.of(
          "extra",
          ArgumentKind.COLUMNS,
          "Flow columns that need no target, or 'ignore' for all such.",
          LoadVerbs::extra);
  private static final Option<JsValue> REJECTS =
      Option.raw(
          "rejects",
          ArgumentKind.DESTINATION,
          "Where failed rows go while the others load. With 'keep', however many there are, they are the flow `errors` of the result.");
  private static final Option<Long> MAX_REJECTS =
      Option.count("maxRejects", "The load fails if more rows than this are rejected.");
  private static final Option<Boolean> ALLOW_EMPTY =
      Option.flag("allowEmpty", "Lets replace, or missing, go ahead when the flow has no rows.");
  private static final Option<Boolean> ROUND =
      Option.flag("round", "Rounds numbers and times to the target's scale.");
  private static final Option<Boolean> KEEP_IDENTITY =
      Option.flag("keepIdentity", "Loads the flow's values into an identity column.");
  private static final Option<Boolean> KEEP_NULLS =
      Option.flag("keepNulls", "false loads a column's default in place of NULL.");
  private static final Option<Boolean> TABLE_LOCK =
      Option.flag("tableLock", "Locks the whole table for the load, which can be faster.");
  private static final Option<Boolean> BULK =
      Option.flag("bulk", "false sends batched inserts in place of bulk copy or COPY.");
  private static final Option<LoadOptions.Formulas> FORMULAS =
      Option.choice(
          "formulas",
          "For CSV files: whether text that a spreadsheet would run fails its row, is escaped or is kept.",
          List.of(LoadOptions.Formulas.values()));
  private static final Option<Destination> LOADED =
      Option.of(
          "destination",
          ArgumentKind.DESTINATION,
          "A table, which is created if it is missing, or a file.",
          LoadVerbs::destination);
  private static final Option<Destination> CHECKED =
      Option.of(
          "destination", ArgumentKind.DESTINATION, "A table or a file.", LoadVerbs::destination);
  private static final Option<Table> TABLE =
      Option.of(
          "destination",
          ArgumentKind.DESTINATION,
          "A table.",
          table -> table.as(Table.class, "a database table"));

  private static final List<Option<?>> OPTIONS =
      List.of(
          MODE,
          CREATE,
          KEY,
          DUPLICATES,
          FROM,
          TO,
          CURRENT,
          AS_OF,
          OVERWRITE,
          MISSING,
          MAX_MISSING,
          RETURNING,
          MAP,
          EXTRA,
          REJECTS,
          MAX_REJECTS,
          ALLOW_EMPTY,
          ROUND,
          KEEP_IDENTITY,
          KEEP_NULLS,
          TABLE_LOCK,
          BULK,
          FORMULAS,
          StepParameters.NAME,
          StepParameters.ON_ERROR,
          StepParameters.ON_TRUNCATION);

  private LoadVerbs() {}

  static List<Verb> all() {
    return List.of(
        Verb.on(
                Owner.FLOW,
                "into",
                "Loads the flow into a table or a file, all or nothing, and returns the counts.")
            .foundBy(
                "to to_csv to_excel to_sql to_json to_parquet write write_csv save export insert upsert saveAs",
                "flow.into(csv('out.csv')), or excel(path, sheet), json(path), parquet(path) or db.table(name) in its place")
            .is(Trait.LOADS, Trait.WRITES)
            .required(LOADED)
            .options(OPTIONS)
            .returns(
                "{ read: number; written: number; rejected: number; created?: true; errors?: Flow; rows?: Flow; [count: string]: any }")
            .example(
                """
                const prices = connect('shop.db').table('Prices')
                rows([{Item: 'tea', Price: 3}, {Item: 'jam', Price: 4}]).into(prices)
                rows([{Item: 'jam', Price: 5}]).into(prices, {mode: 'upsert', key: 'Item'})
                prices""",
                "Item,Price",
                "tea,3",
                "jam,5")
            .runs(LoadVerbs::into),
        Verb.on(
                Owner.FLOW,
                "check",
                "Tests every row against a destination and lists what would go wrong. It writes nothing.")
            .required(CHECKED)
            .options(OPTIONS)
            .example(
                """
                const db = connect('shop.db')
                db.exec('CREATE TABLE Items (Name varchar(3) NOT NULL)')
                rows([{Name: 'tea'}, {Name: 'coffee'}]).check(db.table('Items')).select('column', 'problem', 'rows')""",
                "column,problem,rows",
                "Name,truncation: too long for varchar(3),1")
            .runs(
                call ->
                    Findings.check(
                        call.flow(), call.get(CHECKED), options(call, true), call.workspace())),
        Verb.on(
                Owner.FLOW,
                "ddl",
                "The CREATE TABLE statement that a load would run if the table were missing.")
            .required(TABLE)
            .options(OPTIONS)
            .returns("string")
            .example(
                "rows(rows([{Item: 'tea'}]).ddl(connect('shop.db').table('Items')).split('\\n').map(line => ({line: line.trim()})))",
                "line",
                "\"CREATE TABLE \"\"Items\"\" (\"",
                "\"\"\"Item\"\" TEXT NULL\"",
                ")")
            .runs(call -> call.get(TABLE).ddl(call.flow(), options(call, true))));
  }

  private static Map<String, Object> into(Call call) {
    LoadOptions options = options(call, false);
    LoadCounts counts = Load.run(call.flow(), call.get(LOADED), options, call.workspace());
    Map<String, Object> result = counts.byName();
    Flow rows = counts.rows();
    if (rows != null) {
      result.put("rows", rows);
    }
    if (options.rejects() instanceof KeptRejects kept) {
      result.put("errors", kept.rows(call.flow()));
    }
    return result;
  }

  private static @Nullable Destination rejects(Call call) {
    JsValue rejects = call.get(REJECTS);
    if (rejects.isText() && rejects.asText().equals("keep")) {
      return new KeptRejects(call.workspace());
    }
    return rejects.isPresent() ? destination(rejects) : null;
  }

  private static Destination destination(JsValue value) {
    return value.as(Destination.class, DESTINATION_FORM);
  }

  private static LoadOptions.Extra extra(JsValue extra) {
    boolean all = extra.isText() && extra.asText().equals("ignore");
    return new LoadOptions.Extra(all ? List.of() : extra.asTexts(), all);
  }

  /** A column's name, or an object with it and this many values. */
  private static LoadOptions.Marker marker(JsValue given, int count, String example) {
    if (given.isText()) {
      return new LoadOptions.Marker(given.asText(), List.of());
    }
    if (given.isObject() && given.asEntries().size() == 1) {
      Map.Entry<String, JsValue> entry = given.asEntries().entrySet().iterator().next();
      List<JsValue> items = count == 1 ? List.of(entry.getValue()) : entry.getValue().asList();
      List<Vector> values = items.stream().map(JsValue::asValue).toList();
      if (values.size() == count
          && (count == 1
              || (!values.get(0).isNull(0)
                  && !Objects.equals(values.get(0).get(0), values.get(1).get(0))))) {
        return new LoadOptions.Marker(entry.getKey(), values);
      }
    }
    throw given.mustBe("a column's name, or as in " + example);
  }

  private static Vector asOf(JsValue given) {
    Vector value = given.asValue();
    if (!value.type().isText() && value.type().family() != TypeKind.Family.DATE) {
      throw given.mustBe("a date or a column's name");
    }
    return value;
  }

  private static LoadOptions.Missing missing(JsValue given) {
    Map<String, Vector> marks = new LinkedHashMap<>();
    if (given.isObject()) {
      given.asEntries().forEach((column, value) -> marks.put(column, value.asValue()));
    }
    String word = given.isText() ? given.asText() : "";
    LoadOptions.Missing.Fate fate =
        switch (word) {
          case "delete" -> LoadOptions.Missing.Fate.DELETE;
          case "close" -> LoadOptions.Missing.Fate.CLOSE;
          default -> LoadOptions.Missing.Fate.MARK;
        };
    if (fate == LoadOptions.Missing.Fate.MARK && marks.isEmpty()) {
      throw given.mustBe("'delete', 'close' or values to set, as in {Deleted: true}");
    }
    return new LoadOptions.Missing(fate, marks);
  }

  private static LoadOptions options(Call call, boolean checkOnly) {
    return new LoadOptions.Builder()
        .set(LoadOptions.MODE, call.find(MODE))
        .set(LoadOptions.CREATE, call.find(CREATE))
        .set(LoadOptions.KEY, call.find(KEY))
        .set(LoadOptions.DUPLICATES, call.find(DUPLICATES))
        .set(LoadOptions.FROM, call.find(FROM))
        .set(LoadOptions.TO, call.find(TO))
        .set(LoadOptions.CURRENT, call.find(CURRENT))
        .set(LoadOptions.AS_OF, call.find(AS_OF))
        .set(LoadOptions.OVERWRITE, call.find(OVERWRITE))
        .set(LoadOptions.MISSING, call.find(MISSING))
        .set(LoadOptions.MAX_MISSING, call.find(MAX_MISSING))
        .set(LoadOptions.RETURNING, call.find(RETURNING))
        .set(LoadOptions.MAP, call.find(MAP))
        .set(LoadOptions.EXTRA, call.find(EXTRA))
        .set(LoadOptions.ROUND, call.find(ROUND))
        .set(LoadOptions.KEEP_IDENTITY, call.find(KEEP_IDENTITY))
        .set(LoadOptions.KEEP_NULLS, call.find(KEEP_NULLS))
        .set(LoadOptions.TABLE_LOCK, call.find(TABLE_LOCK))
        .set(LoadOptions.BULK, call.find(BULK))
        .set(LoadOptions.ALLOW_EMPTY, call.find(ALLOW_EMPTY))
        .set(LoadOptions.FORMULAS, call.find(FORMULAS))
        .set(LoadOptions.REJECTS, rejects(call))
        .set(LoadOptions.MAX_REJECTS, call.find(MAX_REJECTS))
        .set(LoadOptions.ON_TRUNCATION, call.find(StepParameters.ON_TRUNCATION))
        .build(call.stepOptions(), checkOnly);
  }
}
