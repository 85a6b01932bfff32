package dev.rowsh.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsh.testing.Cli;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest {
  @TempDir Path folder;

  private Cli cli(String content) {
    return new Cli(folder).withFile("a.json", content);
  }

  private String typeOf(String values) {
    String lines =
        Stream.of(values.split(" ; "))
            .map(value -> "{\"v\": " + value + "}\n")
            .collect(Collectors.joining());
    return cli(lines).eval("json('a.json').schema()[0].type").replace("\"", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1 ; null ; -2                         | DT_I4
          1 ; 9007199254740993                  | DT_I8
          1 ; 0.10                              | DT_NUMERIC
          1.5 ; 1e-300                          | DT_R8
          1e-300 ; 12345678901234567890123      | DT_WSTR
          true ; false                          | DT_BOOL
          "1" ; "2"                             | DT_WSTR
          "true"                                | DT_WSTR
          1 ; "2"                               | DT_WSTR
          null                                  | DT_WSTR
          "2024-02-29"                          | DT_DBDATE
          "03/04/2024"                          | DT_WSTR
          "2024-02-29" ; ""                     | DT_WSTR
          "2024-02-29T10:00:00+02:00"           | DT_DBTIMESTAMPOFFSET
          """)
  void aTypeHoldsEveryValue(String values, String type) {
    assertThat(typeOf(values)).contains(type);
  }

  @Test
  void keepsEveryDigitAndNestedValues() {
    Cli cli =
        cli(
            """
            [{"id": 12345678901234567890123, "tags": [1.10, 1e2, {"a" : "é\\n"}], "s": ""},
             {"late": false, "id": 1, "s": null}]""");
    assertThat(cli.json("json('a.json')"))
        .isEqualTo(
            """
            [
            {"id":12345678901234567890123,"tags":"[1.10,1e2,{\\"a\\":\\"é\\\\n\\"}]","s":"","late":null},
            {"id":1,"tags":null,"s":null,"late":false}
            ]""");
  }

  @Test
  void aKeyOrATypeMayFirstShowAfterManyBatches() {
    Cli cli = cli("{\"a\":1}\n".repeat(5000) + "{\"a\":\"x\",\"b\":2}");
    assertThat(cli.eval("json('a.json').filter('!ISNULL(b)')")).isEqualTo("a,b\nx,2");
    assertThat(cli.eval("json('a.json', {types: {a: 'int'}}).errors().select('a', 'ErrorSource')"))
        .isEqualTo("a,ErrorSource\nx,a.json:5001");
    assertThat(cli.eval("json('a.json', {nulls: ['x']}).schema()[0].type")).contains("DT_I4");
  }

  @Test
  void readsRowsInsideADocument() {
    Cli cli =
        cli(
            "{\"page\": 1, \"data\": {\"items\": [{\"a\": 1}, {\"a\": 2}]}, \"more\": [{\"a\": 3}]}");
    assertThat(cli.eval("json('a.json', {at: '/data/items'})")).isEqualTo("a\n1\n2");
    assertThat(cli.run("-e", "json('a.json').count()").err()).contains("{at: '/more'}");
    assertThat(cli.fail("json('a.json', {at: 'nope'})")).contains("has nothing at '/nope'");
  }

  @Test
  void aGlobIsTypedAsOneFile() {
    Cli cli = cli("[{\"v\": null}]").withFile("b.json", "{\"v\": 2.5}").withFile("c.json", "[]");
    assertThat(cli.json("json('*.json', {fileColumn: 'file'})"))
        .contains("{\"v\":2.5,\"file\":\"b.json\"}");
    assertThat(cli.withFile("d.json", "{\"w\": 1}").fail("json('*.json')")).contains("union: true");
  }

  @Test
  void readsStandardInputAndAChangedFile() {
    assertThat(cli("").withInput("\ufeff{\"a\": 1}").eval("json('-')")).isEqualTo("a\n1");
    assertThat(
            cli("[{\"a\": 1}]")
                .eval(
                    "const f = json('a.json'); f.count(); rows([{a: 2}]).into(f, {mode: 'append'}); f"))
        .isEqualTo("a\n1\n2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [{"a": 1}, {"a":  | a.json:1: the JSON is cut off
          [{"a": 1}         | cut off
          {"a": NaN}        | not valid JSON
          [1, 2]            | each row must be an object
          {"a": 1, "a": 2}  | the key 'a' twice
          """)
  void saysWhatIsWrongWithAFile(String content, String message) {
    assertThat(cli(content).fail("json('a.json')")).contains(message).doesNotContain("Feature");
  }

  @Test
  void refusesInputPastTheLimits() {
    assertThat(cli("{\"a\":" + "[".repeat(5000)).fail("json('a.json')")).contains("past a limit");
    assertThat(cli("{\"a\":\"" + "x".repeat(4_100_000) + "\"}").fail("json('a.json')"))
        .contains("limit");
    String wide =
        IntStream.range(0, 17_000)
            .mapToObj(key -> "\"k" + key + "\":1")
            .collect(Collectors.joining(",", "{", "}"));
    assertThat(cli(wide).fail("json('a.json')")).contains("16,384 keys");
  }

  @Test
  void theNameChoosesBetweenAnArrayAndLines() {
    cli("")
        .eval(
            "for (const to of [json('a.json'), json('a.jsonl'), json('b.json', {lines: true})]) rows([{a: '😀'}, {a: null}]).into(to)");
    assertThat(folder.resolve("a.json"))
        .usingCharset(StandardCharsets.UTF_8)
        .hasContent("[\n{\"a\":\"😀\"},\n{\"a\":null}\n]\n");
    assertThat(folder.resolve("a.jsonl"))
        .usingCharset(StandardCharsets.UTF_8)
        .hasContent("{\"a\":\"😀\"}\n{\"a\":null}\n");
    assertThat(folder.resolve("b.json")).hasSameBinaryContentAs(folder.resolve("a.jsonl"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [ ]               | [~{"a":2}~]~
          [ {"a" : "é]"} ]  | [ {"a" : "é]"},~{"a":2}~]~
          {"a": 1}          | {"a": 1}~{"a":2}~
          {"a": 1}~~        | {"a": 1}~{"a":2}~
          \ufeff[{"a": 1}]  | \ufeff[{"a": 1},~{"a":2}~]~
          """)
  void appendKeepsTheFilesForm(String old, String expected) throws IOException {
    cli(old.replace('~', '\n')).eval("rows([{a: 2}]).into(json('a.json'), {mode: 'append'})");
    assertThat(Files.readString(folder.resolve("a.json"))).isEqualTo(expected.replace('~', '\n'));
  }

  @Test
  void appendRefusesABrokenFile() {
    assertThat(cli("[{\"a\": 1}").fail("rows([{a: 2}]).into(json('a.json'), {mode: 'append'})"))
        .contains("cut off");
    assertThat(folder.resolve("a.json")).hasContent("[{\"a\": 1}");
  }
}
