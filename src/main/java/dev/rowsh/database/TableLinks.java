package dev.rowsh.database;

import dev.rowsh.database.session.DatabaseHandle;
import dev.rowsh.database.spi.Catalog;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a write to a table may change what a table or query gives. It follows the write
 * through triggers, cascades and partitions, and the read through views.
 */
final class TableLinks {
  private static final Pattern RUNS_MORE = Pattern.compile("(?i)\\b(EXEC|EXECUTE|CALL)\\b");

  private final DatabaseHandle handle;
  private final Catalog catalog;
  private final List<Catalog.Entry> tables;
  private final Set<String> written = new HashSet<>();
  private final List<Catalog.Entry> unreadViews = new ArrayList<>();
  private @Nullable List<String> indirect;

  private TableLinks(DatabaseHandle handle) {
    this.handle = handle;
    catalog = handle.dialect().catalog();
    tables = handle.tables();
    tables.stream().filter(Catalog.Entry::isView).forEach(unreadViews::add);
  }

  /**
   * @param isRead tells the names that the table or query reads directly
   * @param written a table's name; one in another database may set off anything
   */
  static boolean mayLink(DatabaseHandle handle, Predicate<String> isRead, String written) {
    TableLinks links = new TableLinks(handle);
    boolean isElsewhere = written.chars().filter(c -> c == '.').count() > 1;
    return isElsewhere || links.mayWriteAny(bare(written)) || links.readsWritten(isRead);
  }

  /** Whether a table's name, without its schema, is a word of some SQL. */
  static boolean mentions(String sql, String table) {
    String name = Pattern.quote(bare(table));
    return Pattern.compile("(?iu)(?<!\\w)" + name + "(?!\\w)").matcher(sql).find();
  }

  private static String bare(String table) {
    return table.substring(table.lastIndexOf('.') + 1);
  }

  /** Collects the tables that a write reaches; true if they cannot be known, as under a view. */
  private boolean mayWriteAny(String table) {
    if (!written.add(table)) {
      return false;
    }
    if (unreadViews.stream().anyMatch(view -> bare(view.name().name()).equalsIgnoreCase(table))) {
      return true;
    }
    for (String sql : handle.call(jdbc -> catalog.reactions(jdbc, table))) {
      if (isOpaque(sql)
          || tables.stream()
              .map(entry -> bare(entry.name().name()))
              .anyMatch(name -> mentions(sql, name) && mayWriteAny(name))) {
        return true;
      }
    }
    return false;
  }

  private boolean readsWritten(Predicate<String> isRead) {
    if (written.stream().anyMatch(isRead)) {
      return true;
    }
    List<Catalog.Entry> views =
        unreadViews.stream().filter(view -> isRead.test(view.name().name())).toList();
    unreadViews.removeAll(views);
    return views.stream()
        .map(view -> handle.call(jdbc -> catalog.viewDefinition(jdbc, view.name())))
        .anyMatch(sql -> readsWritten(name -> mentions(sql, name)) || isOpaque(sql));
  }

  /** Whether SQL is hidden, or may reach a table that it does not name. */
  private boolean isOpaque(String sql) {
    if (indirect == null) {
      indirect = handle.call(catalog::indirectSources);
    }
    return sql.isEmpty()
        || RUNS_MORE.matcher(sql).find()
        || indirect.stream().anyMatch(name -> mentions(sql, name));
  }
}
