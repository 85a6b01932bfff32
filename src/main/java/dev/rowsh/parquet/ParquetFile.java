package dev.rowsh.parquet;

import dev.rowsh.data.BatchReader;
import dev.rowsh.data.Column;
import dev.rowsh.data.DataType;
import dev.rowsh.data.Origin;
import dev.rowsh.data.Schema;
import dev.rowsh.files.SourceFile;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.Resource;
import dev.rowsh.flow.StepOptions;
import dev.rowsh.message.JsLiteral;
import dev.rowsh.message.RowshException;
import dev.rowsh.steps.relational.DuckRun;
import dev.rowsh.steps.relational.ResultRows;
import dev.rowsh.store.Duck;
import dev.rowsh.store.DuckException;
import dev.rowsh.store.DuckTypes;
import dev.rowsh.store.ResultReader;
import dev.rowsh.syntax.SqlNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** The rows of one Parquet file. */
public final class ParquetFile implements Flow {
  private static final String FILE = "getvariable('file')";

  private static final String FIELDS = "parquet_schema(" + FILE + ")";

  private static final String ROWS = rows("file");

  private final SourceFile file;
  private final StepOptions options;
  private final List<Duck.Output> stored = new ArrayList<>();
  private final Set<String> inferredText = new HashSet<>();
  private final Schema schema;

  public ParquetFile(SourceFile file, StepOptions options) {
    this.file = file;
    this.options = options;
    if (!Files.isRegularFile(file.path()) || file.isStandardInput()) {
      throw new RowshException(
          "cannot read Parquet from %s, which is no ordinary file"
              .formatted(JsLiteral.quote(file.label())),
          "save the data to a file first");
    }
    schema = DuckRun.once(file.workspace(), file.label(), this::inspect);
  }

  private Schema inspect(Duck duck) {
    stored.addAll(describe(duck));
    refuseWideDecimals(duck);
    Nanoseconds nanoseconds = new Nanoseconds(duck, FIELDS);
    String metadata =
        duck.value(
            "SELECT decode(value) FROM parquet_kv_metadata(" + FILE + ") WHERE key = encode(?)",
            StoredTypes.KEY);
    Map<String, DataType> declared = StoredTypes.read(metadata, stored);
    List<Column> columns = new ArrayList<>();
    for (Duck.Output column : stored) {
      DataType type = declared.getOrDefault(column.name(), DuckTypes.dataType(column.type()));
      if (type.isText() && !declared.containsKey(column.name())) {
        inferredText.add(column.name());
        type = DataType.inferredText(longest(column, duck));
      }
      type = Objects.requireNonNullElse(nanoseconds.typeOf(columns.size()), type);
      columns.add(new Column(column.name(), type, column.name(), null));
    }
    return new Schema(columns);
  }

  // With Hive partitioning, a folder named like a=1 would add a column.
  private static String rows(String variable) {
    return "read_parquet(getvariable('" + variable + "'), hive_partitioning = false)";
  }

  // DuckDB reads every path as a glob, so * ? and [ are escaped.
  private static void use(String variable, Path file, Duck duck) {
    duck.execute(
        "SET VARIABLE " + variable + " = ?", file.toString().replaceAll("[*?\\[]", "[$0]"));
  }

  private List<Duck.Output> describe(Duck duck) {
    use("file", file.path(), duck);
    try {
      return duck.describe("FROM " + ROWS);
    } catch (DuckException e) {
      throw new RowshException(
          file.label() + " is not a Parquet file, or is cut off: " + e.getMessage(),
          "get a fresh copy, or open it with csv(), excel() or json() if it is one of those",
          e);
    }
  }

  // DuckDB would silently read them as doubles.
  private void refuseWideDecimals(Duck duck) {
    String wide =
        duck.value("SELECT name FROM " + FIELDS + " WHERE precision > " + DataType.MAX_PRECISION);
    if (wide != null) {
      throw new RowshException(
          "%s: column %s is a decimal of more than 38 digits"
              .formatted(file.label(), JsLiteral.quote(wide)),
          "write it as text, or with fewer digits");
    }
  }

  /** No value has more UTF-16 units than this. */
  private static long longest(Duck.Output column, Duck duck) {
    String text = DuckTypes.text(SqlNames.quote(column.name()), column.type());
    String texts = "SELECT " + text + " AS text FROM " + ROWS;
    String longest =
        duck.value("SELECT max(least(strlen(text), 2 * length(text))) FROM (" + texts + ")");
    return longest == null ? 0 : Long.parseLong(longest);
  }

  /**
   * The types that values must fit to be added to this file; an error if it cannot be rewritten as
   * it is.
   */
  Schema schemaForAppending() {
    List<Column> columns = new ArrayList<>();
    for (Duck.Output column : stored) {
      Column read = schema.column(columns.size());
      boolean inferred = inferredText.contains(column.name());
      if (inferred && !column.type().equals("VARCHAR")) {
        throw new RowshException(
            "cannot append to %s: its column %s would become text"
                .formatted(file.label(), JsLiteral.quote(column.name())),
            "write a second file, and read both with a glob");
      }
      columns.add(inferred ? read.withType(DataType.NTEXT) : read);
    }
    return new Schema(columns);
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public List<Schema> failedSchemas() {
    return List.of(schema);
  }

  @Override
  public Set<Resource> reads() {
    return Set.of(file.resource(null));
  }

  @Override
  public BatchReader open(int batchRows) {
    return new DuckRun(file.workspace(), file.label(), this::start);
  }

  private BatchReader start(Duck duck) {
    if (!describe(duck).stream().map(Duck.Output::name).toList().equals(schema.names())) {
      throw new RowshException(
          file.label() + " has other columns than when it was opened",
          "open it again, and rebuild the steps on the new flow");
    }
    Nanoseconds nanoseconds = new Nanoseconds(duck, FIELDS);
    String query = "FROM " + ROWS;
    if (nanoseconds.exist()) {
      Path copy = duck.scratchFile();
      try {
        nanoseconds.copy(file.path(), copy);
      } catch (IOException e) {
        throw file.unreadable(e);
      }
      use("copy", copy, duck);
      query = nanoseconds.query(rows("copy"), ROWS);
    }
    ResultReader result = duck.stream(query, duck.count(ROWS));
    Origin origin = Origin.rows(file.label());
    AtomicLong nextRow = new AtomicLong(1);
    return () -> {
      ResultReader.Rows rows = result.next();
      return rows == null
          ? null
          : ResultRows.toBatch(
              nanoseconds.decode(rows),
              schema,
              origin.positions(nextRow.getAndAdd(rows.size()), rows.size()),
              options);
    };
  }
}
