package dev.rowsh.database;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DuckDbContractTest extends DatabaseContract {
  @Override
  String target() {
    return "test.duckdb";
  }

  @Test
  void aQueryThatFailsPartWayIsAnError() {
    assertThat(
            fail(
                "db.query(\"SELECT (CASE WHEN range = 900000 THEN 'x' ELSE '1' END)::int AS n FROM range(1000000)\").count()"))
        .contains("Could not convert string 'x'");
  }

  @Test
  void aValueThatDuckDbCannotConvertIsTraced() {
    assertThat(
            eval(
                create("a", "id int, mood ENUM ('good', 'bad'), tags int[], at_second TIMESTAMP_S")
                    + """
        ids(3, n => ({mood: n === 2 ? 'ugly' : 'good', tags: '[1, 2]', at_second: '2021-03-14 02:30:01'})).into(a, {rejects: bad})
        print(list(a.convert({at_second: 'text'})), list(bad.select('ErrorSource')))
        """))
        .isEqualTo(
            "1|good|[1, 2]|2021-03-14 02:30:01 3|good|[1, 2]|2021-03-14 02:30:01 rows() row 2");
  }
}
