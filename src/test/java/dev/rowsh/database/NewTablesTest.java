package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewTablesTest extends DatabaseFixture {
  @Override
  String target() {
    return ":memory:";
  }

  @ParameterizedTest
  @CsvSource({
    "Orders, Order, false",
    "Orders, odrers, false",
    "Orders, 0rders, false",
    "OrderLines, Order_Lines, false",
    "Sales2023, Sale2024, false",
    "Sales_2024, Sales2024, false",
    "Sales2023, Sales2024, true",
    "Sales, Sales_2024_01, true",
    "Sales, Sales2, true",
    "Region_A, Region_B, true",
    "Orders, OrdersOld, true",
    "rev_mar, rev_may, true",
    "SalesUK, SalesUS, true",
    "dim_customer, dim_custmer, false",
    "dim_customer, dmi_customer, false",
    "a, b, true"
  })
  void aNameOneSlipFromATablesIsRefused(String existing, String typed, boolean isCreated) {
    assertThat(
            eval(
                "ids(1).into(db.table('%s')); const t = db.table('%s'); failure(() => ids(1).into(t)); print(t.exists())"
                    .formatted(existing, typed)))
        .isEqualTo(String.valueOf(isCreated));
  }

  @Test
  void aRejectsTableIsCreatedWhateverCreateSays() {
    String load =
        "ids(1).into(db.table('Errors')); ids(1).into(%s, {rejects: db.table('Erors')%s})";
    assertThat(fail(load.formatted("a", ", create: false")))
        .contains("there is no table 'rowsh_a'");
    assertThat(run(load.formatted("db.table('Errors')", ", create: false")).err())
        .contains("did you mean 'Errors'?")
        .contains("loaded 1 row into Errors; 0 rows rejected to Erors (new table)");
    assertThat(run("ids(1).into(csv('out.csv'), {rejects: db.table('Bad')})").err())
        .contains("loaded 1 row into out.csv; 0 rows rejected to Bad (new table)");
  }

  @Test
  void ignoringExtraColumnsNamesThoseLeftEmpty() {
    String load =
        create("a", "n INTEGER PRIMARY KEY AUTOINCREMENT, id int, email text")
            + "ids(1, () => ({%s: 'x', other: 1})).into(a, {extra: 'ignore'})";
    assertThat(run(load.formatted("e_mail")).err())
        .contains("the flow has no column for 'email' of rowsh_a: left empty");
    assertThat(run(load.formatted("email")).err()).doesNotContain("left empty");
  }
}
