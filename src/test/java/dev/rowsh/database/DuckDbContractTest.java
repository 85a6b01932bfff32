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
  void textThatACastToAListOrStructWouldChangeFailsItsRow() {
    assertThat(
            eval(
                create("a", "id int, t varchar[], n int[], s struct(a decimal(4,1))")
                    + """
        const fine = {t: '["a b"]', n: '[1, 2.0]', s: '{"a":1.2}'}
        const odd = [{}, {t: JSON.stringify(['a\\nb'])}, {n: '[1.5]'}, {s: '{"a":1.26}'}]
        rows(odd.map((row, id) => ({id, ...fine, ...row}))).into(a, {rejects: bad})
        print(list(a), list(bad.select('ErrorColumn')))
        """))
        .isEqualTo("0|[a b]|[1, 2]|{'a': 1.2} n s t");
  }

  @Test
  void structsAndMapsOfMixedTypesAreCopied() {
    String columns =
        "s struct(id int, price double, point varchar, cost decimal(9,2), n int), m map(int, double)";
    assertThat(
            eval(
                create("a", columns)
                    + create("b", columns)
                    + """
        db.exec("INSERT INTO rowsh_a VALUES ({id: 1, price: 2.125, point: 'v 1.5', cost: 0.25, n: 2}, MAP {1: 0.5})")
        a.into(b)
        print(list(a) === list(b), b.count())
        """))
        .isEqualTo("true 1");
  }

  @Test
  void aFileDestinationDoesNotOverwriteTheDatabase() {
    eval("ids(1).into(a)");
    assertThat(fail("ids(1).into(json('test.duckdb'))")).contains("would overwrite the database");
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
