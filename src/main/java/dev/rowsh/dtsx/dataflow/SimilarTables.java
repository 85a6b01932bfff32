package dev.rowsh.dtsx.dataflow;

import dev.rowsh.database.TableNames;
import dev.rowsh.database.load.NewTables;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.dtsx.Element;
import dev.rowsh.message.RowshException;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the tables of a package whose names are one slip apart, such as Sale and Sales. A load
 * takes the second for a misspelling, and creates it only if it is told to.
 */
final class SimilarTables {
  private SimilarTables() {}

  /** Whether this component's table could be taken for another that the package names. */
  static boolean include(Component component) {
    Element root = component.context().root().owner();
    List<TableName> all = root.tree("component").flatMap(other -> names(other, root)).toList();
    return names(component.element(), root)
        .anyMatch(own -> all.stream().anyMatch(other -> NewTables.isSlipFor(own, other)));
  }

  /** A table that a variable names counts by the value that the package was saved with. */
  private static Stream<TableName> names(Element component, Element root) {
    String variable = component.get("OpenRowsetVariable").replaceFirst(".*::", "");
    Stream<String> stored =
        root.tree("Variable")
            .filter(each -> each.name().equals(variable))
            .map(each -> each.child("VariableValue").text());
    return Stream.concat(Stream.of(Component.tableName(component)), stored)
        .flatMap(SimilarTables::parse);
  }

  private static Stream<TableName> parse(String name) {
    try {
      return Stream.of(TableNames.parse(name));
    } catch (RowshException notATable) {
      // Most components name no table, and a sheet's name may be anything.
      return Stream.empty();
    }
  }
}
