package dev.rowsh.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UndoReachTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      let n = 1; function bump() { n++ } | bump() | n
      let n = 1; const bag = {add(x) { n += x }} | bag.add(1) | n
      let n = 1; class Bag { add(x) { n += x } }; const bag = new Bag() | bag.add(1) | n
      let n = 1; const o = {set a(x) { n = x }} | o.a = 2 | n
      let n = 1; const o = new Proxy({}, {set() { return ++n }}) | o.a = 2 | n
      const o = {n: 1}; const bump = (x => () => x.n++)(o) | bump() | o.n
      const xs = [0]; const add = xs.push.bind(xs) | add(1) | xs.length
      const xs = [{n: 1}]; const items = xs.values() | items.next().value.n++ | xs[0].n
      let n = 1 | this.n = 2 | n
      const xs = [0] | xs.push(1) | xs.length
      const o = {n: 1}; const p = {o} | p.o.n = 2 | o.n
      """)
  void restoresWhatAStatementChangedWithoutNamingIt(
      String setup, String statement, String value, @TempDir Path folder) {
    try (Transcript prompt = new Transcript(folder, 80)) {
      prompt.run(
          IntStream.range(0, 150)
              .mapToObj(i -> "v" + i + " = 0")
              .collect(Collectors.joining(", ", "var ", "")));
      prompt.run(setup);
      prompt.run(statement);
      assertThat(prompt.run(value).text()).isEqualTo("2\n");
      prompt.run(".undo");
      assertThat(prompt.run(value).text()).isEqualTo("1\n");
    }
  }
}
