package dev.rowsh.verbs;

import dev.rowsh.database.Database;
import dev.rowsh.database.Table;
import dev.rowsh.excel.Workbook;
import dev.rowsh.flow.Destination;
import dev.rowsh.flow.Flow;
import dev.rowsh.js.Api;
import dev.rowsh.js.Owner;
import dev.rowsh.js.SsisText;
import dev.rowsh.js.Transform;
import dev.rowsh.js.Verb;
import dev.rowsh.message.Diagnosis.Category;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Every verb, and which objects have which. */
public final class Verbs {
  private Verbs() {}

  public static Api api() {
    List<Verb> all = new ArrayList<>();
    all.addAll(blaming(Category.SCRIPT, ScriptVerbs.all()));
    all.addAll(blaming(Category.FILE, TaskVerbs.all()));
    all.addAll(blaming(Category.SCRIPT, RunVerbs.all()));
    all.addAll(blaming(Category.FILE, FileVerbs.all()));
    all.addAll(blaming(Category.FILE, JsonVerbs.all()));
    all.addAll(blaming(Category.FILE, XmlVerbs.all()));
    all.addAll(blaming(Category.FILE, ParquetVerbs.all()));
    all.addAll(blaming(Category.SCRIPT, StepVerbs.all()));
    all.addAll(blaming(Category.SCRIPT, ColumnVerbs.all()));
    all.addAll(blaming(Category.SCRIPT, ReshapeVerbs.all()));
    all.addAll(blaming(Category.SCRIPT, UnpackVerbs.all()));
    all.addAll(blaming(Category.SCRIPT, CombineVerbs.all()));
    all.addAll(blaming(Category.SCRIPT, CheckVerbs.all()));
    all.addAll(blaming(Category.SQL, SqlVerbs.all()));
    all.addAll(blaming(Category.SCRIPT, LookVerbs.all()));
    all.addAll(blaming(Category.SCRIPT, CleanupVerbs.all()));
    all.addAll(blaming(Category.SQL, DatabaseVerbs.all()));
    all.addAll(blaming(Category.SCRIPT, LoadVerbs.all()));
    return new Api(List.copyOf(all), Verbs::ownersOf);
  }

  /** Every verb settles its failures, so that a transaction around it does not take the blame. */
  private static List<Verb> blaming(Category category, List<Verb> verbs) {
    return verbs.stream().map(verb -> verb.blaming(category)).toList();
  }

  private static Set<Owner> ownersOf(Object value) {
    if (value instanceof Table) {
      return Set.of(Owner.STEP, Owner.FLOW, Owner.TABLE);
    } else if (value instanceof Database) {
      return Set.of(Owner.DATABASE);
    } else if (value instanceof Flow) {
      return Set.of(Owner.STEP, Owner.FLOW);
    } else if (value instanceof Workbook) {
      return Set.of(Owner.WORKBOOK);
    } else if (value instanceof Transform) {
      return Set.of(Owner.STEP);
    } else if (value instanceof SsisText) {
      return Set.of(Owner.EXPRESSION);
    } else if (value instanceof Destination) {
      return Set.of(Owner.COMMAND);
    }
    return Set.of();
  }
}
