package dev.rowsh.shell.replay;

import dev.rowsh.database.Database;
import dev.rowsh.database.Table;
import dev.rowsh.excel.WorkbookQuery;
import dev.rowsh.files.FileTable;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.Report;
import dev.rowsh.js.Argument;
import dev.rowsh.js.ArgumentKind;
import dev.rowsh.js.Call;
import dev.rowsh.js.CallListener;
import dev.rowsh.js.Owner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects what one statement's verbs did. */
public final class Recorder implements CallListener {
  private static final Pattern SEVERAL_STATEMENTS = Pattern.compile("[;\n]\\s*\\S");
  // Only code without loops can be a look, so a longer list would say no more.
  private static final int MOST_VERBS = 1000;

  private final Consumer<Call> beforeEach;
  private final List<String> verbs = new ArrayList<>();
  private final List<OpenedFile> files = new ArrayList<>();
  private final Set<Flow> clusters;
  private final RewrittenFiles rewritten;
  private final List<ReviewedMap> maps = new ArrayList<>();
  private @Nullable Flow lastFlow;
  private boolean wrote;
  private boolean addedStep;

  public Recorder(Consumer<Call> beforeEach, Set<Flow> clusters, RewrittenFiles rewritten) {
    this.rewritten = rewritten;
    this.clusters = clusters;
    this.beforeEach = beforeEach;
  }

  @Override
  public void written(Call call) {
    if (call.verb().name().equals("standardize")
        && call.get("column").isText()
        && call.get("values").is(Flow.class)
        && clusters.contains(call.get("values").asFlow())) {
      maps.add(ReviewedMap.of(call));
    }
  }

  @Override
  public void calling(Call call) {
    beforeEach.accept(call);
    wrote |= writes(call) && isSqlScript(call);
    if (verbs.size() < MOST_VERBS) {
      verbs.add(call.verb().name());
    }
  }

  private static boolean writes(Call call) {
    return call.verb().writes() && !call.workspace().isDryRun() && !awaitsCommit(call);
  }

  // Such a write counts when its transaction returns.
  private static boolean awaitsCommit(Call call) {
    if (call.verb().owner() == Owner.DATABASE) {
      return call.receiver(Database.class).isInTransaction();
    }
    return call.verb().name().equals("into")
        && Stream.of(call.get("destination"), call.get("rejects"))
            .filter(Argument::isPresent)
            .allMatch(
                target ->
                    target.is(Table.class)
                        && target.as(Table.class, "a table").database().isInTransaction());
  }

  // When one of several SQL statements fails, those before it stay.
  private static boolean isSqlScript(Call call) {
    return call.verb().parameters().stream()
        .filter(parameter -> parameter.kind() == ArgumentKind.SQL)
        .map(parameter -> call.get(parameter.name()))
        .anyMatch(sql -> sql.isText() && SEVERAL_STATEMENTS.matcher(sql.asText().strip()).find());
  }

  // Any other write that fails is rolled back, so only one that returns counts.
  @Override
  public void returned(Call call, @Nullable Object result) {
    wrote |= writes(call);
    if (call.verb().writes() && verbs.size() < MOST_VERBS) {
      rewritten.afterWrite();
    }
    if (call.verb().name().equals("into")) {
      Stream.of(call.get("destination"), call.get("rejects"))
          .filter(target -> target.is(FileTable.class))
          .forEach(target -> rewritten.loadedInto(target.as(FileTable.class, "a file")));
    }
    addedStep |= call.verb().owner() == Owner.STEP;
    if (call.verb().owner() == Owner.FLOW && !(call.flow() instanceof Report)) {
      lastFlow = call.flow();
    }
    boolean onClusters =
        (call.verb().owner() == Owner.STEP || call.verb().owner() == Owner.FLOW)
            && clusters.contains(call.flow());
    if (onClusters || call.verb().name().equals("clusters")) {
      // A split gives several flows.
      (result instanceof Map<?, ?> branches
              ? branches.values().stream()
              : Stream.ofNullable(result))
          .filter(Flow.class::isInstance)
          .forEach(flow -> clusters.add((Flow) flow));
    }
    if (result instanceof FileTable table) {
      opened(OpenedFile.of(call, table.label(), table));
    } else if (result instanceof WorkbookQuery query) {
      opened(OpenedFile.of(call, query.label(), query));
    }
  }

  private void opened(OpenedFile file) {
    files.add(file);
    rewritten.watch(file);
  }

  public List<String> verbs() {
    return verbs;
  }

  public List<OpenedFile> files() {
    return files;
  }

  public List<ReviewedMap> maps() {
    return maps;
  }

  public boolean wrote() {
    return wrote;
  }

  public boolean addedStep() {
    return addedStep;
  }

  /** The last flow that was previewed, counted, loaded or the like. */
  public @Nullable Flow lastFlow() {
    return lastFlow;
  }
}
