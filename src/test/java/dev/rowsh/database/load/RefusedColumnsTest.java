package dev.rowsh.database.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.data.DataType;
import dev.rowsh.database.spi.TableColumn;
import dev.rowsh.database.spi.TableInfo;
import dev.rowsh.database.spi.TableName;
import dev.rowsh.syntax.SqlTokens;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusedColumnsTest {
  private static final TableInfo ORDERS =
      new TableInfo(
          TableName.of("Orders"),
          Stream.of("Id", "Customer", "Item", "Qty")
              .map(name -> TableColumn.plain(name, "int", DataType.I4))
              .toList(),
          List.of(new TableInfo.UniqueKey(List.of("Id"), true)),
          List.of(
              new TableInfo.ForeignKey(
                  List.of("Customer"), TableName.of("Customers"), List.of("Id"), false),
              new TableInfo.ForeignKey(
                  List.of("Item"), TableName.of("Items"), List.of("Id"), false)),
          List.of("Qty > 0", "Item <> 13"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      Item | The INSERT statement conflicted with the FOREIGN KEY constraint "FK_1". The conflict occurred in database "s", table "dbo.Items", column 'Id'.
      Qty  | The INSERT statement conflicted with the CHECK constraint "CK_1". The conflict occurred in database "s", table "dbo.Orders", column 'Qty'.
      Id   | Violation of PRIMARY KEY constraint 'PK_1'. Cannot insert duplicate key in object 'dbo.Orders'.
      Qty  | CHECK constraint failed: Qty > 0
      ``   | FOREIGN KEY constraint failed
      """)
  void findsTheTablesOwnColumn(String column, String reason) {
    assertThat(String.join(",", RefusedColumns.columns(ORDERS, SqlTokens.Syntax.STANDARD, reason)))
        .isEqualTo(column);
  }
}
