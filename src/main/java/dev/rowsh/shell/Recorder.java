package dev.rowsh.shell;

import dev.rowsh.files.FileTable;
import dev.rowsh.flow.Flow;
import dev.rowsh.flow.Report;
import dev.rowsh.js.CallListener;
import dev.rowsh.js.api.Call;
import dev.rowsh.js.api.Owner;
import dev.rowsh.shell.script.OpenedFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Collects what one statement's verbs did. */
final class Recorder implements CallListener {
  private final Consumer<Call> beforeEach;
  private final List<String> verbs = new ArrayList<>();
  private final List<OpenedFile> files = new ArrayList<>();
  private @Nullable Flow lastFlow;
  private boolean wrote;
  private boolean addedStep;

  Recorder(Consumer<Call> beforeEach) {
    this.beforeEach = beforeEach;
  }

  @Override
  public void calling(Call call) {
    beforeEach.accept(call);
    // Only code without loops can be a look, so a long list says no more than a short one.
    if (verbs.size() < 1000) {
      verbs.add(call.verb().name());
    }
  }

  // A write that fails is rolled back, so only one that returns counts.
  @Override
  public void returned(Call call, @Nullable Object result) {
    wrote |= call.verb().writes() && !call.workspace().isDryRun();
    addedStep |= call.verb().owner() == Owner.STEP;
    if (call.verb().owner() == Owner.FLOW && !(call.flow() instanceof Report)) {
      lastFlow = call.flow();
    }
    if (result instanceof FileTable table) {
      files.add(OpenedFile.of(call, table));
    }
  }

  List<String> verbs() {
    return verbs;
  }

  List<OpenedFile> files() {
    return files;
  }

  boolean wrote() {
    return wrote;
  }

  boolean addedStep() {
    return addedStep;
  }

  /** The last flow that was previewed, counted, loaded or the like. */
  @Nullable Flow lastFlow() {
    return lastFlow;
  }
}
